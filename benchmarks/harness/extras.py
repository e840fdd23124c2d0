"""Whether turns got their picture and odds, and results their replay.

During a run it only notes what each board showed. Afterwards it draws and forecasts the stored turns itself,
so a picture or odds counts only if it was true of that turn and came in time.
"""

import random
import re
import zlib
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from time import perf_counter, time
from typing import NamedTuple

from benchmarks.harness.channels import Channels, wall_time
from benchmarks.harness.games import GAMES
from benchmarks.harness.payloads import EPHEMERAL, Message
from benchmarks.harness.stored import Stored
from bot.board.pictures import draw_track
from bot.records.race import Race
from engine import games, queries
from engine.odds import chances
from engine.state import RaceState

IN_TIME_SECONDS = 2
# A turn that the bot itself follows with another this soon is never on show, so it counts with that one.
UNSEEN_SECONDS = 0.5
POINTS_OFF, SAMPLED_POINTS_OFF = 1, 3  # half a point of it is rounding
LEAST_JUDGED = 20
LEAST_SHARES = {"with_picture": 0.95, "with_odds": 0.9}
_RACE = re.compile(rb'"custom_id": ?"[\w-]+:(\d{9,})')
_PERCENTAGE = re.compile(rb"(\d[\d.]{0,5})%")


class Shown(NamedTuple):
    at: float
    pictures: tuple[int, ...]  # their checksums
    percentages: tuple[bytes, ...]
    replay: bool


class Turn(NamedTuple):
    state: RaceState
    odds_on: bool
    in_time: list[Shown]


class Extras:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels
        self._shown: defaultdict[int, list[Shown]] = defaultdict(list)
        self._since = time()
        channels.on_write = self._see

    def judge(
        self, stored: Stored, races: Iterable[Race], until: float, seconds: float
    ) -> dict[str, float | None]:
        """For what happened before `until`, a Unix time. Turns are judged in random order, for `seconds`."""
        taps: defaultdict[int, list[float]] = defaultdict(list)
        for tap in self._channels.taps.values():
            taps[tap.channel].append(wall_time(tap.sent_at))
        turns: list[Turn] = []
        replays = []
        for race in races:
            log = [e for e in stored.log(race.id) if e.at >= self._since and e.kind != "note"]
            moments = [(entry.at, entry.game) for entry in log]
            turns += self._turns(race, moments, taps[race.channel_id], until)
            if race.over and log and log[-1].at < until and not race.game.ended_early:
                replays.append(any(shown.replay for shown in self._shown[race.id]))
        random.Random(0).shuffle(turns)
        undecided = [turn for turn in turns if turn.odds_on and not queries.winners(turn.state)]
        pictures = _judged(turns, _has_picture, seconds / 4)
        odds = _judged(undecided, _has_odds, 3 * seconds / 4)
        return {
            "with_picture": _share(pictures),
            "with_odds": _share(odds),
            "results": len(replays),
            "results_without_replay": replays.count(False),
            "turns": len(turns),
            "pictures_judged": len(pictures),
            "odds_judged": len(odds),
        }

    def _see(self, message: Message) -> None:
        if not message.flags & EPHEMERAL and (race := _RACE.search(message.components)):
            files = {
                name: file for name, file in message.files.items() if name.encode() in message.components
            }
            self._shown[int(race[1])].append(
                Shown(
                    time(),
                    tuple(file.checksum for file in files.values()),
                    tuple(_PERCENTAGE.findall(message.components)),
                    any(file.moves for file in files.values()),
                )
            )

    def _turns(
        self, race: Race, moments: list[tuple[float, RaceState]], taps: list[float], until: float
    ) -> Iterator[Turn]:
        for (at, state), (following, _) in pairwise([*moments, (until, race.game)]):
            unseen = following - at < UNSEEN_SECONDS and bisect(taps, at) == bisect(taps, following)
            cut_short = following >= until and until - at < IN_TIME_SECONDS
            if state.phase == "running" and not (unseen or cut_short):
                deadline = max(at + IN_TIME_SECONDS, min(following, until))
                in_time = [shown for shown in self._shown[race.id] if at <= shown.at <= deadline]
                yield Turn(queries.public(state), race.options.odds, in_time)


def _judged(turns: Sequence[Turn], judge: Callable[[Turn], bool], seconds: float) -> list[bool]:
    until, verdicts = perf_counter() + seconds, []
    for turn in turns:
        verdicts.append(judge(turn))
        if len(verdicts) >= LEAST_JUDGED and perf_counter() > until:
            break
    return verdicts


def _share(verdicts: list[bool]) -> float | None:
    return round(sum(verdicts) / len(verdicts), 3) if verdicts else None


def _has_picture(turn: Turn) -> bool:
    seen = {checksum for shown in turn.in_time for checksum in shown.pictures}
    return bool(seen) and zlib.crc32(draw_track(turn.state).png) in seen


def _has_odds(turn: Turn) -> bool:
    boards = {shown.percentages for shown in turn.in_time if shown.percentages}
    if not boards:
        return False
    forecast = chances.forecast(turn.state)
    off = SAMPLED_POINTS_OFF if forecast.samples else POINTS_OFF
    rules = games.rules_of(turn.state)
    in_play = (each.id for each in queries.standings(turn.state) if each.status in ("running", "spent"))
    due = [
        forecast.chances[key] for key in in_play if rules.odds_figures(turn.state, key, forecast.chances[key])
    ]
    return any(
        _among([100 * getattr(chance, figure) for chance in due], shown, off)
        for shown in boards
        for figure in GAMES[rules.key].figures
    )


def _among(true: list[float], shown: Iterable[bytes], off: float) -> bool:
    """Whether each chance has a figure of its own on the board. One of about 0 may be left out."""
    figures = iter(sorted(map(float, shown)))
    return all(any(abs(f - each) <= off for f in figures) for each in sorted(true) if each > off)
