"""Setting a number, a condition or a look from the panel."""

from functools import partial

from bot.board import components as ui
from bot.board.components import Form, control_id
from bot.board.story import adjusted
from bot.commands.panel import pages
from bot.commands.panel.showing import Page, act_and_show, change_and_show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.table import playing
from bot.table.service import Change
from engine import queries
from engine.actions import COURSE, Adjust
from engine.errors import Refusal
from engine.looks import SetLook
from engine.state import Events


def _page_of(target: str) -> Page:
    return pages.course if target == COURSE else partial(pages.runner, member_id=target)


def what_was_adjusted(change: Change[Events]) -> str:
    return adjusted(change.race.game, change.result, queries.names(change.race.game))


async def _adjust(call: Call, action: Adjust) -> None:
    page = _page_of(action.target)
    await change_and_show(call, lambda draft: playing.act(draft, action), what_was_adjusted, page)


@control("panel-adjust")
async def pick(call: Call, target: str, _menu: str) -> None:
    """Switches a condition at once, and asks for a number."""
    race, name = await call.race_as_gm(), call.picked[0]
    if not (found := queries.adjustables(race.game, target).get(name)):
        raise Refusal("That can no longer be changed. Tap Back to see what can.")
    adjustable, label = found[1], pages.label(race, name)
    if isinstance(adjustable.value, bool):
        await _adjust(call, Adjust(target, name, str(int(not adjustable.value))))
        return
    field = ui.field("value", label, adjustable.value, f"From {adjustable.low:,} to {adjustable.high:,}")
    title = "The course" if target == COURSE else queries.names(race.game)[target]
    await call.reply.ask(Form(title, control_id("panel-adjusted", race.id, target, name), [field]))


@control("panel-adjusted")
async def set_number(call: Call, target: str, name: str) -> None:
    await call.race_as_gm()
    await _adjust(call, Adjust(target, name, call.typed["value"].strip()))


@control("panel-look")
async def set_look(call: Call, target: str) -> None:
    await act_and_show(call, SetLook(target, call.picked[0]), "The picture is changed.", _page_of(target))
