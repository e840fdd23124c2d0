"""Stunts: once a race, a player tries something of their own, on one roll of any skill."""

from statistics import median_low

from msgspec.structs import replace

from engine import queries
from engine.actions import Action
from engine.dice import D20, Dice, Key
from engine.effects import Affect, StuntTerms
from engine.errors import BadInput, Refusal
from engine.events import Checked, Stunted
from engine.games import rules_of
from engine.input.names import clean_description, is_blank
from engine.skills import PASSES_ON, skills_of
from engine.state import Events, RaceState, S


class Stunt(Action, frozen=True):
    phases = ("running",)
    runner: str
    words: str
    skill: str  # a key from `modifiers`
    aim: str  # this and the next are those of one of the `terms`' aims
    target: str

    def performer(self) -> str:
        return self.runner


def terms(state: RaceState, runner: str) -> StuntTerms:
    """What a runner could try now. Raises a Refusal that says why, if nothing."""
    if not state.stunts:
        raise Refusal("Stunts are off in this race. The GM can turn them on.")
    if runner not in queries.members(state):
        raise Refusal("That runner is not in this race.")
    if runner in state.stunts_used:
        raise Refusal("You have had your stunt in this race. The GM can give it back, with a ruling.")
    offered = rules_of(state).stunt_terms(state, runner)
    if not offered.aims:
        raise Refusal("There is no ground to gain and nobody to hinder just now. Try after the next turn.")
    return offered


def modifiers(state: RaceState, runner: str) -> dict[str, int]:
    """A runner's skills, best first."""
    member = queries.members(state)[runner]
    best_first = sorted(skills_of(member.character), key=member.modifier, reverse=True)
    return {skill: member.modifier(skill) for skill in best_first}


def difficulty(state: RaceState) -> int:
    """The GM's DC, or else the one that the middle player's best skill passes on a 9."""
    runners = [member for member in queries.members(state).values() if member.entrant]
    players = [member for member in runners if not member.npc] or runners
    bests = [max(modifiers(state, member.id).values()) for member in players]
    return state.stunt_dc or PASSES_ON + median_low(bests or [0])


def chance(modifier: int, dc: int) -> float:
    return sum(face + modifier >= dc for face in range(1, D20 + 1)) / D20


def attempt(state: S, stunt: Stunt, dice: Dice) -> tuple[S, Events]:
    runner, offered = stunt.runner, terms(state, stunt.runner)
    aim = next((each for each in offered.aims if (each.kind, each.target) == (stunt.aim, stunt.target)), None)
    if aim is None:
        raise Refusal("The race has moved on, and that aim is out of reach. Tap Stunt again.")
    if is_blank(words := clean_description(stunt.words)):
        raise BadInput("Say what you do, in a few words.")
    if (modifier := modifiers(state, runner).get(stunt.skill)) is None:
        raise BadInput("Pick one of your own skills.")
    # No round is in its key, so trying it later after an undo buys no other roll.
    die = dice.roll(Key(runner, 0, "stunt", state.stunts_returned.count(runner)))
    check = Checked(runner, stunt.skill, die, modifier, difficulty(state))
    outcome = (aim.target, aim.effect) if check.passed else (runner, offered.failure)
    state = replace(state, stunts_used=(*state.stunts_used, runner))
    after, events = rules_of(state).apply(state, Affect((outcome,)), dice)
    return after, (Stunted(check, words, aim.kind, aim.target), *events)


def given_back(state: S, runner: str) -> S:
    if runner not in state.stunts_used:
        raise Refusal(f"{queries.names(state)[runner]} has not used their stunt.")
    used = tuple(each for each in state.stunts_used if each != runner)
    return replace(state, stunts_used=used, stunts_returned=(*state.stunts_returned, runner))
