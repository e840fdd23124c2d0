import io

import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence

from bot.board.history import Moment
from bot.board.pictures import draw_replay
from bot.board.pictures.art.colours import MEDALS
from engine import games, reducer
from engine.actions import End, Enter, Withdraw
from engine.footrace.state import Hurdle
from engine.names import NPC_NAMES
from tests.bot.board.races import foot_race, play, relay

PLENTY = 10 * 2**20
SPRINT = play(foot_race())


def opened(file):
    return Image.open(io.BytesIO(file))


def ends_on_the_podium(file):
    animation = opened(file)
    animation.seek(animation.n_frames - 1)
    counts = {colour: count for count, colour in animation.convert("RGB").getcolors()}
    return counts.get(MEDALS[1], 0) > animation.width**2 / 50


@pytest.mark.parametrize("history", [SPRINT, play(relay()), play(foot_race(["Wren"], goal=10))])
def test_a_replay_moves_and_ends_on_the_podium(history):
    file = draw_replay(history, PLENTY)
    assert opened(file).n_frames > 10
    assert ends_on_the_podium(file)


def test_a_brief_replay_has_a_frame_for_each_round_between_the_start_and_the_podium():
    file = draw_replay(SPRINT, PLENTY, brief=True)
    assert opened(file).n_frames == 1 + SPRINT[-1].state.round + 1
    assert ends_on_the_podium(file)


@pytest.mark.parametrize("limit", [80_000, 50_000, 20_000, 3_000])
def test_a_replay_sheds_detail_to_fit(limit):
    file = draw_replay(SPRINT, limit)
    assert len(file) <= limit
    assert ends_on_the_podium(file)


def test_a_limit_that_nothing_fits_is_an_error():
    with pytest.raises(ValueError, match="100 bytes"):
        draw_replay(SPRINT, 100)


def test_the_longest_race_has_a_bounded_number_of_frames():
    history = play(foot_race(NPC_NAMES[:3], goal=2000, skill=-5, jog=1))
    assert history[-1].state.round == 300
    assert opened(draw_replay(history, PLENTY)).n_frames <= 122


def test_a_hidden_hurdle_that_nobody_met_is_in_no_frame():
    pit = (Hurdle(99, "Pit", hidden=True),)
    with_pit = [replace(moment, state=replace(moment.state, hurdles=pit)) for moment in SPRINT[:6]]
    assert draw_replay(with_pit, PLENTY) == draw_replay(SPRINT[:6], PLENTY)


def test_runners_may_come_and_go_and_the_race_be_called_off():
    history = SPRINT[:6]
    for action in (Withdraw("r2"), Enter(games.rules_for("footrace").ready_made("Latecomer")), End()):
        history.append(Moment(*reducer.apply(history[-1].state, action, None)))
    file = draw_replay(history, PLENTY)
    assert opened(file).n_frames > 10
    assert not ends_on_the_podium(file)


def test_a_replay_loops_and_rests_on_its_start_and_its_result():
    animation = opened(draw_replay(SPRINT, PLENTY))
    assert animation.info["loop"] == 0
    opening, *running, result = (frame.info["duration"] for frame in ImageSequence.Iterator(animation))
    assert (opening, min(running), result) == (900, 110, 5000)
