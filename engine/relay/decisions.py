"""What a relay asks of its runners."""

from engine.decisions import Decision, Option, Orders
from engine.real_dice import RealRoll
from engine.relay import arithmetic as rule
from engine.relay import boosts, exchange, order, zones
from engine.relay.exchange import RUNNING, STANDING
from engine.relay.obstacles import as_players_know_it
from engine.relay.state import NEVER, Attempt, Relay, Team
from engine.relay.turn import PASS, PUSH, ROLL, STRIKE

# What follows these in a moment is the number of steps taken. A holder's moment is the round.
SPENDING, EXCHANGING, PICKING = "b", "x", "p"
_ROLL = (Option(ROLL, "Roll"),)
_PACES = (Option(PUSH, "Push"), Option(PASS, "Pass"))
_EXCHANGES = (Option(RUNNING, "Running exchange"), Option(STANDING, "Standing exchange"))
_KEEP = Option(boosts.KEEP, "Keep the roll")


def decisions(race: Relay) -> tuple[Decision, ...]:
    waiting = [team for team in race.yet_to_go() if not race.at_line(team)]
    if race.pending:
        first = _spending(race, race.pending)
    elif team := exchange.exchanging(race):
        first = _exchanging(race, team)
    elif len(teams := order.up_next(race)) == 1:
        first = _rolling(race, teams[0], due=True)
        waiting = [team for team in waiting if team is not teams[0]]
    elif teams:
        first = _picking(race, teams)
    else:
        return ()
    return (first, *[_rolling(race, team, due=False) for team in waiting])


def ordered(race: Relay, decision: Decision, orders: Orders) -> str | None:
    if decision.moment.startswith(EXCHANGING):
        return str(orders["exchange"]) if "exchange" in orders else None
    if not (decision.moment.isdigit() and orders.keys() - {"exchange"}):  # any other order rolls for them
        return None
    if not race.push:
        return ROLL
    return _planned_pace(race, race.team(decision.entrant), int(orders.get("push_from", NEVER)))


def _rolling(race: Relay, team: Team, *, due: bool) -> Decision:
    rivals = zones.within_reach(race, team)
    strikes = [Option(f"{STRIKE}{rival.id}", f"Strike {rival.holder.name}") for rival in rivals]
    return Decision(
        moment=str(race.round),
        runner=team.holder.id,
        entrant=team.id,
        due=due,
        options=(*(_PACES if race.push else _ROLL), *strikes),
        default=_planned_pace(race, team, team.push_from) if race.push else ROLL,
        advised=race.push and team.push_from is None,
    )


def _planned_pace(race: Relay, team: Team, push_from: int | None) -> str:
    """An NPC's choice is public, so it must not turn on a hidden obstacle or a secret DC."""
    obstacle = rule.next_obstacle(race, team).veiled()
    if obstacle.hidden:
        known = as_players_know_it(race)
        obstacle = rule.next_obstacle(known, known.team(team.id))
    margin = rule.best_check(team.holder.character, obstacle.checks)[1] - race.dc_of(obstacle)
    left = rule.left_of_leg(race, team)
    return PUSH if rule.plans_to_push(push_from, left, margin, obstacle.setback, team.holder.prone) else PASS


def _exchanging(race: Relay, team: Team) -> Decision:
    receiver = exchange.receiver_of(team)
    return Decision(
        moment=f"{EXCHANGING}{race.steps}",
        runner=receiver.id,
        entrant=team.id,
        due=True,
        options=_EXCHANGES,
        default=team.plan or STANDING,
        advised=team.plan is None,
        prompt="Take the baton running, or standing?",
    )


def _picking(race: Relay, teams: list[Team]) -> Decision:
    own = race.team_of(race.picker or "")
    assert race.picker is not None and own is not None
    return Decision(
        moment=f"{PICKING}{race.steps}",
        runner=race.picker,
        entrant=own.id,
        due=True,
        options=tuple(Option(team.id, team.name) for team in teams),
        default=order.usual_pick(race, teams).id,
        menu=True,
        prompt="Who goes next?",
    )


def _spending(race: Relay, attempt: Attempt) -> Decision:
    options = boosts.offered(race, attempt)
    return Decision(
        moment=f"{SPENDING}{race.steps}",
        runner=attempt.runner,
        entrant=attempt.team,
        due=True,
        options=(*options, _KEEP),
        default=boosts.usual_choice(attempt, options),
        automatic=not options,
        prompt="Spend anything on that roll?",
    )


def real_rolls(race: Relay, decision: Decision, option: str) -> tuple[RealRoll, ...]:
    """The d20s that a player with real dice types for an option."""
    if not (decision.moment.isdigit() or option == RUNNING):
        return ()
    runner, purpose = race.member(decision.runner), "exchange" if option == RUNNING else "check"
    first = RealRoll(purpose, purpose.title())
    if runner.advantage == runner.disadvantage:
        return (first,)
    edge = "advantage" if runner.advantage else "disadvantage"
    return first, RealRoll(edge, edge.title(), goes_with=purpose)
