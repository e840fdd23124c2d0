"""Opening the panel, and keeping the race moving from it."""

from collections.abc import Callable

from bot.board import components as ui
from bot.board.components import Style
from bot.commands.panel import pages
from bot.commands.panel.showing import change_and_show, require_turn, show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.table import access, hosting, playing
from bot.table.draft import Draft
from engine import queries
from engine.actions import Start

CHANGES: dict[str, tuple[Callable[[Draft], object], str]] = {
    "start": (lambda draft: playing.act(draft, Start()), "They're off!"),
    "pause": (hosting.pause, "The race is paused."),
    "resume": (playing.resume, "The race carries on."),
    "takeover": (hosting.take_over, "You are now this race's GM."),
    "end": (hosting.end, "The race is ended."),
}


@control("panel")
async def open_panel(call: Call) -> None:
    race = await call.race()
    if race.over or not call.actor.moderator:
        access.require_gm(race, call.actor)
    await show(call, race)


@control("panel-do")
async def change(call: Call, name: str) -> None:
    # A panel from an earlier version has Next turn here, and names no turn.
    await (change_and_show(call, *CHANGES[name]) if name in CHANGES else next_turn(call, ""))


@control("panel-next")
async def next_turn(call: Call, turn: str) -> None:
    def hurry(draft: Draft) -> None:
        access.require_gm(draft.race, draft.actor)
        require_turn(draft.race, turn, pages.turn_mark(draft.race.game))
        hosting.hurry(draft)

    await change_and_show(call, hurry, "Autopilot takes the turn.")


@control("panel-end")
async def ask_to_end(call: Call) -> None:
    race = await call.race()
    access.require_gm_or_moderator(race, call.actor)
    access.require_live(race)
    buttons = (
        pages.tap(race, "End the race", "panel-do", "end", style=Style.DANGER),
        pages.tap(race, "Back", "panel"),
    )
    question = "End the race before it starts?" if race.game.phase == "lobby" else "End the race here?"
    question += " Places already won stand." * bool(queries.places(race.game))
    await call.reply.replace([ui.text(question), *ui.rows(*buttons)])
