"""The board's figures and a ruling's words agree with what the engine does."""

from types import SimpleNamespace

from bot.games.relay.narration import narrate
from bot.games.relay.stakes import stakes
from engine import queries
from engine.relay.events import Affected
from engine.rulings import Ruling
from tests.engine.relay.track import Track, legs


def gain(track, amount):
    before = track.race
    told = track.do(Ruling(("r1",), "gain", amount)).told(Affected)[-1:]
    entry = SimpleNamespace(before=before, after=track.race, events=told)
    return narrate(told[0], entry, queries.names(before))[0]


def chances(track):
    return stakes(queries.public(track.race), track.due, queries.names(track.race)).brief


def test_a_ruling_says_what_progress_it_gave():
    track = Track().adjust("t1", progress=3)
    assert gain(track, 100).endswith(": +5 Progress.")
    assert gain(track, 2).endswith(": +2 Progress towards their start on the next leg.")


def test_each_options_chance_is_that_of_the_twenty_faces():
    said = []
    for option in ("pass", "push"):
        moves = [Track(push=True).step(option, check=face).at()[1] for face in range(1, 21)]
        gains = [each for each in moves if each]
        said.append(f"{len(gains) * 5}% for ~{sum(gains) / len(gains):.0f}")
    assert chances(Track(push=True)) == f"Pass: {said[0]} Progress. Push: {said[1]}."
    assert chances(Track(push=True).adjust("t1", advantage="yes")) != chances(Track(push=True))


def test_a_secret_dc_shows_no_chance():
    wall = {"name": "Wall", "check": "Athletics", "dc": 30, "secret_dc": True}
    assert not chances(Track(legs=legs(6, obstacles=[wall])))
