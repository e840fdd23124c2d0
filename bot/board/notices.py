"""The messages that the bot posts besides boards."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Component
from bot.board.markdown import Markdown, Text
from bot.records.race import Ping, Race
from engine import queries

_TROUBLE = {
    50001: "I lack the View Channel permission here (in a voice channel's chat, Connect)",
    50013: "I lack the Send Messages permission here (in a thread, Send Messages in Threads)",
    50083: "this thread was archived",
    160005: "this thread is locked",
}


def ping(race: Race, ping: Ping, board: int | None) -> Markdown:
    """One that calls for an answer names the race, as it is all that a phone's notification shows."""
    title = md.bold(race.game.title)
    deadline = " Autopilot takes over " + md.relative_time(race.wait.deadline) + "." if race.wait else ""
    text: Text
    match ping.reason:
        case "turn":
            text = "You have a choice to make in " + title + "." + deadline
        case "reminder":
            text = title + " is waiting for your choice." + deadline
        case "course":
            text = "The GM has stepped in. You can change an early choice."
        case "ruling":
            text = "Something in " + title + " awaits your ruling as GM."
        case "coaching":
            runner = ping.about[0]
            asks = f" asks to coach your rival {queries.names(race.game)[runner]} in "
            text = md.mention(race.coaching_asked[runner]) + asks + title + "."
        case "takeover":
            text = md.mention(race.gm) + " has taken over " + title + " as its GM, as a moderator."
        case "cup":
            starts = md.relative_time(float(ping.about[0]))
            text = "You are running in " + title + ". It starts " + starts + ", or when the GM taps Start."
    link = md.message_link("Go to the board", race.guild_id, race.channel_id, board) if board else ""
    # One outlives the board, and the other would push it off a phone's screen.
    unlinked = ping.reason in ("takeover", "course")
    return md.join(" ", filter(None, (*map(md.mention, ping.users), text, "" if unlinked else link)))


def buttons(race: Race, ping: Ping) -> list[Component]:
    if ping.reason != "coaching":
        return []
    request = (race.id, ping.about[0], race.coaching_asked[ping.about[0]])
    return ui.rows(
        ui.button("Let them coach", ui.control_id("coaching", *request, "yes"), ui.Style.GO),
        ui.button("Refuse", ui.control_id("coaching", *request, "no")),
    )


def trouble(code: int) -> str:
    cause = _TROUBLE.get(code, f"Discord refused it (error {code})")
    return f"I couldn't update the board earlier, because {cause}. The race is safe: /race board shows it."
