"""Checks an export's dice against its seeds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from bot.records.log import dice_in
from bot.records.notes import Restored, Undone
from bot.records.proof.replay import Mismatch
from engine.actions import COURSE
from engine.dice import MOST_SIDES, Claim, Die, Seed
from engine.events import Event, RoundBegan, Ruled, Stunted
from engine.rules import Rules

_OUTSIDE_ROUNDS = ("stunt", "ruling")  # their keys have round 0
_SOURCES = {"manual": "typed", "script": "scripted"}


class DiceAudit:
    """Follows a log. Each die must be the one that its place calls for, and what its seed gives."""

    def __init__(self, rules: Rules[Any], names: dict[str, str], seeds: list[Seed]) -> None:
        self.drawn = 0
        self._rules, self._names, self._seeds = rules, names, seeds
        self._round = 0
        self._committed = 1  # how many of the seeds, by this point in the log
        self._seed_of: dict[str, int] = {}
        self._rolled: dict[str, int] = defaultdict(int)  # by lane, round and purpose

    def check(self, event: Event) -> list[str]:
        """Returns a sentence for each die that no seed drew."""
        if isinstance(event, RoundBegan | Undone):
            self._round = event.round
        if isinstance(event, Restored) or (isinstance(event, Undone) and event.reseeded):
            self._committed = min(self._committed + 1, len(self._seeds))
        claims = [*self._rules.claims(event), *_shared_claims(event)]
        if len({claim.die.key for claim in claims}) != len(list(dice_in([event]))):
            raise Mismatch(f"in round {self._round}, a die is recorded twice or where none is rolled.")
        claims.sort(key=lambda claim: (len(claim.die.key), claim.die.key))
        return [said for claim in claims if (said := self._check_claim(claim))]

    def _check_claim(self, claim: Claim) -> str | None:
        die, name = claim.die, self._names.get(claim.lane, claim.lane)
        said = f"{name}'s {claim.purposes[0]} d{die.sides} in round {self._round} is recorded as {die.result}"
        if not self._fits(claim):
            raise Mismatch(f"{said}, on a die that is not the one for that roll [{die.key}].")
        if die.source == "seed":
            self.drawn += 1
            if die.seed >= self._committed or self._seed_of.setdefault(die.key, die.seed) != die.seed:
                raise Mismatch(f"{said}, from a seed that could not have drawn it.")
        return check_alone(die, self._seeds, said)

    def _fits(self, claim: Claim) -> bool:
        die = claim.die
        slot, _, nth = die.key.rpartition("|")
        slots = (
            f"{claim.lane}|{0 if use in _OUTSIDE_ROUNDS else self._round}|{use}" for use in claim.purposes
        )
        if not (slot in slots and re.fullmatch(r"0|[1-9]\d{0,5}", nth) and 1 <= die.sides <= MOST_SIDES):
            return False
        # Rolls for hidden obstacles are left out, so the course's count can skip. So can that of
        # a runner's checks for rulings, which counts everyone's, and which the replay checks.
        in_turn = int(nth) <= self._rolled[slot] or claim.lane == COURSE or "ruling" in claim.purposes
        self._rolled[slot] = max(self._rolled[slot], int(nth) + 1)
        return in_turn and claim.sides in (None, die.sides)


def _shared_claims(event: Event) -> list[Claim]:
    match event:
        case Stunted(check):
            return [Claim(check.die, check.runner, ("stunt",))]
        case Ruled(checks=checks):
            return [Claim(check.die, check.runner, ("ruling",)) for check in checks]
    return []


def check_alone(die: Die, seeds: list[Seed], said: str = "") -> str | None:
    """Checks a die against its seed. Returns a sentence if no seed drew it."""
    said = said or f"the d{die.sides} for {die.key} is recorded as {die.result}"
    if not (1 <= die.sides <= MOST_SIDES and 0 <= die.seed < len(seeds)):
        raise Mismatch(f"{said}, on a die that no race has.")
    if die.source == "seed" and (expected := seeds[die.seed].draw(die.key, die.sides)) != die.result:
        raise Mismatch(f"{said}, but the seed gives {expected}.")
    if not 1 <= die.result <= die.sides:
        raise Mismatch(f"{said}, which is not on the die.")
    return None if die.source == "seed" else f"Unverifiable: {said} ({_SOURCES[die.source]})."


def dice_in_json(value: Any) -> Iterator[Die]:
    """Every die in a JSON value, however deep. One that lacks a field is an error, and is not passed over."""
    if isinstance(value, dict) and len(value.keys() & {"sides", "result", "key"}) > 1:
        yield msgspec.convert(value, Die)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from dice_in_json(inner)
