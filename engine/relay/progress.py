"""A team's way along the course: Progress, obstacles put behind it, and the start of a leg."""

from msgspec.structs import replace

from engine.events import Spent
from engine.relay import arithmetic as rule
from engine.relay.events import LegBegan, ObstacleSkipped, Relieved
from engine.relay.labels import OPEN_TRACK, RIBBON_SEARCH
from engine.relay.play import Play
from engine.relay.state import Obstacle, Relay, Team


def shifted(race: Relay, team: Team, amount: int) -> Team:
    """A team that has reached a line cannot be pulled back from it."""
    if race.at_line(team):
        return replace(team, carried=team.carried + amount)
    return replace(team, progress=min(team.progress + amount, race.legs[team.leg].progress))


def past(team: Team, obstacle: Obstacle) -> Team:
    """The team with its next obstacle behind it."""
    if obstacle.key in (RIBBON_SEARCH, OPEN_TRACK):
        return team
    return replace(team, dropped=team.dropped[1:]) if team.dropped else replace(team, met=team.met + 1)


def use_skips(play: Play, team: Team) -> None:
    """A hidden obstacle costs no skip, as the loss of one would give it away."""
    while team.skips and not play.race.at_line(team):
        leg = play.race.legs[team.leg]
        obstacle = rule.obstacle_faced(leg, searching=False, dropped=team.dropped, met=team.met)
        if obstacle.key == OPEN_TRACK:
            return
        team = play.set_team(past(team, obstacle), skips=team.skips - (not obstacle.hidden))
        play.tell(ObstacleSkipped(team.id, obstacle))


def begin_next_leg(play: Play, team: Team, start: int) -> None:
    leg = team.leg + 1
    progress = rule.head_start(start + team.carried, play.race.legs[leg].progress)
    # However the team reached the line, its next turn comes next round.
    team = play.set_team(
        team, leg=leg, progress=progress, met=0, carried=0, ribbon_found=False, last_round=play.race.round
    )
    play.tell(LegBegan(team.id, team.holder.id, leg, progress))
    use_skips(play, team)


def relieve(play: Play, team: Team, cost: int = 0) -> None:
    """Hands the baton on if its holder can no longer carry it."""
    if team.holder.fit:
        return
    fit = team.rotation()
    if fit and play.race.at_line(team) and team.leg + 1 < len(play.race.legs):
        begin_next_leg(play, team.handed_to(fit[0]), 0)  # the receiver keeps their leg
    elif fit:
        play.set_team(shifted(play.race, team.handed_to(fit[0]), -cost))
        play.tell(Relieved(team.id, fit[0].id, cost))
    elif team.status == "running":
        play.set_team(team, status="spent")
        play.tell(Spent(team.id))
