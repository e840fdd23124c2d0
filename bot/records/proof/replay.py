"""Plays an export's steps through the rules, from what players may know.

The writer of an export and its checker both use this. Where a secret or an act that cannot be replayed makes
the race differ from the replay, the writer lists the difference, and the checker reports it as unchecked.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, Generic, NamedTuple

from msgspec import Struct

from bot.records.log import Entry, dice_in
from bot.records.notes import Note, Undone
from bot.records.per_game import AnyEvent, GameState
from bot.records.proof.differences import Change, Path, differences, plain
from engine import queries, reducer
from engine.actions import Action, Adjust, End, Start, Step, Withdraw
from engine.dice import D20, Die, Key
from engine.errors import Refusal
from engine.events import Adjusted, Ended, Event, Ruled, Started, Stunted, Withdrew
from engine.rulings import Ruling
from engine.state import RaceState
from engine.stunts import Stunt


class Mismatch(Exception):
    """An export says something that its own seed, lobby or rules do not bear out."""


class ExportedStep(Struct, Generic[GameState, AnyEvent], kw_only=True, omit_defaults=True):
    undone: bool
    events: Sequence[AnyEvent]
    lobby: GameState | None = None  # as it stood, on the step that leaves it
    choices: Mapping[str, str] | None = None  # of a turn, by runner
    undoes: int = 0  # how many of the steps that stood
    given: Sequence[Path] = ()  # where the events differ from the replay's
    changes: Sequence[Change] = ()  # from the replay's state to the true one

    @property
    def notes_only(self) -> bool:
        return self.choices is None and all(isinstance(event, Note) for event in self.events)


class Standing(NamedTuple):
    number: int
    undone: bool
    before: RaceState


class Replay:
    """`state` is None in the lobby, whose steps are not replayed."""

    def __init__(self) -> None:
        self.state: RaceState | None = None
        self.standing: list[Standing] = []

    def covers(self, step: ExportedStep) -> bool:
        return bool(step.lobby or self.state)

    def take(self, number: int, step: ExportedStep) -> tuple[RaceState, list[Event]]:
        """What the rules make of a step. Follow it with `settle`."""
        state = step.lobby or self.state
        assert state
        if step.undoes:
            state = self.standing[-step.undoes].before
            del self.standing[-step.undoes :]
        if step.notes_only:
            return state, list(step.events)
        self.standing.append(Standing(number, step.undone, state))
        if (action := _action(step, state)) is None:
            return state, []
        try:
            after, events = reducer.apply(state, action, _RecordedDice(step.events))
        except Refusal:
            return state, []
        return queries.public(after), _veiled(events)

    def settle(self, state: RaceState) -> None:
        self.state = None if state.phase == "lobby" else state

    def steps_back_to(self, state: RaceState) -> int:
        undone = next((n for n, each in enumerate(reversed(self.standing)) if not each.undone), None)
        most = len(self.standing) if undone is None else undone
        return next((n for n in range(most, 0, -1) if self.standing[-n].before == state), most)


def exported_steps(log: Iterable[Entry]) -> Iterator[ExportedStep]:
    """Reads the log once, and keeps none of it. The seed plays no part, so nothing here can give it away."""
    replay, before = Replay(), None
    for number, entry in enumerate(log):
        state = queries.public(entry.game)
        step = ExportedStep(undone=entry.undone, events=_veiled(entry.events))
        if before and before.phase == "lobby" != state.phase and not step.notes_only:
            step.lobby = before
        if any(isinstance(event, Undone) for event in step.events):
            step.undoes = replay.steps_back_to(state)
            step.lobby = None if replay.state or state.phase == "lobby" else state
        elif before and before.phase == "running" and entry.kind == "turn":
            made = {key: choice.option for key, choice in entry.choices.items()}
            step.choices = {each.runner: made.get(each.id) or each.default for each in queries.due(before)}
        before = state
        if not step.events and step.choices is None:
            continue
        if replay.covers(step):
            after, events = replay.take(number, step)
            step.given = [change.at for change in differing_events(events, step.events)] or ()
            if after != state and state.phase != "lobby":
                step.changes = list(differences(plain(after), plain(state))) or ()
            replay.settle(state if step.changes or state.phase == "lobby" else after)
            before = replay.state or state  # equal, and the next turn's decisions are then worked out once
        yield step


def differing_events(replayed: Sequence[Event], recorded: Sequence[Event]) -> Iterator[Change]:
    """Each path begins with an event's place in its step, and each value is the replay's."""
    for index, (ours, theirs) in enumerate(zip_longest(replayed, recorded)):
        if ours != theirs:
            yield from differences(plain(theirs), plain(ours), (index,))


def _veiled(events: Iterable[Event]) -> list[Event]:
    return [event for event in (each.veiled() for each in events) if event]


def _action(step: ExportedStep, state: RaceState) -> Action | None:
    """The action that a step records, if it is one that all games share and its events spell out."""
    if step.choices is not None:
        return Step(step.choices) if step.choices.keys() == {d.runner for d in queries.due(state)} else None
    if Started() in step.events:
        return Start()
    match step.events[0]:
        case Ended():
            return End()
        case Adjusted(target, setting, _, new):
            return Adjust(target, setting, str(new))
        case Withdrew(runner):
            return Withdraw(runner)
        case Stunted(check, words, aim, target):
            return Stunt(check.runner, words, check.skill, aim, target)
        case Ruled(runners, effect, amount, words, checks, answers):
            skill, dc = (checks[0].skill, checks[0].dc) if checks else ("", None)
            return Ruling(runners, effect, amount, words, skill, dc, answers)
    return None


class _RecordedDice:
    """A roll that was not recorded gets a die that no honest event holds."""

    def __init__(self, events: Iterable[Any]) -> None:
        self._dice = {(die.key, die.sides): die for die in dice_in(events)}

    def roll(self, key: Key, sides: int = D20) -> Die:
        return self._dice.get((str(key), sides)) or Die(sides, 1, "")
