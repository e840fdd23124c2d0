import contextlib
import copy
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sheets import LARGEST_SHEET, describe, read_sheet, require_sheet_size, templates
from bot.sheets.sheet import ACCEPTED, MOST_NOTES
from engine.errors import BadInput
from tests.bot.sheets.files import beyond, black_flag, builder, dnd4e, dnd5e, effect, item, modifier, read

QUICK = settings(max_examples=300)
BONUS = {"type": "bonus", "filter": [{"o": "NOT", "v": {"k": "type", "v": "initiative"}}], "formula": "1"}
DOCUMENTS = [
    dnd5e(
        {"attributes.ac.calcs": ["armored"], "skills.ath": {"value": 1, "ability": "str"}},
        item("equipment", {"equipped": True, "type.value": "light"}, effect("system.attributes.prof", "1")),
    ),
    dnd4e({"skills.ath.training": 5}, item("feature", {}, effect("system.movement.base.base", "2", 1))),
    black_flag({"modifiers": [BONUS]}, gains=[({"type": "trait"}, {"selected": ["skills:athletics"]})]),
    beyond(
        modifier("bonus", "initiative", 1, statId=2),
        characterValues=[{"typeId": 26, "valueId": 2, "value": 3}],
    ),
]
WHOLE = [builder().encode(), *(json.dumps(document).encode() for document in DOCUMENTS)]
ODD_VALUES = st.sampled_from(
    [
        None,
        True,
        "",
        "x",
        "\ud800\x1b",
        "1e999",
        "@x",
        "-",
        0,
        -1,
        0.5,
        1e308,
        10**400,
        float("nan"),
        [],
        [[1]],
        {"a": {}},
    ]
)


def read_or_refuse(data):
    with contextlib.suppress(BadInput):
        sheet = read_sheet(data)
        assert pickle.loads(pickle.dumps(sheet)) == sheet
        for imported in sheet.characters:
            assert all(line.isprintable() for line in (*describe(imported.character), *imported.doubts))


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize(
    ("file", "what"),
    [
        (b" \n", "an empty file"),
        (b"%PDF-1.7", "a PDF that is cut short"),
        (b"\x89PNG\r\n", "a picture"),
        (b"PK\x03\x04", "Save a workbook as CSV"),
        (b"Dear diary", "no row of headings"),
        (b'rules = "relay"', "a race file"),
        (b'Here it is:\n{"name": 1}', "other text before it"),
        (b"<!DOCTYPE html><html><br>", "a web page"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><D20Character>&b;</D20Character>', "entities"),
        ("<D20Character>" + "<a>" * 100_000, "nested too deeply"),
        ("[" * 100_000, "nested too deeply"),
        ("[" + "[]," * 600_000, "far more entries"),
        (dnd5e(effects=[0] * 200_000), "far more entries"),
        ("<D20Character " + 'a="" ' * 400_000, "far more entries"),
        (dnd5e(effects=[effect("system.attributes.prof", "0")] * 5000), "more than 4,000 changes"),
        ({"name": "Wren"}, "JSON, but not a character"),
        ({"success": False, "data": None}, "Make the character public"),
        (dnd5e(kind="vehicle"), "no creature"),
        (item("weapon", {"price": 1}, _stats={"systemId": "dnd5e"}), '"weapon"'),
        (dnd5e(_stats={"systemId": "pf2e"}), "pf2e"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named_with_what_we_accept(file, what):
    with pytest.raises(BadInput, match=what) as refusal:
        read(file)
    assert str(refusal.value).endswith(ACCEPTED)


def test_a_file_over_8_mb_is_refused():
    require_sheet_size(LARGEST_SHEET)
    with pytest.raises(BadInput, match="8 MB"):
        read_sheet(b" " * (LARGEST_SHEET + 1))


def test_a_word_where_a_number_belongs_is_named():
    with pytest.raises(BadInput, match=r'system\.abilities\.str\.value: This should be a number, not "high"'):
        read(dnd5e({"abilities.str.value": "high"}))


def test_a_flood_of_notes_is_cut_short():
    charms = [item("feat", {}, effect("system.attributes.prof", "@x"), name=str(n)) for n in range(50)]
    doubts = read(dnd5e({}, *charms)).doubts
    assert (len(doubts), doubts[-1]) == (MOST_NOTES, "And 41 more.")


@QUICK
@given(st.sampled_from(WHOLE), st.data())
def test_a_file_cut_short_is_refused_as_such(file, data):
    with pytest.raises(BadInput, match="cut short"):
        read_sheet(file[: data.draw(st.integers(1, file.find(b"</StatBlock>") % len(file)))])


@QUICK
@given(st.sampled_from(DOCUMENTS), st.data())
def test_a_mistyped_value_never_crashes(document, data):
    document = copy.deepcopy(document)
    for table, key in data.draw(st.lists(st.sampled_from(list(places(document))), min_size=1, max_size=3)):
        table[key] = data.draw(ODD_VALUES)
    read_or_refuse(json.dumps(document).encode())


@QUICK
@given(st.sampled_from([*WHOLE, *templates().values()]), st.binary(max_size=4), st.data())
def test_damaged_bytes_never_crash(file, damage, data):
    start = data.draw(st.integers(0, len(file)))
    read_or_refuse(file[:start] + damage + file[start + data.draw(st.integers(0, 40)) :])
