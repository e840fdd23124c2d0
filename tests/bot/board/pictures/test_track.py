import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from bot.board.pictures import draw_track
from bot.board.pictures.art.colours import INK, PALE_WOOD
from bot.board.pictures.lanes import place_figures, place_tags
from bot.board.pictures.layout import layout_of
from bot.board.pictures.palette import index_of
from bot.board.pictures.podium import PODIUM_HEIGHT
from bot.board.pictures.scene import WIDTH, scene_of
from engine import games, queries, reducer
from engine.actions import End, Enter, Withdraw
from engine.footrace.state import Hurdle
from engine.looks import FIGURES, SCENERIES
from engine.names import NPC_NAMES
from engine.relay.tables import OBSTACLES
from tests.bot.board.races import foot_race, play, relay

RUNNING = play(foot_race())[1].state
RELAY = play(relay())[1].state


def size(state):
    return Image.open(io.BytesIO(draw_track(state).png)).size


def test_a_hidden_hurdle_leaves_no_trace():
    pit = Hurdle(70, "Pit")
    assert draw_track(replace(RUNNING, hurdles=(replace(pit, hidden=True),))) == draw_track(RUNNING)
    assert draw_track(replace(RUNNING, hurdles=(pit,))) != draw_track(RUNNING)


@pytest.mark.parametrize("hidden", [True, False])
def test_a_relays_obstacle_shows_unless_hidden(hidden):
    obstacle = replace(OBSTACLES["high-altitude"], hidden=hidden)
    clear = play(relay(legs=[{"progress": 8}] * 2))[0].state
    listed = replace(clear, legs=(replace(clear.legs[0], obstacles=(obstacle,)), clear.legs[1]))
    dropped = clear.with_team(replace(clear.teams[0], dropped=(obstacle,)))
    for state in (listed, dropped):
        assert (draw_track(state) == draw_track(clear)) is hidden


@pytest.mark.parametrize(
    "change",
    [{"distance": 55}, {"last_move": 1}, {"last_choice": "push"}, {"tripped": True}, {"status": "spent"}],
    ids=str,
)
def test_each_thing_about_a_runner_shows_without_colour(change):
    def in_grey(state):
        return Image.open(io.BytesIO(draw_track(state).png)).convert("L").point(lambda v: 255 * (v > 128))

    assert in_grey(RUNNING.with_runner(replace(RUNNING.runners[0], **change))) != in_grey(RUNNING)


def test_a_podium_is_shown_only_when_someone_has_a_place():
    called_off, _ = reducer.apply(RUNNING, End(), None)
    assert size(called_off) == size(RUNNING)
    assert size(play(foot_race())[-1].state)[1] == PODIUM_HEIGHT


def test_a_withdrawal_changes_nobodys_colour():
    without, _ = reducer.apply(RUNNING, Withdraw("r1"), None)
    colours = [[lane.entry.colour for lane in scene_of(state).lanes] for state in (RUNNING, without)]
    assert colours[1] == colours[0][1:]


def test_every_scenery_and_figure_looks_different():
    states = [replace(RUNNING, scenery=s, figures={"r1": f}) for s in SCENERIES for f in FIGURES]
    assert len({draw_track(state).png for state in states}) == len(states)


def test_a_teams_figure_is_its_holders_own_or_else_the_teams():
    team = RELAY.teams[0]
    figures = {team.id: "rider", team.runners[-1].id: "beast"}
    assert scene_of(replace(RELAY, figures=figures)).lanes[0].figure == "rider"
    assert scene_of(replace(RELAY, figures=figures | {team.holder.id: "beast"})).lanes[0].figure == "beast"


@pytest.mark.parametrize(
    ("title", "picked", "scenery"),
    [
        ("Sprint", "", "green"),
        ("Out of the Goblin CAVES!", "", "cavern"),
        ("Forest Fair", "", "green"),
        ("Stop, thief", "", "rooftops"),
        ("A determined hollywood run", "", "green"),
        ("The cavern", "forest", "forest"),
    ],
)
def test_the_scenery_is_the_gms_or_else_guessed_from_the_title(title, picked, scenery):
    assert scene_of(replace(RUNNING, title=title, scenery=picked)).scenery == scenery


