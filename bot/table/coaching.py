"""A player makes an NPC's choices. For one of the GM's rivals, the GM must agree."""

from bot.records.notes import Seated
from bot.records.race import Race
from bot.table import access, bets, pings, playing
from bot.table.draft import Draft
from engine import queries
from engine.errors import Refusal
from engine.state import Member


def coach(draft: Draft, runner: str) -> bool:
    """Seats the actor, or asks the GM whether to. Returns whether they are seated."""
    race, user = draft.race, draft.actor.id
    if not _free_npc(race, runner).rival or race.is_gm(user):
        _seat(draft, runner, user)
        return True
    playing.require_one_entrant(draft, runner, user)
    bets.require_no_open_bet(race, user)
    if runner in race.coaching_asked:
        who = "You have" if race.coaching_asked[runner] == user else "Someone has"
        raise Refusal(f"{who} already asked to coach them, and the GM has yet to answer.")
    others = {each: asker for each, asker in race.coaching_asked.items() if asker != user}
    draft.set(coaching_asked={**others, runner: user})
    pings.add(draft, "coaching", (race.gm, *race.cohosts), (runner,))
    return False


def answer(draft: Draft, runner: str, user: int, *, agreed: bool) -> None:
    race = draft.race
    access.require_gm(race, draft.actor)
    if race.coaching_asked.get(runner) != user:
        raise Refusal("That request is no longer open.")
    draft.set(coaching_asked={each: asker for each, asker in race.coaching_asked.items() if each != runner})
    if agreed:
        _free_npc(race, runner)
        _seat(draft, runner, user)


def drop_stale_requests(draft: Draft) -> None:
    race = draft.race
    if race.coaching_asked:
        free = () if race.over else queries.members(race.game).keys() - race.seats.keys()
        draft.set(coaching_asked={each: user for each, user in race.coaching_asked.items() if each in free})


def _free_npc(race: Race, runner: str) -> Member:
    access.require_live(race)
    member = access.require_member(race, runner)
    if runner in race.seats:
        raise Refusal(f"{member.name} already has a player. Choose an NPC.")
    if playing.has_run(race, member.entrant):
        raise Refusal(f"The race is over for {member.name}. Choose an NPC who is still running.")
    return member


def _seat(draft: Draft, runner: str, user: int) -> None:
    draft.note(Seated(runner), undoable=True)
    playing.seat(draft, runner, user)
