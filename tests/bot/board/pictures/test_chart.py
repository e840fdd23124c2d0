import io

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from bot.board.pictures import draw_chart
from bot.board.pictures.art.colours import KITS
from engine import queries
from engine.names import NPC_NAMES
from tests.bot.board.races import foot_race, play, relay


def pixels(history):
    return np.asarray(Image.open(io.BytesIO(draw_chart(history))).convert("RGB"))


def evenly(history):
    field = queries.standings(history[0].state)
    return [replace(moment, chances={e.id: 1 / len(field) for e in field}) for moment in history]


def test_a_rising_chance_is_a_rising_line_in_the_runners_colour():
    history = play(foot_race(["Wren", "Moss"]))[:5]
    history[0] = replace(history[0], chances={"r1": 0.2, "r2": 0.8})
    history[-1] = replace(history[-1], chances={"r1": 0.9, "r2": 0.1})
    wrens = (pixels(history) == KITS[0]).all(axis=2)
    early, late = (np.flatnonzero(wrens[:, x]).mean() for x in (120, 380))
    assert late < early - 100


def test_the_chart_stops_when_first_place_is_decided():
    history = evenly(play(foot_race()))
    assert queries.winners(history[-2].state)
    assert draw_chart(history) == draw_chart([*history[:-1], replace(history[-1], chances={"r1": 1})])


@pytest.mark.parametrize("lobby", [foot_race(["Wren"]), foot_race(NPC_NAMES), relay()])
@pytest.mark.parametrize("steps", [1, 2, None])
def test_any_field_at_any_point_gets_lines_in_up_to_six_colours(lobby, steps):
    picture = pixels(evenly(play(lobby)[:steps]))
    shown = [kit for kit in KITS if (picture == kit).all(axis=2).sum() > 100 and len(set(kit)) > 1]
    assert min(5, len(queries.standings(lobby))) <= len(shown) <= 6


def test_a_history_with_no_chances_gets_a_short_notice():
    assert pixels(play(foot_race())).shape[0] < 200
