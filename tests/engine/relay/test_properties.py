from collections import Counter

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from bot.records.log import dice_in
from engine import queries
from engine.events import RoundBegan, SharedEvent
from engine.relay.events import Carried, Hesitated, RelayEvent, Struck
from tests.engine.relay.strategies import meddled, often


@often
@given(st.data())
def test_every_race_ends_and_no_team_acts_twice_in_a_round(data):
    turns, current, race = Counter(), 0, None
    for count, (race, events) in enumerate(meddled(data)):
        assert count < 20_000
        assert all(team.holder.fit for team in race.running())
        for event in events:
            if isinstance(event, RoundBegan):
                current = event.round
            elif isinstance(event, Carried | Struck):
                turns[current, event.attempt.team] += 1
    assert set(turns.values()) <= {1}
    assert race.phase == "over" or not race.field


@often
@given(st.data())
def test_states_and_events_come_back_from_json_unchanged(data):
    for _, (race, events) in zip(range(60), meddled(data), strict=False):
        assert msgspec.json.decode(msgspec.json.encode(race), type=type(race)) == race
        assert (
            msgspec.json.decode(msgspec.json.encode(events), type=tuple[SharedEvent | RelayEvent, ...])
            == events
        )


@often
@given(st.data())
def test_no_key_is_rolled_twice(data):
    rolled = (event for _, events in meddled(data) for event in events if not isinstance(event, Hesitated))
    assert set(Counter(die.key for die in dice_in(rolled)).values()) <= {1}


@often
@given(st.data())
def test_what_players_know_holds_no_secret_and_asks_the_same_of_them(data):
    for _, (race, events) in zip(range(60), meddled(data), strict=False):
        known = queries.public(race)
        assert queries.decisions(known) == queries.decisions(race)
        shown = msgspec.to_builtins((known, [event.veiled() for event in events]))
        for obstacle in (each for each in _tables_in(shown) if "checks" in each and "name" in each):
            assert not obstacle.get("hidden")
            assert not (obstacle.get("secret_dc") and "dc" in obstacle)


def _tables_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from _tables_in(each)
