"""A turn and an exchange, for many rows at once. The exact odds and the sampled ones both move by these."""

from collections.abc import Callable

import numpy as np

from engine.odds.comparison import Bools, Ints
from engine.relay import arithmetic as rule
from engine.relay import exchange
from engine.relay.odds import rolls
from engine.relay.odds.model import (
    ATTACK_AC,
    ATTACK_HP,
    ATTACK_ZONE,
    DISQUALIFIED,
    FINISHED,
    FIRST_OPEN,
    PLAN_LEFT,
    PLAN_MARGIN,
    PLAN_PRONE,
    PLAN_SETBACK,
    PLAN_TEAM,
    RUNNING,
    SEARCH,
    SPENT,
    Model,
)
from engine.relay.odds.policy import Policy
from engine.relay.odds.rollers import Roller, Rows
from engine.relay.odds.rolls import CONDITIONS, MARGIN, OUTCOME, PRONE, PURPOSE, ROOM, Bits

Move = Callable[[Rows], Rows]
# The parts of a position's key.
_PROGRESS, _PRONE, _SEARCHING, _DROPPED = Bits(0, 24, -(1 << 23)), Bits(24, 1), Bits(25, 1), Bits(26, 4)
_MET, _LEG, _TEAM = Bits(30, 10), Bits(40, 5), Bits(45, 4)
_head_start = np.frompyfunc(rule.head_start, 2, 1)


class Moves:
    """Each method may change the rows that it is given, and returns those that follow in any order."""

    def __init__(self, model: Model, roller: Roller) -> None:
        self.model, self._roller = model, roller

    def at_line(self, rows: Rows) -> Bools:
        return np.asarray(
            (rows["status"] == RUNNING) & (rows["progress"] >= self.model.lengths.take(rows["leg"]))
        )

    def plans(self, rows: Rows) -> Bools:
        """Whether each running team's plan or rule of thumb is the bold choice, for its check or exchange."""
        model, team = self.model, rows["team"].astype(int)
        runs = np.array([each.plan == exchange.RUNNING for each in model.teams]).take(team)
        if not model.race.push:
            return np.asarray(runs & self.at_line(rows))
        facing = self._facing(rows)[0]
        keys = (
            PLAN_TEAM.pack(team)
            + PLAN_PRONE.pack(PRONE.read(_held(rows, "conditions")))
            + PLAN_SETBACK.pack(model.setbacks.take(facing))
            + PLAN_MARGIN.pack(model.margins[team, rows["holder"], facing])
            + PLAN_LEFT.pack(model.lengths.take(rows["leg"]) - rows["progress"])
        )
        return np.where(self.at_line(rows), runs, model.plans_to_push(keys))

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
        return np.asarray(policy.choices(slice(step, step + 1), *terms)[0])

    def take_turn(self, rows: Rows) -> Rows:
        """A check, pushed in the bold rows, and all that follows it short of an exchange."""
        rows = self._check(rows)
        if self.model.zones:
            rows = moved_where(rows, self._zone_of(rows) > 0, self._come_under_attack)
        return moved_where(rows, self.at_line(rows), self._cross_line)

    def _facing(self, rows: Rows) -> tuple[Ints, Bools, Bools]:
        """The number of each team's next obstacle, whether it is a dropped one, and whether a listed one."""
        model, team, leg = self.model, rows["team"], rows["leg"]
        searching = rows["found"] == 0
        dropped = ~searching & (rows["dropped"] < model.dropped.take(team))
        listed = ~(searching | dropped) & (rows["met"] < model.listed.take(leg))
        facing = np.where(listed, model.first_listed.take(leg) + rows["met"], FIRST_OPEN + leg)
        if dropped.any():
            facing = np.where(dropped, model.first_dropped.take(team) + rows["dropped"], facing)
        return np.where(searching, SEARCH, facing), dropped, listed

    def _check(self, rows: Rows) -> Rows:
        model, (facing, dropped, listed) = self.model, self._facing(rows)
        rows["facing"] = facing
        rows["dropped"] += dropped
        rows["met"] += listed

        conditions, pushed = _held(rows, "conditions"), rows["bold"].astype(int)
        cell = rows["team"], rows["holder"], facing
        situation = conditions + MARGIN.pack(model.margins[cell] - rule.PUSH_DC * pushed)
        if model.earns_luck is not None:
            situation += rolls.EARNS_LUCK.pack(model.earns_luck[cell])
        if (spendable := rolls.SPENDABLE.read(conditions) > 0).any():
            room = np.minimum(model.lengths.take(rows["leg"]) - rows["progress"], rule.MOST_GAINED)
            setback = (model.setbacks.take(facing) > 0) * PRONE.read(conditions)
            situation += spendable * (
                ROOM.pack(room)
                + rolls.SEARCHING.pack(1) * (facing == SEARCH)
                + rolls.SETBACK.pack(setback)
                + rolls.PUSHED.pack(pushed)
            )

        rows, results = self._roller.roll(rows, model.d20s, situation)
        earned, prone = OUTCOME.read(results), PRONE.read(results)
        moved = (
            rows["progress"] + model.gains[model.setbacks.take(rows["facing"]), rows["bold"], prone, earned]
        )
        rows["progress"] = np.minimum(moved, model.lengths.take(rows["leg"]))
        rows["found"] |= earned > 0
        _set_held(rows, "conditions", CONDITIONS.read(results) - PRONE.pack(prone))
        return rows

    def _zone_of(self, rows: Rows) -> Ints:
        return np.asarray(self.model.zone_at[rows["leg"], np.maximum(rows["progress"], 0)])

    def _come_under_attack(self, rows: Rows) -> Rows:
        armour = self.model.armour[rows["team"], rows["holder"]]
        attack = (
            ATTACK_ZONE.pack(self._zone_of(rows)) + ATTACK_AC.pack(armour) + ATTACK_HP.pack(_held(rows, "hp"))
        )
        rows, left = self._roller.roll(rows, self.model.attacks, attack)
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
        room = np.minimum(model.lengths.take(rows["leg"] + 1), rule.MOST_GAINED)
        rows, start = self._roll(rows, rolls.EXCHANGE, model.exchange_margins, room)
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
        rows, made = self._roll(rows, rolls.SAVE, self.model.tube_margins, np.full(len(rows), int(matters)))
        _set_held(rows, "conditions", _held(rows, "conditions") | PRONE.pack((1 - made) * matters))
        return rows

    def _roll(self, rows: Rows, purpose: int, margins: Ints, room: Ints) -> tuple[Rows, Ints]:
        conditions = _held(rows, "conditions")
        situation = conditions + MARGIN.pack(margins[rows["team"], rows["holder"]]) + PURPOSE.pack(purpose)
        situation += ROOM.pack(room) * (rolls.SPENDABLE.read(conditions) > 0)
        situation += rolls.EARNS_LUCK.pack(self.model.race.luck and purpose == rolls.SAVE)
        rows, results = self._roller.roll(rows, self.model.d20s, situation)
        _set_held(rows, "conditions", CONDITIONS.read(results))
        return rows, OUTCOME.read(results)

    def _begin_leg(self, rows: Rows, start: Ints) -> Rows:
        model = self.model
        rows["leg"] += 1
        rows["progress"] = _head_start(start + rows["carried"], model.lengths.take(rows["leg"]))
        rows["met"] = rows["carried"] = 0
        rows["found"] = model.race.baton != "ribbon"
        if rows["skips"].any():
            for field, ahead in (
                ("dropped", model.dropped[rows["team"]]),
                ("met", model.listed[rows["leg"]]),
            ):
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
