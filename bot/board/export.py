"""A race as a file that anyone can keep and check. It holds only what players may know."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bot.board.story import log_lines, public_events
from bot.records.log import Entry
from engine import games, queries
from engine.dice import Seed
from engine.state import RaceState

EXPORT_FORMAT = 1


def place_names(state: RaceState) -> list[list[str]]:
    return [[entrant.name for entrant in place] for place in queries.places(state)]


def as_json(state: RaceState, seeds: Sequence[Seed], log: Sequence[Entry]) -> bytes:
    rules = games.rules_of(state)
    told = ((entry, public_events(entry)) for entry in log)
    document: dict[str, Any] = {
        "format": EXPORT_FORMAT,
        "title": state.title,
        "rules": rules.key,
        "course": rules.course_name(state),
        "phase": state.phase,
        "places": place_names(state),
        "names": queries.names(state),
        "seeds": [
            {"commitment": seed.commitment, "seed": seed.secret if state.phase == "over" else None}
            for seed in seeds
        ],
        "log": [{"undone": entry.undone, "events": events} for entry, events in told if events],
    }
    return msgspec.json.encode(document)


def as_text(state: RaceState, seeds: Sequence[Seed], log: Sequence[Entry]) -> bytes:
    return "\n".join([state.title, *seed_lines(state, seeds), "", *log_lines(log), ""]).encode()


def seed_lines(state: RaceState, seeds: Sequence[Seed]) -> list[str]:
    lines = []
    for seed in seeds:
        lines.append(f"Dice commitment (SHA-256): {seed.commitment}")
        if state.phase == "over":
            lines.append(f"Seed: {seed.secret}")
    return lines
