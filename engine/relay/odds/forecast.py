"""The forecast for a whole relay: chances, autopilot's choice, and advice."""

from collections.abc import Collection, Mapping

from engine import queries
from engine.decisions import Decision
from engine.odds.budget import BOARD, Effort
from engine.odds.comparison import Floats, best_in_reach
from engine.odds.forecasts import Forecast
from engine.relay.decisions import EXCHANGING, SPENDING
from engine.relay.exchange import RUNNING, STANDING
from engine.relay.odds.field_odds import FieldOdds
from engine.relay.odds.policy import Forced
from engine.relay.odds.start import lined_up
from engine.relay.state import Relay
from engine.relay.turn import PASS, PUSH


def forecast(race: Relay, advise: Collection[str], effort: Effort) -> Forecast:
    """The odds of a public race that has a field and is not over."""
    spent = _after_spending(race, advise, effort)
    if race.pending and not race.member(race.pending.runner).npc:  # a player is taken to choose the best
        team = race.pending.team
        odds = max(spent.values(), key=lambda each: tuple(each.places(each.best, each.teams.index(team))))
    else:
        odds = FieldOdds(lined_up(race), effort)
    chances, rounds, samples = odds.chances(odds.best)
    advice, reachable = {}, {}
    for decision in queries.decisions(race):
        if decision.entrant in advise and (places := _places(odds, decision, spent)):
            advice[decision.id] = {option: float(each[0]) for option, each in places.items()}
            if left := best_in_reach(places):
                reachable[decision.id] = left
    return Forecast(
        chances=chances,
        rounds=rounds,
        samples=samples,
        best=choices(odds if effort == BOARD else FieldOdds(odds.race, BOARD)),
        advice=advice,
        reachable=reachable,
    )


def choices(odds: FieldOdds) -> dict[str, str]:
    """Autopilot's option for a push or an exchange that is due and that no plan covers."""
    due = (decision for decision in queries.due(odds.race) if decision.advised)
    return {decision.id: _safe_and_bold(decision)[odds.is_bold(decision.entrant)] for decision in due}


def _safe_and_bold(decision: Decision) -> tuple[str, str]:
    return (STANDING, RUNNING) if decision.moment.startswith(EXCHANGING) else (PASS, PUSH)


def _after_spending(race: Relay, advise: Collection[str], effort: Effort) -> dict[str, FieldOdds]:
    """The odds after each option for a roll in hand, unless it is an NPC's and nobody asks for advice."""
    if not race.pending or (race.member(race.pending.runner).npc and race.pending.team not in advise):
        return {}
    return {option.id: FieldOdds(race, effort, spending=option.id) for option in queries.due(race)[0].options}


def _places(odds: FieldOdds, decision: Decision, spent: Mapping[str, FieldOdds]) -> dict[str, Floats]:
    """By option, the chance of each place or a better one. Strikes and popcorn picks are not weighed."""
    team, offered = odds.teams.index(decision.entrant), [option.id for option in decision.options]
    if decision.moment.startswith(SPENDING):
        return {option: each.places(each.best, team) for option, each in spent.items()}
    at_line = decision.moment.startswith(EXCHANGING)
    return {
        option: odds.places(odds.best._replace(forced=Forced(team, at_line, bool(bold))), team)
        for bold, option in enumerate(_safe_and_bold(decision))
        if option in offered
    }
