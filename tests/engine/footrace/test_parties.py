import pytest
from msgspec.structs import replace

from engine import games, queries, reducer
from engine.actions import COURSE, Adjust, Enter, Start, Step, Substitute, Withdraw
from engine.characters import Character5e
from engine.errors import BadInput
from engine.footrace import file
from engine.footrace.hurdles import DropHurdle, MoveHurdle
from engine.footrace.state import Hurdle
from tests.support.footrace import Rolls, athlete, lobby, started, turn
from tests.support.odds_races import after

RULES = games.rules_for("footrace")
WREN, MOSS, TARN = athlete("Wren"), athlete("Moss"), athlete("Tarn")
WIZARD = {"name": "Wizard", "Abilities": {"str": -1, "con": 2, "wis": 3}, "speed": "25 ft"}


def test_a_tailwind_adds_to_all_three_checks_apart_from_the_penalty():
    hurdle = {
        "yard": 5,
        "name": "Fog",
        "skill": "WIS (Perception)",
        "dc": 19,
        "description": " Thick\nand cold",
    }
    race = after(file.read({"goal": 50, "tailwind": 6, "hurdles": [hurdle], "runners": [WIZARD]}), Start())
    _, (ran, *_) = reducer.apply(race, Step({"r1": "pass"}), Rolls(10, 2, 10))
    (jump,) = ran.jumps
    rolls = (ran.move, ran.endurance, jump.roll)
    assert [(roll.total, roll.tailwind, roll.penalty) for roll in rolls] == [
        (13, 6, 0),
        (10, 6, 0),
        (19, 6, 0),
    ]
    assert (jump.tripped, jump.hurdle.description) == (False, "Thick and cold")


def test_a_tailwind_counts_towards_the_20_that_decides_who_is_spent():
    race = lobby(athlete(athletics=-22))
    assert [after(replace(race, tailwind=each), Start()).phase for each in (2, 3)] == ["over", "running"]


def test_a_head_start_goes_first_skips_the_hurdles_behind_it_and_is_kept_for_a_rematch():
    runners = [WIZARD, {**WIZARD, "name": "Ahead", "head_start": 20}]
    race = after(file.read({"goal": 50, "hurdles": [10, 20], "runners": runners}), Start())
    assert [runner.name for runner in race.next_to_run()] == ["Ahead"]
    race = turn(race, 10, 10, 1)
    assert race.runner("r2").rolled_for == (20,)
    assert RULES.rematch(race).runner("r2").distance == 20


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"tailwind": 31}, 'tailwind: .* 0 to 30 or "auto"'),
        ({"runners": [{**WIZARD, "head_start": 50}]}, r"runners\[1\].head_start: .* 0 to 49"),
        ({"runners": [{**WIZARD, "headstrat": 5}]}, r'runners\[1\]: .* mean "head_start"'),
        ({"runners": [{**WIZARD, "speed": 30}]}, r'runners\[1\].speed: .* "30 ft"'),
        ({"runners": [{"name": "Wren", "level": 1}]}, r"runners\[1\].athletics: This key is missing"),
        ({"runners": [3]}, r"runners\[1\]: Give a table"),
        ({"hurdles": [5, {"name": "Cart"}]}, r"hurdles\[2\].yard: This key is missing"),
        ({"hurdles": [{"yard": 5, "skill": "Percepton"}]}, r'hurdles\[1\].skill: .* mean "Perception"'),
        ({"hurdles": [{"yard": 5, "description": "a" * 201}]}, "at most 200 characters"),
        ({"hurdles": [5, {"yard": 5}]}, "hurdles: There is already"),
    ],
)
def test_a_wrong_key_is_named_with_the_cause(keys, why):
    with pytest.raises(BadInput, match=why):
        file.read({"goal": 50, **keys})


@pytest.mark.parametrize("under_way", [False, True])
@pytest.mark.parametrize("character", [MOSS, Character5e(name="Moss")])
def test_a_runner_who_is_removed_and_added_again_keeps_what_the_gm_set(under_way, character):
    race = after(lobby(WREN), Enter(character), Adjust("r2", "speed", "9"), *[Start()] * under_way)
    removed = after(race, Withdraw("r2"), Enter(TARN))
    for again in (Enter(character), Enter(RULES.ready_made("moss"), matched=True)):
        assert after(removed, again).runner("r2").athlete == race.runner("r2").athlete


def test_a_course_key_tells_courses_apart_by_all_that_players_know_and_nothing_else():
    def key(*hurdles, **changes):
        return RULES.course_key(replace(lobby(), hurdles=hurdles, **changes))

    secret = Hurdle(50, secret_dc=True)
    hurdles = (Hurdle(50), Hurdle(51), Hurdle(50, dc=12), Hurdle(50, skill="stealth"), secret)
    assert len({key(), key(goal=90), key(tailwind=1), key(jog=1), *map(key, hurdles)}) == 9
    assert key(Hurdle(50, "Cart", description="Full of hay")) == key(Hurdle(50))
    assert key(replace(secret, dc=30)) == key(secret)
    for flag in ("hidden", "revealed", "dropped"):
        assert key(Hurdle(50, **{flag: True})) == key()
        assert RULES.course_name(replace(lobby(), hurdles=(Hurdle(50, **{flag: True}),))) == "100 yd"


@pytest.mark.parametrize(
    ("before", "during", "eligible"),
    [
        ([Adjust(COURSE, "tailwind", "3"), Substitute("r1", TARN)], [DropHurdle(Hurdle(70))], [True, True]),
        ([Adjust("r1", "distance", "5")], [], [False, True]),
        ([Adjust("r1", "athletics", "20")], [], [False, True]),
        ([], [Adjust("r2", "penalty", "0")], [True, False]),
        ([], [Substitute("r2", TARN)], [True, False]),
        ([], [Adjust(COURSE, "tailwind", "9"), Adjust(COURSE, "tailwind", "0")], [False, False]),
        ([], [MoveHurdle(90, None)], [False, False]),
    ],
)
def test_only_a_runner_whom_the_gm_left_alone_can_set_a_record(before, during, eligible):
    race = after(lobby(WREN, MOSS, hurdles=(90,)), *before, Start(), 2, *during)
    assert [entrant.eligible for entrant in RULES.entrants(race)] == eligible


def won_with(*others):
    """Round 2 of a race that Wren has won. Each of the others is a dict of what to change about them."""
    race = started(athlete(athletics=100), *(athlete(f"Runner {n}") for n in range(len(others))))
    race = turn(race)
    for runner, changes in zip(race.runners[1:], others, strict=True):
        race = race.with_runner(replace(runner, round_start=changes.get("distance", 20), **changes))
    assert queries.winners(race) == ("r1",)
    return race


@pytest.mark.parametrize(
    ("others", "settled"),
    [
        ([{}], True),
        ([{}, {}], False),
        ([{}, {"npc": True}], False),
        ([{"npc": True}, {"npc": True}], True),
        ([{}, {"status": "spent", "distance": 10}], True),
        ([{}, {"status": "spent", "distance": 60}], False),
        ([{"distance": 89}, {}], True),
        ([{"distance": 88}, {}], False),
        ([{"distance": 95}, {"distance": 95}], False),
    ],
)
def test_a_race_is_settled_once_it_is_won_and_no_players_place_is_open(others, settled):
    assert RULES.settled(won_with(*others)) == settled
    assert not RULES.settled(started(WREN))
