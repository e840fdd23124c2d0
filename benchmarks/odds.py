"""The odds: one runner with a trick and three hurdles against icepool, a board, and the worst of a sweep."""

import io
import os
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import median
from typing import TypeVar

from PIL import Image, ImageDraw

from benchmarks import _odds_icepool as with_icepool
from benchmarks import _odds_races as races
from engine import queries
from engine.footrace import file, turn
from engine.footrace.odds import forecast as field_odds
from engine.footrace.odds import turn_table
from engine.footrace.odds.situation import Situation, finish_rank, spent_rank
from engine.footrace.odds.solver import ALL_BUT_OVER, Solver
from engine.footrace.state import FootRace
from engine.odds import chances, lobby
from engine.odds.budget import PRECISE
from engine.odds.comparison import Results
from engine.odds.forecasts import Forecast
from engine.state import RaceState

T = TypeVar("T")

# Athletics and Endurance. The first is the headline; a runner who seldom tires has far fewer states.
RUNNERS = {"+9/+7": (9, 7), "+5/+5": (5, 5), "+10/+9": (10, 9)}
BOARD = [(8 + lane % 4, 6 + lane // 2, 8) for lane in range(8)]
ACROBATICS, DC, PUSH_WITHIN, BURST_WITHIN = 4, 11, 30, 60
LOOKED_INTO = 20


def run(quick: bool) -> dict[str, object]:
    """In a fresh process, as BLAS fixes its number of threads on loading. The bot's workers use one."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure, quick).result()


def _measure(quick: bool) -> dict[str, object]:
    goals = (100,) if quick else (100, 200)
    timed = list(RUNNERS.items())[: 1 if quick else None]
    runners = {name: {goal: _one_runner(goal, *each) for goal in goals} for name, each in timed}
    headline = next(iter(runners.values())).values()
    figures: dict[str, object] = {
        "times_faster_than_icepool": min(each["times_faster"] for each in headline),
        "times_faster_than_memoised_icepool": min(each["times_faster_than_memoised"] for each in headline),
        **_whole_board(),
        "one_runner": runners,
    }
    return figures if quick else figures | {"sweep": _sweep()}


def _timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The least CPU time, in milliseconds, with nothing of a foot race kept from one try to the next."""
    times = []
    for _ in range(repeats):
        for kept in (field_odds.planned, field_odds.solver_for, turn_table.cached_table):
            kept.cache_clear()
        start = time.process_time()
        answer = work()
        times.append(time.process_time() - start)
    return round(1000 * min(times), 2), answer


def _one_runner(goal: int, athletics: int, endurance: int) -> dict[str, float]:
    hurdles = tuple(goal * share // 100 for share in (40, 65, 85))
    plan = {"push_within": PUSH_WITHIN, "trick": "burst", "trick_within": BURST_WITHIN}
    numbers = {"level": 1, "athletics": athletics, "endurance": endurance, "acrobatics": ACROBATICS}
    course = {"goal": goal, "hurdles": [{"yard": yard, "dc": DC} for yard in hurdles]}
    race, _ = turn.start(file.read({**course, "runners": [{"name": "Runner", **numbers, **plan}]}))
    ours, results = _timed(partial(_exact_results, race), 20)
    asked = with_icepool.Question(
        goal, athletics, endurance, ACROBATICS, hurdles, DC, PUSH_WITHIN, BURST_WITHIN
    )
    theirs = partial(with_icepool.results, asked, PRECISE.negligible * ALL_BUT_OVER)
    (plain, outcomes), (memoised, same) = (_timed(partial(theirs, memoised=each)) for each in (False, True))
    assert outcomes == same
    assert _disagreement(results, outcomes) < 1e-9, "the odds and icepool disagree"
    return {
        "ms": ours,
        "icepool_ms": plain,
        "memoised_icepool_ms": memoised,
        "times_faster": round(plain / ours),
        "times_faster_than_memoised": round(memoised / ours),
    }


def _exact_results(race: FootRace) -> Results:
    return Solver(Situation.of(race, race.runners[0])).results(PRECISE.negligible)


def _disagreement(results: Results, outcomes: with_icepool.Outcomes) -> float:
    """The differences between the chances of every result, added up."""
    gaps = defaultdict[int, float](float)
    for rank, chance in zip(results.ranks.tolist(), results.chances.tolist(), strict=True):
        gaps[rank] += chance
    for outcome, chance in outcomes.items():
        gaps[spent_rank(*outcome) if len(outcome) == 1 else finish_rank(*outcome)] -= chance
    return sum(map(abs, gaps.values()))


def _whole_board() -> dict[str, object]:
    """Eight different runners at 200 yards, at the start of round 2, all on autopilot and all advised."""
    race = races.at_first_choice(races.footrace(200, BOARD))
    field = frozenset(entrant.id for entrant in queries.standings(race))
    drawing, _ = _timed(_draw_track, 20)
    board, forecast = _timed(partial(chances.forecast, race, field), 10)
    assert forecast.samples is None and len(forecast.advice) == len(BOARD)
    return {
        "board_ratio_to_pillow": round(board / drawing, 1),
        "board_ms": board,
        "board_chances_alone_ms": _timed(partial(chances.forecast, race), 10)[0],
        "pillow_ms": drawing,
    }


def _draw_track() -> None:
    image = Image.new("RGB", (1000, 520), "darkgreen")
    draw = ImageDraw.Draw(image)
    for lane in range(len(BOARD)):
        top, left = 20 + 60 * lane, 150 + 90 * lane
        draw.rectangle((20, top, 980, top + 56), fill="sienna", outline="white")
        draw.ellipse((left, top + 8, left + 40, top + 48), fill="gold")
        draw.text((30, top + 22), f"Runner {lane}")
    image.save(io.BytesIO(), "PNG")


def _sweep() -> dict[str, object]:
    """Everyone is on autopilot and one is advised. The slowest races are then measured in other ways."""
    lobbies = dict(races.sweep())
    boards = {name: _board(lobby) for name, lobby in lobbies.items()}
    timed = {name: _timed(board) for name, board in boards.items()}
    times = {name: milliseconds for name, (milliseconds, _) in timed.items()}
    samples = [forecast.samples for _, forecast in timed.values() if forecast.samples]
    slowest = {name: lobbies[name] for name in _worst(times, LOOKED_INTO)}
    return {
        "races": len(lobbies),
        "sampled": len(samples),
        "fewest_samples": min(samples),
        "median_forecast_ms": median(times.values()),
        "forecast_ms": _worst(times),
        "megabytes": _worst({name: _peak_megabytes(boards[name]) for name in slowest}),
        "course_check_ms": _worst(
            {name: _timed(partial(lobby.check_course, r))[0] for name, r in slowest.items()}
        ),
        "fit_ms": _worst({name: _timed(partial(chances.fit, r))[0] for name, r in slowest.items()}),
    }


def _board(lobby: RaceState) -> Callable[[], Forecast]:
    race = races.at_first_choice(lobby)
    advised = [decision.entrant for decision in queries.due(race) if decision.advised]
    return partial(chances.forecast, race, frozenset(advised[:1]))


def _worst(figures: Mapping[str, float], count: int = 3) -> dict[str, float]:
    return dict(sorted(figures.items(), key=lambda each: -each[1])[:count])


def _peak_megabytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return round(peak / 1e6)
