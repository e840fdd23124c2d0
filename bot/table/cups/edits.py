"""What entrants and the GM do to a cup. Each function returns the cup as it is to be saved."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from bot.records.anonymous import STAND_IN
from bot.records.cup import CupAndRaces, HostedCup
from bot.records.race import NOBODY, Actor
from engine import queries
from engine.characters import Character
from engine.cups import entries, progress, series
from engine.cups.state import FEWEST_ENTRANTS, Heat
from engine.errors import Refusal
from engine.state import RaceState


def require_gm(hosted: HostedCup, actor: Actor) -> None:
    if actor.id != hosted.gm and not actor.moderator:
        raise Refusal("Only this cup's GM and members with Manage Server can do that.")


def require_live(now: CupAndRaces) -> None:
    if now.champions is not None:
        raise Refusal("That cup is over. /cup new starts another.")


def with_cup(hosted: HostedCup, **changes: Any) -> HostedCup:
    return replace(hosted, cup=replace(hosted.cup, **changes))


def enter(hosted: HostedCup, user: int, character: Character) -> HostedCup:
    """Someone who has entered already keeps their character, and comes back if they had withdrawn."""
    if user in hosted.removed:
        raise Refusal("The GM took you out of this cup. Ask them to let you back in from its GM panel.")
    if entrant := hosted.entrant_of(user):
        away = hosted.cup.contender(entrant).withdrawn
        return replace(hosted, cup=entries.come_back(hosted.cup, entrant)) if away else hosted
    cup, entrant = entries.enter(hosted.cup, character)
    return replace(hosted, cup=cup, seats={**hosted.seats, entrant: user})


def own_entrant(hosted: HostedCup, user: int) -> str:
    entrant = hosted.entrant_of(user)
    if entrant is None or hosted.cup.contender(entrant).withdrawn:
        raise Refusal("You are not in this cup.")
    return entrant


def run_as(user: int, character: Character, now: CupAndRaces) -> HostedCup:
    """Changes a person's character, if they are one of the cup's entrants."""
    if entrant := now.hosted.entrant_of(user):
        return replace(now.hosted, cup=entries.change_character(now.cup, entrant, character))
    return now.hosted


def withdraw(hosted: HostedCup, entrant: str) -> HostedCup:
    cup = entries.withdraw(hosted.cup, entrant)
    return replace(
        hosted, cup=cup, seats={key: user for key, user in hosted.seats.items() if key in cup.names}
    )


def remove(hosted: HostedCup, entrant: str) -> HostedCup:
    """A withdrawal that the entrant's player cannot take back until the GM lets them."""
    if user := hosted.seats.get(entrant):
        hosted = replace(hosted, removed={**hosted.removed, user: hosted.cup.names[entrant]})
    return withdraw(hosted, entrant)


def let_back_in(hosted: HostedCup, user: int) -> HostedCup:
    return replace(hosted, removed={each: name for each, name in hosted.removed.items() if each != user})


def go_on(now: CupAndRaces, drawn: int, at: float) -> HostedCup:
    """Ends the entries, or a break. `drawn` is how many rounds the GM's button was shown after."""
    cup = now.cup
    if now.live or drawn != len(cup.rounds):
        raise Refusal("The cup has already moved on. Its message shows where it stands.")
    if not cup.rounds and len(cup.active) < FEWEST_ENTRANTS:
        raise Refusal("A cup needs at least two entrants. Players tap Enter, and you can add NPCs under GM.")
    return replace(now.hosted, next_at=at)


def set_break(hosted: HostedCup, seconds: int, at: float) -> HostedCup:
    """A break that is under way starts again at the new length. The entries only ever get longer."""
    if seconds == hosted.break_seconds or hosted.next_at is None:
        return replace(hosted, break_seconds=seconds)
    next_at = at + seconds if hosted.cup.rounds else max(at + seconds, hosted.next_at)
    return replace(hosted, break_seconds=seconds, next_at=next_at)


def set_courses(now: CupAndRaces, courses: Sequence[RaceState]) -> HostedCup:
    cup, drawn = now.cup, len(now.cup.rounds)
    resized = cup.kind == "series" and len(courses) != len(cup.courses)
    if resized and drawn >= min(len(courses), len(cup.courses)):
        raise Refusal("The last race counts double, so it has to be one that has not been opened yet.")
    if any(course != cup.course(index) for index, course in enumerate(courses[:drawn])):
        raise Refusal("That race has already been opened, so its course stays.")
    return with_cup(now.hosted, courses=tuple(courses))


def move_to_team(now: CupAndRaces, race: int, team: int, entrants: Collection[str]) -> HostedCup:
    """Takes the teams of a race that has yet to be opened into the GM's hands."""
    if Heat(race) in now.races:
        raise Refusal("That race has already been opened. Tap Teams in its lobby instead.")
    others = [
        [each for each in old if each not in entrants] for old in series.teams(now.cup, now.results, race)
    ]
    others += [[] for _ in range(team + 1 - len(others))]
    others[team] += [each for each in now.cup.active if each in entrants]
    picked = tuple(tuple(each) for each in others if each)
    return with_cup(now.hosted, picked_teams={**now.cup.picked_teams, race: picked})


def run_again(now: CupAndRaces, race_id: int, at: float) -> HostedCup:
    """Lets go of a race that is over, so that its heat is opened afresh."""
    hosted = now.hosted
    for booking in (each for each in hosted.bookings if each.race_id == race_id):
        if now.cup.ended_early or booking.heat not in progress.changeable(now.cup):
            raise Refusal("The cup has moved on from that race, so it can no longer be run again.")
        if booking.heat in now.live:
            raise Refusal("That race has just been reopened. Try again.")
        return replace(
            hosted, bookings=tuple(each for each in hosted.bookings if each != booking), next_at=at
        )
    return hosted  # its heat has been opened again already


def end(now: CupAndRaces) -> HostedCup:
    return with_cup(now.hosted, ended_early=True)


def without_person(hosted: HostedCup, user: int) -> HostedCup:
    """Their entrant runs on as an NPC if they have been drawn, and a GM's secrets go with the GM."""
    if entrant := hosted.entrant_of(user):
        cup = hosted.cup
        cup = entries.make_npc(cup, entrant, STAND_IN) if cup.rounds else entries.withdraw(cup, entrant)
        hosted = replace(
            hosted, cup=cup, seats={key: each for key, each in hosted.seats.items() if each != user}
        )
    if hosted.gm == user:
        hosted = with_cup(replace(hosted, gm=NOBODY), courses=tuple(map(queries.public, hosted.cup.courses)))
    return let_back_in(hosted, user)
