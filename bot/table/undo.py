"""Taking steps back. The dice stay as they were, and the log keeps what was undone."""

from collections.abc import Sequence
from secrets import token_hex

from msgspec.structs import replace

from bot.records.log import Entry, dice_in
from bot.records.notes import Paused, Undone
from bot.records.race import Race
from bot.table import access, bets, pace
from bot.table.draft import Draft
from engine.dice import Seed
from engine.errors import Refusal


def new_seed() -> Seed:
    return Seed(token_hex(32))


def undo(draft: Draft, log: Sequence[Entry], first: int, *, reopen: bool) -> None:
    """Takes back entry number `first` and all since. `reopen` lets their choices be made afresh."""
    race = draft.race
    access.require_gm(race, draft.actor)
    taken_back, restored = _back_to(log, first)
    if not (restored and taken_back and taken_back[0].number == first):
        raise Refusal("That step has already been undone. Use /gm undo again to go further back.")

    kept = {key: replace(made, kept=True) for entry in taken_back for key, made in entry.choices.items()}
    reopen = reopen or restored.game.phase == "lobby"
    draft.undo_from = first
    draft.set(
        game=restored.game,
        seats=restored.seats,
        seeds=_reseeded(race, log) if race.over else race.seeds,
        choices={} if reopen else {**kept, **race.choices},
        habits={user: replace(habit, missed_round=0) for user, habit in race.habits.items()},
        last_act=race.logged + 1,
        paused=race.paused if restored.game.phase == "running" else None,
        wait=None,
        hold_until=0,
        story=(),
    )
    draft.turn_page()
    draft.note(Undone(restored.game.round, reopened=reopen and bool(kept), reseeded=race.over))
    bets.rewind(draft, first)
    # Left alone, the kept choices would replay at once, before the GM could mend anything.
    if not draft.race.paused and pace.would_move(draft.race):
        draft.set(paused="undo")
        draft.note(Paused("undo"))


def _back_to(log: Sequence[Entry], first: int) -> tuple[list[Entry], Entry | None]:
    """The steps that stand from `first` on, and the one before them. It reads no further back than that."""
    since: list[Entry] = []
    for entry in reversed(log):
        if entry.kind != "note" and not entry.undone:
            if entry.number < first:
                return since[::-1], entry
            since.append(entry)
    return since[::-1], None


def _reseeded(race: Race, log: Sequence[Entry]) -> tuple[Seed, ...]:
    """The end revealed the seed, so from now on it serves only the rolls that it has already made."""
    current = len(race.seeds) - 1
    dice = dice_in(entry.events for entry in log)
    drawn = frozenset(die.key for die in dice if die.source == "seed" and die.seed == current)
    return (*race.seeds[:-1], replace(race.seeds[-1], drawn=drawn), new_seed())
