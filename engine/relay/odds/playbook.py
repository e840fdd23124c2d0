"""Autopilot's pushes and exchanges in a relay. Looking one up needs no NumPy."""

import zlib
from bisect import bisect_left
from collections.abc import Mapping
from typing import Any

import msgspec

from engine import queries
from engine.decisions import Decision
from engine.relay import arithmetic as rule
from engine.relay.decisions import EXCHANGING
from engine.relay.exchange import RUNNING, STANDING
from engine.relay.state import Relay, Team
from engine.relay.turn import PASS, PUSH
from engine.state import RaceState

BOLD = (PUSH, RUNNING)
SAFE = (PASS, STANDING)
_LOWEST_PROGRESS = -(1 << 23)


def position_key(
    team: Any, leg: Any, progress: Any, *, at_line: Any, met: Any, dropped: Any, searching: Any, prone: Any
) -> Any:
    """All that autopilot's choice turns on, as one number. It takes numbers, or arrays of them.

    `dropped` counts the dropped obstacles that are still ahead.
    """
    facing = (((met * 16 + dropped) * 2 + searching) * 2 + prone) * (1 - at_line)
    return (((team * 32 + leg) << 16) + facing << 24) + progress - _LOWEST_PROGRESS


class RelayPlaybook(msgspec.Struct, frozen=True):
    course: int
    teams: Mapping[str, int]  # those covered, each with its number in `position_key`
    since: int  # the first round covered
    positions: bytes  # sorted keys, of 64 bits each
    bold: bytes  # by round, then position: 1 for a push or a running exchange

    def choose(self, state: RaceState, decision: Decision) -> str | None:
        if not isinstance(state, Relay) or decision.entrant not in self.teams or state.round < self.since:
            return None
        race = queries.public(state)
        if checksum(race) != self.course:
            return None
        if not (decision.advised and self.positions):
            return decision.default
        positions = memoryview(self.positions).cast("q")
        key = self._key(race, race.team(decision.entrant))
        if (found := bisect_left(positions, key)) == len(positions) or positions[found] != key:
            return None
        if (cell := (state.round - self.since) * len(positions) + found) >= len(self.bold):
            return decision.default
        return (BOLD if self.bold[cell] else SAFE)[decision.moment.startswith(EXCHANGING)]

    def _key(self, race: Relay, team: Team) -> int:
        key: int = position_key(
            self.teams[team.id],
            team.leg,
            team.progress,
            at_line=race.at_line(team),
            met=team.met,
            dropped=len(team.dropped),
            searching=rule.is_searching(race, team),
            prone=team.holder.prone,
        )
        return key


def checksum(race: Relay) -> int:
    """Of the course's terms that make a risk worth taking. It is the same in every process."""
    terms = (race.legs, race.dc, race.exchange_dc, race.bad_exchange, race.baton, race.push)
    return zlib.crc32(msgspec.json.encode(terms))
