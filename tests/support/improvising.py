"""Stunts and rulings that anyone might try in a race of any game. The rules may well refuse them."""

from hypothesis import strategies as st

from engine import queries, rulings, stunts
from engine.errors import Refusal


@st.composite
def stunts_in(draw, state):
    runner = draw(st.sampled_from([*queries.members(state)] or ["r1"]))
    try:
        aim = draw(st.sampled_from(stunts.terms(state, runner).aims))
    except Refusal:
        return stunts.Stunt(runner, "I cut the rope", "athletics", "gain", runner)
    skill = draw(st.sampled_from([*stunts.modifiers(state, runner)]))
    return stunts.Stunt(runner, "I cut the rope", skill, aim.kind, aim.target)


def rulings_in(state):
    runners = st.lists(st.sampled_from([*queries.members(state)] or ["r1"]), min_size=1, max_size=3)
    return st.builds(
        rulings.Ruling,
        runners.map(tuple),
        st.sampled_from([*rulings.effects(state)] or ["none"]),
        amount=st.none() | st.integers(1, 30),
        words=st.sampled_from(("", "A cart overturns.")),
        skill=st.sampled_from(("", "athletics", "stealth")),
        dc=st.none() | st.integers(5, 20),
    )


def improvised(state):
    return stunts_in(state) | rulings_in(state)
