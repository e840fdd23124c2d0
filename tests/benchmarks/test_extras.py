"""When a picture or odds counts, with the clock in the test's hands."""

from types import SimpleNamespace

import pytest
from msgspec import Raw
from msgspec.structs import replace

from benchmarks.harness import extras, seeding
from benchmarks.harness.channels import Channels, Content
from bot.board.pictures import draw_track
from engine import queries
from engine.odds import chances

RACE_ID = 10**12


@pytest.fixture(scope="module")
def played():
    return seeding.played(seeding.lobby(RACE_ID, 1), to_round=3)


@pytest.mark.parametrize(
    ("shown_at", "next_turn_at", "of", "share"),
    [(1.9, 1, -2, 1), (2.1, 1, -2, 0), (7, 8, -2, 1), (9, 8, -2, 0), (1, 8, -5, 0)],
    ids=["within 2 s", "after both", "before the next turn", "after the next turn", "of an earlier turn"],
)
def test_it_must_be_true_of_the_turn_and_come_in_time(played, monkeypatch, shown_at, next_turn_at, of, share):
    monkeypatch.setattr(extras, "time", lambda: 0)
    channels = Channels()
    watching = extras.Extras(channels)
    state = played.log[of].game
    odds = chances.forecast(state, frozenset(each.id for each in queries.standings(state))).chances
    text = " ".join(f"{each.win:.0%}" for each in odds.values())
    board = f'[{{"custom_id":"log:{RACE_ID}","content":"{text}","url":"attachment://a.png"}}]'
    monkeypatch.setattr(extras, "time", lambda: shown_at)
    files = {"attachments": [{"id": 0, "filename": "a.png"}], "uploads": [draw_track(state).png]}
    channels.post(1, Content(components=Raw(board.encode()), **files))

    log = [replace(played.log[-2], at=0), replace(played.log[-1], at=next_turn_at)]
    until = next_turn_at + 1.5  # too soon to judge the second turn
    figures = watching.judge(SimpleNamespace(log=lambda _: log), [played.race], until, 1)
    assert (figures["turns"], figures["with_picture"], figures["with_odds"]) == (1, share, share)
