import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.characters import Character4e, Character5e, at_best_speed, speed_text, with_choices_of
from engine.errors import BadInput
from engine.input.classes import class_named, read_classes
from engine.input.speeds import stated_feet, walking_and_flying
from engine.input.validation import checked

quick = settings(max_examples=150)
CLASSES = ["Bard", "Rogue", "Wizard", "Fighter", "Barbarian", "Blood Hunter"]


def feet(text):
    return tuple(stated_feet(speed, 1) for speed in walking_and_flying(text))


@pytest.mark.parametrize(
    ("text", "walking", "flying"),
    [
        ("25", 25, None),
        ("50 fly / 25", 25, 50),
        ("30 ft., fly 80 ft. (hover)", 30, 80),
        ("30 ft. (Walking), 50 ft. (Flying)", 30, 50),
        ("50 ft. (Flying) 30 ft.", 30, 50),
        ("25 (50 fly)", 25, 50),
        ("30 (fly 50)", 30, 50),
        ("25ft/50ft flight", 25, 50),
        ("Walk: 30 Fly: 50", 30, 50),
        ("30 walk/fly", 30, 30),
        ("35 ft., fly equal to walking speed", 35, 35),
        ("Walk 30 / Fly -", 30, None),
        ("40 swimming, 30, climb 20", 30, None),
        ("7,5 m, fly 15", 25, 50),
        ("30,50 fly", 30, 50),
        ("6 squares; fly 8", 30, 40),
        ("0 ft., fly 90 ft.", 0, 90),
        ("fly 50", None, 50),
    ],
)
def test_each_speed_goes_with_the_mode_beside_it(text, walking, flying):
    assert feet(text) == (walking, flying)


def test_two_walking_speeds_are_refused():
    with pytest.raises(BadInput, match="too many speeds"):
        walking_and_flying("30, 40, fly 50")


@quick
@given(
    speeds=st.permutations([("", 25), ("fly", 50), ("swim", 40), ("climb", 15)]),
    form=st.sampled_from(["{mode} {feet}", "{feet} {mode}", "{mode} {feet} ft.", "{feet}ft ({mode})"]),
    between=st.sampled_from([", ", ",", " / ", "/", "; ", "\n"]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
)
def test_the_order_and_punctuation_of_speeds_do_not_matter(speeds, form, between, case):
    assert feet(case(between.join(form.format(mode=mode, feet=n) for mode, n in speeds))) == (25, 50)


@pytest.mark.parametrize(
    ("text", "level", "levels"),
    [
        ("Bard/Rogue 2/3", "", {"bard": 2, "rogue": 3}),
        ("Rogue/Bard", "1/5", {"rogue": 1, "bard": 5}),
        ("Bard 2 Rogue 3", "5", {"bard": 2, "rogue": 3}),
        ("Level 5 (Bard 2 / Rogue 3)", "", {"bard": 2, "rogue": 3}),
        ("Level 3 Lore Bard", "", {"bard": 3}),
        ("5th-level wizard", "", {"wizard": 5}),
        ("Wizard (2024), Lvl.5, School of Evocation", "", {"wizard": 5}),
        ("Fighter (Champion) 3 / Blood Hunter 4", "", {"fighter": 3, "blood hunter": 4}),
        ("Ftr2/Wiz11", "", {"fighter": 2, "wizard": 11}),
        ("Barde", "4", {"bard": 4}),
        ("Bardbarian 3", "", {"bardbarian": 3}),
        ("Monk 5e", "", {"monk": 0}),
        ("7", "", {"": 7}),
        ("", "", {}),
    ],
)
def test_each_class_gets_its_own_level(text, level, levels):
    assert read_classes(text, level) == (levels, False)


def test_one_level_for_two_classes_is_a_guess_that_keeps_the_total():
    classes = read_classes("Bard/Rogue 5")
    assert (classes.main, classes.level, classes.is_guess) == ("bard", 5, True)


@quick
@given(
    levels=st.dictionaries(st.sampled_from(CLASSES), st.integers(1, 20), min_size=1, max_size=3),
    form=st.sampled_from(["{name} {level}", "{level} {name}", "Lvl {level} {name}", "{name} ({level})", ""]),
    between=st.sampled_from(["/", " / ", ", ", " & "]),
)
def test_the_main_class_has_the_most_levels_however_they_are_written(levels, form, between):
    together = between.join(form.format(name=name, level=level) for name, level in levels.items())
    apart = f"{between.join(levels)} {between.join(map(str, levels.values()))}"
    classes = read_classes(together if form else apart)
    assert classes.main == max(levels, key=levels.get).lower()
    assert (classes.level, classes.bard_level) == (sum(levels.values()), levels.get("Bard", 0))


WORDS = ["bard", "fly", "walk", "level", "and", "x", "é", "ft", "m", "3", "30", "7,5", *" ()/,.'"]


@quick
@given(st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=12).map("".join))
def test_any_text_is_read_or_refused_and_a_class_once_read_stays_as_it_is(text):
    try:
        character = checked(Character5e, {"name": "Wren", "class": text})
        assert checked(Character5e, vars(character)) == character
        assert 5 <= checked(Character5e, {"name": "Wren", "speed": text}).racing_feet <= 100
    except BadInput as refusal:
        assert str(refusal).startswith(("speed: ", "fly_feet: "))


def test_a_class_that_we_do_not_know_keeps_its_name():
    assert [class_named(name) for name in ("blood-hunter", "Sha’ir", "wizard-2024")] == [
        "blood hunter",
        "sha'ir",
        "wizard",
    ]


def test_a_race_file_may_give_a_class_and_both_speeds():
    wren = checked(Character5e, {"name": "Wren", "Class": "Monk", "speed": "30 ft., fly 80 ft."})
    assert (wren.class_name, wren.speed, wren.fly_feet) == ("monk", 6, 80)
    numbers = {"name": "Moss", "level": 1, "athletics": 0, "endurance": 0, "acrobatics": 0}
    assert checked(Character4e, numbers | {"class": "Warlord"}).class_name == "warlord"


@pytest.mark.parametrize(
    ("flying", "said"),
    [
        (20, "speed 30 ft (can fly 20 ft)"),
        (80, "flying speed 80 ft (walks 30 ft)"),
        (120, "flying speed 100 ft (the most that a race allows; walks 30 ft)"),
    ],
)
def test_a_creature_races_at_its_greater_speed_and_says_so(flying, said):
    assert speed_text(at_best_speed(Character5e(name="Gale", speed_feet=30, fly_feet=flying))) == said


def test_new_numbers_keep_the_trick_and_the_choice_to_fly():
    old = Character5e(name="Wren", fly_feet=50, flying=True, trick="blink", trick_name="Misty Step")
    new = with_choices_of(old, Character5e(name="Wren", fly_feet=60))
    assert (new.trick, new.trick_name, new.racing_feet) == ("blink", "Misty Step", 60)
    assert not with_choices_of(old, Character5e(name="Wren")).flying
