"""Passing the baton, and what the tube and the wand do when it is passed."""

from engine.relay import arithmetic as rule
from engine.relay.events import Disqualified, Exchanged, Recharged, TubeSaved
from engine.relay.play import Play
from engine.relay.progress import begin_next_leg
from engine.relay.state import WAND_CHARGES, Attempt, Relay, Runner, Team
from engine.relay.tables import EXCHANGE_CHECK, TUBE_SAVE

STANDING, RUNNING = "standing", "running"
RECHARGE_DIE, RECHARGE_BONUS = 8, 1


def exchanging(race: Relay) -> Team | None:
    """The team that is waiting at a line to hand the baton on."""
    for team in race.teams:
        if team.status == "running" and race.at_line(team):
            return team
    return None


def receiver_of(team: Team) -> Runner:
    return team.runner_of(team.leg + 1)


def attempt_running(play: Play, team: Team) -> Attempt:
    receiver = receiver_of(team)
    roll = play.roll_check(receiver, "exchange", EXCHANGE_CHECK, receiver.character.modifier(EXCHANGE_CHECK))
    return Attempt(purpose="exchange", team=team.id, runner=receiver.id, roll=roll, dc=play.race.exchange_dc)


def hand_over(play: Play, team: Team, attempt: Attempt | None = None) -> None:
    """A standing exchange, or the outcome of a running one."""
    race, passer = play.race, team.holder
    receiver = race.member(attempt.runner) if attempt else receiver_of(team)
    start = attempt.outcome if attempt else 0
    disqualified = start == rule.DROPPED and race.bad_exchange == "disqualify"
    play.tell(Exchanged(team.id, passer.id, receiver.id, attempt))
    if start == rule.DROPPED and race.baton == "tube":
        line = race.line(team.leg)
        near = [t.holder for t in race.running() if t.id != team.id and rule.in_blast(race.total(t), line)]
        caught = ((receiver.id, not disqualified), *((holder.id, True) for holder in near))
        play.set(blast=((passer.id, False), *caught))
    if disqualified:
        play.set_team(team, status="disqualified")
        play.tell(Disqualified(team.id))
        return
    if race.baton == "wand":
        die = play.roll(team.id, "recharge", RECHARGE_DIE)
        team = play.set_team(team, charges=min(WAND_CHARGES, team.charges + die.result + RECHARGE_BONUS))
        play.tell(Recharged(team.id, die, team.charges))
    begin_next_leg(play, team.handed_to(receiver), start)


def attempt_save(play: Play) -> Attempt | None:
    """The next save against a tube that has gone off."""
    while play.race.blast:
        (runner_id, matters), *rest = play.race.blast
        team = play.race.team_of(runner_id)
        assert team is not None
        if runner := next((each for each in team.squad if each.id == runner_id), None):
            play.set(blast=((runner_id, matters and not runner.prone), *rest))
            roll = play.roll_check(runner, "save", TUBE_SAVE, runner.character.modifier(TUBE_SAVE))
            return Attempt(purpose="save", team=team.id, runner=runner_id, roll=roll, dc=rule.TUBE_DC)
        play.set(blast=tuple(rest))
    return None


def resolve_save(play: Play, attempt: Attempt) -> None:
    felled = play.race.blast[0][1] and not attempt.outcome
    play.set(blast=play.race.blast[1:])
    if felled:
        play.set_member(attempt.runner, prone=True)
    play.tell(TubeSaved(attempt, felled))
