"""What the foot race and the chase put in their pictures and replays."""

import io
import itertools

import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence

from bot.board.history import Moment
from bot.board.pictures import draw_chart, draw_replay, draw_track, replay, sprites
from bot.board.pictures.art.beasts import BEASTS
from bot.board.pictures.art.signs import MOVE_COLOURS, SIGNS
from bot.board.pictures.lanes import place_figures, place_tags
from bot.board.pictures.layout import layout_of
from bot.board.pictures.scene import scene_of
from engine import creatures, games, queries, reducer
from engine.actions import End, Enter, Start, Step, Withdraw
from engine.chase import file as chase_file
from engine.dice import Seed, SeededDice
from engine.footrace import file as race_file
from engine.footrace.decks import DECKS, SHAPES
from engine.footrace.mounts import Mount
from engine.footrace.moves import TRICKS
from engine.footrace.state import Hurdle
from engine.input.validation import changed
from engine.rulings import Ruling
from engine.stunts import Stunt
from tests.bot.board.races import foot_race, play

DICE = SeededDice(Seed("1"))
PARTY = ("Borrin", "Sorrel", "Kestrel", "Wolf")


def after(state, action):
    return reducer.apply(state, action, DICE)[0]


def with_party(lobby, names=PARTY):
    for name, trick in zip(names, TRICKS, strict=False):
        character = changed(games.rules_for("footrace").ready_made(name), trick=trick)
        lobby = after(lobby, Enter(character, npc=False))
    return lobby


def played(lobby, rounds, picks=None):
    """The history of so many rounds. `picks` gives the option that everyone takes in a round, if they can."""
    history = [Moment(*reducer.apply(lobby, Start(), DICE))]
    while (state := history[-1].state).phase == "running" and state.round <= rounds:
        wanted = (picks or {}).get(state.round)
        choices = {
            due.runner: wanted if wanted in (option.id for option in due.options) else due.default
            for due in queries.due(state)
        }
        history.append(Moment(*reducer.apply(state, Step(choices), DICE)))
    return history


def then(history, *actions):
    for action in actions:
        history = [*history, Moment(*reducer.apply(history[-1].state, action, DICE))]
    return history


def frames(history):
    final = scene_of(history[-1].state, whole=True)
    return [scene for scene, _, _ in replay._scenes(history, final, layout_of(final), 120, False)]


def lane(state, name):
    return next(each for each in scene_of(state).lanes if each.entry.name == name)


LOBBY = with_party(race_file.preset("default", {}))
TRICKED = played(LOBBY, 2, {2: "trick"})


def test_every_card_move_and_creature_has_a_drawing_of_its_own():
    assert set(BEASTS) == set(creatures.FIGURES) - {"runner"}
    assert set(MOVE_COLOURS) == {*TRICKS, "help"}
    assert {*SHAPES, *MOVE_COLOURS} <= set(SIGNS)
    assert len({sprites.sign(key, "", 30).pixels.tobytes() for key in SIGNS}) == len(SIGNS) - 1
    assert SIGNS["beast"] == SIGNS["obstacle"]


def test_a_trick_is_in_hand_until_it_is_used_and_then_names_the_move():
    assert [each.in_hand.sign for each in scene_of(LOBBY).lanes] == list(TRICKS)
    used = scene_of(TRICKED[-1].state).lanes
    assert [(each.in_hand, each.move.sign) for each in used] == [(None, trick) for trick in TRICKS]
    assert "Burst in hand" in draw_track(LOBBY).description
    assert f"Burst +{TRICKED[-1].state.runners[0].last_move}" in draw_track(TRICKED[-1].state).description


def test_a_trick_in_hand_is_drawn():
    used = LOBBY.with_runner(replace(LOBBY.runners[0], trick_used=True))
    assert draw_track(used).png != draw_track(LOBBY).png


@pytest.mark.parametrize(("name", "shown"), [("Misty Step", "Misty Step"), ("وميض", "Blink")])
def test_a_trick_goes_by_its_players_name_if_that_can_be_drawn(name, shown):
    race = TRICKED[-1].state
    race = race.with_runner(replace(race.runners[1], trick_name=name))
    assert lane(race, "Sorrel").move.text == f"{shown} +{race.runners[1].last_move}"


@pytest.mark.parametrize("yards", range(0, 150, 15))
def test_a_trick_is_drawn_wherever_the_runner_is_even_if_winded(yards):
    race = TRICKED[-1].state
    bunched = (
        replace(r, distance=yards, winded=True, tripped=False, trick_name="W" * 30) for r in race.runners
    )
    scene = scene_of(replace(race, runners=tuple(bunched)))
    layout = layout_of(scene)
    assert len(list(place_tags(scene, layout, place_figures(scene, layout, {})))) == 2 * len(PARTY)


def test_the_replay_shows_each_trick_in_its_colour():
    def patches(history):
        seen = ImageSequence.Iterator(Image.open(io.BytesIO(draw_replay(history, 2**23))))
        return {
            colour for frame in seen for count, colour in frame.convert("RGB").getcolors() if count > 1500
        }

    unusual = {MOVE_COLOURS[trick] for trick in ("burst", "blink", "second-wind")}  # the other is also a kit
    assert unusual <= patches(TRICKED)
    assert not unusual & patches(played(LOBBY, 2, {2: "pass"}))


