"""The foot of a live board: who is awaited, what their choice means, and who is on autopilot."""

from collections.abc import Sequence

from bot.board import markdown as md
from bot.board.choices import Choices
from bot.board.faults import unless_faulty
from bot.board.markdown import Text
from bot.board.story import PAUSED
from bot.board.text import Names, clip, few
from bot.board.view import Stakes, view_of
from bot.records.race import Race
from engine.decisions import Decision
from engine.state import RaceState

MOST_NAMED = 5
LONGEST_LINE = 200


def waiting(race: Race, state: RaceState, choices: Choices, names: Names) -> list[Text]:
    awaited = [] if race.paused else choices.awaited
    stakes = [_stakes(state, each, names) for each in (choices.awaited or choices.sharing)[:MOST_NAMED]]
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
            small += [
                f"{names[decision.runner]}: {each.brief or each.numbers[0]}"
                for decision, each in zip(awaited, stakes, strict=False)
                if each.numbers
            ]
        else:
            opening += f": {clip(stakes[0].situation, LONGEST_LINE)}" if stakes[0].situation else ""
            small += stakes[0].numbers
    return [opening, *map(_small_print, small), _autopilot(race, bool(awaited))]


def own_stakes(state: RaceState, decision: Decision, names: Names) -> list[Text]:
    """One runner's stakes in full, for a page that only they see."""
    stakes = _stakes(state, decision, names)
    opening = md.bold(names[decision.runner]) + f": {stakes.situation}" * bool(stakes.situation)
    return [opening, *map(_small_print, (*stakes.terms, *stakes.numbers))]


def _stakes(state: RaceState, decision: Decision, names: Names) -> Stakes:
    return unless_faulty(lambda: view_of(state).stakes(state, decision, names), Stakes())


def _small_print(line: str) -> Text:
    return md.small(clip(line, LONGEST_LINE))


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
