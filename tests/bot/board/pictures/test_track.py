import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from bot.board.pictures import draw_track
from bot.board.pictures.palette import CLEAR, stack
from bot.board.pictures.podium import PODIUM_HEIGHT
from bot.board.pictures.track import scene_of
from engine import games, queries, reducer
from engine.actions import End, Enter, Withdraw
from engine.footrace.state import Hurdle
from engine.names import NPC_NAMES
from engine.relay.tables import OBSTACLES
from tests.bot.board.races import foot_race, play, relay

RUNNING = play(foot_race())[1].state
RELAY = play(relay())[1].state


def size(state):
    return Image.open(io.BytesIO(draw_track(state))).size


def test_a_hidden_hurdle_leaves_no_trace():
    pit = Hurdle(70, "Pit")
    assert draw_track(replace(RUNNING, hurdles=(replace(pit, hidden=True),))) == draw_track(RUNNING)
    assert draw_track(replace(RUNNING, hurdles=(pit,))) != draw_track(RUNNING)


@pytest.mark.parametrize("hidden", [True, False])
def test_a_relays_obstacle_shows_unless_hidden(hidden):
    obstacle = replace(OBSTACLES["high-altitude"], hidden=hidden)
    *legs, last = RELAY.legs
    listed = replace(RELAY, legs=(*legs, replace(last, obstacles=(obstacle, *last.obstacles))))
    dropped = RELAY.with_team(replace(RELAY.teams[0], dropped=(obstacle,)))
    for state in (listed, dropped):
        assert (draw_track(state) == draw_track(RELAY)) is hidden


@pytest.mark.parametrize(
    "change",
    [{"distance": 55}, {"last_move": 1}, {"pushed": True}, {"tripped": True}, {"status": "spent"}],
    ids=str,
)
def test_each_thing_about_a_runner_shows_without_colour(change):
    def in_grey(state):
        return Image.open(io.BytesIO(draw_track(state))).convert("L").point(lambda v: 255 * (v > 128))

    assert in_grey(RUNNING.with_runner(replace(RUNNING.runners[0], **change))) != in_grey(RUNNING)


def test_a_podium_is_added_only_when_someone_has_a_place():
    called_off, _ = reducer.apply(RUNNING, End(), None)
    assert size(called_off) == size(RUNNING)
    assert size(play(foot_race())[-1].state)[1] == size(RUNNING)[1] + PODIUM_HEIGHT


def test_a_withdrawal_changes_nobodys_colour():
    without, _ = reducer.apply(RUNNING, Withdraw("r1"), None)
    colours = [[lane.entry.colour for lane in scene_of(state).lanes] for state in (RUNNING, without)]
    assert colours[1] == colours[0][1:]


def test_names_that_would_look_alike_get_their_lanes_numbers():
    names = ["Imp 🔥", "Imp 💧", "Wren", "Reginald the Unready of York", "Reginald the Unready of Kent"]
    drawn = [lane.entry.name for lane in scene_of(foot_race(names)).lanes]
    assert drawn == ["Imp #1", "Imp #2", "Wren", f"{names[3]} #4", f"{names[4]} #5"]


def test_a_long_relay_keeps_every_running_team_in_view():
    for moment in play(relay(legs=[{"progress": 3}] * 20))[:-1:7]:
        scene = scene_of(moment.state)
        assert scene.course.end - scene.course.start < 20
        assert all(scene.course.start - 0.2 < lane.at <= scene.course.end for lane in scene.lanes)


def test_a_lane_names_the_holder_and_what_they_face():
    lane = scene_of(play(relay(baton="ribbon"))[0].state).lanes[0]
    assert (lane.holder, lane.caption, lane.score) == ("Bramble", "Next: Ribbon search", "Leg 1: 0/8")


@pytest.mark.parametrize(
    "lobby",
    [
        foot_race([]),
        relay([]),
        foot_race(["Wren"], goal=10, hurdles=list(range(1, 10))),
        foot_race(NPC_NAMES, skill=100, goal=2000, hurdles=list(range(1, 2000, 20))),
        foot_race(NPC_NAMES, skill=-50),
        relay("ABCDEFGH", legs=[{"progress": 1, "summit": 1, "zones": [{"kind": "missile"}]}] * 20),
        relay("A", dc=25, legs=[{"progress": 4, "obstacles": [{"name": "slippery", "setback": 100}]}]),
    ],
)
def test_every_extreme_is_drawn_at_one_width_in_every_phase(lobby):
    history = play(lobby) if queries.standings(lobby) else []
    for state in (lobby, *(moment.state for moment in history[:: len(history) // 4 + 1] + history[-1:])):
        width, height = size(state)
        assert width == 720
        assert 150 < height < 1400


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.text(st.characters(categories=("L", "M", "N", "P", "S", "Co")), min_size=1, max_size=26))
def test_any_name_can_be_drawn(name):
    lobby, _ = reducer.apply(foot_race([]), Enter(games.rules_for("footrace").ready_made(name)), None)
    assert scene_of(lobby).lanes[0].entry.name
    assert size(lobby)[0] == 720


def test_the_palette_leaves_the_replays_clear_index_free():
    assert len(stack([Image.new("P", (1, 1))]).getpalette()) // 3 <= CLEAR
