"""Fitting a lobby to its field. The workers find the fit, and a race never starts without it."""

import logging

from bot.records.race import NOBODY
from bot.table import bets
from bot.table.draft import Draft
from engine import queries
from engine.actions import Action
from engine.errors import Refusal
from engine.state import RaceState

log = logging.getLogger(__name__)

# While the workers are busy, a lobby is fitted once it has been still for this long, or at its start.
BUSY_SECONDS = 10


class FitNeeded(Exception):
    """The change must wait until the lobby has been fitted."""


def require_fit(draft: Draft) -> None:
    if draft.race.unfitted:
        raise FitNeeded


def note_change(draft: Draft, *, busy: bool = False) -> None:
    """Has a lobby woken to be fitted, if players can tell that it has changed. It ends every change."""
    race = draft.race
    if race.game.phase != "lobby":
        draft.set(unfitted=False)
    elif draft.actor.id != NOBODY and _differs(race.game, draft.before.game):
        draft.set(unfitted=True, wake_at=draft.now + BUSY_SECONDS * busy)
    elif race.unfitted:
        draft.set(wake_at=draft.before.wake_at or draft.now)


def apply(draft: Draft, lobby: RaceState, fit: Action | None) -> None:
    """`fit` was found for the public `lobby`, and is dropped if that has changed since."""
    if not draft.race.unfitted or queries.public(draft.race.game) != lobby:
        return
    draft.set(unfitted=False)
    if fit:
        try:
            draft.apply_unlogged(fit)
        except Refusal as refusal:
            log.warning("Race %s goes without its fit: %s", draft.race.id, refusal)
        else:
            bets.refund_open(draft)


def _differs(one: RaceState, other: RaceState) -> bool:
    return queries.public(one) != queries.public(other)
