"""The reducer for a race of either game, and the questions that have one answer for both."""

from typing import Any, TypeVar

from msgspec.structs import replace

from engine.actions import COURSE, Action, Adjust, End, Enter, Start, Step, Substitute
from engine.dice import Dice
from engine.errors import Refusal
from engine.events import Adjusted, Ended, RoundBegan, SharedEvent, Won
from engine.footrace.events import FootRaceEvent
from engine.footrace.game import FootRaceRules
from engine.footrace.state import FootRace
from engine.race import Decision, Entrant, Events, Member, RaceState, Rules
from engine.reading import known_word
from engine.relay.events import RelayEvent
from engine.relay.game import RelayRules
from engine.relay.state import Relay

State = FootRace | Relay
GameEvent = SharedEvent | FootRaceEvent | RelayEvent
S = TypeVar("S", bound=RaceState)

GAMES: dict[type[RaceState], Rules[Any]] = {FootRace: FootRaceRules(), Relay: RelayRules()}
RULES = {rules.key: rules for rules in GAMES.values()}
_WRONG_PHASE = {
    "lobby": "The race has not started yet. The GM starts it with Start.",
    "running": "The race has already started, so it is too late for that.",
    "over": "That race is over. Start another with /race rematch or /race new.",
}


def rules_of(state: S) -> Rules[S]:
    return GAMES[type(state)]


def apply(state: S, action: Action, dice: Dice) -> tuple[S, Events]:
    """The race after `action`, and what happened. Raises a Refusal if the rules forbid it."""
    require_phase(state, action)
    after, events = _reduce(state, action, dice)
    if (won := winners(after)) and not winners(state):
        at = next((n for n, event in enumerate(events) if isinstance(event, RoundBegan)), len(events))
        events = (*events[:at], Won(won), *events[at:])
    if after.phase == "over":
        events += (Ended(after.ended_early),)
    return after, events


def require_phase(state: RaceState, action: Action | type[Action]) -> None:
    if state.phase not in action.phases:
        raise Refusal(_WRONG_PHASE[state.phase])


def _reduce(state: S, action: Action, dice: Dice) -> tuple[S, Events]:
    rules = rules_of(state)
    match action:
        case End():
            return replace(state, phase="over", ended_early=True), ()
        case Adjust():
            return adjust(state, action)
        case Start() if not standings(state):
            raise Refusal("Nobody is in the race yet. Tap Join or Add rival first.")
        case Enter(character) | Substitute(_, character) if not isinstance(character, rules.character):
            raise Refusal(f"{character.name} was made for the other game, and cannot run a {rules.name}.")
        case Step(choices):
            for decision in due(state):
                decision.option(choices.get(decision.runner, ""))
    return rules.apply(state, action, dice)


def adjust(state: S, action: Adjust) -> tuple[S, Events]:
    rules = rules_of(state)
    member = members(state).get(action.target)
    # A runner stands for their team too, as with Progress.
    targets = (member.entrant, member.id) if member and member.entrant else (action.target,)
    dials = {dial.name: (target, dial) for target in targets for dial in rules.dials(state, target)}
    target, dial = dials[known_word("number or condition", action.dial, dials)]
    value = dial.read(action.value)
    after, events = rules.turn_dial(state, target, dial.name, value)
    return after, (Adjusted(target, dial.name, dial.show(dial.value), dial.show(value)), *events)


def decisions(state: RaceState) -> tuple[Decision, ...]:
    return rules_of(state).decisions(state) if state.phase == "running" else ()


def due(state: RaceState) -> tuple[Decision, ...]:
    return tuple(decision for decision in decisions(state) if decision.due)


def public(state: S) -> S:
    return rules_of(state).public(state)


def members(state: RaceState) -> dict[str, Member]:
    """Everyone still in the race, by id."""
    return {member.id: member for member in rules_of(state).roster(state) if not member.withdrawn}


def names(state: RaceState) -> dict[str, str]:
    """The name of everything that an event can refer to, by id."""
    rules = rules_of(state)
    named: tuple[Member | Entrant, ...] = (*rules.roster(state), *rules.entrants(state))
    return {COURSE: "the course"} | {each.id: each.name for each in named}


def standings(state: RaceState) -> tuple[Entrant, ...]:
    """Best first. Finishers have their place at once, and the spent when the race has run its course."""
    entrants = sorted((e for e in rules_of(state).entrants(state) if e.status != "withdrawn"), key=_rank)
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
