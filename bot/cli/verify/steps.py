"""Holds each step of an export against its replay, and notes what had to be taken as given."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from bot.records.log import dice_in
from bot.records.notes import Undone
from bot.records.proof.differences import Change, Path, changed, plain
from bot.records.proof.replay import ExportedStep, Mismatch, Replay, differing_events
from engine.dice import Die
from engine.errors import BadInput
from engine.events import Adjusted, Ruled, Stunted
from engine.state import RaceState

LOBBY = "Not checked: the lobby (the course, the runners and their numbers), which the replay starts from."
CHOICES = "Not checked: that these were the choices that people made."
ADJUSTED = "Not checked: that the GM made the adjustments that the log shows, and no others."
IMPROVISED = "Not checked: that people tried these stunts and made these rulings, in these words."
NOTES = "Not checked: the table's notes, such as pauses and missed deadlines, which change no result."
SECRET_DC = "Not checked: whether a roll met a secret DC, as no export holds one."
CUT_SHORT = "Not checked: that nothing more happened before the race was ended early."


class Unchecked(NamedTuple):
    where: Path | None  # in the export, if it is a part of one
    text: str


def replay_steps(steps: Sequence[ExportedStep]) -> tuple[RaceState, list[Unchecked]]:
    """The state at the end, and all that the replay could not vouch for."""
    replay, unchecked = Replay(), [Unchecked(None, CHOICES)]
    rolled: set[Die] = set()
    for number, step in enumerate(steps):
        where = ("log", number)
        rolled.update(dice_in(step.events))
        if not replay.covers(step):
            if step.choices is not None:
                raise Mismatch("its log has a turn before the start.")
            unchecked.append(Unchecked(where, LOBBY))
            continue
        _check_order(step, replay)
        round_number = replay.state.round if replay.state else 0
        state, events = replay.take(number, step)
        _check_events(step, list(differing_events(events, step.events)), round_number)
        if step.changes:
            state = _changed(state, step.changes)
        if (step.changes or step.lobby) and not rolled.issuperset(dice_in([state])):
            raise Mismatch(f"in round {round_number}, the race holds a die that was never rolled.")
        if any(isinstance(event, Undone) and event.round != state.round for event in step.events):
            raise Mismatch(f"in round {round_number}, an undo does not go back to the round that it names.")
        replay.settle(state)
        unchecked += _taken_as_given(step, where, round_number)
    if not replay.state or replay.state.phase != "over":
        raise Mismatch("the log does not reach the end of the race.")
    if any(each.undone for each in replay.standing):
        raise Mismatch("a step is marked as undone, and no undo took it back.")
    if replay.state.ended_early:
        turns = [each.number for each in replay.standing if steps[each.number].choices is not None]
        unchecked += [Unchecked(("log", n), CUT_SHORT) for n in range(max(turns, default=0), len(steps))]
    return replay.state, unchecked


def _check_order(step: ExportedStep, replay: Replay) -> None:
    undoing = any(isinstance(event, Undone) for event in step.events)
    if step.lobby and (replay.state or not (undoing or step.lobby.phase == "lobby")):
        raise Mismatch("its log has a lobby where there can be none.")
    taken_back = [each for each in replay.standing[-step.undoes :] if each.undone] if step.undoes > 0 else []
    if step.undoes and not (undoing and len(taken_back) == step.undoes):
        raise Mismatch("an undo takes back a step that is not marked as undone.")


def _check_events(step: ExportedStep, differing: list[Change], round_number: int) -> None:
    for change in differing:
        if change.at not in step.given:
            due = "nothing" if change.to in (None, msgspec.UNSET) else change.to
            what = _named(step, change.at)
            raise Mismatch(f"in round {round_number}, {what} is not what the rules give, which is {due}.")
    if len(differing) != len(step.given):
        raise Mismatch(f"in round {round_number}, a step lists a difference from the rules that it lacks.")


def _changed(state: RaceState, changes: Iterable[Change]) -> RaceState:
    try:
        return msgspec.convert(changed(state, changes), type(state))
    except (BadInput, msgspec.ValidationError) as error:
        raise Mismatch(f"a step changes the race into one that cannot be: {error}.") from None


def _taken_as_given(step: ExportedStep, where: Path, round_number: int) -> Iterator[Unchecked]:
    if step.lobby:
        yield Unchecked((*where, "lobby"), LOBBY)
    if step.notes_only:
        yield Unchecked(where, NOTES)
    match step.events:
        case [Adjusted(), *_] if step.choices is None:
            yield Unchecked((*where, "events", 0), ADJUSTED)
        case [Stunted() | Ruled(), *_]:
            yield Unchecked((*where, "events", 0), IMPROVISED)
    if _has_secret_dc(plain(step.events)):
        yield Unchecked(None, SECRET_DC)
    if step.given or step.changes:
        what = (
            "what a change by the GM did" if step.choices is None else "what a turn that met a secret came to"
        )
        text = f"Not checked: {what} in round {round_number}, which is step {where[1]} of the export's log."
        yield Unchecked((*where, "changes"), text)
        yield from (Unchecked((*where, "events", *at), text) for at in step.given)


def _named(step: ExportedStep, at: Path) -> str:
    """A place in a step's events, under the name of its event."""
    index, *inner = at
    event = step.events[index] if isinstance(index, int) and index < len(step.events) else None
    return ".".join(map(str, (type(event).__name__, *inner))) if event else "the end of a step"


def _has_secret_dc(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return (isinstance(value, dict) and "secret_dc" in value) or any(map(_has_secret_dc, inner))
