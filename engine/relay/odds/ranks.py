"""The order of a round, and a team's result as one number. A lower rank is a better result."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.dice import D20
from engine.odds.comparison import Ints
from engine.relay import arithmetic as rule
from engine.relay.state import Relay, Team
from engine.state import LAST_ROUND

_ROUND = 1 << 24  # more than any place in a round's order, or any total Progress
NO_PLACE = (LAST_ROUND + 3) * _ROUND


def finish_rank(round_number: Any, slot: Any) -> Any:
    return round_number * _ROUND + slot


def round_of(rank: Any) -> Any:
    return rank // _ROUND


def spent_rank(total: Any) -> Any:
    return (LAST_ROUND + 2) * _ROUND - total


def is_finish(rank: Any) -> Any:
    return rank < finish_rank(LAST_ROUND + 1, 0)


def settled_rank(race: Relay, team: Team) -> int:
    """For a team whose race is over. Its finish ranks before all those to come."""
    if team.status == "finished":
        return team.finish[1] - _ROUND
    return int(spent_rank(race.total(team))) if team.status == "spent" else NO_PLACE


def _slots_by_die(race: Relay, modifiers: Sequence[Sequence[int]]) -> Ints:
    """By team, holder and face, given each team's and holder's initiative modifier."""
    keys = [
        # Advice takes popcorn order for a random one.
        (face, entered) if race.order == "popcorn" else rule.order_key(race, team, entered, modifier, face)
        for entered, team in enumerate(race.field)
        for modifier in modifiers[entered]
        for face in range(1, D20 + 1)
    ]
    slots = {key: slot for slot, key in enumerate(sorted(set(keys)))}
    return np.array([slots[key] for key in keys]).reshape(len(modifiers), -1, D20)


class Slots:
    """Who goes before whom. A lower slot goes first, and no two teams can share one."""

    def __init__(self, race: Relay, initiative: Sequence[Sequence[int]]) -> None:
        teams, usual = race.field, _slots_by_die(race, initiative)
        queue = [*race.queue, *(team.id for team in teams)]
        self.now = np.array([queue.index(team.id) for team in teams])  # by team, in the round under way
        self.later = usual  # by team, holder and the face of their initiative die
        self.false_starts = np.zeros((len(teams), D20), bool)  # by team and face
        self.barking = race.order == "barker" and not race.barked
        if race.order == "barker" and race.barked:
            self.later = np.broadcast_to(self.now[:, None, None], usual.shape)
        elif self.barking and not race.round:
            leads = usual[np.arange(len(teams)), [team.holding for team in teams]]
            self.later = np.broadcast_to(leads[:, None], usual.shape)
            for faces, team in zip(self.false_starts, teams, strict=True):
                totals = team.holder.character.initiative_modifier + np.arange(1, D20 + 1)
                faces[:] = [rule.is_false_start(total, race.barker_target) for total in totals.tolist()]
