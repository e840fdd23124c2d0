"""Races to forecast, and two ways to learn the truth from the real engine: every roll, or many races."""

from collections import Counter, defaultdict
from math import sqrt
from random import Random

import msgspec
import pytest
from msgspec.structs import astuple

from engine import queries, reducer
from engine.actions import Start, Step
from engine.dice import Die
from engine.footrace import file as footrace_file
from engine.odds import chances
from engine.relay import file as relay_file
from engine.relay.ready_made import ready_made


def footrace(goal, *runners, **keys):
    """A runner is (athletics, endurance, acrobatics), with a dict of any other keys after them."""
    rows = [
        {"name": f"Runner {n}", "level": 1, "athletics": a, "endurance": e, "acrobatics": c, **dict(*more)}
        for n, (a, e, c, *more) in enumerate(runners, 1)
    ]
    return footrace_file.read({"goal": goal, "runners": rows, **keys})


def relay(lengths, *teams, obstacles=("slippery", "high-altitude"), zones=(), **keys):
    """A team is a dict of its keys. Its two runners are ready-made, with `edge` added to every ability."""
    sheet = ready_made("Anyone")

    def team(number, edge=0, size=2, **more):
        abilities = {ability: modifier + edge for ability, modifier in sheet.abilities.items()}
        runner = {"abilities": abilities, "skills": sheet.skills, "saves": sheet.saves}
        runners = [{"name": f"Runner {number}.{n}", **runner} for n in range(size)]
        return {"name": f"Team {number}", "runners": runners, **more}

    legs = [{"progress": length, "obstacles": list(obstacles), "zones": list(zones)} for length in lengths]
    return relay_file.read({"legs": legs, "teams": [team(n, **t) for n, t in enumerate(teams, 1)], **keys})


class QuickDice:
    def __init__(self, seed):
        self._random = Random(seed)

    def roll(self, key, sides=20):
        return Die(sides, int(self._random.random() * sides) + 1, "")


def after(race, *actions, seed=0):
    """A number stands for that many steps, with everyone following their plan."""
    dice = QuickDice(seed)
    for action in actions:
        for _ in range(action if isinstance(action, int) else 1):
            step = Step({d.runner: d.default for d in queries.due(race)})
            race, _ = reducer.apply(race, step if isinstance(action, int) else action, dice)
    return race


class _FacesRanOutError(Exception):
    pass


class _Faces:
    def __init__(self, faces):
        self._faces = list(faces)

    def roll(self, key, sides=20):
        if not self._faces:
            raise _FacesRanOutError(sides)
        return Die(sides, self._faces.pop(0), "")


def every_outcome(play, most=10_000):
    """Each race that `play(dice)` can return, with its chance. None if there are too many ways to roll."""
    chances, races, paths = defaultdict(float), {}, [(1, ())]
    while paths:
        chance, faces = paths.pop()
        try:
            race = play(_Faces(faces))
        except _FacesRanOutError as error:
            (sides,) = error.args
            paths += [(chance / sides, (*faces, face + 1)) for face in range(sides)]
            if (most := most - sides) < 0:
                return None
        else:
            key = msgspec.json.encode(race)
            chances[key] += chance
            races[key] = race
    return [(chance, races[key]) for key, chance in chances.items()]


def assert_odds_average_out(race, outcomes):
    """Odds that hold this at every step, and are right once the race is over, are right throughout."""
    now = chances.forecast(race, precise=True)
    later = [(chance, chances.forecast(each, precise=True)) for chance, each in outcomes]
    for entrant, figures in now.chances.items():
        average = [sum(p * astuple(f.chances[entrant])[n] for p, f in later) for n in range(3)]
        assert list(astuple(figures)) == pytest.approx(average, abs=1e-9)
    assert now.rounds == pytest.approx(sum(p * f.rounds for p, f in later), abs=1e-6)


def played_out(race, dice, choose):
    """`choose(race)` gives the option of each decision that is due, by the decision's id."""
    if race.phase == "lobby":
        race, _ = reducer.apply(race, Start(), dice)
    while race.phase == "running":
        options = choose(race)
        race, _ = reducer.apply(race, Step({d.runner: options[d.id] for d in queries.due(race)}), dice)
    return race


def assert_play_agrees(race, forecast, choose=chances.choices, races=500):
    """To within four standard errors."""
    dice, counts, rounds = QuickDice(4), Counter(), []
    for _ in range(races):
        ended = played_out(race, dice, choose)
        winners = queries.winners(ended)
        counts.update((winner, "win" if len(winners) == 1 else "tie") for winner in winners)
        counts.update((e.id, "finish") for e in queries.standings(ended) if e.status == "finished")
        rounds.append(ended.round)
    noise = 1 / races + 1 / (forecast.samples or float("inf"))
    for entrant, chance in forecast.chances.items():
        for figure in ("win", "tie", "finish"):
            expected, seen = getattr(chance, figure), counts[entrant, figure] / races
            assert seen == pytest.approx(
                expected, abs=4 * sqrt(expected * (1 - expected) * noise) + 3 * noise
            )
    mean = sum(rounds) / races
    variance = sum((each - mean) ** 2 for each in rounds) / races
    assert mean == pytest.approx(forecast.rounds, abs=4 * sqrt(variance * noise) + 0.05)
