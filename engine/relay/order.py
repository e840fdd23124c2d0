"""The six ways of ordering a round."""

from engine.actions import COURSE
from engine.relay import arithmetic as rule
from engine.relay.events import Called, InitiativeRolled
from engine.relay.play import Play
from engine.relay.progress import shifted
from engine.relay.state import Relay, Roll, Team


def order_round(play: Play) -> None:
    race = play.race
    if race.order == "barker" and race.barked:
        return
    teams = race.running()
    keys = {team.id: _key(play, team, entered) for entered, team in enumerate(teams)}
    play.set(queue=tuple(sorted(keys, key=keys.__getitem__)), barked=race.order == "barker")
    if race.order == "popcorn" and race.picker is None and len(teams) > 1:
        die = play.roll(COURSE, "opener", len(teams))
        play.set(picked=teams[die.result - 1].id)
        play.tell(Called(teams[die.result - 1].id, die=die))


def _key(play: Play, team: Team, entered: int) -> tuple[int, ...]:
    race, holder = play.race, team.holder
    modifier = holder.character.initiative_modifier
    if race.order not in ("round-based", "barker"):
        return rule.order_key(race, team, entered, modifier, face=0)
    roll = Roll(play.roll(holder.id, "initiative"), modifier)
    jumped = (
        race.order == "barker" and race.round == 1 and rule.is_false_start(roll.total, race.barker_target)
    )
    play.tell(InitiativeRolled(team.id, holder.id, roll, jumped))
    if jumped:
        play.set_team(shifted(race, team, rule.FALSE_START))
    return rule.order_key(race, team, entered, modifier, roll.die.result)


def up_next(race: Relay) -> list[Team]:
    """The team whose turn it is. In popcorn order it may be several, of which `race.picker` picks one."""
    waiting = race.yet_to_go()
    if race.order != "popcorn":
        return waiting[:1]
    if picked := [team for team in waiting if team.id == race.picked]:
        return picked
    own = race.team_of(race.picker) if race.picker else None
    others = [team for team in waiting if team is not own] or waiting
    return others if own and any(runner.id == race.picker for runner in own.squad) else others[:1]


def usual_pick(race: Relay, candidates: list[Team]) -> Team:
    """An NPC calls on their own side first, and keeps the leaders waiting."""
    own = race.team_of(race.picker or "")
    side = own.side if own else None
    return min(candidates, key=lambda team: rule.pick_key(team is own, team.side != side, race.total(team)))
