"""The course as the GM set it: for a rematch and the course records."""

from hashlib import sha256

from msgspec.structs import replace

from engine.footrace.events import veil
from engine.footrace.runners import afresh
from engine.footrace.state import FootRace, Hurdle, R


def _empty(race: R) -> R:
    """A lobby for the same course, with nobody in it and nothing that was dropped mid-race."""
    return replace(
        race,
        phase="lobby",
        round=0,
        ended_early=False,
        figures={},
        runners=(),
        hurdles=tuple(
            replace(h, hidden=h.hidden or h.revealed, revealed=False) for h in race.hurdles if not h.dropped
        ),
        tailwind=0 if race.fit_tailwind else race.tailwind,
        fitted=None,
    )


def rematch(race: R) -> R:
    runners = tuple(afresh(runner) for runner in race.field)
    figures = {runner.id: race.figures[runner.id] for runner in runners if runner.id in race.figures}
    # The goal may have been brought in, once a runner had been put back.
    runners = tuple(runner.starting_at(min(runner.head_start, race.goal - 1)) for runner in runners)
    return replace(_empty(race), runners=runners, figures=figures, tailwind=race.tailwind)


def name(race: FootRace) -> str:
    yards = ", ".join(str(hurdle.yard) for hurdle in _known_at_the_start(race))
    parts = (
        f"{race.goal:,} yd",
        yards and f"hurdles at {yards}",
        race.tailwind and f"tailwind {race.tailwind}",
        race.jog and f"jog {race.jog}",
    )
    return " · ".join(str(part) for part in parts if part)


def key(race: FootRace) -> str:
    """Nothing in it depends on a secret. The hurdles are hashed, as a hundred would not fit an index."""
    hurdles = " ".join(
        f"{h.yard}:{h.skill}:{'?' if h.secret_dc else h.dc}" for h in _known_at_the_start(race)
    )
    return f"{race.goal}/{race.tailwind}/{race.jog}/{hurdles and sha256(hurdles.encode()).hexdigest()[:16]}"


def _known_at_the_start(race: FootRace) -> list[Hurdle]:
    return [
        veil(hurdle) for hurdle in race.hurdles if not (hurdle.hidden or hurdle.revealed or hurdle.dropped)
    ]
