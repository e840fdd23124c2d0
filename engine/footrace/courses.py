"""The course as the GM set it: for the lobby, a rematch and the course records."""

from collections.abc import Iterator
from hashlib import sha256
from statistics import fmean

from msgspec.structs import replace

from engine.footrace.dealing import redealt
from engine.footrace.events import HurdleChanged
from engine.footrace.fitting import on_the_line
from engine.footrace.runners import afresh
from engine.footrace.state import Hurdle, OnFoot, R

_ROUNDS_OF_SPEED = 9  # a course is longer by what its mounts' speed adds in this many rounds


def refreshed(lobby: R) -> R:
    """The lobby with its length and its dealt obstacles brought up to date with the field."""
    if lobby.fit_goal:
        speed = fmean([r.athlete.speed_bonus if r.athlete.mount else 0 for r in lobby.field] or [0])
        goal = round(lobby.usual_goal + _ROUNDS_OF_SPEED * speed, -1)
        if goal != lobby.goal and (lobby.even_odds or all(r.distance < goal for r in lobby.runners)):
            lobby = with_goal(lobby, int(goal))
    return redealt(lobby)


def with_goal(race: R, goal: int) -> R:
    """In a lobby, dealt obstacles keep their share of the way, and no other is lost for good."""
    if race.phase != "lobby":
        return replace(race, goal=goal, hurdles=tuple(h for h in race.hurdles if h.yard < goal))
    by_yard = {h.yard: h for h in (*race.shelved, *race.hurdles) if not h.follows}
    for dealt in (hurdle for hurdle in race.hurdles if hurdle.follows):
        yard = max(round(dealt.yard * goal / race.goal), 1)
        while yard in by_yard:
            yard += 1
        by_yard[yard] = replace(dealt, yard=yard)
    every = [by_yard[yard] for yard in sorted(by_yard)]
    return replace(
        on_the_line(race) if race.even_odds else race,
        goal=goal,
        hurdles=tuple(hurdle for hurdle in every if hurdle.yard < goal),
        shelved=tuple(replace(hurdle, follows=False) for hurdle in every if hurdle.yard >= goal),
    )


def hurdles_lost(before: OnFoot, after: OnFoot) -> Iterator[HurdleChanged]:
    """Those that a shorter goal has left off the course."""
    return (
        HurdleChanged(old=h)
        for h in before.hurdles
        if h.yard >= after.goal and h not in after.hurdles and not h.follows
    )


def rematch(race: R) -> R:
    """A lobby for the same course and runners, with nothing that was dropped mid-race."""
    # The goal may have been brought in, once a runner had been put back.
    runners = tuple(afresh(r).starting_at(min(r.head_start, race.goal - 1)) for r in race.field)
    return replace(
        race.afresh(),
        runners=runners,
        figures={lane: figure for lane, figure in race.figures.items() if race.lanes().get(lane)},
        hurdles=tuple(
            replace(h, hidden=h.hidden or h.revealed, revealed=False) for h in race.hurdles if not h.dropped
        ),
        fitted=None,
    )


def name(race: OnFoot) -> str:
    yards = ", ".join(str(hurdle.yard) for hurdle in _known_at_the_start(race))
    parts = (
        f"{race.goal:,} yd",
        yards and f"hurdles at {yards}",
        race.tailwind and f"tailwind {race.tailwind}",
        race.jog and f"jog {race.jog}",
        *_extras(race),
    )
    return " · ".join(str(part) for part in parts if part)


def key(race: OnFoot) -> str:
    """Nothing in it depends on a secret. The hurdles are hashed, as a hundred would not fit an index."""
    hurdles = " ".join(
        f"{h.yard}:{'|'.join(h.skills)}:{'?' if h.secret_dc else h.dc}{'' if h.tailwind else '!'}"
        for h in _known_at_the_start(race)
    )
    hashed = hurdles and sha256(hurdles.encode()).hexdigest()[:16]
    return "/".join(map(str, (race.goal, race.tailwind, race.jog, hashed, *_extras(race))))


def _extras(race: OnFoot) -> list[str]:
    used = {"tricks": any(r.trick for r in race.field), "mounted": any(r.athlete.mount for r in race.field)}
    return [word for word, holds in used.items() if holds]


def _known_at_the_start(race: OnFoot) -> list[Hurdle]:
    return [
        hurdle.veiled() for hurdle in race.hurdles if not (hurdle.hidden or hurdle.revealed or hurdle.dropped)
    ]
