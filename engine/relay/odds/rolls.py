"""What a runner's d20 can come to, with any edge or bonus die, and Luck or inspiration spent as an NPC would.

A *kit* is a runner's conditions, and a *situation* is a kit with what it is rolled for. Each is packed into
one integer, so that an array can hold them.
"""

from collections import defaultdict
from functools import cache, lru_cache
from typing import Any, NamedTuple

from engine.characters import Character5e
from engine.dice import D20, Die
from engine.relay import arithmetic as rule
from engine.relay import boosts
from engine.relay.state import Attempt, Leg, Obstacle, Purpose, Relay, Roll, Runner, Team

Spread = dict[int, float]


class Bits(NamedTuple):
    """A number's place within a packed integer."""

    first: int
    width: int
    lowest: int = 0

    def pack(self, value: Any) -> Any:
        return (value - self.lowest) << self.first

    def read(self, packed: Any) -> Any:
        return ((packed >> self.first) & ((1 << self.width) - 1)) + self.lowest


PRONE, ADVANTAGE, DISADVANTAGE = Bits(0, 1), Bits(1, 1), Bits(2, 1)
BONUS_DIE, LUCK, INSPIRATION = Bits(3, 10), Bits(13, 3), Bits(16, 4)
KIT = Bits(0, 20)
SPENDABLE = Bits(LUCK.first, LUCK.width + INSPIRATION.width)
OUTCOME = Bits(20, 3, rule.DROPPED)  # beside the kit that the roll leaves

PURPOSE, EARNS_LUCK, MARGIN = Bits(20, 2), Bits(22, 1), Bits(23, 10, -512)  # a margin is modifier minus DC
# These matter only to a runner with something to spend. `ROOM` is the Progress that can still count.
ROOM, SEARCHING, SETBACK = Bits(33, 3), Bits(36, 1), Bits(37, 1)
MOST_ROOM = 5
PURPOSES: tuple[Purpose, ...] = ("check", "exchange", "save")
CHECK, EXCHANGE, SAVE = range(len(PURPOSES))


def kit_of(race: Relay, runner: Runner) -> int:
    parts = (
        PRONE.pack(runner.prone),
        ADVANTAGE.pack(runner.advantage),
        DISADVANTAGE.pack(runner.disadvantage),
        BONUS_DIE.pack(runner.bonus_die),
        LUCK.pack(runner.luck if race.luck else 0),
        INSPIRATION.pack(runner.inspiration),
    )
    return int(sum(parts))


@lru_cache(maxsize=4096)
def spread_of(situation: int) -> Spread:
    """The chance of each outcome, packed with the kit that it leaves."""
    roller, spread = _Roller(situation), defaultdict[int, float](float)
    margin, sides = MARGIN.read(situation), BONUS_DIE.read(situation)
    bonuses = range(1, sides + 1) if sides else range(1)
    luck, inspiration = LUCK.read(situation), INSPIRATION.read(situation)
    for natural in range(1, D20 + 1):
        chance = _chance_of(natural, ADVANTAGE.read(situation) - DISADVANTAGE.read(situation)) / len(bonuses)
        for bonus in bonuses:
            for result, share in roller.settle(natural, margin + bonus, luck, inspiration, False).items():
                spread[result] += chance * share
    return dict(spread)


def _chance_of(natural: int, edge: int) -> float:
    others_no_better = natural if edge > 0 else D20 + 1 - natural
    return (2 * others_no_better - 1) / D20**2 if edge else 1 / D20


class _Roller:
    """Puts a roll to the engine's own offers, in a race that holds nothing but the situation."""

    def __init__(self, situation: int) -> None:
        self._situation = situation
        self._purpose = PURPOSES[PURPOSE.read(situation)]
        self._obstacle = (
            Obstacle("", (), setback=SETBACK.read(situation)) if self._purpose == "check" else None
        )
        self._settled: dict[tuple[int, int, int, int, bool], Spread] = {}
        self._races: dict[tuple[int, int], Relay] = {}

    def settle(self, natural: int, added: int, luck: int, inspiration: int, rerolled: bool) -> Spread:
        key = natural, added, luck, inspiration, rerolled
        if key not in self._settled:
            self._settled[key] = self._settle(*key)
        return self._settled[key]

    def _settle(self, natural: int, added: int, luck: int, inspiration: int, rerolled: bool) -> Spread:
        race = self._race(luck, inspiration)
        attempt = self._attempt(race, natural, added, rerolled)
        choice = boosts.usual_choice(attempt, boosts.offered(race, attempt))
        if choice == boosts.INSPIRATION:
            return _evenly(
                [self.settle(natural, added + n + 1, luck, 0, rerolled) for n in range(inspiration)]
            )
        if choice == boosts.REROLL:
            left = luck - rule.REROLL_COST
            return _evenly([self.settle(n + 1, added, left, inspiration, True) for n in range(D20)])
        if choice != boosts.KEEP:
            points = int(choice.removeprefix(boosts.LUCK))
            attempt, luck = self._attempt(race, natural, added + points, rerolled), luck - points
        lucks = range(luck, luck + 1)
        if EARNS_LUCK.read(self._situation) and not attempt.outcome:
            lucks = (
                range(1, boosts.LUCK_RESET_DIE + 1) if luck >= rule.MOST_LUCK else range(luck + 1, luck + 2)
            )
        left = PRONE.pack(PRONE.read(self._situation)) + INSPIRATION.pack(inspiration)
        return {OUTCOME.pack(attempt.outcome) + left + LUCK.pack(each): 1 / len(lucks) for each in lucks}

    def _attempt(self, race: Relay, natural: int, added: int, rerolled: bool) -> Attempt:
        die = Die(D20, natural, "")
        roll = Roll(die, added, rerolled=die if rerolled else None)
        attempt = Attempt(
            purpose=self._purpose, team="t", runner="r", roll=roll, dc=0, obstacle=self._obstacle
        )
        return boosts.judged(race, attempt, roll)

    def _race(self, luck: int, inspiration: int) -> Relay:
        if (luck, inspiration) not in self._races:
            room, prone = ROOM.read(self._situation), bool(PRONE.read(self._situation))
            runner = Runner("r", _anyone(), prone=prone, luck=luck, inspiration=inspiration)
            self._races[luck, inspiration] = Relay(
                title="",
                legs=(Leg(room), Leg(room)),
                baton="ribbon" if SEARCHING.read(self._situation) else "stick",
                luck=True,
                teams=(Team("t", "", runners=(runner,)),),
                blast=(("r", room > 0 and not prone),),
            )
        return self._races[luck, inspiration]


@cache
def _anyone() -> Character5e:
    return Character5e(name="Anyone")


def _evenly(spreads: list[Spread]) -> Spread:
    mixed = defaultdict[int, float](float)
    for spread in spreads:
        for result, chance in spread.items():
            mixed[result] += chance / len(spreads)
    return mixed
