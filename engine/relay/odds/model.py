"""A relay's course and teams as arrays. Teams and runners are numbered in the order of the state."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from engine.characters import HIT_POINTS
from engine.dice import D20, Expression
from engine.odds.comparison import Floats, Ints
from engine.relay import arithmetic as rule
from engine.relay.odds import rolls
from engine.relay.odds.fate import Outcomes, Rows
from engine.relay.state import LENGTHS, Obstacle, Relay, Team
from engine.relay.tables import EXCHANGE_CHECK, RIBBON_SEARCH, TUBE_SAVE

STATUSES = ("running", "finished", "spent", "disqualified")
RUNNING, FINISHED, SPENT, DISQUALIFIED = range(len(STATUSES))
OPEN, SEARCH = 0, 1  # their numbers among the obstacles
ATTACK_ZONE, ATTACK_AC, ATTACK_HP = rolls.Bits(0, 8), rolls.Bits(8, 8), rolls.Bits(16, 12)
_STATE = ("team", "status", "leg", "holder", "met", "dropped", "found", "skips")


class Model:
    def __init__(self, race: Relay) -> None:
        self.race, self.teams = race, race.field
        self.squad_size = size = max(len(team.runners) for team in self.teams)
        self.record = np.dtype(
            [
                # These five are working notes on the row, and no part of the team's state.
                *(("chance", "f8"), ("origin", "i4"), ("facing", "i2"), ("passer", "i1"), ("blasted", "i1")),
                *((name, "i2") for name in _STATE),
                *(("progress", "i4"), ("carried", "i4"), ("kit", "i4", (size,)), ("hp", "i4", (size,))),
            ]
        )
        self.lengths = np.array([leg.progress for leg in race.legs])
        self.leg_starts = self.lengths.cumsum() - self.lengths
        self._list_obstacles()
        self._list_zones()
        self.exchange_margins = self._margins([Obstacle("", (EXCHANGE_CHECK,), race.exchange_dc)])[..., 0]
        self.tube_margins = self._margins([Obstacle("", (TUBE_SAVE,), rule.TUBE_DC)])[..., 0]
        self.d20s, self.attacks = Outcomes(rolls.spread_of), Outcomes(self._hit_points_left)

    def _list_obstacles(self) -> None:
        race = self.race
        groups = [*(leg.obstacles for leg in race.legs), *(team.dropped for team in self.teams)]
        obstacles = [
            race.legs[0].open_track,
            RIBBON_SEARCH,
            *(obstacle for group in groups for obstacle in group),
        ]
        counts = np.array([len(group) for group in groups])
        firsts, legs = counts.cumsum() - counts + 2, len(race.legs)
        self.first_listed, self.listed = firsts[:legs], counts[:legs]
        self.first_dropped, self.dropped = firsts[legs:], counts[legs:]
        self.margins = self._margins(obstacles)
        self.setbacks = np.array([obstacle.setback for obstacle in obstacles])
        self.gains = np.array([_gains(obstacle.setback) for obstacle in obstacles])
        self.earns_luck = np.zeros(self.margins.shape, int)
        if race.luck:
            self.earns_luck = self._by_runner(obstacles, saves=True)

    def _margins(self, obstacles: list[Obstacle]) -> Ints:
        """By team, runner and obstacle: their modifier less its DC."""
        return np.asarray(self._by_runner(obstacles) - [self.race.dc_of(each) for each in obstacles])

    def _by_runner(self, obstacles: list[Obstacle], *, saves: bool = False) -> Ints:
        kinds = {checks: n for n, checks in enumerate(dict.fromkeys(each.checks for each in obstacles))}
        table = np.zeros((len(self.teams), self.squad_size, len(kinds)), int)
        for number, team in enumerate(self.teams):
            for place, runner in enumerate(team.runners):
                best = (rule.best_check(runner.character, checks) for checks in kinds)
                table[number, place] = [check.save if saves else modifier for check, modifier in best]
        return table.take([kinds[obstacle.checks] for obstacle in obstacles], axis=2)

    def _list_zones(self) -> None:
        self.zones = [zone for leg in self.race.legs for zone in leg.zones]
        self.zone_at = np.zeros((len(self.lengths), LENGTHS[1] + 1), int)  # numbered from 1
        for number, leg in enumerate(self.race.legs):
            for zone in leg.zones:
                self.zone_at[number, zone.start : min(zone.end + 1, leg.progress)] = (
                    self.zones.index(zone) + 1
                )
        self.armour = np.array([self._padded(r.character.ac for r in team.runners) for team in self.teams])

    def _hit_points_left(self, attack: int) -> rolls.Spread:
        zone, hp = self.zones[ATTACK_ZONE.read(attack) - 1], ATTACK_HP.read(attack)
        hit = sum(rule.hits(n, n + zone.attack, ATTACK_AC.read(attack)) for n in range(1, D20 + 1)) / D20
        damage = _damage(zone.damage)
        left = hit * np.append(damage[hp:].sum(), damage[:hp][::-1])
        left[hp] += 1 - hit
        return {points: chance for points, chance in enumerate(left.tolist()) if chance > 0}

    def rows(self, race: Relay) -> Rows:
        """The teams of this race, or of the same race a moment later."""
        return np.array(
            [self._row(race, number, team) for number, team in enumerate(race.field)], self.record
        )

    def _row(self, race: Relay, number: int, team: Team) -> tuple[object, ...]:
        used = len(self.teams[number].dropped) - len(team.dropped)
        found = not rule.is_searching(race, team)
        state = (
            number,
            STATUSES.index(team.status),
            team.leg,
            team.holding,
            team.met,
            used,
            found,
            team.skips,
        )
        kits = self._padded(rolls.kit_of(race, runner) for runner in team.runners)
        hit_points = self._padded(runner.hp * runner.fit for runner in team.runners)
        return (1, 0, 0, 0, 0, *state, team.progress, team.carried, kits, hit_points)

    def _padded(self, values: Iterable[int]) -> list[int]:
        return [*values, *[0] * self.squad_size][: self.squad_size]

    def totals(self, rows: Rows) -> Ints:
        return np.asarray(self.leg_starts.take(rows["leg"]) + rows["progress"])


@lru_cache(maxsize=128)
def _gains(setback: int) -> list[list[int]]:
    """By whether the runner is prone, and by the Progress earned."""
    earned = range(rolls.MOST_ROOM + 1)
    return [
        [rule.progress_gained(each, setback, prone=prone, pushed=False) for each in earned]
        for prone in (False, True)
    ]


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
