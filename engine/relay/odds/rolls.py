"""What a runner's d20 can come to, with any edge or bonus die, and Luck or inspiration spent as an NPC would.

A runner's conditions are packed into one integer, so that an array can hold them. So is a *situation*: those
conditions, with what the roll is for.
"""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import product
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
CONDITIONS = Bits(0, 20)
SPENDABLE = Bits(LUCK.first, LUCK.width + INSPIRATION.width)
OUTCOME = Bits(20, 3, rule.DROPPED)  # beside the conditions that the roll leaves

PURPOSE, EARNS_LUCK, MARGIN = Bits(20, 2), Bits(22, 1), Bits(23, 10, -512)  # a margin is modifier minus DC
# These matter only to a runner with something to spend. `ROOM` is the Progress that can still count.
ROOM, SEARCHING, SETBACK, PUSHED = Bits(33, 4), Bits(37, 1), Bits(38, 1), Bits(39, 1)
PURPOSES: tuple[Purpose, ...] = ("check", "exchange", "save")
CHECK, EXCHANGE, SAVE = range(len(PURPOSES))


def conditions_of(race: Relay, runner: Runner) -> int:
    packed: int = (
        runner.prone << PRONE.first
        | runner.advantage << ADVANTAGE.first
        | runner.disadvantage << DISADVANTAGE.first
        | runner.bonus_die << BONUS_DIE.first
        | runner.luck * race.luck << LUCK.first
        | runner.inspiration << INSPIRATION.first
    )
    return packed


@lru_cache(maxsize=4096)
def spread_of(situation: int) -> Spread:
    """The chance of each outcome, packed with the conditions that it leaves."""
    roller, spread = _Spender(situation), defaultdict[int, float](float)
    margin, sides = MARGIN.read(situation), BONUS_DIE.read(situation)
    bonuses = range(1, sides + 1) if sides else range(1)
    luck, inspiration = LUCK.read(situation), INSPIRATION.read(situation)
    for natural, chance in _naturals(ADVANTAGE.read(situation) - DISADVANTAGE.read(situation)).items():
        for bonus in bonuses:
            for result, share in roller.settle(natural, margin + bonus, luck, inspiration, False).items():
                spread[result] += chance / len(bonuses) * share
    return dict(spread)


@cache
def _naturals(edge: int) -> Spread:
    """The chance of each face being kept: `edge` is 1 with advantage, -1 with disadvantage, or else 0."""
    pairs = product(range(1, D20 + 1), repeat=2)
    kept = Counter(pair[bool(edge) and rule.keeps_second(*pair, advantage=edge > 0)] for pair in pairs)
    return {face: count / D20**2 for face, count in kept.items()}


class _Spender:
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
        lucks = [luck]
        if EARNS_LUCK.read(self._situation) and not attempt.outcome:
            gained = rule.luck_after_failed_save(luck)
            lucks = [gained] if gained else list(range(1, boosts.LUCK_RESET_DIE + 1))
        left = PRONE.pack(PRONE.read(self._situation)) + INSPIRATION.pack(inspiration)
        return {OUTCOME.pack(attempt.outcome) + left + LUCK.pack(each): 1 / len(lucks) for each in lucks}

    def _attempt(self, race: Relay, natural: int, added: int, rerolled: bool) -> Attempt:
        die = Die(D20, natural, "")
        roll = Roll(die, added, rerolled=die if rerolled else None)
        attempt = Attempt(
            purpose=self._purpose,
            team="t",
            runner="r",
            roll=roll,
            dc=0,
            obstacle=self._obstacle,
            pushed=bool(PUSHED.read(self._situation)),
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
