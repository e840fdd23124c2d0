import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"
SOLO = """rules = "footrace"
goal = 60
[[runners]]
name = "Wren"
level = 4
athletics = 11
endurance = 9
acrobatics = 7
push_within = 0
"""


@pytest.fixture
def solo(tmp_path):
    (tmp_path / "race.toml").write_text(SOLO)
    return tmp_path / "race.toml"


def script_file(tmp_path, **runners):
    (tmp_path / "script.json").write_text(json.dumps({"runners": runners}))
    return tmp_path / "script.json"


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.name)
def test_every_example_plays_and_the_same_seed_gives_the_same_race(homestretch, example):
    first, again, other = (homestretch("play", example, "--seed", seed) for seed in ("a", "a", "b"))
    assert first.status == 0
    assert "The race is over." in first.out
    assert ("got away" if 'rules = "chase"' in example.read_text("utf-8") else "1st") in first.out
    assert first.out == again.out != other.out


def test_a_script_gives_the_dice_and_its_pushes_override_the_plan(homestretch, solo, tmp_path):
    script = script_file(tmp_path, Wren={"athletics": [15, 17, 1], "Endurance": [8, 3], "push": [1, 2]})
    printed = json.loads(homestretch("play", solo, "--script", script, "--json").out)
    assert printed["places"] == [["Wren"]]
    assert printed["runners"]["Wren"] == {"status": "finished", "distances": [24, 60], "penalties": [2, 6]}


@pytest.mark.parametrize(
    ("runners", "cause"),
    [
        ({"Wren": {"athletics": [1], "endurance": [9, 9]}}, "runners.Wren.athletics: The script runs out"),
        ({"Wren": {"athletics": [21]}}, "runners.Wren.athletics: Give a whole number from 1 to 20"),
        ({"Wran": {}}, 'Did you mean "Wren"'),
        ({"Wren": {"athletic": []}}, 'Did you mean "athletics"'),
    ],
)
def test_a_wrong_script_is_named_with_its_key(homestretch, solo, tmp_path, runners, cause):
    done = homestretch("play", solo, "--script", script_file(tmp_path, **runners))
    assert (done.status, done.out) == (2, "")
    assert "script.json: " in done.err
    assert cause in done.err


@pytest.mark.parametrize("command", ["play", "odds"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "No such file"), (SOLO.replace("60", "6"), "goal: "), (SOLO.partition("[[")[0], "Nobody is in")],
)
def test_a_wrong_race_file_is_named_and_exits_with_status_2(homestretch, tmp_path, command, text, cause):
    if text:
        (tmp_path / "bad.toml").write_text(text)
    done = homestretch(command, tmp_path / "bad.toml")
    assert done.status == 2
    assert f"bad.toml: {cause}" in done.err


def test_odds_are_a_table_or_json_and_a_name_is_never_markup(homestretch, solo):
    solo.write_text(SOLO.replace("Wren", "[bold]Wren"))
    assert "[bold]Wren" in homestretch("odds", solo).out
    chance = json.loads(homestretch("odds", solo, "--json").out)["runners"]["[bold]Wren"]
    assert chance["win"] == pytest.approx(1)
    assert 0.999 < chance["finish"] < 1


def test_an_export_never_overwrites_the_race_file(homestretch, solo):
    assert homestretch("play", solo, "--export", solo).status == 2
    assert solo.read_text() == SOLO
