from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.cups import entries, progress, series
from engine.cups.needs import Need, needs
from engine.cups.state import Heat, Result
from engine.dice import Seed
from engine.errors import Refusal
from tests.support.cups import cup_of

SEED = Seed("series")


def ran(*races, in_teams=()):
    """Each race lists the places of e1, e2 and so on."""
    return {
        Heat(index): Result({f"e{n}": place for n, place in enumerate(places, 1)}, index in in_teams)
        for index, places in enumerate(races)
    }


def ranks(cup, results):
    return [(row.id, row.rank, row.total) for row in series.table(cup, results)]


def test_a_place_is_worth_one_for_each_behind_a_half_for_each_level_and_two_more_if_first():
    places = {"a": 1, "b": 1, "c": 3, "d": 4, "e": None}
    assert series.race_points(places) == {"a": 5.5, "b": 5.5, "c": 2, "d": 1, "e": 0}


def test_the_last_race_counts_double():
    results = ran((1, 2, 3), (3, 1, 2))
    assert ranks(cup_of("series", 3, races=2), results) == [("e2", 1, 9), ("e1", 2, 4), ("e3", 3, 2)]


def test_equal_totals_are_split_by_first_places_on_ones_own_and_then_by_the_last_race():
    cup, races = cup_of("series", 2, races=4), ((1, 2), (2, 1))
    assert ranks(cup, ran(*races)) == [("e2", 1, 3), ("e1", 2, 3)]
    assert ranks(cup, ran(*races, in_teams=[1])) == [("e1", 1, 3), ("e2", 2, 3)]


def test_those_level_on_everything_share_the_cup():
    cup = replace(cup_of("series", 2, races=2), rounds=((("e1", "e2"),),) * 2)
    assert progress.champions(cup, ran((1, 1), (1, 1))) == ("e1", "e2")


def test_a_latecomer_starts_on_nothing_and_changes_nobodys_points():
    results = ran((1, 2))
    assert ranks(cup_of("series", 3), results) == [*ranks(cup_of("series", 2), results), ("e3", 3, 0)]


def test_a_leader_who_withdraws_keeps_their_points_but_not_their_rank():
    cup = entries.withdraw(progress.draw_next(cup_of("series", 3), {}, SEED), "e1")
    assert ranks(cup, ran((1, 2, 3))) == [("e2", 1, 1), ("e3", 2, 0), ("e1", None, 4)]
    assert ranks(entries.come_back(cup, "e1"), ran((1, 2, 3)))[0] == ("e1", 1, 4)


def test_a_series_takes_24_and_takes_them_until_its_last_race_is_drawn():
    character = cup_of("series", 1).contenders[0].character
    with pytest.raises(Refusal, match="A knockout holds 200"):
        entries.enter(cup_of("series", 24), character)
    cup = progress.draw_next(cup_of("series", 2, races=2), {}, SEED)
    cup, latecomer = entries.enter(cup, character)
    assert cup.names[latecomer] not in (cup.names["e1"], cup.names["e2"])
    with pytest.raises(Refusal, match="closed"):
        entries.enter(progress.draw_next(cup, ran((1, 2)), SEED), character)


def test_teams_are_dealt_from_the_table_in_snake_order():
    teams = series.teams(cup_of("series", 6), ran((6, 5, 4, 3, 2, 1)), 1)
    assert teams == (("e6", "e3", "e2"), ("e5", "e4", "e1"))


def test_picked_teams_stand_and_a_latecomer_joins_the_smallest():
    cup = replace(cup_of("series", 4), picked_teams={0: (("e1", "e2"), ("e3",))})
    assert series.teams(cup, {}, 0) == (("e1", "e2"), ("e3", "e4"))


def test_needs_name_the_place_that_is_enough_or_else_the_rivals_who_must_fail():
    # The table is 10, 7, 2 and 1, and the last race gives 10, 4, 2 and 0.
    cup, results = cup_of("series", 4), ran((1, 2, 3, 4), (1, 2, 4, 3))
    table = [
        row._replace(total=total)
        for row, total in zip(series.table(cup, results), (10, 7, 2, 1), strict=True)
    ]
    assert needs(table, tuple((row.id,) for row in table), in_teams=False) == [
        Need("e1", 1, {}),
        Need("e2", 1, {}),
        Need("e4", 1, {"e1": 4}),
        Need("e3", 1, {"e1": 4}),  # level with e2 at worst, and ahead on first places
    ]


@settings(max_examples=60)
@given(st.data(), st.sampled_from([(2, 1), (3, 1), (4, 1), (5, 1), (2, 2), (3, 2)]))
def test_each_need_is_what_trying_every_finish_shows(data, shape):
    count, size = shape
    cup = cup_of("series", count * size)
    earlier = ran(*(data.draw(st.permutations(range(1, count * size + 1))) for _ in range(2)))
    sides, in_teams = series.snake(cup.active, count), size > 1
    found = {each.id: each for each in needs(series.table(cup, earlier), sides, in_teams=in_teams)}
    winners = set()
    for order in permutations(range(1, count + 1)):
        places = {entrant: place for side, place in zip(sides, order, strict=True) for entrant in side}
        table = series.table(cup, {**earlier, Heat(2): Result(places, in_teams)})
        champions = {row.id for row in table if row.rank == 1}
        winners |= champions
        for need in found.values():
            if places[need.id] <= need.place and all(places[each] >= at for each, at in need.rivals.items()):
                assert need.id in champions
    assert set(found) == winners
