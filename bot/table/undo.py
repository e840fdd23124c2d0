"""Taking steps back. The dice stay as they were, and the log keeps what was undone."""

from collections.abc import Mapping, Sequence
from secrets import token_hex

from msgspec.structs import replace

from bot.records.log import Entry, dice_in
from bot.records.notes import Paused, Seated, Undone
from bot.records.race import Choice, Race
from bot.table import access, bets, pace
from bot.table.draft import Draft
from engine import queries
from engine.decisions import runner_of
from engine.dice import Seed
from engine.errors import Refusal


class MovedOn(Refusal):
    """There is more to take back than the GM was shown."""

    def __init__(self, steps: Sequence[Entry]) -> None:
        super().__init__("The race has moved on since. Use /gm undo again.")
        self.steps = steps


def new_seed() -> Seed:
    return Seed(token_hex(32))


def undo(draft: Draft, log: Sequence[Entry], first: int, last: int, *, reopen: bool) -> None:
    """Takes back the steps numbered `first` to `last`. `reopen` lets their choices be made afresh."""
    race = draft.race
    access.require_gm(race, draft.actor)
    taken_back = _steps_from(log, first)
    if first <= 1 or not taken_back or taken_back[0].number != first:
        raise Refusal("That step has already been undone. Use /gm undo again to go further back.")
    if taken_back[-1].number > last:
        raise MovedOn(taken_back)

    restored = log[first - 2]  # the entry before, which may be a note, such as a lobby's fit
    draft.undo_from = first
    draft.set(game=restored.game)
    known = [entry for entry in taken_back if any(event.veiled() for event in entry.events)]
    if not known:
        draft.note(Undone(restored.game.round, unseen=True))  # players never knew, and need not now
        return

    seats = _seats(restored, log)
    reopen = reopen or restored.game.phase == "lobby"
    draft.set(
        seats=seats,
        seeds=reseeded(race, log) if race.over else race.seeds,
        choices={} if reopen else _kept_choices(race, restored, seats, taken_back),
        paused=race.paused if restored.game.phase == "running" else None,
        wait=None,
        hold_until=0,
        played_out=(),
        abandoned=False,
    )
    if reopen:
        pace.forgive_absences(draft)
    seen = reopen and any(entry.choices for entry in taken_back)
    draft.note(Undone(restored.game.round, reopened=seen, reseeded=race.over))
    rolled = dice_in(entry.events for entry in known if entry.game.phase != "lobby")
    bets.rewind(draft, known[0].number, dice_seen=any(rolled))
    # Left alone, the kept choices would replay at once, before the GM could mend anything.
    if not draft.race.paused and pace.would_move(draft.race):
        draft.set(paused="undo")
        draft.note(Paused("undo"))


def _steps_from(log: Sequence[Entry], first: int) -> list[Entry]:
    """The steps that stand, from the entry numbered `first` on."""
    return [entry for entry in log[first - 1 :] if entry.kind != "note" and not entry.undone]


def _seats(restored: Entry, log: Sequence[Entry]) -> dict[str, int]:
    """As they were, but whoever has since walked away is not called back."""
    left = {
        (event.runner, entry.actor)
        for entry in log[restored.number :]
        for event in entry.events
        if isinstance(event, Seated) and not event.taken
    }
    return {runner: user for runner, user in restored.seats.items() if (runner, user) not in left}


def _kept_choices(
    race: Race, restored: Entry, seats: Mapping[str, int], taken_back: Sequence[Entry]
) -> dict[str, Choice]:
    """A choice holds in a lane that is still its maker's, or that has been left to autopilot."""
    present = queries.members(restored.game)
    used = [({key: replace(c, kept=True) for key, c in e.choices.items()}, e.seats) for e in taken_back]
    return {
        key: made
        for choices, seated in (*used, (race.choices, race.seats))
        for key, made in choices.items()
        if (runner := runner_of(key)) in present
        and (seated.get(runner) == seats.get(runner) or (made.fixed and runner not in seats))
    }


def reseeded(race: Race, log: Sequence[Entry]) -> tuple[Seed, ...]:
    """For a seed that has been revealed: from now on it serves only the rolls that it has already made."""
    current = len(race.seeds) - 1
    dice = dice_in(entry.events for entry in log)
    drawn = frozenset(die.key for die in dice if die.source == "seed" and die.seed == current)
    return (*race.seeds[:-1], replace(race.seeds[-1], drawn=drawn), new_seed())
