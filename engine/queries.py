"""The questions that can be asked of a race of any game."""

from collections.abc import Mapping
from itertools import takewhile

from msgspec.structs import replace

from engine.actions import COURSE
from engine.adjustable import Adjustable
from engine.decisions import Decision
from engine.games import rules_of
from engine.skills import DCS
from engine.state import Entrant, Member, Outcome, RaceState, S


def decisions(state: RaceState) -> tuple[Decision, ...]:
    return tuple(rules_of(state).decisions(state)) if state.phase == "running" else ()


def due(state: RaceState) -> tuple[Decision, ...]:
    open_now = rules_of(state).decisions(state) if state.phase == "running" else ()
    return tuple(takewhile(lambda decision: decision.due, open_now))


def public(state: S) -> S:
    return rules_of(state).public(state)


def members(state: RaceState) -> Mapping[str, Member]:
    """Everyone still in the race, by id."""
    return {member.id: member for member in rules_of(state).roster(state) if not member.withdrawn}


def adjustables(state: RaceState, target: str) -> dict[str, tuple[str, Adjustable]]:
    """What the GM can set, by name, each with its holder's id. A runner stands for their team too."""
    member = members(state).get(target)
    holders = (member.entrant, member.id) if member and member.entrant else (target,)
    rules = rules_of(state)
    own = {each.name: (holder, each) for holder in holders for each in rules.adjustables(state, holder)}
    return own | {each.name: (COURSE, each) for each in stunt_settings(state) if target == COURSE}


def stunt_settings(state: RaceState) -> tuple[Adjustable, ...]:
    dc = Adjustable("stunt_dc", state.stunt_dc, 0, DCS[1], idle=not state.stunts)
    return Adjustable("stunts", state.stunts), dc


def names(state: RaceState) -> Mapping[str, str]:
    """The name of everything that an event can refer to, by id."""
    rules = rules_of(state)
    named: tuple[Member | Entrant, ...] = (*rules.roster(state), *rules.entrants(state))
    return {COURSE: "the course"} | {each.id: each.name for each in named}


def standings(state: RaceState) -> tuple[Entrant, ...]:
    """Best first. Finishers have their place at once, and the spent when the race has run its course."""
    rules = rules_of(state)
    entrants = sorted((e for e in rules.entrants(state) if e.status != "withdrawn"), key=_rank)
    if not rules.has_places:
        return tuple(sorted(entrants, key=lambda entrant: entrant.group))
    placed = ("finished", "spent") if state.phase == "over" and not state.ended_early else ("finished",)
    ranks = [_rank(entrant) for entrant in entrants]
    return tuple(
        replace(entrant, place=ranks.index(rank) + 1) if entrant.status in placed else entrant
        for entrant, rank in zip(entrants, ranks, strict=True)
    )


def _rank(entrant: Entrant) -> tuple[int, ...]:
    if entrant.status == "finished":
        return (0, *entrant.finish)
    return (2 if entrant.status == "disqualified" else 1, -entrant.progress)


def outcomes(state: RaceState) -> dict[str, Outcome]:
    """By member, as the race stands. Those still running rank after the finishers, by how far they got."""
    entrants, placed = standings(state), rules_of(state).has_places
    ranks = [_rank(entrant) for entrant in entrants]
    by_entrant = {
        entrant.id: Outcome(
            entrant.outcome.kind if entrant.outcome else "stopped",
            ranks.index(rank) + 1 if placed and entrant.status != "disqualified" else None,
        )
        for entrant, rank in zip(entrants, ranks, strict=True)
    }
    return {id: by_entrant[each.entrant] for id, each in members(state).items() if each.entrant in by_entrant}


def places(state: RaceState) -> list[list[Entrant]]:
    """The decided places, best first, each with everyone who shares it."""
    shared: dict[int, list[Entrant]] = {}
    for entrant in standings(state):
        if entrant.place is not None:
            shared.setdefault(entrant.place, []).append(entrant)
    return list(shared.values())


def winners(state: RaceState) -> tuple[str, ...]:
    """Whoever has first place. Empty until that is decided."""
    return tuple(entrant.id for entrant in standings(state) if entrant.place == 1)
