"""Ordinary 5e parties, drawn from a seed."""

from random import Random

from engine.actions import COURSE, Adjust, Enter
from engine.characters import Character5e
from engine.footrace import file
from engine.odds import chances
from tests.support.odds_races import after

EVEN_THE_ODDS = Adjust(COURSE, "even_odds", "yes")


def party(seed, size=4):
    random = Random(seed)
    proficiency = random.randint(2, 6)
    return [
        Character5e(
            name=f"Player {number}",
            abilities={
                "str": random.randint(-1, 4),
                "dex": random.randint(-1, 4),
                "con": random.randint(0, 3),
            },
            proficiency=proficiency,
            skills=[skill for skill in ("athletics", "acrobatics") if random.random() < 0.35],
            saves=["con"] * (random.random() < 0.3),
            speed_feet=random.choice((25, 30, 30, 30, 35, 40)),
        )
        for number in range(size)
    ]


def fitted(race, *actions):
    """The lobby after these actions, fitted after each as the table would."""
    for action in actions:
        race = after(race, action)
        race = after(race, fit) if (fit := chances.fit(race)) else race
    return race


def lobby_of(characters, preset="sprint", **keys):
    lobby = after(file.preset(preset, keys, deal=1), *(Enter(each, npc=False) for each in characters))
    return after(lobby, fit) if (fit := chances.fit(lobby)) else lobby
