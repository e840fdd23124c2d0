"""A turn and an exchange, for many rows at once. The exact odds and the sampled ones both move by these."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from engine.odds.comparison import Bools, Ints
from engine.relay import arithmetic as rule
from engine.relay import exchange
from engine.relay.odds import rolls
from engine.relay.odds.model import (
    DISQUALIFIED,
    EXCHANGE,
    FINISHED,
    FIRST_OPEN,
    RUNNING,
    SEARCH,
    SPENT,
    TUBE,
    Model,
    hit_points_left,
)
from engine.relay.odds.policy import Policy
from engine.relay.odds.rollers import Roller, Rows, by_rule
from engine.relay.odds.rolls import CONDITIONS, OUTCOME, PRONE, Bits

Move = Callable[[Rows], Rows]
# The parts of a position's key.
_PROGRESS, _PRONE, _SEARCHING, _DROPPED = Bits(0, 24, -(1 << 23)), Bits(24, 1), Bits(25, 1), Bits(26, 4)
_MET, _LEG, _TEAM = Bits(30, 10), Bits(40, 5), Bits(45, 4)


class Moves:
    """Each method may change the rows that it is given, and returns those that follow in any order."""

    def __init__(self, model: Model, roller: Roller) -> None:
        self.model, self._roller = model, roller

    def at_line(self, rows: Rows) -> Bools:
        return np.asarray((rows["status"] == RUNNING) & (self._left_of_leg(rows) <= 0))

    def plans(self, rows: Rows) -> Bools:
        """Whether each running team's plan or rule of thumb is the bold choice, for its check or exchange."""
        model, team = self.model, rows["team"].astype(int)
        runs = np.array([each.plan == exchange.RUNNING for each in model.teams]).take(team)
        if not model.race.push:
            return np.asarray(runs & self.at_line(rows))
        facing = self._facing(rows)[0]
        pushes = by_rule(
            lambda number, *terms: rule.plans_to_push(model.teams[number].push_from, *terms),
            team,
            self._left_of_leg(rows),
            model.margins[team, rows["holder"], facing],
            model.setbacks.take(facing),
            PRONE.read(_held(rows, "conditions")),
        )
        return np.where(self.at_line(rows), runs, pushes > 0)

    def _left_of_leg(self, rows: Rows) -> Ints:
        return np.asarray(self.model.lengths.take(rows["leg"]) - rows["progress"])

    def is_free(self, rows: Rows) -> Bools:
        """Whether each running team has a choice that no plan of its own makes for it."""
        teams = self.model.teams
        exchanges = np.array([each.plan is None for each in teams])
        pushes = np.array([self.model.race.push and each.push_from is None for each in teams])
        return np.where(self.at_line(rows), exchanges.take(rows["team"]), pushes.take(rows["team"]))

    def position_keys(self, rows: Rows) -> Ints:
        """All that autopilot's choice turns on, as one number for each row."""
        team = rows["team"].astype(np.int64)
        dropped_ahead = self.model.dropped.take(team) - rows["dropped"]
        facing = (
            _MET.pack(rows["met"].astype(np.int64))
            + _DROPPED.pack(dropped_ahead)
            + _SEARCHING.pack((rows["found"] == 0).astype(np.int64))
            + _PRONE.pack(PRONE.read(_held(rows, "conditions")))
        )
        where = _TEAM.pack(team) + _LEG.pack(rows["leg"].astype(np.int64)) + _PROGRESS.pack(rows["progress"])
        return np.asarray(where + facing * ~self.at_line(rows))

    def choices(self, rows: Rows, policy: Policy, step: int) -> Bools:
        """Whether each running team is bold, `step` rounds after the one in which `policy` begins."""
        terms = self.position_keys(rows), rows["team"], self.at_line(rows), self.plans(rows)
        return policy.choices(step, *terms)

    def take_turn(self, rows: Rows) -> Rows:
        """A check, pushed in the bold rows, and all that follows it short of an exchange."""
        rows = self._check(rows)
        if self.model.zones:
            rows = moved_where(rows, self._zone_of(rows) >= 0, self._come_under_attack)
        return moved_where(rows, self.at_line(rows), self._cross_line)

    def _facing(self, rows: Rows) -> tuple[Ints, Bools, Bools]:
        """The number of each team's next obstacle, whether it is a dropped one, and whether a listed one."""
        model, team, leg = self.model, rows["team"], rows["leg"]
        searching = rows["found"] == 0
        dropped = ~searching & (rows["dropped"] < model.dropped.take(team))
        listed = ~(searching | dropped) & (rows["met"] < model.listed.take(leg))
        facing = np.where(listed, model.first_listed.take(leg) + rows["met"], FIRST_OPEN + leg)
        facing = np.where(dropped, model.first_dropped.take(team) + rows["dropped"], facing)
        return np.where(searching, SEARCH, facing), dropped, listed

    def _check(self, rows: Rows) -> Rows:
        model, (facing, dropped, listed) = self.model, self._facing(rows)
        rows["facing"] = facing
        rows["dropped"] += dropped
        rows["met"] += listed

        stakes = self._left_of_leg(rows), facing == SEARCH, model.setbacks.take(facing) > 0, rows["bold"]
        rows, earned = self._roll(rows, rolls.CHECK, facing, *stakes)

        conditions = _held(rows, "conditions")
        gained = by_rule(
            lambda row, setback, prone, pushed: rule.progress_gained(
                row, setback, prone=prone, pushed=pushed
            ),
            earned,
            model.setbacks.take(rows["facing"]),
            PRONE.read(conditions),
            rows["bold"],
        )
        rows["progress"] += np.minimum(gained, self._left_of_leg(rows))
        rows["found"] |= earned > 0
        _set_held(rows, "conditions", conditions & ~PRONE.pack(1))
        return rows

    def _zone_of(self, rows: Rows) -> Ints:
        return np.asarray(self.model.zone_at[rows["leg"], np.maximum(rows["progress"], 0)])

    def _come_under_attack(self, rows: Rows) -> Rows:
        rows, left = self._roller.roll(
            rows,
            lambda zone, armour_class, hp: hit_points_left(self.model.zones[zone], armour_class, hp),
            self._zone_of(rows),
            self.model.armour[rows["team"], rows["holder"]],
            _held(rows, "hp"),
        )
        _set_held(rows, "hp", left)
        return moved_where(rows, left == 0, self._relieve)

    def _relieve(self, rows: Rows) -> Rows:
        anyone = rows["hp"].any(axis=1)
        rows["holder"] = _receiver(rows)
        rows["progress"] -= rule.RELIEF_COST * anyone
        rows["status"] = np.where(anyone, RUNNING, SPENT)
        return rows

    def _cross_line(self, rows: Rows) -> Rows:
        home = rows["leg"] == len(self.model.lengths) - 1
        rows["status"] = np.where(home, FINISHED, RUNNING)
        rows["met"] = rows["found"] = 0
        return moved_where(rows, ~home & (_receiver(rows) == rows["holder"]), self._stand)

    def exchange(self, rows: Rows) -> Rows:
        """A running exchange in the bold rows, and a standing one in the others."""
        rows = moved_where(rows, rows["bold"] == 0, self._stand)
        return moved_where(rows, rows["bold"] > 0, self._run)

    def _stand(self, rows: Rows) -> Rows:
        """A standing exchange, or none at all for a runner who keeps the baton."""
        rows["passer"], rows["holder"] = rows["holder"], _receiver(rows)
        return self._forget_passer(self._begin_leg(rows, np.zeros(len(rows), int)))

    def _run(self, rows: Rows) -> Rows:
        """A running exchange."""
        model, race = self.model, self.model.race
        rows["passer"], rows["holder"] = rows["holder"], _receiver(rows)
        rows, start = self._roll(rows, rolls.EXCHANGE, EXCHANGE, model.lengths[rows["leg"] + 1])
        dropped = start == rule.DROPPED
        rows = self._begin_leg(rows, start)
        if race.bad_exchange == "disqualify":
            rows["status"] = np.where(dropped, DISQUALIFIED, RUNNING)
        if race.baton == "tube":
            rows["blasted"] = dropped
            rows = moved_where(rows, dropped, self._drop_tube)
        return self._forget_passer(rows)

    def _drop_tube(self, rows: Rows) -> Rows:
        rows["holder"], rows["passer"] = rows["passer"].copy(), rows["holder"].copy()
        rows = self.save(rows, matters=False)
        rows["holder"], rows["passer"] = rows["passer"].copy(), rows["holder"].copy()
        return self.save(rows, matters=True)

    def save(self, rows: Rows, *, matters: bool) -> Rows:
        """The holder's save against the tube."""
        rows, made = self._roll(rows, rolls.SAVE, TUBE, matters)
        _set_held(rows, "conditions", _held(rows, "conditions") | PRONE.pack((1 - made) * matters))
        return rows

    def _roll(self, rows: Rows, purpose: int, against: Ints | int, *stakes: ArrayLike) -> tuple[Rows, Ints]:
        """The holder's d20 against an obstacle, and its outcome. `rolls.spread_of` lists the stakes."""
        cell, conditions = (rows["team"], rows["holder"], against), _held(rows, "conditions")
        margin = self.model.margins[cell] - rule.PUSH_DC * rows["bold"] * (purpose == rolls.CHECK)
        # The stakes matter only to a runner with something to spend, and only as far as one roll can go.
        spendable = rolls.SPENDABLE.read(conditions) > 0
        weighed = [np.minimum(each, rule.MOST_GAINED) * spendable for each in stakes if spendable.any()]
        situation = conditions, purpose, margin, self.model.earns_luck[cell]
        rows, results = self._roller.roll(rows, rolls.spread_of, *situation, *weighed)
        _set_held(rows, "conditions", CONDITIONS.read(results))
        return rows, OUTCOME.read(results)

    def _begin_leg(self, rows: Rows, start: Ints) -> Rows:
        model = self.model
        rows["leg"] += 1
        rows["progress"] = by_rule(rule.head_start, start + rows["carried"], model.lengths.take(rows["leg"]))
        rows["met"] = rows["carried"] = 0
        rows["found"] = model.race.baton != "ribbon"
        for field, ahead in (("dropped", model.dropped[rows["team"]]), ("met", model.listed[rows["leg"]])):
            skipped = np.minimum(rows["skips"], ahead - rows[field])
            rows[field] += skipped
            rows["skips"] -= skipped
        return rows

    def _forget_passer(self, rows: Rows) -> Rows:
        """A runner who will not run again can no longer tell one state from another."""
        if not self.model.zones:
            done = np.flatnonzero(len(self.model.lengths) - rows["leg"] < (rows["hp"] > 0).sum(axis=1))
            rows["conditions"][done, rows["passer"][done]] = 0
        return rows


