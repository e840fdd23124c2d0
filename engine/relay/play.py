"""The working space of one action: the race so far, what has happened, and the dice."""

from typing import Any

from msgspec.structs import replace

from engine.actions import Action
from engine.checks import Check
from engine.dice import D20, Dice, Die, Key
from engine.errors import Refusal
from engine.events import Event
from engine.relay.arithmetic import keeps_second
from engine.relay.state import Relay, Roll, Runner, Team
from engine.state import Events


class Play:
    """Each change makes a new `race`, so a refusal part-way leaves the caller's state as it was."""

    def __init__(self, race: Relay, dice: Dice | None = None) -> None:
        self.race = race
        self.dice = dice
        self._events: list[Event] = []

    def result(self) -> tuple[Relay, Events]:
        return self.race, tuple(self._events)

    def tell(self, event: Event) -> None:
        self._events.append(event)

    def set(self, **changes: Any) -> None:
        self.race = replace(self.race, **changes)

    def set_team(self, team: Team, **changes: Any) -> Team:
        team = replace(team, **changes)
        self.race = self.race.with_team(team)
        return team

    def set_member(self, member_id: str, **changes: Any) -> Runner:
        runner = replace(self.race.member(member_id), **changes)
        self.race = self.race.with_member(runner)
        return runner

    def next_serial(self) -> int:
        self.set(serial=self.race.serial + 1)
        return self.race.serial

    def roll(self, lane: str, purpose: str, sides: int = D20) -> Die:
        assert self.dice is not None
        slot = f"{lane}|{purpose}"
        nth = self.race.rolls.get(slot, 0)
        self.race = replace(self.race, rolls={**self.race.rolls, slot: nth + 1})
        return self.dice.roll(Key(lane, self.race.round, purpose, nth), sides)

    def roll_check(self, runner: Runner, purpose: str, check: Check | None, modifier: int) -> Roll:
        """A d20 that uses up the runner's advantage, disadvantage and bonus die."""
        roll = Roll(self.roll(runner.id, purpose), modifier, check)
        if not (runner.advantage or runner.disadvantage or runner.bonus_die):
            return roll
        if runner.advantage != runner.disadvantage:
            edge = "advantage" if runner.advantage else "disadvantage"
            kept, unused = roll.die, self.roll(runner.id, edge)
            if keeps_second(kept.result, unused.result, advantage=runner.advantage):
                kept, unused = unused, kept
            roll = replace(roll, die=kept, unused=unused, edge=edge)
        if runner.bonus_die:
            roll = replace(roll, bonus=self.roll(runner.id, "bonus", runner.bonus_die))
        self.set_member(runner.id, advantage=False, disadvantage=False, bonus_die=0)
        return roll


class RelayAction(Action, frozen=True):
    def perform(self, play: Play) -> None:
        raise NotImplementedError


def require_range(what: str, value: int, limits: tuple[int, int]) -> None:
    if not limits[0] <= value <= limits[1]:
        raise Refusal(f"{what} is from {limits[0]} to {limits[1]}, not {value}.")


def still_running(race: Relay, team_id: str) -> Team:
    team = race.team(team_id)
    if team.status != "running":
        raise Refusal(f"The race is over for {team.name}. Choose a team that is still running.")
    return team


def team_in_the_running(race: Relay, runner_id: str) -> Team:
    """The team of a runner who can still be helped or hindered."""
    runner, team = conscious_member(race, runner_id), race.team_of(runner_id)
    if team is None:
        raise Refusal(f"{runner.name} is only watching. Choose a runner.")
    return still_running(race, team.id)


def conscious_member(race: Relay, member_id: str) -> Runner:
    member = race.member(member_id)
    if member.down:
        raise Refusal(f"{member.name} is down at 0 hit points.")
    return member
