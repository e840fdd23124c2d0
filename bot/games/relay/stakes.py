"""What each of a relay's choices means for the runner who has to make it."""

from msgspec.structs import replace

from bot.board.text import Names, percent, signed
from bot.board.view import Stakes
from bot.games.relay import narration, words
from engine.decisions import Decision
from engine.relay import arithmetic as rule
from engine.relay import turn
from engine.relay.decisions import EXCHANGING, PICKING
from engine.relay.odds import rolls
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
    chances = "" if obstacle.secret_dc else _chances(race, team, modifier, dc)
    return Stakes(
        f"{rule.left_of_leg(race, team)} Progress to {goal}.",
        [PUSHING if race.push else EARNING] * obstacle.secret_dc + [STRIKING] * strikes,
        list(filter(None, [numbers, chances, obstacle.description])),
        brief=chances,
    )


def _chances(race: Relay, team: Team, modifier: int, dc: int) -> str:
    """Each option's chance of success, and the Progress that a success brings on average."""

    def option(label: str, *, pushed: bool = False) -> str:
        successes = _successes(race, team.holder, rolls.CHECK, modifier - rule.check_dc(dc, pushed=pushed))
        gains = (
            share * min(rule.progress_gained(row, 0, prone=team.holder.prone, pushed=pushed), left)
            for row, share in successes
        )
        chance = sum(share for _, share in successes)  # never 0, as a natural 20 succeeds
        return f"{label}: {percent(chance)} for ~{sum(gains) / chance:.0f}"

    left = rule.left_of_leg(race, team)
    if race.push:
        return f"{option('Pass')} Progress. {option('Push', pushed=True)}."
    return f"{option('Roll')} Progress."


def _successes(race: Relay, runner: Runner, purpose: int, margin: int) -> list[tuple[int, float]]:
    """Each good outcome of a roll with its chance, before any Luck or inspiration is spent."""
    conditions = rolls.conditions_of(race, replace(runner, luck=0, inspiration=0))
    spread = rolls.spread_of(conditions, purpose, margin, earns_luck=False)
    return [(row, share) for packed, share in spread.items() if (row := rolls.OUTCOME.read(packed)) > 0]


def _exchange(race: Relay, team: Team, receiver: Runner, names: Names) -> Stakes:
    drop = "the team is out" if race.bad_exchange == "disqualify" else f"you start at {signed(rule.DROPPED)}"
    modifier = receiver.character.modifier(EXCHANGE_CHECK)
    chance = sum(
        share for _, share in _successes(race, receiver, rolls.EXCHANGE, modifier - race.exchange_dc)
    )
    check = f"{EXCHANGE_CHECK} {signed(modifier)}{_edges(receiver)} vs DC {race.exchange_dc}"
    return Stakes(
        f"take the baton from {names[team.holder.id]} running, or standing?",
        (
            f"Standing is safe: you start at 0 Progress. Running, you start at +1 or "
            f"+2 on a success, and −1 on a failure. Miss by 5 and you drop it: {drop}"
            + ", and the tube goes off" * (race.baton == "tube")
            + ".",
        ),
        (f"Running: {percent(chance)}, {check}.",),
    )


def _edges(runner: Runner) -> str:
    edge = " with advantage" if runner.advantage else " with disadvantage"
    return f" + d{runner.bonus_die}" * bool(runner.bonus_die) + edge * (
        runner.advantage != runner.disadvantage
    )
