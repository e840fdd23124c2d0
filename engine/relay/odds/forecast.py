"""The forecast for a whole relay: chances, advice, and autopilot's playbook."""

from collections.abc import Collection

import numpy as np

from engine import queries
from engine.decisions import Decision
from engine.odds.budget import Effort
from engine.odds.comparison import Floats
from engine.odds.forecasts import Forecast, Reachable
from engine.relay.decisions import EXCHANGING
from engine.relay.odds.field_odds import FieldOdds
from engine.relay.odds.playbook import BOLD, SAFE, RelayPlaybook, checksum
from engine.relay.odds.policy import Forced, Policy
from engine.relay.odds.start import lined_up
from engine.relay.state import Relay

IN_REACH = 0.0005  # a smaller chance is shown as 0.0%


def forecast(race: Relay, autopilot: Collection[str], advise: Collection[str], effort: Effort) -> Forecast:
    """`race` is public, has a field, and is not over."""
    asked = queries.decisions(race) if advise and not effort.first_only else ()
    decisions = [each for each in asked if each.entrant in advise]
    odds = FieldOdds(lined_up(race), effort)
    teams = {team.id: number for number, team in enumerate(odds.race.field)}
    chances, rounds, samples = odds.chances(odds.policy(autopilot))
    advice, reachable = {}, {}
    for decision in decisions:
        if places := _places(odds, decision, teams[decision.entrant], autopilot):
            advice[decision.id] = {option: float(each[0]) for option, each in places.items()}
            if best := int((np.max(list(places.values()), axis=0) >= IN_REACH).argmax()):
                options = {option: float(each[best]) for option, each in places.items()}
                reachable[decision.id] = Reachable(best + 1, options)
    covered = {team: number for team, number in teams.items() if team in autopilot or team in advise}
    return Forecast(
        chances=dict(zip(teams, chances, strict=True)),
        rounds=rounds,
        playbook=_playbook(odds.race, covered, odds.policy(covered)),
        advice=advice,
        reachable=reachable,
        samples=samples,
        first_only=odds.until_won and samples is None,
    )


def _places(odds: FieldOdds, decision: Decision, team: int, autopilot: Collection[str]) -> dict[str, Floats]:
    """After each push or exchange on offer, with the best to follow: the chance of each place or better."""
    at_line = decision.moment.startswith(EXCHANGING)
    options = [option.id for option in decision.options if option.id in BOLD + SAFE]
    policy = odds.policy({*autopilot, decision.entrant})
    return {
        option: odds.places(policy._replace(forced=Forced(team, at_line, option in BOLD)), team)
        for option in options
    }


def _playbook(race: Relay, teams: dict[str, int], policy: Policy) -> RelayPlaybook:
    positions = policy.positions.astype(np.int64).tobytes()
    return RelayPlaybook(checksum(race), teams, race.round, positions, policy.bold.tobytes())
