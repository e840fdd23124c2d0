import io

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.board.components import MESSAGE_TEXT
from bot.board.cups.message import cup_message
from bot.board.cups.picture import LONGEST_DESCRIPTION, describe, draw_cup, sketch_of
from bot.board.pictures.scene import WIDTH
from bot.board.text import length
from bot.records.cup import CupAndRaces, HostedCup
from bot.records.race import Race
from engine.characters import Character5e
from engine.cups import progress
from engine.cups.state import Result
from engine.dice import Seed
from tests.support.cups import cup_of
from tests.support.payloads import walk

SNOWFLAKE = 10**18
SEED = Seed("message")


def stages(kind, size):
    """A cup before it starts and after each round, with the longest names and every heat in a thread."""
    cup, results = cup_of(kind, size, races=12), {}
    named = (replace(each, sheet_5e=Character5e(name=f"{'*_' * 38}{each.id}")) for each in cup.contenders)
    cup = replace(cup, title="*" * 80, prize="_" * 80, contenders=tuple(named))
    seats = {each: SNOWFLAKE + number for number, each in enumerate(cup.active)}
    race = Race(id=1, guild_id=1, channel_id=SNOWFLAKE, game=cup.courses[0], seeds=(), gm=1)
    while True:
        hosted = HostedCup(
            id=1, guild_id=1, channel_id=1, gm=SNOWFLAKE, cup=cup, seats=seats, seed=SEED,
            spare_course=cup.courses[0], break_seconds=60, next_at=2e9,
        )  # fmt: skip
        now = CupAndRaces(hosted, {})
        now.results, now.races = dict(results), dict.fromkeys(results, race)
        yield now
        if now.champions is not None:
            return
        cup = progress.draw_next(cup, results, SEED)
        for heat in progress.unfinished(cup, results):
            results[heat] = Result({each: place for place, each in enumerate(cup.drawn_in(heat), 1)})


@pytest.mark.parametrize(("kind", "size"), [("series", 24), ("knockout", 200)])
def test_the_largest_cup_fits_its_message_with_a_line_for_each_entrant_or_heat(kind, size):
    for now in stages(kind, size):
        text = "".join(each.get("content", "") for each in walk(cup_message(now)))
        assert length(text) <= MESSAGE_TEXT
        if now.results and kind == "series":
            assert "`24`" in text
        elif now.results:
            assert text.count(f"<#{SNOWFLAKE}>") == len(now.cup.rounds[-1])


@pytest.mark.parametrize(("kind", "size"), [("series", 24), ("knockout", 200)])
def test_the_picture_of_the_largest_cup_is_at_most_about_twice_as_tall_as_wide(kind, size):
    sketches = list(filter(None, map(sketch_of, stages(kind, size))))
    for sketch in (sketches[0], sketches[-1]):
        picture = Image.open(io.BytesIO(draw_cup(sketch)))
        assert picture.width == WIDTH
        assert picture.height < 2.2 * WIDTH
        assert length(describe(sketch)) <= LONGEST_DESCRIPTION


async def test_npcs_are_named_for_a_cup_as_for_a_race(room, cup):
    await cup.open()
    panel = await cup.panel()
    await room.submit(room.gm, await room.tap(room.gm, "Add NPCs", panel), names="2 wolves, Old Nan")
    assert "Wolf 2, with the listed numbers. Added Old Nan, matched to the players." in room.text(panel)
    entered = [(each.name, each.matched) for each in (await cup.now()).cup.contenders]
    assert entered == [("Wolf", False), ("Wolf 2", False), ("Old Nan", True)]
