import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from engine.events import Adjusted
from engine.relay import tables
from engine.relay.events import LegEdited, TableRolled
from engine.relay.state import Leg, Obstacle, Relay
from migrations import format2

RELEASED = Path(__file__).parents[1] / "bot/store/released/format-1.db"
GAME = {"rules": "relay", "title": "Old", "legs": [{"progress": 8}]}


def stepped(event, kind):
    (new,) = format2.entry({"events": [{"event": kind.__name__, **event}], "game": GAME})["events"]
    return msgspec.convert(new, kind)


def test_a_released_relay_keeps_no_english_for_its_tracks_and_obstacles():
    with closing(sqlite3.connect(f"{RELEASED.as_uri()}?immutable=1", uri=True)) as database:
        entries = [json.loads(zlib.decompress(b)) for (b,) in database.execute("SELECT body FROM entries")]
    old = [entry for entry in entries if entry["game"]["rules"] == "relay"]
    new = [format2.entry(entry) for entry in old]
    named = [each for each in (*tables.OBSTACLES.values(), tables.RIBBON_SEARCH) if each.name in str(old)]
    assert named and not any(each.name in str(new) for each in named)
    for was, now in zip(old[-1]["game"]["legs"], msgspec.convert(new[-1]["game"], Relay).legs, strict=True):
        assert now.track == was.get("track", "") and not now.own_track
        assert [each.name for each in now.obstacles] == [each["name"] for each in was.get("obstacles", ())]


def test_an_obstacle_that_was_made_up_keeps_its_name_even_if_a_row_has_it():
    listed = [{"name": "Slippery", "checks": [{"ability": "str"}]}]
    (leg,) = format2.course(GAME | {"legs": [{"progress": 8, "obstacles": listed}]})["legs"]
    obstacle = msgspec.convert(leg["obstacles"][0], Obstacle)
    assert (obstacle.key, obstacle.name) == ("", "Slippery")


@pytest.mark.parametrize(
    ("dial", "old", "new", "values"),
    [
        ("prone", "no", "yes", (False, True)),
        ("progress", "-2", "3", (-2, 3)),
        ("legs", "4", "one per runner", (4, "per-runner")),
        ("name", "yes", "12", ("yes", "12")),
    ],
)
def test_an_adjustment_holds_values(dial, old, new, values):
    event = stepped({"target": "t1", "dial": dial, "old": old, "new": new}, Adjusted)
    assert repr((event.old, event.new)) == repr(values)


def test_an_edit_to_a_leg_and_a_roll_on_a_table_hold_keys():
    edit = {"event": "Adjusted", "target": "course", "dial": "leg 1 track", "old": "none", "new": "Ley lines"}
    assert stepped(edit, LegEdited) == LegEdited(0, Leg(8), Leg(8, track_key="ley-lines"))
    die = {"sides": 8, "result": 8, "key": ""}
    assert stepped({"table": "track", "die": die, "result": "Lava leaps"}, TableRolled).result == "lava"
    assert stepped({"table": "legs", "die": die, "result": "10"}, TableRolled).result == 10