def moved_where(rows: Rows, which: Bools, move: Move) -> Rows:
    """Puts the rows for which `which` holds through `move`, and returns them with the others."""
    chosen = np.flatnonzero(which)
    if not len(chosen):
        return rows
    moved = move(rows.take(chosen))
    if len(moved) > len(chosen):
        return joined(rows.compress(~which), moved)
    as_bytes(rows)[chosen] = as_bytes(moved)
    return rows


def as_bytes(rows: Rows) -> Rows:
    """NumPy copies plain bytes many times faster than records."""
    return rows.view(f"V{rows.itemsize}")


def joined(*parts: Rows) -> Rows:
    return np.concatenate([as_bytes(part) for part in parts]).view(parts[0].dtype)


def _held(rows: Rows, field: str) -> Ints:
    return np.asarray(rows[field][np.arange(len(rows)), rows["holder"]], int)


def _set_held(rows: Rows, field: str, values: Ints) -> None:
    rows[field][np.arange(len(rows)), rows["holder"]] = values


def _receiver(rows: Rows) -> Ints:
    """The next fit runner after the holder, who is the holder if there is no other."""
    size = rows["hp"].shape[1]
    wait = (np.arange(size) - rows["holder"][:, None] - 1) % size
    return np.asarray(np.where(rows["hp"] > 0, wait, size).argmin(axis=1))
