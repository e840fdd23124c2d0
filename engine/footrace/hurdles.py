"""Dropping, moving and clearing hurdles."""

from msgspec.structs import replace

from engine.actions import Action
from engine.errors import Refusal
from engine.footrace.events import HurdleChanged
from engine.footrace.state import MOST_HURDLES, Hurdle, R
from engine.skills import DCS
from engine.state import Events


class DropHurdle(Action, frozen=True):
    warns = True
    hurdle: Hurdle


class MoveHurdle(Action, frozen=True):
    warns = True
    yard: int
    to: int | None  # None clears it


def drop(race: R, hurdle: Hurdle) -> tuple[R, Events]:
    hurdle = replace(hurdle, dropped=race.phase == "running")
    return _place(race, hurdle), (HurdleChanged(new=hurdle),)


def move(race: R, yard: int, to: int | None) -> tuple[R, Events]:
    old = next((hurdle for hurdle in race.hurdles if hurdle.yard == yard), None)
    if old is None:
        yards = ", ".join(str(hurdle.yard) for hurdle in race.hurdles)
        hint = f"There are hurdles at {yards}." if yards else "This course has none."
        raise Refusal(f"There is no hurdle at {yard} yd. {hint}")
    if not (old.hidden or old.dropped):
        race = course_changed(race)
    # Whoever has rolled for it does not roll again at its new yard.
    moved = () if to is None else (to,)
    runners = tuple(
        replace(r, rolled_for=(*(y for y in r.rolled_for if y != yard), *moved))
        if yard in r.rolled_for
        else r
        for r in race.runners
    )
    race = replace(race, runners=runners, hurdles=tuple(h for h in race.hurdles if h is not old))
    if to is None:
        return race, (HurdleChanged(old=old),)
    new = replace(old, yard=to)
    return _place(race, new), (HurdleChanged(old, new),)


def course_changed(race: R) -> R:
    """Bars from the course record everyone who has run on the course as it was."""
    return replace(
        race, runners=tuple(replace(r, adjusted=True) if r.last_round else r for r in race.runners)
    )


def _place(race: R, hurdle: Hurdle) -> R:
    yard = hurdle.yard
    to_meet_it = (r for r in race.runners if r.status == "running" and yard not in r.rolled_for)
    last = min((runner.distance for runner in to_meet_it), default=0)
    if not 0 < yard < race.goal:
        raise Refusal(
            f"A hurdle goes between the start and the goal, from 1 to {race.goal - 1} yd, not at {yard}."
        )
    if any(other.yard == yard for other in race.hurdles):
        raise Refusal(f"There is already a hurdle at {yard} yd. Choose another yard.")
    if yard < last and race.phase == "running":
        raise Refusal(f"Every runner is past {yard} yd. Put it at {last} yd or beyond.")
    if len(race.hurdles) >= MOST_HURDLES:
        raise Refusal(f"A course holds at most {MOST_HURDLES} hurdles. Clear one first.")
    if not DCS[0] <= hurdle.dc <= DCS[1]:
        raise Refusal(f"A DC is from {DCS[0]} to {DCS[1]}.")
    return replace(race, hurdles=tuple(sorted((*race.hurdles, hurdle), key=lambda each: each.yard)))
