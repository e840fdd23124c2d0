"""What a stunt or a ruling can do to a runner. Each game says which effects it has, and applies them."""

from typing import Literal, NamedTuple

from msgspec import Struct

from engine.actions import Action
from engine.errors import BadInput


class Effect(Struct, frozen=True, omit_defaults=True):
    kind: str
    amount: int = 0  # below 0 for ground lost


class Affect(Action, frozen=True):
    """Applies some effects, each to a runner, and only then moves the race on."""

    effects: tuple[tuple[str, Effect], ...]
    answers: int | None = None  # the id of whatever was waiting for this ruling, such as a spell


class EffectOption(NamedTuple):
    """One of the effects that the GM can pick."""

    key: str
    label: str
    usual: Effect
    helps: bool
    amounts: tuple[int, int] | None = None  # the least and the most that the GM can give, if it takes any

    def sized(self, amount: int | None) -> Effect:
        """The effect with this amount, whose sign is the option's own."""
        if amount is None or self.amounts is None:
            return self.usual
        if not self.amounts[0] <= abs(amount) <= self.amounts[1]:
            raise BadInput(f"{self.label} takes from {self.amounts[0]} to {self.amounts[1]:,}, not {amount}.")
        return Effect(self.usual.kind, abs(amount) if self.usual.amount > 0 else -abs(amount))


class Aim(NamedTuple):
    """What a stunt would do if it came off."""

    kind: Literal["gain", "hinder"]
    target: str  # a runner
    effect: Effect
    summary: str  # of the effect, such as "10 yd"


class StuntTerms(NamedTuple):
    aims: tuple[Aim, ...]
    failure: Effect  # for whoever tried it
    failure_summary: str
