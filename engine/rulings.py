"""The GM's rulings, for all that the rules do not cover: an effect on some runners, perhaps after a check."""

from msgspec.structs import replace

from engine import queries, stunts
from engine.actions import Action
from engine.dice import Dice, Key
from engine.effects import Affect, Effect, EffectOption
from engine.errors import BadInput, Refusal
from engine.events import Checked, Ruled
from engine.games import rules_of
from engine.input.names import clean_description
from engine.input.words import known_word
from engine.skills import DCS
from engine.state import Events, RaceState, S

STUNT_BACK = EffectOption("stunt-back", "Give the stunt back", Effect("stunt-back"), helps=True)


class Ruling(Action, frozen=True):
    phases = ("running",)
    adjusts = warns = True
    runners: tuple[str, ...]
    effect: str  # the key of one of `effects`
    amount: int | None = None
    words: str = ""  # a line of story
    skill: str = ""  # a key from `read_skill`, for each of them to roll first
    dc: int | None = None  # without one, a stunt's
    answers: int | None = None  # as in `Affect`


def effects(state: RaceState) -> dict[str, EffectOption]:
    offered = (*rules_of(state).effects(state), *[STUNT_BACK] * state.stunts)
    return {option.key: option for option in offered}


def rule(state: S, ruling: Ruling, dice: Dice) -> tuple[S, Events]:
    offered, runners = effects(state), tuple(dict.fromkeys(ruling.runners))
    option = offered[known_word("effect", ruling.effect, offered)]
    effect = option.sized(ruling.amount)
    if not runners or not queries.members(state).keys() >= set(runners):
        raise Refusal("Pick one runner or more who are in this race.")

    def applied(before: S, lanes: list[str]) -> tuple[S, Events]:
        if option != STUNT_BACK:
            return rules_of(before).apply(
                before, Affect(tuple((r, effect) for r in lanes), ruling.answers), dice
            )
        for lane in lanes:
            before = stunts.given_back(before, lane)
        return before, ()

    checks = tuple(_check(state, ruling, runner, dice) for runner in runners if ruling.skill)
    if checks:  # or a refusal would give away a roll that then never happened
        applied(state, list(runners))
    spared = {check.runner for check in checks if check.passed != option.helps}
    counted = replace(state, ruling_checks=state.ruling_checks + bool(checks))
    after, events = applied(counted, [runner for runner in runners if runner not in spared])
    words = clean_description(ruling.words)
    return after, (Ruled(runners, option.key, abs(effect.amount), words, checks, ruling.answers), *events)


def _check(state: RaceState, ruling: Ruling, runner: str, dice: Dice) -> Checked:
    if ruling.dc is not None and not DCS[0] <= ruling.dc <= DCS[1]:
        raise BadInput(f"A DC is from {DCS[0]} to {DCS[1]}.")
    die = dice.roll(Key(runner, 0, "ruling", state.ruling_checks))
    modifier = queries.members(state)[runner].modifier(ruling.skill)
    return Checked(runner, ruling.skill, die, modifier, ruling.dc or stunts.difficulty(state))
