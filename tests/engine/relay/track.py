"""A relay to test on, with the dice given as lists."""

from engine import queries, reducer
from engine.actions import Adjust, Start, Step
from engine.dice import Die, Seed, SeededDice
from engine.relay.file import read


class LoadedDice:
    """Any die can be given in advance, by its purpose. The rest come from a fixed seed."""

    def __init__(self, **results):
        self.results = {purpose: [r] if isinstance(r, int) else list(r) for purpose, r in results.items()}

    def roll(self, key, sides=20):
        if queue := self.results.get(key.purpose):
            return Die(sides, queue.pop(0), str(key), "script")
        return SeededDice(Seed("test")).roll(key, sides)


def team(name, *runners, **keys):
    """A runner given by name alone has +0 on everything."""
    return {"name": name, "runners": [{"name": r} if isinstance(r, str) else r for r in runners], **keys}


def legs(*lengths, **keys):
    return [{"progress": length, **keys} for length in lengths]


class Track:
    """Two legs of 8 at DC 10, Foxes (t1: r1, r2) before Bears (t2: r3, r4), unless the keys say otherwise."""

    def __init__(self, *, start=True, **keys):
        usual = {
            "order": "pcs-first",
            "dc": 10,
            "exchange_dc": 10,
            "legs": legs(8, 8),
            "teams": [team("Foxes", "Wren", "Moss"), team("Bears", "Tarn", "Fen", side="rival")],
        }
        self.race = read({key: value for key, value in (usual | keys).items() if value is not None})
        self.events = ()
        if start:
            self.do(Start())

    def do(self, action, **dice):
        self.race, self.events = reducer.apply(self.race, action, LoadedDice(**dice))
        return self

    def step(self, option=None, **dice):
        return self.do(Step({d.runner: option or d.default for d in queries.due(self.race)}), **dice)

    def adjust(self, target, **adjustables):
        for dial, value in adjustables.items():
            self.do(Adjust(target, dial, str(value)))
        return self

    def reach_line(self, team_id="t1"):
        """Takes the turn of the team that is up, from one short of its line."""
        length = self.race.legs[self.race.team(team_id).leg].progress
        return self.adjust(team_id, progress=length - 1).step(check=20)

    def at(self, team_id="t1"):
        found = self.race.team(team_id)
        return found.leg + 1, found.progress

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def names(self, team_id):
        return [runner.name for runner in self.race.team(team_id).squad]

    @property
    def due(self):
        (decision,) = queries.due(self.race)
        return decision

    @property
    def options(self):
        return [option.id for option in self.due.options]
