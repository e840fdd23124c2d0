"""A race with one person taken out of it. Lanes, numbers and dice stay, so it still plays and verifies."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.records.log import Entry
from bot.records.notes import Seated
from bot.records.race import NOBODY, Race
from engine import games, queries
from engine.events import Entered, Event, Ruled, Stunted
from engine.input.validation import changed
from engine.names import free_name
from engine.state import RaceState

STAND_IN = "Former runner"
DELETED_WORDS = "(words deleted)"
# A lane and a name, as either alone can pass to someone else's runner.
Runners = frozenset[tuple[str, str]]


class Anonymous(NamedTuple):
    race: Race
    entries: Iterator[Entry]  # the whole log, made as it is read
    left_behind: Runners  # theirs, but in a rematch they would run without the person


def runners_in(state: RaceState) -> Runners:
    return frozenset((member.id, member.name) for member in games.rules_of(state).roster(state))


def without(race: Race, log: Sequence[Entry], user: int, inherited: Runners = frozenset()) -> Anonymous:
    """`inherited` are runners whom they left behind in this channel's earlier races."""
    owned, everyone = _owned(log, user, inherited)
    taken = {*queries.names(race.game).values(), *(name for _, name in everyone)}
    stand_ins: dict[str, str] = {}  # a name for each lane
    for lane in sorted({lane for lane, _ in frozenset().union(*owned)}):
        stand_ins[lane] = free_name([*taken, *stand_ins.values()], STAND_IN)

    scrubbed = (
        replace(
            entry,
            actor=NOBODY if entry.actor == user else entry.actor,
            events=tuple(map(_without_words, entry.events)) if entry.actor == user else entry.events,
            seats=_unseated(entry.seats, user),
            game=_renamed(entry.game, theirs, stand_ins),
        )
        for entry, theirs in zip(log, owned, strict=True)
    )
    hosts = [host for host in (race.gm, *race.cohosts) if host != user] or [NOBODY]
    after = replace(
        race,
        game=_renamed(race.game, owned[-1], stand_ins),
        gm=hosts[0],
        cohosts=tuple(hosts[1:]),
        rematch_by=NOBODY if race.rematch_by == user else race.rematch_by,
        seats=_unseated(race.seats, user),
        former_seats=_unseated(race.former_seats, user),
        coaching_asked=_unseated(race.coaching_asked, user),
        pings=tuple(ping for ping in race.pings if user not in ping.users),
        removed=tuple(each for each in race.removed if each != user),
        insiders=tuple(each for each in race.insiders if each != user),
        people=tuple(each for each in race.people if each != user),
        attendance={each: own for each, own in race.attendance.items() if each != user},
        bets=tuple(bet for bet in race.bets if bet.user != user),
        # Nothing is left to tell them from a spectator.
        betting_closed=race.betting_closed or user in race.insiders,
    )
    return Anonymous(
        after,
        scrubbed,
        frozenset(each for each in owned[-1] & runners_in(race.game) if race.seats.get(each[0]) != user),
    )


def _owned(log: Sequence[Entry], user: int, inherited: Runners) -> tuple[list[Runners], Runners]:
    """Their runners as of each entry, and all who ever ran. An NPC whom they only coached is not theirs."""
    theirs = inherited & runners_in(log[0].game)
    coached: Runners = frozenset()
    everyone: set[tuple[str, str]] = set()
    owned = []
    for entry in log:
        everyone |= (present := runners_in(entry.game))
        for runner in (each for each in present if each[0] in entry.seats):
            lane = runner[0]
            if entry.seats[lane] == user:
                if Seated(lane) in entry.events:
                    coached |= {runner}
                elif runner not in coached and runner not in theirs:
                    theirs |= {runner}
            elif runner in theirs and Entered(lane) in entry.events:  # a namesake has taken the lane
                theirs -= {runner}
        owned.append(theirs)
    return owned, frozenset(everyone)


def _without_words(event: Event) -> Event:
    return (
        replace(event, words=DELETED_WORDS) if isinstance(event, Stunted | Ruled) and event.words else event
    )


def _unseated(seats: Mapping[str, int], user: int) -> dict[str, int]:
    return {runner: seated for runner, seated in seats.items() if seated != user}


def _renamed(state: RaceState, theirs: Runners, stand_ins: Mapping[str, str]) -> RaceState:
    """With the same characters under the names that stand in for their lanes."""
    rules = games.rules_of(state)
    for member in rules.roster(state):
        if (member.id, member.name) in theirs:
            character = changed(member.character, name=stand_ins[member.id], trick_name="")
            state = rules.recast(state, member.id, character)
    return state
