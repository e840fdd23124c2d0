"""The best exchanges of a relay."""

import zlib
from collections.abc import Mapping

from msgspec import Struct

from engine import queries
from engine.decisions import Decision
from engine.relay.decisions import EXCHANGING
from engine.relay.exchange import RUNNING, STANDING
from engine.relay.state import Relay
from engine.state import RaceState


class RelayPlaybook(Struct, frozen=True):
    course: int
    since: int  # the first round covered
    # By team, then by leg: a bit for each round, set for a running exchange. None where the plan stands.
    running: Mapping[str, tuple[int, ...] | None]

    def choose(self, state: RaceState, decision: Decision) -> str | None:
        if not isinstance(state, Relay) or decision.entrant not in self.running:
            return None
        team = next((team for team in state.teams if team.id == decision.entrant), None)
        if team is None or state.round < self.since or course_of(queries.public(state)) != self.course:
            return None
        legs = self.running[team.id]
        if legs is None or not decision.moment.startswith(EXCHANGING):
            return decision.default
        return RUNNING if legs[team.leg] >> state.round & 1 else STANDING


def course_of(race: Relay) -> int:
    """A checksum of what makes an exchange worth its risk. It is the same in every process."""
    legs = [(leg.progress, [(each.dc, each.setback) for each in leg.obstacles]) for leg in race.legs]
    return zlib.crc32(repr((legs, race.dc, race.exchange_dc, race.bad_exchange, race.baton)).encode())
