"""Applies an action to a race of any game."""

from msgspec.structs import replace

from engine import rulings, stunts
from engine.actions import Action, Adjust, End, Enter, Start, Step, Substitute, Withdraw
from engine.characters import systems_text
from engine.dice import Dice, Seed, SeededDice
from engine.errors import Refusal
from engine.events import Adjusted, Ended, Finished, RoundBegan, Won
from engine.games import rules_of
from engine.input.words import known_word
from engine.looks import SetLook, set_look
from engine.queries import adjustables, due, standings, stunt_settings, winners
from engine.state import Events, RaceState, S

_WRONG_PHASE = {
    "lobby": "The race has not started yet. The GM starts it with Start.",
    "running": "The race has already started, so it is too late for that.",
    "over": "That race is over. Start another with Rematch, or /race new.",
}


def apply(state: S, action: Action, dice: Dice) -> tuple[S, Events]:
    """The race after `action`, and what happened. Raises a Refusal if the rules forbid it."""
    require_phase(state, action)
    after, events = _reduce(state, action, dice)
    if after.phase == "lobby":
        after = rules_of(after).refreshed(after)
    decisive = after.phase == "over" or any(isinstance(event, Finished) for event in events)
    if decisive and (won := winners(after)) and not winners(state):
        at = next((n for n, event in enumerate(events) if isinstance(event, RoundBegan)), len(events))
        events = (*events[:at], Won(won), *events[at:])
    if after.phase == "over":
        events += (Ended(after.ended_early),)
    return after, events


def rehearse(state: RaceState, action: Action) -> None:
    """Raises the Refusal that `action` would meet, without seeing the race's own dice."""
    apply(state, action, SeededDice(Seed("rehearsal")))


def allows(state: RaceState, action: Action) -> bool:
    try:
        rehearse(state, action)
    except Refusal:
        return False
    return True


def require_phase(state: RaceState, action: Action | type[Action]) -> None:
    if state.phase not in action.phases:
        raise Refusal(_WRONG_PHASE[state.phase])


def _reduce(state: S, action: Action, dice: Dice) -> tuple[S, Events]:
    rules = rules_of(state)
    match action:
        case End():
            return replace(state, phase="over", ended_early=True), ()
        case SetLook():
            return set_look(state, action)
        case Adjust():
            return adjust(state, action)
        case Start() if not standings(state):
            raise Refusal("Nobody is in the race yet. Tap Join or Add rival first.")
        case stunts.Stunt():
            return stunts.attempt(state, action, dice)
        case rulings.Ruling():
            return rulings.rule(state, action, dice)
        case Enter(character) | Substitute(_, character) if character.system not in rules.systems:
            takes = systems_text(rules.systems)
            raise Refusal(f"A {rules.name} takes {takes} characters, and {character.name} is not one.")
        case Withdraw(runner) if state.phase == "lobby" and runner in state.figures:
            # The lane may go to the next person who joins.
            state = replace(
                state, figures={key: each for key, each in state.figures.items() if key != runner}
            )
        case Step(choices):
            for decision in due(state):
                decision.option(choices.get(decision.runner, ""))
    return rules.apply(state, action, dice)


def adjust(state: S, action: Adjust) -> tuple[S, Events]:
    offered = adjustables(state, action.target)
    holder, adjustable = offered[known_word("number or condition", action.setting, offered)]
    value = adjustable.read(action.value)
    events: Events = ()
    if adjustable in stunt_settings(state):
        after = replace(state, **{adjustable.name: value})
    else:
        after, events = rules_of(state).adjust(state, holder, adjustable.name, value)
    return after, (Adjusted(holder, adjustable.name, adjustable.value, value), *events)
