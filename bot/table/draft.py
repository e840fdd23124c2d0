"""A change to one race, built up in memory and then saved whole or not at all."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from bot.records.log import Entry
from bot.records.race import NOBODY, Actor, Choice, Race
from engine import queries, reducer
from engine.actions import Action, Start, Step
from engine.decisions import Decision, runner_of
from engine.dice import Dice, QueuedDice, SeededDice
from engine.events import Event
from engine.state import Events

TypedDice = Mapping[tuple[str, str], Sequence[int]]  # real d20s, by runner and purpose


class Draft:
    """`race` is the race as changed so far. The functions that take a Draft check who may call them."""

    def __init__(
        self, race: Race, actor: Actor | None, now: float, chances: Mapping[str, float] | None = None
    ) -> None:
        self.before = self.race = race
        self.actor = actor or Actor(NOBODY, race.guild_id)
        self.now = now
        self.entries: list[Entry] = []
        self.undo_from: int | None = None
        self._chances = chances

    @property
    def public(self) -> bool:
        """Whether players can tell that anything has happened."""
        return any(
            not entry.events or any(event.veiled() for event in entry.events) for entry in self.entries
        )

    @property
    def visible(self) -> bool:
        """Whether the channel has anything new to show. A secret choice or a hidden step has not."""
        before, race = self.before, self.race
        if self.public or (race.wait, race.pings, race.unfitted) != (
            before.wait,
            before.pings,
            before.unfitted,
        ):
            return True
        changed = (race.attendance, race.choices) != (before.attendance, before.choices)
        return changed and _waiting(race) != _waiting(before)

    def set(self, **changes: Any) -> None:
        self.race = replace(self.race, **changes)

    def set_attendance(self, user: int, **changes: Any) -> None:
        self.set(attendance={**self.race.attendance, user: replace(self.race.attendance_of(user), **changes)})

    def admit(self, user: int, *, insider: bool = False) -> None:
        race = self.race
        if user not in race.people:
            self.set(people=(*race.people, user))
        if insider and user not in race.insiders:
            self.set(insiders=(*race.insiders, user))

    def apply(self, action: Action, typed: TypedDice | None = None) -> Events:
        """Applies an action other than a turn. Runners who leave lose their seats."""
        race = self.race
        game, events = reducer.apply(race.game, action, self._dice(typed))
        present = queries.members(game)
        kept = {runner: user for runner, user in race.seats.items() if runner in present}
        left = {
            runner: user
            for runner, user in {**race.former_seats, **race.seats}.items()
            if runner not in present
        }
        self.set(game=game, seats=kept, former_seats=left, page=race.page + isinstance(action, Start))
        if race.game.phase == "lobby":
            self.set(latecomers=())
        elif newcomers := queries.names(game).keys() - queries.names(race.game):
            self.set(latecomers=(*race.latecomers, *sorted(newcomers)))
        self._log("act", events)
        return events

    def apply_unlogged(self, action: Action) -> None:
        """Applies an action that is no step to undo, and has no line in the log."""
        game, _ = reducer.apply(self.race.game, action, self._dice())
        self.set(game=game)
        self._log("note", ())

    def take_turn(self, settled: Sequence[tuple[Decision, Choice]]) -> None:
        """Applies one step, given a choice for each due decision."""
        race = self.race
        typed = {(d.runner, use): rolls for d, made in settled for use, rolls in made.rolls.items()}
        step = Step({d.runner: str(made.option) for d, made in settled})
        game, events = reducer.apply(race.game, step, self._dice(typed))
        used = {decision.id for decision, _ in settled}
        self.set(game=game, choices={key: made for key, made in race.choices.items() if key not in used})
        asked = race.options.real_dice
        self._log("turn", events, {d.id: made for d, made in settled if asked or not d.automatic})

    def seat(self, runner: str, user: int | None) -> None:
        """Gives a runner to a player, or with None to autopilot, as part of the entry just logged."""
        seats = {each: seated for each, seated in self.race.seats.items() if each != runner}
        if user is not None:
            seats[runner] = user
            self.admit(user, insider=True)
            self.set(from_file=tuple(each for each in self.race.from_file if each != runner))
        if user != self.race.seats.get(runner):  # nobody inherits another player's secret choices
            choices = self.race.choices.items()
            self.set(choices={key: made for key, made in choices if made.fixed or runner_of(key) != runner})
        self.set(seats=seats)
        self.entries[-1] = replace(self.entries[-1], seats=seats)

    def note(self, event: Event, *, undoable: bool = False) -> None:
        self._log("act" if undoable else "note", (event,))

    def _dice(self, typed: TypedDice | None = None) -> Dice:
        seeded = SeededDice(*self.race.seeds)
        return QueuedDice(typed, "manual", seeded) if typed else seeded

    def _log(
        self,
        kind: Literal["turn", "act", "note"],
        events: Any,
        choices: Mapping[str, Choice] | None = None,
    ) -> None:
        race = self.race
        self.set(logged=race.logged + 1)
        self.entries.append(
            Entry(
                number=race.logged + 1,
                kind=kind,
                at=self.now,
                actor=NOBODY if kind == "turn" else self.actor.id,
                events=events,
                game=race.game,
                seats=race.seats,
                choices=choices or {},
                chances_before=None if kind == "note" else self._chances,
            )
        )
        if kind != "note":
            self._chances = None


def _waiting(race: Race) -> tuple[list[str], list[bool]]:
    """Who is awaited, and who is on autopilot."""
    return [each.id for each in race.awaited()], [
        race.attendance_of(user).away for user in race.seats.values()
    ]
