import random

import pytest

from engine.cups import entries, knockout, progress
from engine.cups.state import Heat, Result
from engine.dice import Seed
from tests.support.cups import cup_of

SEED = Seed("draw")


def race(field, chance, ties):
    """Places with dead heats, and now and then somebody who has none."""
    times = {each: chance.randrange(ties) for each in field}
    if len(field) > 2 and chance.random() < 0.1:
        del times[field[-1]]
    return Result(
        {each: 1 + sum(t < times[each] for t in times.values()) if each in times else None for each in field}
    )


def play_round(cup, results, chance):
    """Runs the heats in any order, among withdrawals and undos."""
    while heats := progress.unfinished(cup, results):
        heat, luck = chance.choice(heats), chance.random()
        if luck < 0.1:
            cup = entries.withdraw(cup, chance.choice(cup.active))
        elif luck < 0.2:
            results.pop(chance.choice(progress.changeable(cup)), None)
        else:
            results[heat] = race(progress.field(cup, heat), chance, ties=chance.choice((1, 3, 1000, 1000)))
    return cup


def lost(entrant, result, going_on):
    place = result.places[entrant]
    return place is None or sum(other < place for other in filter(None, result.places.values())) >= going_on


@pytest.mark.parametrize("size", range(2, 201))
def test_a_knockout_ends_with_a_champion_and_drops_only_those_who_lost_or_withdrew(size):
    chance, cup, results = random.Random(size), cup_of("knockout", size), {}
    still_in = set(cup.active)
    while (champions := progress.champions(cup, results)) is None:
        assert len(cup.rounds) < 20
        cup = progress.draw_next(cup, results, Seed(str(size)))
        heats = cup.rounds[-1]
        sizes = [len(heat) for heat in heats]
        assert sorted(each for heat in heats for each in heat) == sorted(still_in)
        assert len(heats) == (1 if len(still_in) <= 10 else -(-len(still_in) // 8))
        assert max(sizes) - min(sizes) <= 1
        cup = play_round(cup, results, chance)
        still_in &= set(cup.active)
        if len(heats) > 1:
            ran = [results[heat] for heat in cup.heats(len(cup.rounds) - 1) if heat in results]
            still_in -= {each for r in ran for each in r.places if lost(each, r, 4 if len(heats) == 2 else 2)}
    if len(cup.rounds[-1]) == 1:
        final = results.get(Heat(len(cup.rounds) - 1), Result({})).places
        best = min(filter(None, map(final.get, still_in)), default=0)
        still_in = {each for each in still_in if final[each] == best}
    assert set(champions) == still_in
    assert champions or set(cup.active) != set(cup.names), "only withdrawals can void it"


@pytest.mark.parametrize("size", range(2, 25))
def test_a_series_ends_with_a_champion_who_has_not_withdrawn(size):
    chance, cup, results = random.Random(size), cup_of("series", size, races=2 + size % 11), {}
    while (champions := progress.champions(cup, results)) is None:
        cup = play_round(progress.draw_next(cup, results, SEED), results, chance)
    assert set(champions) <= set(cup.active)
    assert len(results) == len(cup.courses) or len(cup.active) < 2
    assert champions or not (cup.active and results)


def test_the_draw_follows_from_the_seed_and_the_round_alone():
    field = cup_of("knockout", 20).active
    assert knockout.draw(field, SEED, 0) == knockout.draw(field[::-1], SEED, 0)
    assert len({knockout.draw(field, *each) for each in ((SEED, 0), (SEED, 1), (Seed("other"), 0))}) == 3


def test_a_round_that_knocks_nobody_out_is_drawn_again():
    cup = progress.draw_next(cup_of("knockout", 12), {}, SEED)
    results = {heat: Result(dict.fromkeys(cup.drawn_in(heat), 1)) for heat in cup.heats(0)}
    assert [len(heat) for heat in progress.draw_next(cup, results, SEED).rounds[1]] == [6, 6]


def test_one_entrant_left_by_withdrawals_is_champion_and_with_none_the_cup_is_void():
    cup = progress.draw_next(cup_of("knockout", 12), {}, SEED)
    results = {
        heat: Result({each: n for n, each in enumerate(cup.drawn_in(heat), 1)}) for heat in cup.heats(0)
    }
    last, *others = knockout.remaining(cup, results)
    for entrant in others:
        cup = entries.withdraw(cup, entrant)
    assert progress.champions(cup, results) == (last,)
    assert progress.champions(entries.withdraw(cup, last), results) == ()
