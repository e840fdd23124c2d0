"""An export is held to the rules, and whatever cannot be is listed."""

import copy
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.board.export import as_json
from bot.cli.verify import Mismatch, check_export
from bot.cli.verify.checking import examine, read_export
from bot.cli.verify.steps import CHOICES, IMPROVISED, LOBBY, SECRET_DC
from bot.records.log import Entry, dice_in
from bot.records.notes import Undone
from bot.records.proof.differences import plain
from bot.records.race import Choice
from engine import games, queries, reducer
from engine.actions import End, Start, Step
from engine.dice import Seed, SeededDice
from engine.errors import BadInput, Refusal
from engine.relay.course import RollCourse
from engine.rulings import Ruling
from engine.stunts import Stunt
from tests.engine.relay.strategies import acts, relays, steps
from tests.support.footrace import gm_actions, lobbies
from tests.support.improvising import improvised

EXAMPLES = sorted((Path(__file__).parents[3] / "examples").glob("*.toml"))
SEED = Seed("honest")
SCALARS = st.one_of(st.integers(-2, 3), st.just(99), st.booleans(), st.sampled_from(("r1", "r2", "push", "")))


class Race:
    def __init__(self, lobby):
        self.log = [Entry(number=0, kind="act", events=(), game=lobby)]

    @property
    def now(self):
        return self.log[-1].game

    def take(self, action):
        with suppress(Refusal):
            game, events = reducer.apply(self.now, action, SeededDice(SEED))
            turn = isinstance(action, Step)
            choices = {d.id: Choice(action.choices[d.runner]) for d in queries.due(self.now) if turn}
            self.log.append(
                Entry(number=0, kind="turn" if turn else "act", events=events, game=game, choices=choices)
            )

    def undo(self, count):
        standing = [n for n, entry in enumerate(self.log) if entry.kind != "note" and not entry.undone]
        kept, *taken_back = standing[-count - 1 :]
        for n in taken_back:
            self.log[n] = replace(self.log[n], undone=True)
        game = self.log[kept].game
        self.log.append(Entry(number=0, kind="note", events=(Undone(game.round),), game=game))

    def export(self):
        self.take(End())
        return json.loads(as_json(self.now, [SEED], self.log))


@st.composite
def races(draw):
    """A race with its secrets, its stunts, its GM's meddling and rulings, and its undos."""
    lobby, meddling = draw(st.sampled_from(((lobbies(), gm_actions), (relays(), acts))))
    race = Race(replace(draw(lobby), stunts=True))
    if meddling is acts and draw(st.booleans()):
        race.take(RollCourse())
    for _ in range(draw(st.integers(0, 30))):
        what = draw(st.integers(0, 9))
        if race.now.phase == "over":
            break
        if what == 9:
            race.undo(draw(st.integers(1, 3)))
        elif what == 6 and race.now.phase == "running":
            race.take(draw(improvised(race.now)))
        elif what > 6:
            race.take(draw(meddling(race.now)))
        else:
            race.take(Start() if race.now.phase == "lobby" else draw(steps(race.now)))
    return race


def checked(document):
    return examine(json.dumps(document).encode(), SEED.commitment)


def meaning(document):
    export, steps = read_export(json.dumps(document).encode())
    return replace(export, format=0, log=[]), plain(steps)


def paths(value, at=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path for key, each in inner for path in [(*at, key), *paths(each, (*at, key))]]


def holder(document, path):
    for key in path[:-1]:
        document = document[key]
    return document


@settings(max_examples=80, phases=[Phase.generate])
@given(races())
def test_any_honest_race_passes_with_every_die_accounted_for(race):
    report = checked(race.export())
    public = len(list(dice_in(event.veiled() for entry in race.log for event in entry.events)))
    assert f"All {public} drawn" in report.checked[0]


