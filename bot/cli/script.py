"""Dice scripts: the d20s, and the rounds in which to make each choice, given in advance."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import FailFast
from pydantic.dataclasses import dataclass

from engine import games, queries
from engine.decisions import Decision
from engine.dice import D20, Dice, Die, Key, QueuedDice
from engine.errors import BadInput
from engine.input.files import read_json
from engine.input.numbers import whole_number
from engine.input.validation import LAZY, Typed, checked
from engine.input.words import known_keys
from engine.state import RaceState

LARGEST_SCRIPT = 4 * 1024 * 1024
LATEST_ROUND = 100_000  # like spare rolls, rounds that never come are ignored


class RanOut(BadInput):
    """The race needs a roll that the script does not give."""


T = TypeVar("T")
_Table = Annotated[dict[str, T], FailFast()]


@dataclass(frozen=True, config=LAZY)
class _File(Typed):
    runners: _Table[_Table[tuple[Any, ...]]]


class Script:
    """Its `dice` take from `otherwise` only the rolls that a script cannot give."""

    def __init__(self, data: bytes, state: RaceState, otherwise: Dice) -> None:
        self._names = queries.names(state)
        self._purposes = games.rules_of(state).scripted_rolls
        self._options = games.rules_of(state).scripted_choices
        self._otherwise = otherwise
        self._queues: dict[tuple[str, str], tuple[int, ...]] = {}
        lanes = {member.name: member.id for member in queries.members(state).values()}
        given = checked(_File, read_json(data, LARGEST_SCRIPT)).runners
        for name, queues in known_keys(given, lanes, "runner").items():
            self._add(lanes[name], queues)
        self.dice: Dice = QueuedDice(self._queues, "script", self)

    def _add(self, lane: str, queues: Mapping[str, Any]) -> None:
        at = f"runners.{self._names[lane]}"
        try:
            for purpose, queue in known_keys(queues, (*self._purposes, *self._options)).items():
                at = f"runners.{self._names[lane]}.{purpose}"
                highest = LATEST_ROUND if purpose in self._options else D20
                self._queues[lane, purpose] = tuple(whole_number(each, 1, highest) for each in queue)
        except BadInput as error:
            raise BadInput(f"{at}: {error}") from None

    def roll(self, key: Key, sides: int = D20) -> Die:
        """A roll that no queue had."""
        if key.purpose in self._purposes:
            at = f"runners.{self._names[key.lane]}.{key.purpose}"
            raise RanOut(f"{at}: The script runs out of rolls in round {key.round}. Add more.")
        return self._otherwise.roll(key, sides)

    def choice(self, state: RaceState, decision: Decision) -> str | None:
        """None if the script lists no rounds for this runner. What it leaves out follows their plan."""
        listed = {option: self._queues.get((decision.runner, option)) for option in self._options}
        orders = {option: state.round in rounds for option, rounds in listed.items() if rounds is not None}
        return games.rules_of(state).ordered(state, decision, orders) if orders else None
