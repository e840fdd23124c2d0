"""Turns and rounds. A step is one turn, one exchange, one popcorn pick or one spending of Luck."""

from collections.abc import Mapping

from engine.events import Finished, RoundBegan, Spent
from engine.relay import arithmetic as rule
from engine.relay import boosts, exchange, order, zones
from engine.relay.events import Called, Carried, Hesitated
from engine.relay.labels import RIBBON_SEARCH
from engine.relay.obstacles import reveal
from engine.relay.play import Play
from engine.relay.progress import begin_next_leg, past, shifted
from engine.relay.state import Attempt, Relay, Team
from engine.state import LAST_ROUND

ROLL, PUSH, PASS, STRIKE = "roll", "push", "pass", "strike-"


def step(play: Play, choices: Mapping[str, str]) -> None:
    play.set(steps=play.race.steps + 1)
    race = play.race
    if race.pending:
        settle_pending(play, choices[race.pending.runner])
    elif team := exchange.exchanging(race):
        if choices[exchange.receiver_of(team).id] == exchange.RUNNING:
            _follow(play, exchange.attempt_running(play, team))
        else:
            exchange.hand_over(play, team)
    elif len(teams := order.up_next(race)) == 1:
        _take_turn(play, teams[0], choices[teams[0].holder.id])
    elif teams and race.picker:
        play.set(picked=choices[race.picker])
        play.tell(Called(choices[race.picker], race.picker))


def _take_turn(play: Play, team: Team, choice: str) -> None:
    play.set_member(team.holder.id, awaits_turn=False)
    team = play.set_team(play.race.team(team.id), last_round=play.race.round, last_move=0)
    if play.race.order == "popcorn":
        play.set(picker=team.holder.id, picked=None)
    if choice in (ROLL, PUSH, PASS):
        _follow(play, _attempt_check(play, team, pushed=choice == PUSH))
    else:
        _follow(play, zones.attempt_strike(play, team, play.race.team(choice.removeprefix(STRIKE))))


def _attempt_check(play: Play, team: Team, *, pushed: bool) -> Attempt:
    if (obstacle := rule.next_obstacle(play.race, team)).hidden:
        obstacle = reveal(play, obstacle, team)
        team = play.race.team(team.id)
    holder = play.set_team(past(team, obstacle)).holder
    roll = play.roll_check(holder, "check", *rule.best_check(holder.character, obstacle.checks))
    dc = rule.check_dc(play.race.dc_of(obstacle), pushed=pushed)
    return Attempt(
        purpose="check", team=team.id, runner=holder.id, roll=roll, dc=dc, obstacle=obstacle, pushed=pushed
    )


def pending_gain(race: Relay) -> int | None:
    """The Progress that the check in hand would bring if it were kept. None if there is no such check."""
    if race.pending is None or race.pending.obstacle is None:
        return None
    return rule.gain_of(race.pending, prone=race.team(race.pending.team).holder.prone)


def settle_pending(play: Play, choice: str) -> None:
    attempt = play.race.pending
    assert attempt is not None
    play.set(pending=None)
    if choice != boosts.KEEP:
        attempt = boosts.spend(play, attempt, choice)
    # After a die, there is a new total to weigh. Points of Luck are the last word.
    if choice in (boosts.INSPIRATION, boosts.REROLL):
        _follow(play, attempt)
    else:
        _follow(play, _resolve(play, attempt))


def _follow(play: Play, attempt: Attempt | None) -> None:
    """Resolves an attempt and the saves that it sets off, until one needs its runner's word."""
    while attempt:
        attempt = boosts.judged(play.race, attempt, attempt.roll)
        if boosts.offered(play.race, attempt):
            play.set(pending=attempt)
            play.tell(Hesitated(attempt, pending_gain(play.race)))
            return
        attempt = _resolve(play, attempt)


def _resolve(play: Play, attempt: Attempt) -> Attempt | None:
    match attempt.purpose:
        case "check":
            _resolve_check(play, attempt)
        case "strike":
            zones.resolve_strike(play, attempt)
        case "exchange":
            exchange.hand_over(play, play.race.team(attempt.team), attempt)
        case "save":
            exchange.resolve_save(play, attempt)
    boosts.gain_luck(play, attempt)
    if attempt.purpose in ("check", "strike"):
        if play.race.team(attempt.team).holder.prone:
            play.set_member(attempt.runner, prone=False)
        zones.come_under_attack(play, play.race.team(attempt.team))
    return exchange.attempt_save(play)


def _resolve_check(play: Play, attempt: Attempt) -> None:
    assert attempt.obstacle is not None
    team = play.race.team(attempt.team)
    prone = team.holder.prone
    gained = rule.gain_of(attempt, prone=prone)
    found = team.ribbon_found or (attempt.outcome > 0 and attempt.obstacle.key == RIBBON_SEARCH)
    moved = shifted(play.race, team, gained)
    play.set_team(moved, ribbon_found=found, last_move=moved.progress - team.progress)
    play.tell(Carried(attempt, gained, moved.leg, moved.progress, prone))


def carry_on(play: Play) -> None:
    """All that follows any action without a choice: finishes, kept batons, and the turn of the round."""
    if play.race.phase != "running" or play.race.pending:
        return
    for team in play.race.running():
        if play.race.at_line(team):
            _cross_line(play, team)
    for team in play.race.running():
        if team.hindered:
            play.set_team(team, hindered=False)
            play.set_member(play.race.yet_to_run(team)[0].id, disadvantage=True)
    if exchange.exchanging(play.race) or play.race.yet_to_go():
        return
    if play.race.round >= LAST_ROUND:
        for team in play.race.running():
            play.set_team(team, status="spent")
            play.tell(Spent(team.id))
    if not play.race.running():
        play.set(phase="over", declared=(), pits=())
    elif play.dice:  # without dice for initiative, the next step opens the round
        play.set(round=play.race.round + 1, rolls={})
        play.tell(RoundBegan(play.race.round))
        order.order_round(play)


def _cross_line(play: Play, team: Team) -> None:
    race = play.race
    if team.leg == len(race.legs) - 1:
        ahead = sum(other.status == "finished" for other in race.teams)
        play.set_team(team, status="finished", finish=(race.round, ahead))
        play.tell(Finished(team.id))
    elif exchange.receiver_of(team) is team.holder:
        begin_next_leg(play, team, 0)


def is_settled(race: Relay) -> bool:
    """Whether the race is won, every player has had a turn, and none has a place left to play for."""
    running = race.running()
    # A race file's runners are all NPCs, so any team on the players' side may be a player's.
    played = [team for team in running if team.side == "pc" or not all(each.npc for each in team.squad)]

    def plays_on(team: Team) -> bool:
        to_run = race.yet_to_run(team)
        may_drop_out = race.bad_exchange == "disqualify" and any(each is not team.holder for each in to_run)
        return len(running) > 1 or may_drop_out or any(each.awaits_turn for each in to_run)

    return any(team.status == "finished" for team in race.teams) and not any(map(plays_on, played))
