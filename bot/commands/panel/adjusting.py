"""Setting a number, a condition or a look, from the panel or with /gm adjust."""

from functools import partial

from bot.board import components as ui
from bot.board.components import Form, control_id
from bot.board.story import adjusted
from bot.board.text import clip, signed
from bot.commands.panel import pages
from bot.commands.panel.showing import Page, act_and_show, show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.records.race import Race
from bot.table import playing
from bot.table.draft import Draft
from engine import queries
from engine.actions import COURSE, Adjust
from engine.adjustable import Adjustable
from engine.errors import Refusal
from engine.input.numbers import is_signed
from engine.input.words import known_word
from engine.looks import SetLook
from engine.state import Events


def _page_of(target: str) -> Page:
    return pages.course if target == COURSE else partial(pages.runner, runner_id=target)


@control("panel-set")
async def adjust(call: Call, target: str, setting: str, typed: str) -> None:
    """Sets a number or a condition to what the GM typed. A signed number is a change."""
    await call.race_as_gm()

    def edit(draft: Draft) -> tuple[Adjustable, Events]:
        offered = queries.adjustables(draft.race.game, target)
        _, adjustable = offered[known_word("number or condition", setting, offered)]
        return adjustable, playing.act(draft, Adjust(target, adjustable.name, adjustable.meant(typed)))

    change = await call.save(edit)
    race, (adjustable, events) = change.race, change.result
    news = adjusted(race.game, events, queries.names(race.game))
    instead = _other_meaning(race, target, adjustable, typed)

    async def answer() -> None:
        if call.reply.on_private_message:
            await show(call, race, lambda race: [*instead, *_page_of(target)(race)], news)
        else:
            await call.reply.show([ui.text(call.reply.linked(news)), *instead])

    await call.announce(change, answer)


def _other_meaning(race: Race, target: str, old: Adjustable, typed: str) -> list[ui.Component]:
    """A sheet writes a modifier with its sign, so the GM may have meant "+3" as the modifier itself."""
    if not (is_signed(typed) and old.low < 0 and old.value):
        return []
    value = int(old.meant(typed)) - old.value
    label = f"I meant: set it to {signed(value)}"
    return ui.rows(pages.tap(race, label, "panel-set", target, old.name, f"={value}"))


@control("panel-adjust")
async def pick(call: Call, target: str, _menu: str) -> None:
    """Switches a condition at once, and asks for a number."""
    race, name = await call.race_as_gm(), call.picked[0]
    if not (found := queries.adjustables(race.game, target).get(name)):
        raise Refusal("That can no longer be changed. Tap Back to see what can.")
    _, adjustable = found
    if isinstance(adjustable.value, bool):
        await adjust(call, target, name, str(not adjustable.value))
        return
    label = f"{clip(pages.label(race, name), 26)} (now {adjustable.show(adjustable.value)})"
    hint = f"From {adjustable.low:,} to {adjustable.high:,}. Or a change, such as +2 or -2"
    hint += ". To set it below 0, type =-2" * (adjustable.low < 0)
    title = "The course" if target == COURSE else queries.names(race.game)[target]
    submit = control_id("panel-adjusted", race.id, target, name)
    await call.reply.ask(Form(title, submit, [ui.field("value", label, "", hint)]))


@control("panel-adjusted")
async def set_number(call: Call, target: str, name: str) -> None:
    await adjust(call, target, name, call.typed["value"])


@control("panel-look")
async def set_look(call: Call, target: str) -> None:
    await act_and_show(call, SetLook(target, call.picked[0]), "The picture is changed.", _page_of(target))
