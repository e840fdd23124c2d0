"""The chances of first place and no more, which is all that a board needs after a turn."""

from collections.abc import Collection, Mapping
from math import nan
from typing import NamedTuple

from engine.footrace.odds.playbook import ChoiceTable
from engine.footrace.odds.prospect import Prospect, prospects_of
from engine.footrace.odds.together import Together, first_places
from engine.footrace.state import FootRace
from engine.odds.budget import Budget, OverBudgetError
from engine.odds.comparison import Bools
from engine.odds.forecasts import Chance
from engine.state import LAST_ROUND

WORK = 1.2e8
_CLOSE_CALL = 5e-4  # a choice that gains less than this might go the other way in the full odds
_MATTERS = 3e-3  # which matters if that would move a chance this much
_LONG_SHOT = 1e-3
_HOPEFUL = 0.02  # with less, a runner's best play is also for the lesser places


class FirstPlace(NamedTuple):
    chances: dict[str, Chance]
    rounds: float  # the one in which the race can be expected to be won
    tables: dict[str, ChoiceTable]  # for those NPCs and advised runners to whom only first place matters
    close_calls: dict[str, bool]  # who was taken to push next, of those whose choice is in doubt and matters


def work_out(
    race: FootRace, autopilot: Collection[str], advise: Collection[str], budget: Budget
) -> FirstPlace | None:
    """For a race under way. None if it is too large or too unusual."""
    prospects = prospects_of(race)
    if any(runner.status == "finished" for runner in race.runners):
        return _already_won(race, prospects)
    if not prospects or not _share_a_track(list(prospects.values())):
        return None
    stalled = {runner.id: runner.distance for runner in race.field if runner.id not in prospects}
    pilots = [r.id in autopilot and r.push_within is None for r in race.field if r.id in prospects]
    try:
        field = Together(list(prospects.values()), list(stalled.values()), budget)
        outcome = field.follow()
        choices: list[Bools] = []
        if any(pilots):
            choices, gains = field.best_play(outcome, pilots)
            outcome = field.follow(choices)
        places = first_places(outcome)
        close = _close_calls(field, choices, gains, pilots, places) if choices else {}
    except OverBudgetError:
        return None
    if race.round + outcome.turns >= LAST_ROUND:
        return None
    by_runner = {lane: Chance(*each, nan) for lane, each in zip([*prospects, *stalled], places, strict=True)}
    tables = {
        lane: field.table(choices, number)
        for number, lane in enumerate(prospects)
        if (lane in advise or race.runner(lane).npc) and pilots[number] and by_runner[lane].first > _HOPEFUL
    }
    close_calls = {lane: close[number] for number, lane in enumerate(prospects) if number in close}
    chances = {runner.id: by_runner[runner.id] for runner in race.field}
    return FirstPlace(chances, race.round - 1 + outcome.rounds, tables, close_calls)


def _already_won(race: FootRace, prospects: Mapping[str, Prospect]) -> FirstPlace | None:
    finishes = {
        r.id: (r.last_round, -r.round_start, -r.distance) for r in race.field if r.status == "finished"
    }
    best = min(finishes.values())
    if any((each.round, -each.round_start) <= best[:2] for each in prospects.values()):
        return None  # the GM has put someone back, ahead of the winner
    winners = [lane for lane, finish in finishes.items() if finish == best]
    shared = len(winners) > 1
    chances = {
        r.id: Chance(float(r.id in winners and not shared), float(r.id in winners and shared), nan)
        for r in race.field
    }
    return FirstPlace(chances, best[0], {}, {})


def _share_a_track(prospects: list[Prospect]) -> bool:
    """Whether each has the same hurdles ahead as anyone would, and is where they began the round."""
    course = [hurdle.yard for hurdle in max((each.hurdles for each in prospects), key=len)]
    for each in prospects:
        behind = len(course) - len(each.hurdles)
        if [hurdle.yard for hurdle in each.hurdles] != course[behind:] or each.round_start != each.distance:
            return False
        if behind and each.distance < course[behind - 1]:
            return False
    return True


def _close_calls(
    field: Together,
    choices: list[Bools],
    gains: list[float],
    pilots: list[bool],
    places: list[tuple[float, float]],
) -> dict[int, bool]:
    """Options that are as good as each other against rivals' plans may differ against their best play."""
    track, chances = field.track, [sum(each) for each in places]
    openings = {
        number: bool(choices[0][number, 0, track.own_spots[number]])
        for number, prospect in enumerate(track.prospects)
        if pilots[number] and prospect.may_push
    }
    close = {number: pushes for number, pushes in openings.items() if abs(gains[number]) < _CLOSE_CALL}
    in_doubt = [number for number in close if _LONG_SHOT < chances[number] < 1 - _MATTERS]
    # A favourite who holds back can give hope to someone who had none against their plan.
    holding_back = any(
        chances[number] > 0.5 and not pushes and field.plans_to_push(number)
        for number, pushes in openings.items()
    )
    hopeless = [number for number in close if holding_back and chances[number] <= _LONG_SHOT]

    def matters(runners: list[int]) -> bool:
        other = choices[0].copy()
        other[runners] ^= True
        otherwise = first_places(field.follow([other, *choices[1:]]))
        return any(
            abs(chance - sum(each)) > _MATTERS for chance, each in zip(chances, otherwise, strict=True)
        )

    if hopeless and matters(hopeless):
        return close
    return {number: close[number] for number in in_doubt} if in_doubt and matters(in_doubt) else {}
