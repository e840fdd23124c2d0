"""What each of a relay's choices means for the runner who has to make it."""

from bot.board.text import Names, signed
from bot.board.view import Stakes
from bot.games.relay import narration, words
from engine.decisions import Decision
from engine.relay import arithmetic as rule
from engine.relay import turn
from engine.relay.decisions import EXCHANGING, PICKING
from engine.relay.state import Relay, Runner, Team
from engine.relay.tables import EXCHANGE_CHECK

EARNING = f"A success earns 1 to {rule.MOST_EARNED} Progress."
PUSHING = f"{EARNING} Push doubles that, but adds {rule.PUSH_DC} to the DC."
STRIKING = "Strike: attack a rival instead of running."


def stakes(race: Relay, decision: Decision, names: Names) -> Stakes:
    if decision.moment.isdigit():
        strikes = any(option.id.startswith(turn.STRIKE) for option in decision.options)
        return _check(race, race.team(decision.entrant), strikes=strikes)
    if decision.moment.startswith(EXCHANGING):
        return _exchange(race, race.team(decision.entrant), race.member(decision.runner), names)
    if decision.moment.startswith(PICKING) or not race.pending:
        return Stakes("who goes next?")
    rolled_for = words.rolled_for(race, race.pending, names)
    so_far = narration.as_it_stands(race.pending, turn.pending_gain(race))
    question = f"your roll for {rolled_for} is {so_far}. Keep it, or spend something on it?"
    return Stakes(question, (), (words.attempt(race.pending),))


def _check(race: Relay, team: Team, *, strikes: bool) -> Stakes:
    obstacle, holder = rule.next_obstacle(race, team), team.holder
    check, modifier = rule.best_check(holder.character, obstacle.checks)
    dc = race.dc_of(obstacle)
    if obstacle.secret_dc:
        against = "a secret DC"
    else:
        against = f"DC {dc}" + f", or DC {rule.check_dc(dc, pushed=True)} with Push" * race.push
    met = words.met(obstacle, race.legs[team.leg])
    numbers = (
        f"{met}: {check} {signed(modifier)}{_edges(holder)} vs {against}."
        + f" A failure costs {obstacle.setback} Progress." * bool(obstacle.setback)
        + " Prone, so half the Progress." * holder.prone
    )
    goal = "the finish" if team.leg == len(race.legs) - 1 else f"the end of leg {team.leg + 1}"
    return Stakes(
        f"{rule.left_of_leg(race, team)} Progress to {goal}.",
        (PUSHING if race.push else EARNING, *[STRIKING] * strikes),
        (numbers, *filter(None, [obstacle.description])),
    )


def _exchange(race: Relay, team: Team, receiver: Runner, names: Names) -> Stakes:
    drop = (
        "disqualifies the team" if race.bad_exchange == "disqualify" else f"starts at {signed(rule.DROPPED)}"
    )
    modifier = signed(receiver.character.modifier(EXCHANGE_CHECK))
    return Stakes(
        f"take the baton from {names[team.holder.id]} running, or standing?",
        (
            f"Standing is safe, and starts leg {team.leg + 2} at 0 Progress. Running starts it at +1 or "
            f"+2 on a success, and −1 on a failure. 5 under is a drop, which {drop}"
            + " and sets off the tube" * (race.baton == "tube")
            + ".",
        ),
        (f"Running: {EXCHANGE_CHECK} {modifier}{_edges(receiver)} vs DC {race.exchange_dc}.",),
    )


def _edges(runner: Runner) -> str:
    edge = " with advantage" if runner.advantage else " with disadvantage"
    return f" + d{runner.bonus_die}" * bool(runner.bonus_die) + edge * (
        runner.advantage != runner.disadvantage
    )
