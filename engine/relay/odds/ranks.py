"""The order of a round, and a team's result as one number. A lower rank is a better result."""

from typing import Any

import numpy as np

from engine.dice import D20
from engine.relay import arithmetic as rule
from engine.relay.odds.model import Model
from engine.relay.state import Relay, Team
from engine.state import LAST_ROUND

_ROUND = 1 << 24  # more than any place in a round's order, or any total Progress
NO_PLACE = (LAST_ROUND + 3) * _ROUND


def finish_rank(round_number: Any, slot: Any) -> Any:
    return round_number * _ROUND + slot


def spent_rank(total: Any) -> Any:
    return (LAST_ROUND + 2) * _ROUND - total


def is_finish(rank: Any) -> Any:
    return rank < finish_rank(LAST_ROUND + 1, 0)


def settled_rank(race: Relay, team: Team) -> int:
    """For a team whose race is over. Its finish ranks before all those to come."""
    if team.status == "finished":
        return team.finish[1] - _ROUND
    return int(spent_rank(race.total(team))) if team.status == "spent" else NO_PLACE


class Slots:
    """Who goes before whom. A lower slot goes first, and no two teams can share one."""

    def __init__(self, model: Model) -> None:
        race, teams = model.race, model.teams
        queue = [*race.queue, *(team.id for team in teams)]
        self.now = np.array([queue.index(team.id) for team in teams])  # by team, in the round under way
        keys = [
            self._key(race, team, entered, place, face)
            for entered, team in enumerate(teams)
            for place in range(model.squad_size)
            for face in range(1, D20 + 1)
        ]
        slots = {key: slot for slot, key in enumerate(sorted(set(keys)))}
        # By team, holder and the face of their initiative die.
        self.later = np.array([slots[key] for key in keys]).reshape(len(teams), -1, D20)
        self.barking = race.order == "barker" and not race.barked
        leads = np.array([[team.holder.character.initiative_modifier] for team in teams])
        totals = (leads + np.arange(1, D20 + 1)).tolist()
        jumps = [[rule.is_false_start(total, race.barker_target) for total in each] for each in totals]
        self.false_starts = np.array(jumps) & (self.barking and race.round == 0)  # by team and face

    def _key(self, race: Relay, team: Team, entered: int, place: int, face: int) -> tuple[int, ...]:
        holder = (
            team.holder
            if race.order == "barker" and not race.round
            else team.runners[place % len(team.runners)]
        )
        if race.order == "popcorn":
            return face, entered  # advice takes it for a random order
        if race.order == "barker" and race.barked:
            return (self.now[entered],)
        return rule.order_key(race, team, entered, holder.character.initiative_modifier, face)
