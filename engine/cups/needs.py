"""What each contender needs in the last race of a series to win it, dead heats aside."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.cups.series import LAST_RACE_WEIGHT, Row, points_for
from engine.cups.state import Round


class Need(NamedTuple):
    id: str
    place: int  # this or better
    rivals: Mapping[str, int]  # the place that each must take, or a worse one. Empty if none matters


def needs(table: Sequence[Row], sides: Round, *, in_teams: bool) -> list[Need]:
    """For all who can still win, leader first. Each of `sides` takes one place: a team, or one runner."""
    side_of = {entrant: side for side in sides for entrant in side}
    rows = [row for row in table if row.rank and row.id in side_of]
    places = range(1, len(sides) + 1)

    def ending(row: Row, place: int, *, at_best: bool) -> tuple[float, ...]:
        """Their standing at the end. Among teams of unequal size, it depends on which are behind."""
        own = side_of[row.id]
        sizes = sorted((len(side) for side in sides if side != own), reverse=at_best)
        points = points_for(sum(sizes[: len(sides) - place]), len(own) - 1, first=place == 1)
        return row.total + LAST_RACE_WEIGHT * points, row.firsts + (place == 1 and not in_teams), -place

    best = {row.id: [ending(row, place, at_best=True) for place in places] for row in rows}

    def limits(row: Row, place: int) -> dict[str, int]:
        """For each rival who could beat that place, the best place with which they would not."""
        mine, free = ending(row, place, at_best=False), [each for each in places if each != place]
        harmless = {
            rival: next((each for each in free if best[rival][each - 1] < mine), len(sides) + 1)
            for rival in best
            if rival not in side_of[row.id]
        }
        return {rival: limit for rival, limit in harmless.items() if limit != free[0]}

    def can_all_happen(rivals: Mapping[str, int]) -> bool:
        by_side = {side_of[rival]: limit for rival, limit in sorted(rivals.items(), key=lambda pair: pair[1])}
        worst_first = sorted(by_side.values(), reverse=True)
        return all(limit <= len(sides) - taken for taken, limit in enumerate(worst_first))

    found = []
    for row in rows:
        if any(best[mate][0] > best[row.id][0] for mate in side_of[row.id] if mate in best):
            continue  # a teammate who is ahead stays ahead
        if enough := [place for place in places if not limits(row, place)]:
            found.append(Need(row.id, max(enough), {}))
        elif can_all_happen(rivals := limits(row, 1)):
            found.append(Need(row.id, 1, rivals))
    return found
