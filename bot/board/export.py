"""A race as a file that anyone can keep and check. It holds only what players may know."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from bot.board.story import log_lines
from bot.records.log import Entry
from bot.records.proof.replay import exported_steps
from engine import games, queries
from engine.dice import Seed
from engine.state import RaceState

EXPORT_FORMAT = 3


def place_names(state: RaceState) -> list[list[str]]:
    return [[entrant.name for entrant in place] for place in queries.places(state)]


def summary(state: RaceState) -> dict[str, Any]:
    """What an export says of the race as a whole."""
    rules, state = games.rules_of(state), queries.public(state)
    return {
        "title": state.title,
        "rules": rules.key,
        "course": rules.course_name(state),
        "phase": state.phase,
        "places": place_names(state),
        "names": queries.names(state),
    }


def as_json(state: RaceState, seeds: Sequence[Seed], log: Iterable[Entry]) -> bytes:
    """`log` begins in the lobby."""
    over = state.phase == "over"
    shown = [{"commitment": seed.commitment, "seed": seed.secret if over else None} for seed in seeds]
    steps = [msgspec.Raw(msgspec.json.encode(step)) for step in exported_steps(log)]
    return msgspec.json.encode({"format": EXPORT_FORMAT, **summary(state), "seeds": shown, "log": steps})


def as_files(state: RaceState, seeds: Sequence[Seed], log: Sequence[Entry]) -> dict[str, bytes]:
    text = "\n".join([state.title, *seed_lines(state, seeds), "", *log_lines(log), ""])
    return {"race.json": as_json(state, seeds, log), "race.txt": text.encode()}


def seed_lines(state: RaceState, seeds: Sequence[Seed]) -> list[str]:
    lines = []
    for seed in seeds:
        lines.append(f"Dice commitment (SHA-256): {seed.commitment}")
        if state.phase == "over":
            lines.append(f"Seed: {seed.secret}")
    return lines
