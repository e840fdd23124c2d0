import pytest

from engine import creatures
from engine.actions import Enter
from engine.characters import Character5e
from engine.errors import BadInput
from engine.footrace import file
from engine.footrace.athletes import Athlete
from engine.footrace.mounts import Mount, MountField, read_stable
from engine.footrace.ready_made import all_rounder
from engine.footrace.rules import RULES
from tests.support.chase import after
from tests.support.footrace import athlete

BAY = {"name": "Bay", "speed": "60 ft", "abilities": {"str": 3, "con": 1, "wis": -4}}
RIDER = {"name": "Wren", "abilities": {"dex": 5, "wis": 2}, "skills": ["animal_handling"]}


def entered(*runners):
    return file.read({"goal": 100, "runners": list(runners)}).field


def mounts(lobby):
    return [runner.athlete.mount and runner.athlete.mount.name for runner in lobby.field]


def test_the_rider_steers_and_looks_and_the_mount_runs_and_jumps():
    rider = entered(RIDER | {"mount": BAY})[0].athlete
    assert (rider.move_bonus, rider.mover.endurance) == (4 + 12, 1)
    checks = [rider.best_check([skill]).modifier for skill in ("acrobatics", "athletics", "perception")]
    assert checks == [0, 3, 2]


def test_a_4e_rider_steers_without_half_their_level_and_leaves_every_obstacle_to_the_mount():
    numbers = {"name": "Elmar", "level": 8, "athletics": 9, "endurance": 9, "acrobatics": 9}
    rider = entered(numbers | {"mount": BAY})[0].athlete
    assert (rider.move_modifier, rider.starting_penalty, rider.best_check(["perception"]).modifier) == (
        5,
        0,
        -4,
    )


def test_a_creature_brings_its_name_and_numbers_unless_they_are_given():
    one, two, own = entered(
        {"creature": "wolf"},
        {"Creature": "Wolves"},
        {"creature": "griffon", "name": "Beak", "speed": "30 ft"},
    )
    assert (one.name, two.name, own.name) == ("Wolf", "Wolf 2", "Beak")
    assert (one.athlete.speed, own.athlete.speed) == (8, 6)
    assert entered({"creature": "griffon"})[0].athlete.speed == 16
    with pytest.raises(BadInput, match=r'runners\[1\].*"Dire Wolf"'):
        entered({"creature": "dyre wolf"})


def test_the_field_is_dealt_different_beasts_and_so_is_whoever_joins_but_a_beast():
    lobby = after(
        file.preset("sprint", {}), Enter(all_rounder("Wren"), npc=False), MountField(read_stable("Dinosaurs"))
    )
    lobby = after(
        lobby,
        Enter(athlete("Moss"), npc=False),
        Enter(all_rounder("Pike"), matched=True),
        Enter(creatures.creature("wolf")),
    )
    *ridden, wolf = mounts(lobby)
    assert (len(set(ridden) & set(read_stable("dinosaurs"))), wolf) == (3, None)
    assert mounts(after(lobby, MountField(()))) == [None] * 4


def test_a_players_own_choice_of_mount_outlasts_a_rematch():
    lobby = after(file.preset("mounted", {}), Enter(all_rounder("Wren"), npc=False), Mount("r1", None))
    assert mounts(RULES.rematch(lobby)) == [None]


def test_a_mounted_course_is_longer_for_quicker_mounts_unless_the_gm_set_its_length():
    def goal(beast, **keys):
        return after(
            file.preset("default", keys), MountField(read_stable(beast)), Enter(athlete(), npc=False)
        ).goal

    assert goal("mule") < goal("riding horse") < goal("griffon")
    assert goal("griffon", goal=120) == 120


def test_a_saved_character_ridden_as_a_mount_loses_its_name_with_its_player():
    lobby = after(
        file.preset("sprint", {}),
        Enter(all_rounder("Wren"), npc=False),
        Mount("r1", Character5e(name="Clover", speed_feet=50)),
    )
    (runner,) = RULES.recast(lobby, "r1", all_rounder("Former runner")).field
    assert runner.athlete.mount == Athlete.of(Character5e(name="Mount", speed_feet=50))
