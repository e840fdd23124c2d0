"""Dice that are fixed in advance by a seed, so that undo is no reroll and anyone can check them."""

import hashlib
import hmac
import itertools
import re
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from engine.errors import BadInput, quoted

T = TypeVar("T")

D20 = 20
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_BONUS = 1000


class Key(NamedTuple):
    """What a roll is for. `nth` counts a lane's rolls for one purpose within a round, from 0."""

    lane: str
    round: int
    purpose: str
    nth: int = 0
    at: str = ""  # where on the course, for a player who typed a real die for that place. It picks no roll

    def __str__(self) -> str:
        return f"{self.lane}|{self.round}|{self.purpose}|{self.nth}"


class Die(Struct, frozen=True, omit_defaults=True):
    sides: int
    result: int
    key: str
    source: Literal["seed", "manual", "script"] = "seed"
    seed: int = 0  # which of the race's seeds drew it

    def __str__(self) -> str:
        return f"{self.result} (manual)" if self.source == "manual" else str(self.result)


class Claim(NamedTuple):
    """What a recorded die must have been rolled as, so that no other can be passed off for it."""

    die: Die
    lane: str
    purposes: tuple[str, ...]  # any one of these
    sides: int | None = D20  # None where the event does not say


class Dice(Protocol):
    def roll(self, key: Key, sides: int = D20) -> Die: ...


class Seed(Struct, frozen=True, omit_defaults=True):
    """A race's secret. Once revealed it is retired, and serves only the keys it had `drawn` by then."""

    secret: str
    drawn: frozenset[str] | None = None

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.secret.encode()).hexdigest()

    def draw(self, key: str, sides: int) -> int:
        # Values in the last, partial run of `sides` would favour the low faces.
        unbiased = 2**64 - 2**64 % sides
        digests = (
            hmac.digest(self.secret.encode(), f"{key}|{n}".encode(), "sha256") for n in itertools.count()
        )
        values = (int.from_bytes(digest[:8], "big") for digest in digests)
        return next(value for value in values if value < unbiased) % sides + 1


class SeededDice:
    def __init__(self, *seeds: Seed) -> None:
        self._seeds = seeds

    def roll(self, key: Key, sides: int = D20) -> Die:
        text = str(key)
        index = next(n for n, seed in enumerate(self._seeds) if seed.drawn is None or text in seed.drawn)
        return Die(sides, self._seeds[index].draw(text, sides), text, seed=index)


def queue_name(purpose: str, at: str = "") -> str:
    """Names the queue of results that serves a purpose anywhere, or only `at` one place."""
    return f"{purpose}@{at}" if at else purpose


class QueuedDice:
    """d20 results given in advance, by lane and `queue_name`. Every other roll falls to `otherwise`."""

    def __init__(
        self,
        queues: Mapping[tuple[str, str], Sequence[int]],
        source: Literal["manual", "script"],
        otherwise: Dice,
    ) -> None:
        self._queues = {slot: deque(results) for slot, results in queues.items()}
        self._source = source
        self._otherwise = otherwise

    def roll(self, key: Key, sides: int = D20) -> Die:
        here = self._queues.get((key.lane, queue_name(key.purpose, key.at)))
        queue = here or self._queues.get((key.lane, key.purpose))
        if queue and sides == D20:
            return Die(sides, queue.popleft(), str(key), self._source)
        return self._otherwise.roll(key, sides)


class Expression(Struct, frozen=True):
    """NdM+K."""

    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{self.bonus:+}" if self.bonus else f"{self.count}d{self.sides}"


def read_expression(text: str) -> Expression:
    compact = "".join(text.casefold().replace("−", "-").split())
    match = re.fullmatch(r"(\d{0,12})d(\d{1,12})([+-]\d{1,12})?", compact)
    if not match:
        raise BadInput(f"{quoted(text)} is not a dice expression. Write it like 2d6+1.")
    count, sides, bonus = int(match[1] or 1), int(match[2]), int(match[3] or 0)
    if not (1 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES and abs(bonus) <= LARGEST_BONUS):
        raise BadInput(
            f"{quoted(text)} is out of range. Roll 1 to {MOST_DICE} dice of 1 to {MOST_SIDES:,} sides, "
            f"and add at most {LARGEST_BONUS:,}."
        )
    return Expression(count, sides, bonus)


def shuffled(things: Iterable[T], number: int) -> list[T]:
    """In an order that the number picks. It is no secret, and has nothing to do with a race's seed."""
    places = enumerate(things)
    return [
        each for _, each in sorted(places, key=lambda n: hashlib.sha256(b"%d %d" % (number, n[0])).digest())
    ]
