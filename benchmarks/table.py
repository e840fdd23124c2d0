"""Default races through the real bot for 24 varied parties (quick: 4), against the goals for a good game.

Each party opens a lobby, joins with saved characters and taps at random to the end. Chances are the exact
odds of the lobby that they got. Averages come from replaying that lobby with other dice, by rule of thumb.
"""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks._table_goals import GOALS, Goal, Sitting
from benchmarks.harness import reading, seeding
from benchmarks.harness.characters import Kind
from benchmarks.harness.games import every_game
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.payloads import CHANNELS_PER_SERVER, EPHEMERAL, Message
from benchmarks.harness.seeding import Group
from bot.records.race import Race
from engine import games, queries, reducer
from engine.actions import Start, Step
from engine.dice import Seed, SeededDice
from engine.events import Event
from engine.odds import chances
from engine.state import RaceState

KINDS = (
    *(Kind("5e", 3, 4), Kind("5e", 1, 6, -1), Kind("5e", 20, 2, 1), Kind("4e", 6, 4), Kind("5e", 5, 1)),
    *(Kind("5e", 9, 8), Kind("5e", 1, 1, -1), Kind("5e", 1, 4), Kind("5e", 2, 2, -1), Kind("5e", 3, 3, -1)),
    *(Kind("5e", 4, 5, 1), Kind("5e", 5, 6), Kind("5e", 7, 7, -1), Kind("5e", 8, 4, 1), Kind("5e", 11, 3)),
    *(Kind("5e", 13, 5, -1), Kind("5e", 17, 6, 1), Kind("5e", 20, 4, -1), Kind("4e", 1, 3, -1)),
    *(Kind("4e", 1, 6), Kind("4e", 10, 1, 1), Kind("4e", 12, 8, -1), Kind("4e", 16, 2), Kind("4e", 20, 5, 1)),
)
MOST_TAPS, FIT_LOOKS = 2000, 50


class Outcome(NamedTuple):
    kind: Kind
    value: float


def run(quick: bool, games: Sequence[str] = ()) -> dict[str, object]:
    return asyncio.run(measure(games or every_game(), KINDS[:4] if quick else KINDS, 30 if quick else 200))


async def measure(played: Sequence[str], kinds: Sequence[Kind], trials: int) -> dict[str, object]:
    cases = [(game, k) for game in played for k in kinds if k.system in games.rules_for(game).systems]
    groups = [Group(n * CHANNELS_PER_SERVER, *case) for n, case in enumerate(cases, 1)]
    async with hosting() as host:
        host.settings = {"ROUND_SECONDS": "0"}
        await seeding.save_characters(host, groups)
        await host.start()
        sittings = [await _Table(host, group).sit(trials) for group in groups]
        faults = host.faults()
    report = {
        game: {
            goal.name: _against(goal, [s for s in sittings if games.rules_of(s.lobby).key == game])
            for goal in GOALS[game]
        }
        for game in played
    }
    missed = [
        f"{game}: {name}" for game in report for name, each in report[game].items() if each["missed_by"]
    ]
    return {"parties": len(kinds), **report, "goals_missed": missed, **faults}


def _against(goal: Goal, sittings: Sequence[Sitting]) -> Mapping[str, object]:
    outcomes = [Outcome(s.kind, goal.measure(s)) for s in sittings if s.kind.players in goal.players]
    if not outcomes:
        return {"missed_by": []}
    worst = max(outcomes, key=lambda each: max(goal.least - each.value, each.value - goal.most))
    middle = median(each.value for each in outcomes)
    missed = [
        f"{each.kind}: {each.value:.3g}" for each in outcomes if not goal.least <= each.value <= goal.most
    ]
    return {
        "median": round(middle, 3),
        "worst": round(worst.value, 3),
        "worst_party": str(worst.kind),
        "missed_by": missed + [f"the median: {middle:.3g}"] * (middle > goal.median_at_most),
    }


class _Table:
    def __init__(self, host: Host, group: Group) -> None:
        self._host, self._group = host, group
        self._party = group.party(host)
        self._party.replay, self._party.reads_log = False, False
        self._party.wants_rival &= group.kind.players == 1
        self._written = 0.0
        host.stub.channels.on_write = self._see

    async def sit(self, trials: int) -> Sitting:
        host, party, waits = self._host, self._party, []
        while tap := await party.tap(may_start=False):
            await self._until_fitted()
            if tap.control.startswith("join"):
                waits.append(self._written - tap.sent_at)
        lobby, evened = self._race(), await self._evened()
        for _ in range(MOST_TAPS):
            if not await party.tap():
                break
            await host.rest()
        await host.rest()
        if not self._race().over:
            raise RuntimeError(f"The {self._group.game} of {self._group.kind} did not end:\n{host.log}")
        return Sitting(
            kind=self._group.kind,
            lobby=lobby.game,
            players=frozenset(lobby.seats),
            evened=evened,
            join_seconds=max(waits),
            log=host.stored.log(party.race_id),
            messages=len(host.stub.channels.public(party.channel)),
            trials=[list(_trial(lobby.game, seed)) for seed in range(trials)],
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
            if not chances.fit(self._race().game):
                return await self._host.rest()
        raise RuntimeError(f"The {self._group.game} lobby of {self._group.kind} was never fitted")

    async def _evened(self) -> RaceState:
        """The lobby after Even the odds, which a second tap takes back."""
        states = []
        for _ in range(2):
            board = self._host.stub.channels.board(self._party.channel)
            assert board
            for control in reading.read(board.components).named("even"):
                await self._party.click(self._party.gm, control, board)
                await self._until_fitted()
            states.append(self._race().game)
        return states[0]


def _trial(state: RaceState, seed: int) -> Iterator[tuple[int, Event]]:
    dice = SeededDice(Seed(f"table {seed}"))
    state, _ = reducer.apply(state, Start(), dice)
    while state.phase == "running":
        number = state.round
        state, events = reducer.apply(state, Step({d.runner: d.default for d in queries.due(state)}), dice)
        yield from ((number, event) for event in events)