@settings(max_examples=60, phases=[Phase.generate])
@given(races(), st.data())
def test_any_single_change_is_caught_or_is_listed_as_unchecked(race, data):
    honest = race.export()
    everywhere = paths(honest)
    for _ in range(15):
        path, forged = data.draw(st.sampled_from(everywhere)), copy.deepcopy(honest)
        if removing := data.draw(st.booleans()):
            del holder(forged, path)[path[-1]]
        else:
            holder(forged, path)[path[-1]] = data.draw(SCALARS)
        try:
            report = checked(forged)
        except (Mismatch, BadInput):
            continue
        if meaning(forged) == meaning(honest):
            continue  # as when a default is left out
        # What is gone cannot be listed, so it must have been listed while it was there.
        unchecked = (checked(honest) if removing else report).unchecked
        listed = [each.where for each in unchecked if each.where is not None]
        assert any(
            path[: len(where)] == where or (removing and where[: len(path)] == path) for where in listed
        ), (path, holder(honest, path[:2])[path[:2][-1]])


def reverse_the_places(document):
    document["places"].reverse()


def lengthen_a_move(document):
    path = next(path for path in paths(document) if path[-1] in ("yards", "gained"))
    holder(document, path)[path[-1]] = 99


def delete_a_turn(document):
    moves = [step for step in document["log"] if {"yards", "gained"} & {p[-1] for p in paths(step["events"])}]
    document["log"].remove(moves[len(moves) // 2])


def empty_the_log(document):
    document["log"] = []


@pytest.mark.parametrize("source", EXAMPLES, ids=lambda path: path.name)
def test_an_export_passes_and_fails_once_its_result_is_tampered_with(homestretch, tmp_path, source):
    file = tmp_path / "race.json"
    homestretch("play", source, "--seed", "honest", "--export", file)
    honest = file.read_text()
    assert homestretch("verify", file).status == 0
    for tamper in (reverse_the_places, lengthen_a_move, delete_a_turn, empty_the_log):
        tamper(document := json.loads(honest))
        file.write_text(json.dumps(document))
        one_place = tamper is reverse_the_places and len(document["places"]) < 2
        assert one_place or homestretch("verify", file).status == 1, tamper.__name__


def ferry(*hurdles, first=()):
    runner = {"name": "Wren", "level": 1, "athletics": 9, "endurance": 9, "acrobatics": 5}
    race = Race(
        games.rules_for("footrace").read(
            {"goal": 60, "hurdles": list(hurdles), "stunts": True, "runners": [runner]}
        )
    )
    for action in (Start(), *first):
        race.take(action)
    while race.now.phase == "running":
        race.take(Step({decision.runner: decision.default for decision in queries.due(race.now)}))
    return race.export()


def test_of_an_ordinary_race_only_the_lobby_and_who_chose_go_unchecked():
    assert {each.text for each in checked(ferry(30)).unchecked} == {LOBBY, CHOICES}


def test_a_secret_stays_out_and_the_rest_of_the_turn_that_met_it_is_still_checked():
    document = ferry({"yard": 5, "dc": 57, "secret_dc": True}, {"yard": 59, "name": "Pit", "hidden": True})
    assert '"dc": 57' not in json.dumps(document)
    assert "Pit" not in json.dumps(document["log"][:2])
    lines = check_export(json.dumps(document).encode(), None)
    assert SECRET_DC in lines
    assert any("a turn that met a secret" in line for line in lines)
    met = next(step for step in document["log"] if "given" in step)
    met["events"][0]["yards"] += 1
    with pytest.raises(Mismatch, match=r"Ran\.yards"):
        checked(document)


@pytest.mark.parametrize(
    "action",
    [Stunt("r1", "I vault the rail", "athletics", "gain", "r1"), Ruling(("r1",), "gain", 7, skill="stealth")],
    ids=["stunt", "ruling"],
)
def test_a_stunt_or_a_ruling_is_replayed_and_its_die_is_checked(action):
    document = ferry(first=[action])
    assert {each.text for each in checked(document).unchecked} == {LOBBY, CHOICES, IMPROVISED}
    check = holder(document, next(path for path in paths(document) if path[-1] == "skill"))
    check["modifier"] += 1
    with pytest.raises(Mismatch, match="modifier is not what the rules give"):
        checked(document)
    check["die"]["result"] = check["die"]["result"] % 20 + 1
    with pytest.raises(Mismatch, match="but the seed gives"):
        checked(document)
