"""The replay and the board's picture, beside a plain use of Pillow at the same size and number of frames.

Each figure comes from a fresh process, which has yet to draw its scenery and figures. For a `warm` one, it
has first drawn another race on that course. Time is processor time, and memory is how far it grew.
"""

import io
import itertools
import multiprocessing
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import psutil
from PIL import Image, ImageDraw, ImageFont

from bot.board.history import History, Moment
from bot.board.pictures import draw_replay, draw_track
from engine import games, queries, reducer
from engine.actions import Start, Step
from engine.dice import Seed, SeededDice
from engine.names import NPC_NAMES
from engine.relay.labels import TRACK_LABELS
from engine.state import RaceState

UPLOAD_LIMIT = 10 * 2**20


class Cost(NamedTuple):
    seconds: float
    grown: int
    file: bytes


def run(quick: bool) -> dict[str, object]:
    races = {
        "usual": _foot_race(4, goal=100, skill=10),
        "ten_times": _foot_race(8, goal=850, skill=20),
        "usual_relay": _relay(3, legs=4),
    }
    if not quick:
        races |= {"largest": _foot_race(24, goal=2000, skill=-5, jog=6), "largest_relay": _relay(8, legs=20)}
    repeats = 1 if quick else 3
    return {
        name: _figures(_played(lobby, "benchmark"), _played(lobby, "warm-up"), repeats)
        for name, lobby in races.items()
    }


def _foot_race(runners: int, skill: int, **course: int) -> RaceState:
    numbers = {"level": 1, "athletics": skill, "endurance": skill, "acrobatics": skill}
    field = [{"name": name, **numbers} for name in NPC_NAMES[:runners]]
    lobby: RaceState = games.rules_for("footrace").read({**course, "runners": field})
    return lobby


def _relay(teams: int, legs: int) -> RaceState:
    field = [
        {"name": name, "runners": [{"name": f"{name} {n}", "abilities": {"str": 5}} for n in range(4)]}
        for name in NPC_NAMES[:teams]
    ]
    course = [
        {"progress": 8, "track": track}
        for track in itertools.islice(itertools.cycle(TRACK_LABELS.values()), legs)
    ]
    lobby: RaceState = games.rules_for("relay").read({"legs": course, "teams": field})
    return lobby


def _played(lobby: RaceState, seed: str) -> History:
    dice = SeededDice(Seed(seed))
    history = [Moment(*reducer.apply(lobby, Start(), dice))]
    while (state := history[-1].state).phase == "running":
        step = Step({decision.runner: decision.default for decision in queries.due(state)})
        history.append(Moment(*reducer.apply(state, step, dice)))
    return history


def _figures(history: History, earlier: History, repeats: int) -> dict[str, object]:
    lanes = len(queries.standings(history[-1].state))
    replay = _cost(partial(draw_replay, history, UPLOAD_LIMIT), repeats)
    animation: Any = Image.open(io.BytesIO(replay.file))
    plain = _cost(partial(_plain_replay, animation.size, lanes, animation.n_frames), repeats)
    states = [moment.state for moment in history[:-1][:100]]
    track = _cost(partial(_tracks, states), repeats)
    plain_track = _cost(partial(_plain_tracks, animation.size, lanes, len(states)), repeats)
    warm_up = partial(draw_replay, earlier, UPLOAD_LIMIT)
    warm_replay = _cost(partial(draw_replay, history, UPLOAD_LIMIT), repeats, warm_up)
    warm_track = _cost(partial(_tracks, states), repeats, warm_up)
    return {
        "lanes": lanes,
        "rounds": history[-1].state.round,
        "steps": len(history),
        "replay_frames": animation.n_frames,
        "replay_kb": round(len(replay.file) / 1024),
        "replay_seconds": round(replay.seconds, 3),
        "replay_warm_seconds": round(warm_replay.seconds, 3),
        "replay_time_ratio": round(replay.seconds / plain.seconds, 3),
        "replay_peak_mb": round(replay.grown / 2**20, 1),
        "replay_memory_ratio": round(replay.grown / plain.grown, 3),
        "track_kb": round(len(track.file) / 1024),
        "track_ms": round(1000 * track.seconds / len(states), 2),
        "track_warm_ms": round(1000 * warm_track.seconds / len(states), 2),
        "track_time_ratio": round(track.seconds / plain_track.seconds, 3),
    }


def _cost(job: Callable[[], bytes], repeats: int, warm_up: Callable[[], bytes] = bytes) -> Cost:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        return min(pool.map(_measure, [job] * repeats, [warm_up] * repeats))


def _measure(job: Callable[[], bytes], warm_up: Callable[[], bytes]) -> Cost:
    warm_up()
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.005):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    started = time.thread_time()
    file = job()
    seconds = time.thread_time() - started
    done.set()
    return Cost(seconds, max(*sizes, process.memory_info().rss) - sizes[0], file)


def _tracks(states: Sequence[RaceState]) -> bytes:
    for state in states:
        file = draw_track(state).png
    return file


def _plain_frames(size: tuple[int, int], lanes: int, count: int) -> Iterator[Image.Image]:
    """A rectangle, a name and a moving dot for each lane."""
    font, (width, height) = ImageFont.load_default(24), size
    for frame in range(count):
        image = Image.new("RGB", size, "navy")
        draw = ImageDraw.Draw(image)
        for lane, name in enumerate(NPC_NAMES[:lanes]):
            top, bottom = height * lane / lanes, height * (lane + 1) / lanes
            draw.rectangle((200, top, width, bottom), "brown", "white")
            draw.text((10, top), name, "white", font)
            draw.circle((220 + (width - 240) * frame / count, (top + bottom) / 2), 14, "gold")
        yield image


def _plain_tracks(size: tuple[int, int], lanes: int, count: int) -> bytes:
    for image in _plain_frames(size, lanes, count):
        image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _plain_replay(size: tuple[int, int], lanes: int, count: int) -> bytes:
    frames = _plain_frames(size, lanes, count)
    next(frames).save(file := io.BytesIO(), "GIF", save_all=True, append_images=frames, duration=70)
    return file.getvalue()
