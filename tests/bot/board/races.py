"""Races played through the real engine, for the pictures and the recap to tell."""

from itertools import pairwise

from bot.board.history import Moment
from bot.records.story import StoryEntry
from engine import games, queries, reducer
from engine.actions import Start, Step
from engine.dice import Seed, SeededDice
from engine.names import NPC_NAMES


def foot_race(names=NPC_NAMES[:4], skill=9, **keys):
    numbers = {"level": 1, "athletics": skill, "endurance": skill - 2, "acrobatics": skill}
    runners = [{"name": name, "push_within": 60, **numbers} for name in names]
    return games.rules_for("footrace").read(
        {"title": "Dash for the ferry", "goal": 100, "runners": runners} | keys
    )


def play(lobby, seed="1", dice=None):
    dice = dice or SeededDice(Seed(seed))
    history = [Moment(*reducer.apply(lobby, Start(), dice))]
    while (state := history[-1].state).phase == "running":
        choices = {decision.runner: decision.default for decision in queries.due(state)}
        history.append(Moment(*reducer.apply(state, Step(choices), dice)))
    return history


def story_of(history):
    return [StoryEntry(after.events, before.state, after.state) for before, after in pairwise(history)]


def relay(teams=("Harbour Hares", "Iron Stags", "Moth Lanterns"), **keys):
    numbers = {"abilities": dict.fromkeys(("str", "dex", "con", "wis", "cha"), 3), "hp": 200}
    field = [
        {"name": team, "runners": [{"name": name, **numbers} for name in NPC_NAMES[3 * n : 3 * n + 3]]}
        for n, team in enumerate(teams)
    ]
    return games.rules_for("relay").read({"title": "Midsummer relay", "teams": field} | keys)
