"""/gm undo shows what it would take back, and does so on a tap."""

from discord.app_commands import Range

from bot.board import components as ui
from bot.board.components import Style
from bot.board.story import tell
from bot.board.text import clip, escape, fit
from bot.commands.call import Call
from bot.commands.routing import control, gm_group, slash
from bot.table import undo
from bot.table.draft import Draft
from bot.table.service import Change
from engine.errors import Refusal


@slash(gm_group, "undo")
@control("undoing")
async def preview(call: Call, steps: Range[int, 1, 100000] = 1) -> None:
    """Take back turns and your own changes. The dice stay the same.

    Args:
        steps: How many. The default is 1
    """
    race = await call.race_as_gm()
    # The earliest entry is the lobby's opening, or the step that would be restored.
    *taken_back, _ = found = await call.table.store.steps(race.id, int(steps) + 2)
    taken_back = taken_back[: int(steps)]
    if not taken_back:
        raise Refusal("Nothing has happened in this race yet, so there is nothing to undo.")
    lines = [
        f"- {escape(clip(' · '.join(tell(entry, secrets=True, brief=True)), 300))}"
        for entry in taken_back[:50]
    ]
    first = taken_back[-1].number
    buttons = [ui.button("Undo", ui.control_id("undo", race.id, first, "keep"), Style.DANGER)]
    notes = "The dice will come up the same."
    if any(entry.choices for entry in taken_back):
        buttons.append(ui.button("Undo and reopen choices", ui.control_id("undo", race.id, first, "reopen")))
        notes += " The choices that were made are kept, unless you reopen them."
    if len(found) > len(taken_back) + 1:
        buttons.append(ui.button("One more step", ui.control_id("undoing", race.id, len(taken_back) + 1)))
    heading = f"**This takes back {len(taken_back)} step{'s' * (len(taken_back) > 1)}, latest first:**"
    listing = fit(
        lines + ["- …and earlier ones"] * (len(taken_back) > len(lines)), 3000, "- …and earlier ones"
    )
    await call.reply.replace([ui.text(f"{heading}\n{listing}\n-# {notes}"), *ui.rows(*buttons)])


@control("undo")
async def confirm(call: Call, first: str, choices: str) -> None:
    race = await call.race_as_gm()

    async def take_back(draft: Draft) -> None:
        store = call.table.store
        if race.over and await store.latest_in_channel(race.guild_id, race.channel_id) != race.id:
            raise Refusal(
                "Another race has been opened in this channel since, so this one cannot be reopened."
            )
        undo.undo(draft, await store.log(race.id), int(first), reopen=choices == "reopen")

    def done(change: Change[None]) -> str:
        return "Undone. Make your changes, then /gm resume." if change.race.paused else "Undone."

    await call.change(take_back, done)