@pytest.mark.parametrize("runners", range(1, 7))
def test_a_usual_field_leaves_a_phones_screen_room_for_the_text(runners):
    width, height = size(foot_race(NPC_NAMES[:runners]))
    assert height <= 0.45 * width


@pytest.mark.parametrize("runners", [2, 4, 6, 24])
def test_no_label_covers_more_than_the_top_of_a_figure(runners):
    lobby = foot_race(NPC_NAMES[:runners], hurdles=[5, 50, 95])
    lobby = replace(lobby, figures={r.id: FIGURES[n % len(FIGURES)] for n, r in enumerate(lobby.runners)})
    faces, shown = {runner.id: bytes(40 * 40 * 3) for runner in lobby.runners[::3]}, 0
    for moment in play(lobby):
        layout = layout_of(scene := scene_of(moment.state))
        figures = place_figures(scene, layout, faces)
        bodies = [part.box._replace(top=part.box.top + 10) for parts in figures for part in parts]
        assert min(body.left for body in bodies) >= layout.names_end
        for tag in place_tags(scene, layout, figures):
            shown += 1
            assert not any(map(tag.box.overlaps, bodies))
    assert shown > runners


def test_the_alt_text_gives_the_standings():
    first, second, *_ = RUNNING.runners
    race = replace(RUNNING, runners=(replace(first, distance=20, tripped=True), replace(second, distance=31)))
    assert (
        draw_track(race).description
        == "The course: a village green. 1st Quill, 31 yd. 2nd Bramble, 20 yd, tripped."
    )


def test_the_alt_text_of_the_largest_field_names_everyone_within_discords_limit():
    names = [f"Goblin Skirmisher of the Deep {n}" for n in range(10, 34)]
    text = draw_track(play(foot_race(names))[9].state).description
    assert len(text) <= 1024
    assert all(f"{n}, " in text for n in range(10, 34))


def test_a_long_relay_keeps_every_running_team_in_view():
    for moment in play(relay(legs=[{"progress": 3}] * 20))[:-1:7]:
        scene = scene_of(moment.state)
        assert scene.course.end - scene.course.start < 20
        assert all(scene.course.start - 0.2 < lane.at <= scene.course.end for lane in scene.lanes)


def test_a_lane_names_the_holder_and_what_they_face():
    lane = scene_of(play(relay(baton="ribbon"))[0].state).lanes[0]
    assert (lane.holder, lane.blocked, lane.score) == ("Bramble", True, "leg 1, 0 of 8")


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
        assert width == WIDTH
        assert 150 < height < 800


@settings(max_examples=40)
@given(st.text(st.characters(categories=("L", "M", "N", "P", "S", "Co")), min_size=1, max_size=26))
def test_any_name_can_be_drawn(name):
    lobby, _ = reducer.apply(foot_race([]), Enter(games.rules_for("footrace").ready_made(name)), None)
    assert scene_of(lobby).lanes[0].entry.name
    assert size(lobby)[0] == WIDTH


def test_each_of_four_close_obstacles_has_a_post_from_its_name_down_to_the_ground():
    names = {70: "Upset beehives", 90: "Duck pond", 110: "Fairy ring", 145: "Rolling cheeses"}
    race = replace(RUNNING, goal=170, hurdles=tuple(Hurdle(*each) for each in names.items()))
    scene, picture = scene_of(race), Image.open(io.BytesIO(draw_track(race).png))
    layout = layout_of(scene)
    for yard in names:
        x = layout.x_of(scene.course, yard)
        across = [picture.getpixel((x + step, layout.horizon - 12)) for step in (-3, 0, 3)]
        assert across == [index_of(INK), index_of(PALE_WOOD), index_of(INK)]
