import json
from pathlib import Path

import pytest

from bot.cli.verify import Mismatch, check_export
from engine.dice import Seed

EXAMPLES = Path(__file__).parents[3] / "examples"
RELEASED = Path(__file__).parent / "released"


def dice_of(value):
    if isinstance(value, dict) and {"sides", "result"} <= value.keys():
        return [value]
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [die for each in inner for die in dice_of(each)]


@pytest.fixture
def export(homestretch, tmp_path, request):
    example = getattr(request, "param", "ferry.toml")
    homestretch("play", EXAMPLES / example, "--seed", "honest", "--export", tmp_path / "race.json")
    return tmp_path / "race.json"


@pytest.mark.parametrize("export", sorted(path.name for path in EXAMPLES.glob("*.toml")), indirect=True)
def test_an_honest_export_passes_and_fails_with_any_single_roll_altered(homestretch, export):
    document = json.loads(export.read_text())
    dice = dice_of(document)
    done = homestretch("verify", export, "--commitment", Seed("honest").commitment.upper())
    assert done.status == 0
    assert f"All {len(dice)} drawn rolls match" in done.out
    assert len(dice) > 20
    for die in dice:
        honest = die["result"]
        die["result"] = honest % die["sides"] + 1
        with pytest.raises(Mismatch, match=f"but the seed gives {honest}"):
            check_export(json.dumps(document).encode(), None)
        die["result"] = honest


@pytest.mark.parametrize("name", ["ferry", "relay", "relay-arena"])
def test_an_export_of_format_1_has_each_die_checked_and_says_that_this_is_all(homestretch, name):
    document = json.loads((RELEASED / f"{name}.json").read_text())
    dice = dice_of(document)
    done = homestretch("verify", RELEASED / f"{name}.json")
    assert done.status == 0
    assert f"All {len(dice)} drawn rolls match" in done.out
    assert "Not checked: anything else. This export, of format 1" in done.out
    dice[-1]["result"] = dice[-1]["result"] % dice[-1]["sides"] + 1
    with pytest.raises(Mismatch, match="but the seed gives"):
        check_export(json.dumps(document).encode(), None)


@pytest.mark.parametrize(
    ("name", "replayed"), [("footrace", True), ("chase", True), ("relay", True), ("boulder", False)]
)
def test_an_export_of_format_2_is_replayed_unless_the_gm_changed_a_chase_with_a_hazard(
    homestretch, name, replayed
):
    done = homestretch("verify", RELEASED / f"format-2-{name}.json")
    assert done.status == 0
    assert ("were replayed by the rules" in done.out, "too old" in done.out) == (replayed, not replayed)


def test_the_first_roll_that_does_not_match_is_named(homestretch, export):
    document = json.loads(export.read_text())
    for die in dice_of(document)[1:]:
        die["result"] = die["result"] % 20 + 1
    export.write_text(json.dumps(document))
    done = homestretch("verify", export)
    assert done.status == 1
    assert "Wren's endurance d20 in round 1" in done.out


def test_another_commitment_or_another_seed_fails(homestretch, export):
    assert homestretch("verify", export, "--commitment", Seed("other").commitment).status == 1
    export.write_text(export.read_text().replace('"honest"', '"other"'))
    assert "does not hash" in homestretch("verify", export).out


def test_a_second_seed_cannot_vouch_for_rolls_made_before_it_was_committed_to(export):
    document = json.loads(export.read_text())
    document["seeds"].append({"commitment": Seed("late").commitment, "seed": "late"})
    die = dice_of(document)[0]
    die |= {"seed": 1, "result": Seed("late").draw(die["key"], 20)}
    with pytest.raises(Mismatch, match="could not have drawn"):
        check_export(json.dumps(document).encode(), None)
    with pytest.raises(Mismatch, match="hashes to"):
        check_export(json.dumps(document).encode(), Seed("late").commitment)


@pytest.mark.parametrize(
    "text", ["", "{}", "[1]", '{"format": 1, "names": {}, "seeds": [], "log": []}', "[" * 9999]
)
def test_a_file_that_is_no_export_is_bad_input(homestretch, tmp_path, text):
    (tmp_path / "x.json").write_text(text)
    done = homestretch("verify", tmp_path / "x.json")
    assert done.status == 2
    assert "x.json: " in done.err


def another_die(key):
    return {"key": key, "result": Seed("honest").draw(key, 20)}


@pytest.mark.parametrize(
    "forgery",
    [
        another_die("r3|2|athletics|0"),
        another_die("r1|2|athletics|0"),
        another_die("r1|1|acrobatics|0"),
        another_die("r1|1|athletics|1"),
        another_die("r1|1|athletics|00"),
        {"sides": 1, "result": 1},
    ],
    ids=["lane", "round", "purpose", "count", "spelling", "sides"],
)
def test_a_die_that_the_seed_did_give_cannot_be_passed_off_for_another_roll(export, forgery):
    document = json.loads(export.read_text())
    dice_of(document)[0].update(forgery)
    with pytest.raises(Mismatch, match="not the one for that roll"):
        check_export(json.dumps(document).encode(), None)


def test_a_die_without_its_sides_or_half_a_commitment_is_refused_and_not_skipped(homestretch, export):
    assert homestretch("verify", export, "--commitment", Seed("honest").commitment[:8]).status == 2
    export.write_text(export.read_text().replace('"sides":20,', "", 1))
    assert homestretch("verify", export).status == 2
