import csv
import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.sheet import sheet
from bot.sheets import templates
from engine.errors import BadInput
from tests.support.shared import SHARED, needs_shared

SAMPLES = SHARED / "sheets"


def run(*arguments):
    app = typer.Typer()
    app.command()(sheet)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


@needs_shared("sheets")
@pytest.mark.parametrize("listing", ["NEXT.tsv", "CLASSES.tsv"])
def test_every_sample_gives_its_listed_values(listing):
    with (SAMPLES / listing).open(encoding="utf-8") as sources:
        rows = list(csv.DictReader(sources, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    for row in rows:
        if json.loads(row["expected"]).get("refuse"):
            with pytest.raises(BadInput, match="flattened"):
                run(SAMPLES / row["file"], "--json")
            continue
        [character] = json.loads(run(SAMPLES / row["file"], "--json"))["characters"]
        found, expected = character | character.get("totals", {}), json.loads(row["expected"])
        assert {key: found[key] for key in expected} == expected, row["file"]


def test_the_terminal_shows_numbers_doubts_and_what_was_left_out(tmp_path):
    (tmp_path / "party.txt").write_text("Name,Level,Athletics,Endurance,Acrobatics,Hat\nWren,4,11,9,-1,red")
    assert run(tmp_path / "party.txt").splitlines() == [
        "CSV party (D&D 4e)",
        "",
        "Wren",
        "  Level 4, speed 6 (30 ft)",
        "  Athletics +11, Endurance +9, Acrobatics -1",
        "  Check: Speed: not in the file, so 6 squares is used.",
        '  Left out: The column "Hat" is not used.',
    ]


def test_json_spells_out_every_check_in_the_relay_rules(tmp_path):
    (tmp_path / "party.csv").write_bytes(templates()["5e-party.csv"])
    wren = json.loads(run(tmp_path / "party.csv", "--json"))["characters"][0]
    expected = {"athletics": 3, "acrobatics": 7, "insight": 1, "perception": 3, "investigation": 0}
    expected |= {"sleight_of_hand": 3, "con_athletics": 4, "str_save": 1, "con_save": 2, "cha_save": -1}
    assert wren["totals"].items() >= (expected | {"initiative": 3}).items()
    assert (wren["ac"], wren["hp"], wren["initiative"], wren["doubts"]) == (14, 24, 3, [])
