"""A relay's course and teams as arrays. Teams and runners are numbered in the order of the state."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from engine.characters import HIT_POINTS
from engine.dice import D20, Expression
from engine.odds.comparison import Floats, Ints
from engine.relay import arithmetic as rule
from engine.relay.odds import ranks, rolls
from engine.relay.odds.rollers import Rows
from engine.relay.state import LENGTHS, Obstacle, Relay, Team, Zone
from engine.relay.tables import EXCHANGE_CHECK, RIBBON_SEARCH, TUBE_SAVE

STATUSES = ("running", "finished", "spent", "disqualified")
RUNNING, FINISHED, SPENT, DISQUALIFIED = range(len(STATUSES))
# The numbers of what a runner rolls against. They go on with each leg's open track, then the obstacles.
SEARCH, EXCHANGE, TUBE, FIRST_OPEN = range(4)
_STATE = ("team", "status", "leg", "holder", "met", "dropped", "found", "skips")


class Model:
    """`race` is the moment from which the odds look ahead. Where the teams are is in `rows`."""

    def __init__(self, race: Relay) -> None:
        self.race, self.teams = race, race.field
        self.squad_size = size = max(len(team.runners) for team in self.teams)
        self.record = np.dtype(
            [
                # These six are working notes on the row, and no part of the team's state.
                *(("chance", "f8"), ("origin", "i4"), ("facing", "i2"), ("passer", "i1"), ("blasted", "i1")),
                ("bold", "i1"),  # the choice being made: a push, or a running exchange
                *((name, "i2") for name in _STATE),
                *(
                    ("progress", "i4"),
                    ("carried", "i4"),
                    ("conditions", "i4", (size,)),
                    ("hp", "i4", (size,)),
                ),
            ]
        )
        self.lengths = np.array([leg.progress for leg in race.legs])
        self.leg_starts = self.lengths.cumsum() - self.lengths
        self._list_obstacles()
        self._list_zones()
        initiative = [self._padded(r.character.initiative_modifier for r in t.runners) for t in self.teams]
        self.slots = ranks.Slots(race, initiative)

    def _list_obstacles(self) -> None:
        race = self.race
        groups = [*(leg.obstacles for leg in race.legs), *(team.dropped for team in self.teams)]
        open_tracks = (leg.open_track for leg in race.legs)
        exchange, tube = (
            Obstacle("", (EXCHANGE_CHECK,), race.exchange_dc),
            Obstacle("", (TUBE_SAVE,), rule.TUBE_DC),
        )
        obstacles = [
            RIBBON_SEARCH,
            exchange,
            tube,
            *open_tracks,
            *(each for group in groups for each in group),
        ]
        counts = np.array([len(group) for group in groups])
        firsts, legs = counts.cumsum() - counts + FIRST_OPEN + len(race.legs), len(race.legs)
        self.first_listed, self.listed = firsts[:legs], counts[:legs]
        self.first_dropped, self.dropped = firsts[legs:], counts[legs:]
        self.setbacks = np.array([obstacle.setback for obstacle in obstacles])
        # By team, runner and obstacle: their modifier less its DC, and whether a failure earns Luck.
        modifiers, saves = self._best_checks(obstacles)
        self.margins, self.earns_luck = modifiers - list(map(race.dc_of, obstacles)), saves * race.luck

    def _best_checks(self, obstacles: list[Obstacle]) -> Ints:
        """The best check's modifier, and whether it is a save. Each is by team, runner and obstacle."""
        kinds = {checks: n for n, checks in enumerate(dict.fromkeys(each.checks for each in obstacles))}
        table = np.zeros((len(self.teams), self.squad_size, len(kinds), 2), int)
        for number, team in enumerate(self.teams):
            for place, runner in enumerate(team.runners):
                best = (rule.best_check(runner.character, checks) for checks in kinds)
                table[number, place] = [(modifier, check.save) for check, modifier in best]
        return np.moveaxis(table[:, :, [kinds[obstacle.checks] for obstacle in obstacles]], 3, 0)

    def _list_zones(self) -> None:
        self.zones: list[Zone] = []
        self.zone_at = np.full((len(self.lengths), LENGTHS[1] + 1), -1)  # by leg and Progress. -1 is none
        for number, leg in enumerate(self.race.legs):
            for zone in leg.zones:
                self.zone_at[number, zone.start : min(zone.end + 1, leg.progress)] = len(self.zones)
                self.zones.append(zone)
        self.armour = np.array([self._padded(r.character.ac for r in team.runners) for team in self.teams])

    def rows(self, race: Relay) -> Rows:
        """The teams at one moment of a race over this course. What cannot matter again is left at 0."""
        return np.array(
            [self._row(race, number, team) for number, team in enumerate(race.field)], self.record
        )

    def seeds(self, starts: Iterable[Relay]) -> Rows:
        """The running teams of each start, and then the same after any false start that they may make."""
        rows = np.concatenate([self.rows(each) for each in starts])
        rows = rows.compress(rows["status"] == RUNNING)
        jumped = rows.copy()
        jumped["progress"] += rule.FALSE_START * self.slots.false_starts[rows["team"]].any(axis=1)
        return np.concatenate((rows, jumped))

    def _row(self, race: Relay, number: int, team: Team) -> tuple[object, ...]:
        used = len(self.teams[number].dropped) - len(team.dropped)
        rolling = not race.at_line(team)
        met, found = team.met * rolling, rolling and not rule.is_searching(race, team)
        state = (number, STATUSES.index(team.status), team.leg, team.holding, met, used, found, team.skips)
        to_run = {each.id for each in team.rotation()[: None if self.zones else len(race.legs) - team.leg]}
        conditions = self._padded(rolls.conditions_of(race, r) * (r.id in to_run) for r in team.runners)
        hit_points = self._padded(r.fit * (r.hp if self.zones else 1) for r in team.runners)
        return (1, 0, 0, 0, 0, 0, *state, team.progress, team.carried, conditions, hit_points)

    def _padded(self, values: Iterable[int]) -> list[int]:
        given = list(values)
        return given + [0] * (self.squad_size - len(given))

    def totals(self, rows: Rows) -> Ints:
        return np.asarray(self.leg_starts.take(rows["leg"]) + rows["progress"])

    def ranks_if_stopped(self, rows: Rows) -> Ints:
        """The rank of each team, were it to get no further and not to finish."""
        return np.where(rows["status"] == DISQUALIFIED, ranks.NO_PLACE, ranks.spent_rank(self.totals(rows)))


@lru_cache(maxsize=1024)
def hit_points_left(zone: Zone, armour_class: int, hp: int) -> rolls.Spread:
    """The chance of each number of hit points after a zone's attack."""
    hit = sum(rule.hits(n, n + zone.attack, armour_class) for n in range(1, D20 + 1)) / D20
    damage = _damage(zone.damage)
    left = hit * np.append(damage[hp:].sum(), damage[:hp][::-1])
    left[hp] += 1 - hit
    return {points: chance for points, chance in enumerate(left.tolist()) if chance > 0}


@lru_cache(maxsize=128)
def _damage(dice: Expression) -> Floats:
    """The chance of each amount. The last stands for all that are more than anyone can take."""
    enough = HIT_POINTS[1] + abs(dice.bonus) + 1
    chances = np.ones(1)
    for _ in range(dice.count):
        chances = np.convolve(chances, np.append(0, np.full(dice.sides, 1 / dice.sides)))
        chances = np.append(chances[:enough], chances[enough:].sum())
    amounts = np.clip(np.arange(len(chances)) + dice.bonus, 0, HIT_POINTS[1])
    return np.asarray(np.bincount(amounts, chances, HIT_POINTS[1] + 1), float)
