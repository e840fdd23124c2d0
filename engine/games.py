"""The list of games, and how each one's parts are found by its key."""

from functools import cache
from importlib import import_module
from typing import Any

from engine.rules import Rules
from engine.state import S

# Each has `RULES` in engine/<key>/rules.py and `ODDSMAKER` in engine/<key>/odds/oddsmaker.py.
GAMES = ["footrace", "relay", "chase"]


@cache
def rules_for(key: str) -> Rules[Any]:
    rules: Rules[Any] = import_module(f"engine.{key}.rules").RULES
    return rules


def rules_of(state: S) -> Rules[S]:
    return rules_for(state.__struct_config__.tag)


def all_rules() -> list[Rules[Any]]:
    return [rules_for(key) for key in GAMES]
