"""What a runner's d20 can come to, with any edge or bonus die, and Luck or inspiration spent as an NPC would.

A runner's conditions are packed into one integer, so that an array can hold them.
"""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.dice import D20, Die
from engine.relay import arithmetic as rule
from engine.relay import boosts
from engine.relay.ready_made import ready_made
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
def spread_of(
    conditions: int,
    purpose: int,
    margin: int,
    earns_luck: bool,
    room: int = 0,
    searching: bool = False,
    setback: int = 0,
    pushed: bool = False,
) -> Spread:
    """The chance of each outcome, packed with the conditions that it leaves.

    `margin` is the modifier less the DC. The stakes follow, from `room`: the Progress that can still count.
    The roll is put to the engine's own offers, in a race that holds nothing else.
    """
    prone, obstacle = PRONE.read(conditions), Obstacle(setback=setback) if purpose == CHECK else None
    anyone = Runner("r", ready_made("Anyone"), prone=bool(prone))
    course = Relay(
        title="",
        legs=(Leg(room), Leg(room)),
        baton="ribbon" if searching else "stick",
        luck=True,
        teams=(Team("t", "", runners=(anyone,)),),
        blast=(("r", room > 0 and not prone),),
    )

    def attempted(natural: int, added: int, rerolled: bool) -> Attempt:
        die = Die(D20, natural, "")
        roll = Roll(die, added, rerolled=die if rerolled else None)
        attempt = Attempt(
            purpose=PURPOSES[purpose], team="t", runner="r", roll=roll, dc=0, obstacle=obstacle, pushed=pushed
        )
        return boosts.judged(course, attempt, roll)

    @cache
    def settled(natural: int, added: int, luck: int, inspiration: int, rerolled: bool) -> Spread:
        race = course.with_member(replace(anyone, luck=luck, inspiration=inspiration))
        attempt = attempted(natural, added, rerolled)
        choice = boosts.usual_choice(attempt, boosts.offered(race, attempt))
        if choice == boosts.INSPIRATION:
            return _evenly([settled(natural, added + n + 1, luck, 0, rerolled) for n in range(inspiration)])
        if choice == boosts.REROLL:
            left = luck - rule.REROLL_COST
            return _evenly([settled(n + 1, added, left, inspiration, True) for n in range(D20)])
        if choice != boosts.KEEP:
            points = int(choice.removeprefix(boosts.LUCK))
            attempt, luck = attempted(natural, added + points, rerolled), luck - points
        lucks = [luck]
        if earns_luck and not attempt.outcome:
            gained = rule.luck_after_failed_save(luck)
            lucks = [gained] if gained else list(range(1, boosts.LUCK_RESET_DIE + 1))
        kept = OUTCOME.pack(attempt.outcome) + PRONE.pack(prone) + INSPIRATION.pack(inspiration)
        return {kept + LUCK.pack(each): 1 / len(lucks) for each in lucks}

    spread, sides = defaultdict[int, float](float), BONUS_DIE.read(conditions)
    bonuses = range(1, sides + 1) if sides else range(1)
    held = LUCK.read(conditions), INSPIRATION.read(conditions)
    for natural, chance in _naturals(ADVANTAGE.read(conditions) - DISADVANTAGE.read(conditions)).items():
        for bonus in bonuses:
            for result, share in settled(natural, margin + bonus, *held, False).items():
                spread[result] += chance / len(bonuses) * share
    return dict(spread)


@cache
def _naturals(edge: int) -> Spread:
    """The chance of each face being kept: `edge` is 1 with advantage, -1 with disadvantage, or else 0."""
    pairs = product(range(1, D20 + 1), repeat=2)
    kept = Counter(pair[bool(edge) and rule.keeps_second(*pair, advantage=edge > 0)] for pair in pairs)
    return {face: count / D20**2 for face, count in kept.items()}


def _evenly(spreads: list[Spread]) -> Spread:
    mixed = defaultdict[int, float](float)
    for spread in spreads:
        for result, chance in spread.items():
            mixed[result] += chance / len(spreads)
    return mixed
