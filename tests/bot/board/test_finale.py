import io

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from bot.board import history as histories
from bot.board.finale import finale
from bot.games.footrace import scene as footrace
from bot.records.log import Entry
from engine import queries
from tests.bot.board.races import foot_race, play

HISTORY = play(foot_race(["Wren", "Moss"]))
PLENTY = 10 * 2**20


def steps(history, chances=None):
    logged = (
        Entry(number=n, kind="turn", events=moment.events, game=moment.state, chances_before=chances)
        for n, moment in enumerate(history, 1)
    )
    return list(logged)[::-1]


@pytest.mark.parametrize("chances", [None, {"r1": 0.5, "r2": 0.5}])
def test_the_recap_tells_only_of_chances_that_were_logged(monkeypatch, chances):
    monkeypatch.setattr(histories, "forecast", lambda state: pytest.fail("The finale made a forecast."))
    told = finale(steps(HISTORY, chances), odds=True, upload_limit=0).recap
    assert any("from 50% to" in line for line in told) is bool(chances)


def test_a_race_that_nobody_won_has_pictures_but_no_recap():
    history = HISTORY[:4]
    assert not queries.winners(history[-1].state)
    made = finale(steps(history), odds=True, upload_limit=PLENTY)
    assert made.recap == []
    assert Image.open(io.BytesIO(made.replay)).n_frames > 10


def test_a_scene_without_places_ends_on_the_course_with_red_behind_the_danger(monkeypatch):
    usual = footrace.scene
    monkeypatch.setattr(
        footrace, "scene", lambda race, whole: replace(usual(race, whole=whole), ranked=False, danger=50)
    )
    made = finale(steps(HISTORY), odds=False, upload_limit=PLENTY)
    replay = Image.open(io.BytesIO(made.replay))
    replay.seek(replay.n_frames - 1)
    for picture in (Image.open(io.BytesIO(made.podium.png)), replay):
        ground = np.asarray(picture.convert("RGB"), int)[120:220]
        redness = np.median(ground[..., 0] - ground[..., 1], axis=0)
        assert redness[375] > 0 > redness[405]
