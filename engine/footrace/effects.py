"""What stunts and the GM's rulings do to a runner on foot."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.effects import Aim, Effect, EffectOption, StuntTerms
from engine.errors import Refusal
from engine.footrace.events import Affected, HurdleChanged
from engine.footrace.runners import revive, unfinished
from engine.footrace.state import GOALS, Hurdle, OnFoot, R, Runner
from engine.state import Events

STUNT_YARDS = 7  # worth about as much as hindering the favourite, in a field of three or four
HINDER_WITHIN = 50
WINDED = Effect("winded")
_GROUND = Effect("ground", STUNT_YARDS)  # unlike a ruling's yards, it stops at a hurdle
_OPTIONS = (
    EffectOption("gain", "Gain yards", Effect("yards", 10), helps=True, amounts=(1, GOALS[1])),
    EffectOption("lose", "Lose yards", Effect("yards", -10), helps=False, amounts=(1, GOALS[1])),
    EffectOption("winded", "Winded", WINDED, helps=False),
    EffectOption("rested", "Shed all tiredness", Effect("rested"), helps=True),
)
_TRICK_BACK = EffectOption("trick-back", "Give the trick back", Effect("trick-back"), helps=True)


def options(race: OnFoot) -> tuple[EffectOption, ...]:
    return (*_OPTIONS, _TRICK_BACK) if any(runner.trick for runner in race.field) else _OPTIONS


def stunt_terms(
    race: OnFoot, runner: Runner, friends: Iterable[Runner], rivals: Iterable[Runner]
) -> StuntTerms:
    """Only what players know decides what is on offer."""
    if runner.status != "running":
        raise Refusal("Your race is run, so it is too late for a stunt.")
    if runner.winded:
        raise Refusal("You're winded, so you can't try a stunt until after your next turn.")
    gains = (
        Aim("gain", each.id, _GROUND, f"{yards} yd")
        for each in (runner, *friends)
        if (yards := _ground_gained(race.as_players_know_it(), each) - each.distance)
    )
    hindrances = (
        Aim("hinder", rival.id, WINDED, "winded, so their next move is halved")
        for rival in sorted(rivals, key=lambda rival: -rival.distance)
        if rival.status == "running" and not rival.winded
        if abs(rival.distance - runner.distance) <= HINDER_WITHIN
    )
    return StuntTerms((*gains, *hindrances), WINDED, "you are winded, so your next move is halved")


def affect(race: R, lane: str, effect: Effect) -> tuple[R, Events]:
    runner = before = unfinished(race, lane)
    met: list[Hurdle] = []
    match effect.kind:
        case "ground":
            runner = replace(runner, distance=_ground_gained(race, runner))
            met = [h for h in race.hurdles_ahead(runner) if h.yard == runner.distance and h.hidden]
            race = race.having_found(met)
        case "yards":
            runner = race.carried_to(runner, runner.distance + effect.amount)
        case "winded":
            runner = replace(runner, winded=True)
        case "rested":
            runner = runner.rested()
        case "trick-back" if runner.trick_used:
            runner = replace(runner, trick_used=False)
        case _:
            raise Refusal(f"{runner.name} has not used a trick.")
    # Being winded helps nobody to a record.
    runner = replace(runner, adjusted=runner.adjusted or effect != WINDED)
    affected = Affected(lane, effect.kind, runner.distance - before.distance)
    return revive(race.with_runner(runner)), (affected, *(HurdleChanged(new=h.found()) for h in met))


def _ground_gained(race: OnFoot, runner: Runner) -> int:
    """The yard that a stunt would take them to."""
    stops = (runner.distance + STUNT_YARDS, race.goal - 1, *(h.yard for h in race.hurdles_ahead(runner)))
    return max(min(stops), runner.distance)
