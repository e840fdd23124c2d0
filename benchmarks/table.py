"""Default races through the real bot for 24 varied parties (quick: 3), against the goals for a good game.

Each party opens a lobby, joins with saved characters and taps at random to the end, while the board is
checked. Chances are the odds of the lobby that they got. Averages come from replaying that lobby with other
dice: a foot race on autopilot, and the other games by rule of thumb.
"""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from statistics import mean, median
from time import perf_counter
from zlib import crc32

from benchmarks._table_footrace import contest
from benchmarks._table_goals import GOALS, Goal, Sitting
from benchmarks.harness import reading, seeding
from benchmarks.harness.characters import Kind
from benchmarks.harness.games import every_game
from benchmarks.harness.host import BOT, Host, hosting
from benchmarks.harness.payloads import CHANNELS_PER_SERVER, EPHEMERAL, Message
from benchmarks.harness.seeding import Group
from bot.board.pictures import draw_track
from bot.records.race import Race
from engine import games, queries, reducer
from engine.actions import Start, Step
from engine.dice import Seed, SeededDice
from engine.events import Event
from engine.footrace.state import FootRace
from engine.odds import chances
from engine.state import RaceState

KINDS = (
    *(Kind("5e", 3, 4), Kind("5e", 1, 6, -1), Kind("5e", 20, 2, 1), Kind("4e", 6, 4), Kind("5e", 5, 1)),
    *(Kind("5e", 9, 8), Kind("5e", 1, 1, -1), Kind("5e", 1, 4), Kind("5e", 2, 2, -1), Kind("5e", 3, 3, -1)),
    *(Kind("5e", 4, 5, 1), Kind("5e", 5, 6), Kind("5e", 7, 7, -1), Kind("5e", 8, 4, 1), Kind("5e", 11, 3)),
    *(Kind("5e", 13, 5, -1), Kind("5e", 17, 6, 1), Kind("5e", 20, 4, -1), Kind("4e", 1, 3, -1)),
    *(Kind("4e", 1, 6), Kind("4e", 10, 1, 1), Kind("4e", 12, 8, -1), Kind("4e", 16, 2), Kind("4e", 20, 5, 1)),
)
PRESETS = {"mounted": "footrace"}  # measured beside the default races, each with its game
MOST_TAPS, FIT_LOOKS, LOOK_SECONDS = 2000, 600, 0.05


def run(quick: bool, games: Sequence[str] = ()) -> dict[str, object]:
    played = games or [*every_game(), *PRESETS]
    return asyncio.run(measure(played, *((KINDS[:3], 30, 2) if quick else (KINDS, 200, 12))))


async def measure(
    played: Sequence[str], kinds: Sequence[Kind], trials: int, contests: int, program: str = BOT
) -> dict[str, object]:
    """Each of `played` is a game, or one of `PRESETS`."""
    cases = [
        (name, game, kind)
        for name in played
        for kind in kinds
        if kind.system in games.rules_for(game := PRESETS.get(name, name)).systems
    ]
    groups = [Group(n * CHANNELS_PER_SERVER, game, kind) for n, (_, game, kind) in enumerate(cases, 1)]
    sittings: dict[str, list[Sitting]] = {name: [] for name in played}
    async with hosting() as host:
        host.settings = {"ROUND_SECONDS": "0"}
        await seeding.save_characters(host, groups)
        await host.start(program)
        for (name, *_), group in zip(cases, groups, strict=True):
            options = {"preset": name} if name in PRESETS else {}
            sittings[name].append(await _Table(host, group, options).sit(trials, contests))
        faults = host.faults()
    report = {
        name: {goal.name: _against(goal, sittings[name]) for goal in GOALS[PRESETS.get(name, name)]}
        for name in played
    }
    missed = [
        f"{name}: {goal}" for name in report for goal, each in report[name].items() if each["missed_by"]
    ]
    missed += [fault for fault, counts in faults.items() if counts]
    return {"parties": len(kinds), **report, "goals_missed": missed, **faults}


def _against(goal: Goal, sittings: Sequence[Sitting]) -> Mapping[str, object]:
    values = {str(each.kind): goal.measure(each) for each in sittings if each.kind.players in goal.players}
    if not values:
        return {"missed_by": []}
    worst = max(values, key=lambda party: max(goal.least - values[party], values[party] - goal.most))
    middle = median(values.values())
    judged = {"the median": middle} if goal.of_the_median else values
    return {
        "median": round(middle, 3),
        "worst": round(values[worst], 3),
        "worst_party": worst,
        "missed_by": [
            f"{who}: {each:.3g}" for who, each in judged.items() if not goal.least <= each <= goal.most
        ],
    }


class _Table:
    def __init__(self, host: Host, group: Group, options: Mapping[str, str]) -> None:
        self._host, self._group = host, group
        self._party = group.party(host)
        self._party.options = options
        self._party.replay, self._party.reads_log = False, False
        self._party.wants_rival &= group.kind.players == 1
        self._written = 0.0
        host.stub.channels.on_write = self._see

    async def sit(self, trials: int, contests: int) -> Sitting:
        host, party, waits = self._host, self._party, []
        while tap := await party.tap(may_start=False):
            await self._until_fitted()
            if tap.control.startswith("join"):
                waits.append(self._written - tap.sent_at)
        lobby, refused, pictured, with_odds = self._race(), [], [], []
        for _ in range(MOST_TAPS):
            if not (tap := await party.tap()):
                break
            await host.rest()
            if tap.control.startswith("choose"):
                refused.append(reading.refused(tap))
            state, board = queries.public(self._race().game), host.stub.channels.board(party.channel)
            if board and state.phase == "running":
                pictured.append(
                    crc32(draw_track(state).png) in [each.checksum for each in board.files.values()]
                )
                if not queries.winners(state):
                    with_odds.append(b"%" in board.components)
        await host.rest()
        if not self._race().over:
            raise RuntimeError(f"The {self._group.game} of {self._group.kind} did not end:\n{host.log}")
        game = lobby.game
        return Sitting(
            kind=self._group.kind,
            lobby=game,
            players=frozenset(lobby.seats),
            join_seconds=max(waits),
            log=host.stored.log(party.race_id),
            messages=len(host.stub.channels.public(party.channel)),
            refused=mean(refused or [1]),
            pictured=mean(pictured),
            with_odds=mean(with_odds),
            contests=[contest(game, lobby.seats, n) for n in range(contests)]
            if isinstance(game, FootRace)
            else [],
            trials=[] if isinstance(game, FootRace) else [list(_trial(game, seed)) for seed in range(trials)],
        )

    def _see(self, message: Message) -> None:
        if not message.flags & EPHEMERAL:
            self._written = perf_counter()

    def _race(self) -> Race:
        latest = self._host.stored.latest_races()
        return next(race for race in latest if race.channel_id == self._party.channel)

    async def _until_fitted(self) -> None:
        for _ in range(FIT_LOOKS):
            await self._host.rest()
            race = self._race()
            if not (race.unfitted or (queries.standings(race.game) and chances.fit(race.game))):
                return await self._host.rest()
            await asyncio.sleep(LOOK_SECONDS)  # a busy bot puts the fit off
        raise RuntimeError(f"The {self._group.game} lobby of {self._group.kind} was never fitted")


def _trial(state: RaceState, seed: int) -> Iterator[tuple[int, Event]]:
    dice = SeededDice(Seed(f"table {seed}"))
    state, _ = reducer.apply(state, Start(), dice)
    while state.phase == "running":
        number = state.round
        state, events = reducer.apply(state, Step({d.runner: d.default for d in queries.due(state)}), dice)
        yield from ((number, event) for event in events)