def test_a_blink_is_never_seen_on_the_way_and_a_burst_is():
    spots = [
        {s.lanes[n].at for s in frames(TRICKED) if s.lanes[n].move and s.lanes[n].move.sign} for n in (0, 1)
    ]
    assert len(spots[0]) > 2
    assert len(spots[1]) == 2


def test_a_runner_ruled_backwards_is_replayed_sliding_and_tagged():
    history = then(played(LOBBY, 2), Ruling(("r1",), "lose", 15))
    *_, sliding, last = (scene.lanes[0] for scene in frames(history))
    assert (sliding.pose, last.tags[-1].text) == ("fallen", "GM's ruling")
    assert sliding.at > last.at


def test_a_stunt_is_tagged_in_its_round_of_the_replay_alone():
    history = then(played(LOBBY, 0), Stunt("r1", "I vault", "athletics", "gain", "r1"))
    tagged = [(n, tag.text) for s in frames(history) for n, each in enumerate(s.lanes) for tag in each.tags]
    assert tagged == [(0, "stunt" if history[-1].events[0].check.passed else "failed stunt")]


def test_a_dealt_obstacle_is_drawn_by_its_shape_and_named():
    card = DECKS["green"][0]
    race = replace(LOBBY, hurdles=(Hurdle(60, card.name, card=card.key),))
    assert [marker.sign for marker in scene_of(race).course.markers] == [card.shape]
    assert draw_track(race).description.endswith(f"{card.name} at 60 yd.")
    renamed = replace(race, hurdles=(replace(race.hurdles[0], name="Barrow"),))
    assert draw_track(renamed).png != draw_track(race).png


def test_a_head_start_is_labelled_until_they_set_off():
    lobby = LOBBY.with_runner(LOBBY.runners[1].starting_at(46))
    assert [tag.text for tag in lane(lobby, "Sorrel").tags] == ["start +46"]
    assert "start +" not in draw_track(played(lobby, 1)[-1].state).description


def test_an_npc_is_drawn_as_its_creature_and_a_player_of_that_name_is_not():
    lobby = after(LOBBY, Enter(changed(creatures.creature("wolf"), name="Wolf 2")))
    assert (lane(lobby, "Wolf").figure, lane(lobby, "Wolf 2").figure) == ("runner", "beast")
    assert lane(replace(lobby, figures={"r5": "heavy"}), "Wolf 2").figure == "heavy"


@pytest.mark.parametrize(
    ("creature", "changes", "figure"),
    [
        ("allosaurus", {}, "dinosaur"),
        ("giant ape", {}, "heavy"),
        ("pony", {"name": "Bill"}, "horse"),
        ("griffon", {"name": "Swift"}, "flyer"),
        ("pony", {"name": "Giant snail", "speed_feet": 10}, "crawler"),
    ],
)
def test_a_rider_is_drawn_on_a_figure_that_suits_the_mount(creature, changes, figure):
    mount = changed(creatures.creature(creature), **changes)
    lobby = after(LOBBY, Mount("r1", mount))
    assert lane(lobby, "Borrin").mount == figure
    assert f"Borrin, riding {mount.name}," in draw_track(lobby).description


def test_a_chase_shows_help():
    history = played(with_party(chase_file.preset("flee", {"gap": 60})), 2, {2: "help"})
    assert "help" in {each.move.sign for each in scene_of(history[-1].state).lanes if each.move}
    assert "Help +" in draw_track(history[-1].state).description


@pytest.mark.parametrize(("lead", "tags"), [(1, []), (0, ["within reach"]), (-5, ["within reach"])])
def test_quarry_who_would_be_caught_where_they_stand_are_tagged(lead, tags):
    chase = played(with_party(chase_file.preset("boulder", {"gap": 60})), 0)[-1].state
    chase = chase.with_hazard(replace(chase.hazards[0], distance=60 - lead))
    assert [tag.text for tag in lane(chase, "Borrin").tags] == tags


def test_only_an_empty_lobby_invites_people_to_join():
    emptied = then(play(foot_race(["Wren"]))[:2], Withdraw("r1"))[-1].state
    assert draw_track(emptied).png != draw_track(replace(emptied, phase="lobby")).png


@pytest.mark.parametrize(
    "lobby",
    [race_file.preset("mounted", {}), *(chase_file.preset(name, {"gap": 60}) for name in chase_file.PRESETS)],
    ids=lambda lobby: lobby.title,
)
@pytest.mark.parametrize("rounds", [0, 1])
@pytest.mark.parametrize("order", [1, -1])
def test_every_state_is_drawn_as_a_field_is_removed_one_by_one(lobby, rounds, order):
    history = played(with_party(lobby, PARTY[:2]), rounds)
    for entrant in queries.standings(history[-1].state)[::order]:
        if history[-1].state.phase == "running":
            history = then(history, Withdraw(entrant.id))
    assert not reducer.allows(history[-1].state, End())
    charted = [
        replace(m, chances=dict.fromkeys((e.id for e in queries.standings(m.state)), 0.5)) for m in history
    ]
    files = [draw_track(state).png for state in itertools.chain([lobby], (m.state for m in history))]
    for file in (*files, draw_chart(charted), draw_replay(history, 2**23)):
        Image.open(io.BytesIO(file)).load()


def test_a_lane_has_the_name_that_the_board_uses():
    lobby = foot_race(["Randal (Human Fighter)", "Moss"])
    assert [lane.entry.name for lane in scene_of(lobby).lanes] == ["Randal", "Moss"]
