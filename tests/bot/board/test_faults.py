"""A fault in the commentary, the recap or a picture costs only that part."""

import pytest

from bot.board import finale as finales
from bot.board.story import UNTOLD
from bot.games.footrace import commentary
from bot.games.footrace.view import FootRaceView
from tests.bot.board.test_finale import HISTORY, PLENTY, steps


def faulty(*_, **__):
    raise AssertionError("planted")


async def test_a_line_that_cannot_be_told_leaves_the_board_the_log_and_the_export(room, monkeypatch, caplog):
    usual = commentary.line
    monkeypatch.setattr(
        commentary, "line", lambda ran, *rest: (faulty if ran.runner == "r2" else usual)(ran, *rest)
    )
    monkeypatch.setattr(FootRaceView, "stakes", faulty)
    await room.open(room.wren, room.moss)
    assert "Waiting for" in room.text()
    await room.finish()

    log = room.said(await room.tap(room.wren, "Log"))
    export = room.files((await room.tap(room.wren, "Export")).response)["race.txt"].decode()

    assert "Rematch" in room.labels()
    for text in (log, export):
        assert UNTOLD.sentence in text and "\nWren " in text
    assert "planted" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("part", "lost"), [("recap", "recap"), ("draw_track", "podium"), ("draw_replay", "replay")]
)
def test_a_result_keeps_whichever_of_its_parts_can_be_made(monkeypatch, caplog, part, lost):
    monkeypatch.setattr(finales, part, faulty)
    made = finales.finale(steps(HISTORY), odds=False, upload_limit=PLENTY, brief=True)
    assert [name for name, value in made._asdict().items() if not value] == [lost]
    assert "planted" in caplog.text
