"""A cup's message: where it stands, what comes next, and its buttons."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Component, Style, control_id
from bot.board.cups import standing, words
from bot.board.markdown import Text
from bot.board.text import dotted, few
from bot.records.cup import CupAndRaces, HostedCup
from engine.cups import entries, knockout
from engine.cups.naming import heat_name, round_name

PICTURE_FILE = "cup.png"
GOLD = 0xFCC440
_SLACK = 20  # for the line breaks between blocks


def cup_message(now: CupAndRaces, picture: str = "") -> list[Component]:
    """`picture` is the description of its picture, if it has one."""
    top, bottom = _heading(now), md.lines(_what_is_next(now), _delay(now))
    room = ui.MESSAGE_TEXT - md.size(top) - md.size(bottom) - _SLACK
    blocks = [
        ui.text(top),
        *[ui.picture(PICTURE_FILE, picture)] * bool(picture),
        *(ui.text(each) for each in (standing.standing(now, room), bottom) if each),
    ]
    return [ui.card(blocks, GOLD), *_buttons(now)]


def _next_step(now: CupAndRaces) -> str:
    cup = now.cup
    if not cup.rounds:
        return "Start the cup"
    return "Next race" if cup.kind == "series" or now.unopened else "Draw the next round"


def _heading(now: CupAndRaces) -> Text:
    cup = now.cup
    kind = f"A series of {len(cup.courses)} races" if cup.kind == "series" else "A knockout"
    return md.lines(
        md.heading(f"🏆 {cup.title}"),
        md.small(f"{kind} · GM " + md.mention(now.hosted.gm)),
        md.bold("Prize:") + f" {cup.prize}" if cup.prize else None,
        _result(now),
    )


def _result(now: CupAndRaces) -> Text:
    if now.champions is None:
        return ""
    if not now.champions:
        return md.bold("The cup has ended without a champion.")
    names, seats = words.names_in(now.cup), now.hosted.seats
    verb = "is the champion" if len(now.champions) == 1 else "share the cup"
    players = [md.mention(seats[each]) for each in now.champions if each in seats]
    return md.join(" ", [md.bold(f"{few(names[each] for each in now.champions)} {verb}!"), *players])


def _what_is_next(now: CupAndRaces) -> Text:
    cup, next_at = now.cup, now.hosted.next_at
    if now.champions is not None:
        return ""
    if now.live:
        here = [heat for heat, race in now.live.items() if race.channel_id == now.hosted.channel_id]
        return md.bold("Now:") + f" {heat_name(cup, here[0])}, in this channel." if here else ""
    by_itself = ", or by itself " + md.relative_time(next_at) if next_at else ""
    when = "when the GM taps " + md.bold(_next_step(now)) + by_itself + "."
    if not cup.rounds:
        return "Tap " + md.bold("Enter") + " to run in it. It begins " + when
    return md.bold("Next:") + f" {_coming(now)}. It opens " + when


def _coming(now: CupAndRaces) -> str:
    cup, index = now.cup, len(now.cup.rounds)
    if now.unopened:
        index, name = now.unopened[0].round, heat_name(cup, now.unopened[0])
    elif cup.kind == "knockout" and len(knockout.remaining(cup, now.results)) <= knockout.LARGEST_FINAL:
        name = "The final"
    else:
        name = round_name(cup, index)
    double = cup.kind == "series" and index == len(cup.courses) - 1
    return dotted([name, words.course(cup.course(index))]) + ", for double points" * double


def _delay(now: CupAndRaces) -> Text:
    return md.small(now.hosted.delay) if now.hosted.delay and now.champions is None else ""


def tap(hosted: HostedCup, label: str, name: str, *args: object, style: Style = Style.PLAIN) -> Component:
    """A button for one of this cup's controls."""
    return ui.button(label, control_id(name, hosted.id, *args), style)


def go_on_button(now: CupAndRaces) -> list[Component]:
    """The GM's button that ends the entries or a break, unless a race is on."""
    return [tap(now.hosted, _next_step(now), "cup-next", len(now.cup.rounds), style=Style.GO)] * (
        not now.live
    )


def _buttons(now: CupAndRaces) -> list[Component]:
    hosted = now.hosted
    reading = (tap(hosted, "Rules", "cup-rules"), tap(hosted, "GM", "cup-panel"))
    if now.champions is not None:
        return ui.rows(tap(hosted, "Another cup", "cup-again", style=Style.PRIMARY), *reading)
    label, name = ("Enter", "cup-enter") if entries.takes_entries(now.cup) else ("Where am I?", "cup-where")
    own = (tap(hosted, label, name, style=Style.PRIMARY), tap(hosted, "Withdraw", "cup-withdraw"))
    return [*ui.rows(*own), *ui.rows(*go_on_button(now), *reading)]
