"""/gm undo shows what it would take back, and does so on a tap."""

import asyncio
import itertools
from collections.abc import Sequence

from discord.app_commands import Range

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Style
from bot.board.story import tell
from bot.board.text import clip, counted
from bot.commands.panel import pages
from bot.commands.panel.showing import change_and_show
from bot.discord.call import Call
from bot.discord.routing import control, gm_group, slash
from bot.records.log import Entry
from bot.records.race import Race
from bot.table import undo
from bot.table.draft import Draft
from bot.table.service import Change
from engine.errors import Refusal

STEPS_LISTED = 50
EARLIER = md.bullet("…and earlier ones")
MOVED_ON = "The race has moved on, so nothing is undone yet. /gm pause holds it still."


@slash(gm_group, "undo")
@control("undoing")
async def preview(call: Call, steps: Range[int, 1, 100000] = 1) -> None:
    """Take back turns and your own changes. The dice stay the same.

    Args:
        steps: How many. The default is 1
    """
    race = await call.race_as_gm()
    await _require_reopenable(call, race)
    # The earliest entry is the lobby's opening, which stays.
    undoable = (await call.services.store.steps(race.id, int(steps) + 2))[:-1]
    if not undoable:
        raise Refusal("Nothing has happened in this race yet, so there is nothing to undo.")
    await _offer(call, race, undoable[: int(steps)], further=len(undoable) > int(steps))


async def _require_reopenable(call: Call, race: Race) -> None:
    await call.services.cups.require_reopenable(race)
    if race.over and await call.services.store.superseded(race):
        raise Refusal("Another race has been opened in this channel since, so this one cannot be reopened.")


async def _offer(call: Call, race: Race, steps: Sequence[Entry], *, further: bool, news: str = "") -> None:
    def button(label: str, choices: str, style: Style = Style.PLAIN) -> ui.Component:
        return ui.button(
            label, ui.control_id("undo", race.id, steps[-1].number, steps[0].number, choices), style
        )

    buttons = [button("Undo", "keep", Style.DANGER)]
    notes = "The dice will come up the same."
    if await asyncio.to_thread(any, (entry.choices for entry in steps)):
        buttons.append(button("Undo and reopen choices", "reopen"))
        notes += " The choices that were made are kept, unless you reopen them."
    if any(made.rolls for entry in steps[:STEPS_LISTED] for made in entry.choices.values()):
        notes += " So are typed dice: to correct one, its player taps the same choice before you resume."
    if further:
        buttons.append(ui.button("One more step", ui.control_id("undoing", race.id, len(steps) + 1)))
    latest = await call.services.store.steps(race.id, min(len(steps), STEPS_LISTED) + 1)
    before = {step.number: earlier.game for step, earlier in itertools.pairwise(latest)}
    told = (
        " ".join(tell(entry, before.get(entry.number, entry.game), secrets=True, brief=True))
        for entry in steps[:STEPS_LISTED]
    )
    lines = [md.bullet(clip(line, 300)) for line in told] + [EARLIER] * (len(steps) > STEPS_LISTED)
    heading = md.bold(f"This takes back {counted(len(steps), 'step')}, latest first:")
    await call.reply.replace(
        [
            ui.text(call.reply.linked(news), heading, md.fit(lines, 3000, EARLIER), md.small(notes)),
            *ui.rows(*buttons, pages.tap(race, "Back", "panel")),
        ]
    )


@control("undo")
async def confirm(call: Call, first: str, last: str, choices: str) -> None:
    race = await call.race_as_gm()

    async def take_back(draft: Draft) -> None:
        await _require_reopenable(call, draft.race)
        log = await call.services.store.log(race.id)
        # Undoing a finish reads the whole log.
        await asyncio.to_thread(undo.undo, draft, log, int(first), int(last), reopen=choices == "reopen")

    def done(change: Change[None]) -> str:
        return "Undone. Make your changes, then tap Resume." if change.race.paused else "Undone."

    try:
        await change_and_show(call, take_back, done)
    except undo.MovedOn as moved:
        await _offer(call, race, moved.steps[::-1], further=False, news=MOVED_ON)
