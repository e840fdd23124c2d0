"""Whoever the GM takes out of a race stays out, until the GM lets them back in."""

from bot.table.draft import Draft
from engine import queries
from engine.errors import Refusal


def update(draft: Draft) -> None:
    """Notes whom this change removed or readmitted. It ends every change, so it covers every way in."""
    before, race, actor = draft.before, draft.race, draft.actor.id
    if race.seats == before.seats:
        return
    seated, removed = set(race.seats.values()), set(race.removed)
    if not race.is_gm(actor):
        if actor in removed & seated:
            raise Refusal("The GM took you out of this race. Ask them to add you again with /gm add.")
        return
    if draft.undo_from is None:  # to undo a Join is not to turn anyone away
        members = queries.members(before.game)
        removed |= {user for runner, user in before.seats.items() if not members[runner].npc}
    draft.set(removed=tuple(sorted(removed - seated - {actor})))
