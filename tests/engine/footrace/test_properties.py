from collections import Counter
from contextlib import suppress

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import queries, reducer
from engine.actions import Start, Step
from engine.dice import Seed, SeededDice
from engine.errors import Refusal
from engine.footrace.events import Ran
from engine.footrace.state import FootRace
from tests.support.footrace import gm_actions, lobbies

quick = settings(max_examples=60)


def play(race, dice, choose, meddle=lambda race: None):
    """Each state, with the events that led to it and the round in which they happened."""
    race, events = reducer.apply(race, Start(), dice)
    history = [(0, race, events)]
    while race.phase == "running":
        action = meddle(race) or Step({decision.runner: choose(decision) for decision in queries.due(race)})
        with suppress(Refusal):
            history.append((race.round, *reducer.apply(race, action, dice)))
        race = history[-1][1]
    return history


def turns(history):
    return [(number, event) for number, _, events in history for event in events if isinstance(event, Ran)]


@quick
@given(lobbies(), st.text(max_size=3), st.data())
def test_whatever_the_gm_does_a_race_ends_nobody_moves_twice_and_every_state_can_be_stored(race, seed, data):
    meddling = iter(data.draw(st.lists(st.booleans(), max_size=25)))
    history = play(
        race,
        SeededDice(Seed(seed)),
        lambda decision: decision.options[0].id,
        lambda race: data.draw(gm_actions(race)) if next(meddling, False) else None,
    )
    assert history[-1][1].phase == "over"
    assert set(Counter((number, ran.runner) for number, ran in turns(history)).values()) <= {1}
    for _, state, _ in history:
        assert msgspec.json.decode(msgspec.json.encode(state), type=FootRace) == state


@quick
@given(lobbies(), st.text(max_size=3))
def test_left_alone_everyone_runs_every_round_never_backwards_and_gets_a_place(race, seed):
    history = play(race, SeededDice(Seed(seed)), lambda decision: decision.default)
    for runner in race.runners:
        own = [(number, ran) for number, ran in turns(history) if ran.runner == runner.id]
        assert [number for number, _ in own] == list(range(1, len(own) + 1))
        for series in ([ran.distance for _, ran in own], [ran.penalty for _, ran in own]):
            assert series == sorted(series)
    assert sum(map(len, queries.places(history[-1][1]))) == len(race.runners)


@quick
@given(lobbies(), st.text(max_size=3))
def test_one_runners_choices_never_change_anothers_race(race, seed):
    def others(first_option):
        history = play(
            race,
            SeededDice(Seed(seed)),
            lambda d: d.options[first_option].id if d.runner == "r1" else d.default,
        )
        return sorted((number, repr(ran)) for number, ran in turns(history) if ran.runner != "r1")

    assert others(0) == others(-1)
