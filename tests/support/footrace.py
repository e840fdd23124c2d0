"""Foot races to test with, and dice that are told what to roll."""

from hypothesis import strategies as st

from engine import queries, reducer
from engine.actions import COURSE, Adjust, Enter, Start, Step, Substitute, Withdraw
from engine.characters import Character4e
from engine.dice import Die
from engine.footrace.athletes import Athlete
from engine.footrace.hurdles import DropHurdle, MoveHurdle
from engine.footrace.state import FootRace, Hurdle, Runner
from engine.skills import RUNNING_SKILLS

NAMES = ("Wren", "Moss", "Tarn", "Fen", "Sedge", "Brook")


def athlete(name="Wren", **numbers):
    return Character4e(
        name=name, **{"level": 1, "athletics": 10, "endurance": 10, "acrobatics": 10, **numbers}
    )


def lobby(*athletes, goal=100, hurdles=(), jog=0):
    runners = tuple(Runner(f"r{n}", Athlete.of(each)) for n, each in enumerate(athletes or [athlete()], 1))
    return FootRace(title="Test", goal=goal, jog=jog, hurdles=tuple(map(Hurdle, hurdles)), runners=runners)


def started(*athletes, **course):
    return reducer.apply(lobby(*athletes, **course), Start(), Rolls())[0]


class Rolls:
    """Gives these results in order, and then 10s."""

    def __init__(self, *results):
        self.left = list(results)

    def roll(self, key, sides=20):
        return Die(sides, self.left.pop(0) if self.left else 10, str(key))


def turn(race, *rolls, push=False):
    dice = Rolls(*rolls)
    race, _ = reducer.apply(
        race, Step({d.runner: "push" if push else "pass" for d in queries.due(race)}), dice
    )
    assert not dice.left, "some rolls were not asked for"
    return race


modifiers = st.integers(-5, 25)
athletes = st.builds(
    athlete,
    st.sampled_from(NAMES),
    level=st.integers(0, 12),
    speed=st.integers(4, 8),
    athletics=modifiers,
    endurance=modifiers,
    acrobatics=modifiers,
)
yards = st.integers(0, 130)


@st.composite
def lobbies(draw):
    goal = draw(st.integers(10, 120))
    field = draw(st.lists(athletes, min_size=1, max_size=5, unique_by=lambda each: each.name))
    hurdles = sorted(draw(st.sets(st.integers(1, goal - 1), max_size=5)))
    return lobby(*field, goal=goal, hurdles=hurdles, jog=draw(st.sampled_from((0, 0, 4))))


def gm_actions(race):
    """Anything that a GM might try, legal or not."""
    lanes = st.sampled_from([runner.id for runner in race.runners] or ["r1"])
    hurdles = st.builds(
        Hurdle,
        yards,
        skill=st.sampled_from(RUNNING_SKILLS),
        dc=st.integers(5, 25),
        hidden=st.booleans(),
        secret_dc=st.booleans(),
    )
    return st.one_of(
        st.builds(DropHurdle, hurdles),
        st.builds(MoveHurdle, st.sampled_from([h.yard for h in race.hurdles] or [1]), st.none() | yards),
        st.builds(Enter, athletes),
        st.builds(Withdraw, lanes),
        st.builds(Substitute, lanes, athletes),
        st.builds(
            Adjust, lanes, st.sampled_from(("distance", "penalty", "level", "athletics")), yards.map(str)
        ),
        st.builds(Adjust, lanes, st.sampled_from(("winded", "tripped")), st.sampled_from(("yes", "no"))),
        st.builds(Adjust, st.just(COURSE), st.sampled_from(("goal", "jog")), yards.map(str)),
    )
