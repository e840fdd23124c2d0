"""Chases for tests: built from a file's keys, and played with given dice or choices."""

from engine import games, queries, reducer
from engine.actions import Enter, Start, Step
from engine.chase import file
from engine.dice import Seed, SeededDice
from engine.odds import chances

DICE = SeededDice(Seed("chase"))


def runner(name, role, skill=10, **keys):
    numbers = {"level": 1, "athletics": skill, "endurance": skill, "acrobatics": skill}
    return {"name": name, "role": role, **numbers, **keys}


def hazard(pace, name="Boulder", **keys):
    return {"name": name, "role": "pursuer", "pace": pace, **keys}


def chase(*runners, **keys):
    return games.rules_for("chase").read({"goal": 100, "gap": 20, "runners": list(runners), **keys})


def after(state, *actions, dice=DICE):
    for action in actions:
        state, _ = reducer.apply(state, action, dice)
    return state


def fitted(lobby):
    return after(lobby, fit) if (fit := chances.fit(lobby)) else lobby


def party_in(preset, *characters):
    return fitted(after(file.preset(preset, {}), *(Enter(each, npc=False) for each in characters)))


def played(lobby, dice=DICE, choose=lambda state, decision: decision.default):
    """The state before, the events of, and the state after each step."""
    state, action = lobby, Start()
    while state.phase != "over":
        before, (state, events) = state, reducer.apply(state, action, dice)
        yield before, events, state
        action = Step({each.runner: choose(state, each) for each in queries.due(state)})


def result(lobby, dice=DICE, **how):
    *_, (_, _, final) = played(lobby, dice, **how)
    return final
