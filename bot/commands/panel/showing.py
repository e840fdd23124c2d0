"""Drawing a page of the panel, with a line on what was just done."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.board import components as ui
from bot.board.components import Component
from bot.board.text import clip
from bot.commands.panel import pages
from bot.discord.call import Call, edits_own_words
from bot.records.race import Race
from bot.table import access, playing
from bot.table.draft import Draft
from bot.table.service import Change
from engine.actions import Action
from engine.errors import Refusal

T = TypeVar("T")
Page = Callable[[Race], list[Component]]

NEWS_TEXT = 500


async def show(call: Call, race: Race, page: Page = pages.home, news: str = "") -> None:
    if not race.is_gm(call.actor.id):
        drawn = pages.moderator(race) if call.actor.moderator and not race.over else []
    else:
        drawn = pages.home(race) if race.over else page(race)
    await call.reply.replace([ui.text(f"✅ {clip(news, NEWS_TEXT)}")] * bool(news) + drawn)


class TurnTaken(Refusal):
    """The turn that a control was drawn for is over."""


def require_turn(race: Race, shown: str, now: str) -> None:
    """Keeps a second tap, or one on an old panel, from taking a turn that the GM has not seen."""
    access.require_live(race)
    if shown != now:
        raise TurnTaken("That turn has been taken, so this tap changed nothing.")


async def change_and_show(
    call: Call,
    edit: Callable[[Draft], Awaitable[T]] | Callable[[Draft], T],
    news: str | Callable[[Change[T]], str] = edits_own_words,
    page: Page = pages.home,
) -> None:
    try:
        change = await call.save(edit)
    except TurnTaken as taken:
        note = ui.text(str(taken))
        await show(call, await call.race(), lambda race: [note, *page(race)])
        return
    await call.announce(
        change, lambda: show(call, change.race, page, news if isinstance(news, str) else news(change))
    )


async def act_and_show(call: Call, action: Action, news: str, page: Page = pages.home) -> None:
    await call.race_as_gm()
    await change_and_show(call, lambda draft: playing.act(draft, action), news, page)
