"""The foot of a live board: who is awaited, what their choice means, and who is on autopilot."""

from collections.abc import Sequence

from bot.board import markdown as md
from bot.board.markdown import Text
from bot.board.story import PAUSED
from bot.board.text import Names, clip, few
from bot.board.view import view_of
from bot.records.race import Race
from engine.decisions import Decision
from engine.state import RaceState

MOST_NAMED = 4
LONGEST_LINE = 200


def waiting(race: Race, state: RaceState, offered: Sequence[Sequence[Decision]], names: Names) -> list[Text]:
    """`offered` holds the decisions behind each row of choices."""
    view = view_of(state)
    awaited = [] if race.paused else race.awaited()
    named = awaited[:MOST_NAMED]
    covered = {decision.moment for decision in named}
    others = [row[0] for row in offered if row[0].moment not in covered]
    stakes = [view.stakes(state, decision, names) for decision in (*named, *others)]
    small = list(dict.fromkeys(term for each in stakes for term in each.terms))
    if race.paused:
        opening: Text = f"⏸️ {PAUSED[race.paused]}"
    elif not awaited:
        opening = "The race runs on by itself…"
    else:
        who = few(dict.fromkeys(names[decision.runner] for decision in awaited), MOST_NAMED)
        people = _people([race.seats[decision.runner] for decision in awaited])
        opening = "Waiting for " + md.bold(who) + " (" + people + ")"
        if len(awaited) > 1:
            own = zip(named, stakes, strict=False)
            small += [
                f"{names[decision.runner]}: {each.numbers[0]}" for decision, each in own if each.numbers
            ]
        else:
            opening += f": {clip(stakes[0].situation, LONGEST_LINE)}" if stakes[0].situation else ""
            small += stakes[0].numbers
    return [opening, *(md.small(clip(line, LONGEST_LINE)) for line in small), _autopilot(race, bool(awaited))]


def _autopilot(race: Race, awaited: bool) -> Text:
    parts: list[Text] = []
    if awaited and race.wait:
        parts.append("Autopilot takes over " + md.relative_time(race.wait.deadline))
    if away := [user for user in race.seats.values() if race.attendance_of(user).away]:
        parts.append("On autopilot: " + _people(away))
    return md.small(md.join(" · ", parts)) if parts else ""


def _people(users: Sequence[int]) -> Text:
    people = list(dict.fromkeys(users))
    more = len(people) - MOST_NAMED
    return md.join(" ", map(md.mention, people[:MOST_NAMED])) + (f" and {more} more" if more > 0 else "")
