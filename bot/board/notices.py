"""The messages that the bot posts besides boards."""

from collections.abc import Sequence

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Component
from bot.records.race import Race

_TROUBLE = {
    50001: "I lack the View Channel permission here",
    50013: "I lack the Send Messages permission here (in a thread, Send Messages in Threads)",
    50083: "this thread was archived",
    160005: "this thread is locked",
}


def ping(race: Race, reason: str, users: Sequence[int]) -> list[Component]:
    who = md.join(" ", map(md.mention, users))
    if reason == "takeover":
        return [
            ui.text(who + " " + md.mention(race.gm) + " has taken over this race as its GM, as a moderator.")
        ]
    if reason == "obstacle":
        return [
            ui.text(who + " The course has changed since you chose. You can choose again until your turn.")
        ]
    deadline = " Autopilot takes it " + md.relative_time(race.wait.deadline) + "." if race.wait else ""
    return [ui.text(who + " It's your turn in " + md.bold(race.game.title) + "." + deadline)]


def trouble(code: int) -> str:
    cause = _TROUBLE.get(code, f"Discord refused it (error {code})")
    return f"I couldn't update the board earlier, because {cause}. The race is safe: /race board shows it."
