"""The messages that the bot posts besides boards."""

from collections.abc import Sequence

from bot.board import components as ui
from bot.board.components import Component
from bot.board.text import escape, mention
from bot.records.race import Race

_TROUBLE = {
    50001: "I lack the View Channel permission here",
    50013: "I lack the Send Messages permission here (in a thread, Send Messages in Threads)",
    50083: "this thread was archived",
    160005: "this thread is locked",
}


def ping(race: Race, reason: str, users: Sequence[int]) -> list[Component]:
    who = " ".join(map(mention, users))
    if reason == "takeover":
        return [ui.text(f"{who} {mention(race.gm)} has taken over this race as its GM, as a moderator.")]
    if reason == "obstacle":
        return [
            ui.text(f"{who} The course has changed since you chose. You can choose again until your turn.")
        ]
    deadline = f" Autopilot takes it <t:{int(race.wait.deadline)}:R>." if race.wait else ""
    return [ui.text(f"{who} It's your turn in **{escape(race.game.title)}**.{deadline}")]


def trouble(code: int) -> str:
    cause = _TROUBLE.get(code, f"Discord refused it (error {code})")
    return f"I couldn't update the board earlier, because {cause}. The race is safe: /race board shows it."
