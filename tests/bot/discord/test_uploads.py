"""An answer with a file defers first, and a file that Discord refuses costs only that file."""

from types import SimpleNamespace

import discord
import pytest

from bot.board import components as ui
from bot.discord import payloads
from bot.discord.posting.channel import Channel
from bot.discord.token import Token

THINKING = 5
FILTERS = pytest.mark.parametrize("code", [400001, 20009, 50035])


def refuse_uploads(monkeypatch, code):
    for route in (Token, Channel):

        async def request(self, where, body=None, *rest, send=route._request):
            if body and body.files:
                raise discord.HTTPException(SimpleNamespace(status=400, reason="Refused"), {"code": code})
            return await send(self, where, body, *rest)

        monkeypatch.setattr(route, "_request", request)


@FILTERS
async def test_boards_pings_and_the_result_all_arrive_where_a_filter_refuses_every_picture(
    room, monkeypatch, caplog, code
):
    refuse_uploads(monkeypatch, code)
    await room.open(room.wren, room.moss, goal=60, pace="post")
    assert "win " in room.text() and room.pinged()
    await room.restart()  # so that the channel's own route is used
    await room.spectator.send(room.channel, "Go on!")
    await room.slash(room.wren, "race pass")
    await room.slash(room.moss, "race pass")
    assert room.board.id > next(each.id for each in room.messages if not each.author.bot)
    race = await room.finish()
    assert "Rematch" in room.labels()
    assert race.id not in await room.services.store.unannounced()
    assert not any(map(room.files, room.messages)) and "refused its board" not in caplog.text


async def test_the_picture_is_back_on_the_next_turn_that_the_filter_lets_through(room, monkeypatch):
    await room.open(room.wren, room.moss)
    with monkeypatch.context() as patch:
        refuse_uploads(patch, 20009)
        await room.take_turn()
    assert not room.files(room.board)
    await room.take_turn()
    assert list(room.files(room.board)) == ["track.png"]


@FILTERS
async def test_a_private_answer_whose_file_is_refused_arrives_and_says_so(room, monkeypatch, code):
    await room.open(room.wren, room.moss)
    refuse_uploads(monkeypatch, code)
    answer = await room.slash(room.wren, "race odds")
    assert "win " in room.said(answer)
    assert "would not take the picture or file" in room.text(answer.followups[-1])


async def test_an_answer_that_uploads_a_file_defers_first_and_stays_private(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.gm, "gm end")
    for ask in (lambda: room.tap(room.wren, "Export"), lambda: room.slash(room.wren, "race export")):
        before = len(room.requests)
        answer = await ask()
        assert room.requests[before].json == {"type": THINKING, "data": {"flags": payloads.PRIVATE}}
        assert answer.response.ephemeral and room.files(answer.response)


def test_a_card_that_held_only_a_picture_goes_with_it():
    words, picture = ui.text("Go"), ui.picture("a.png", "A")
    body = payloads.message([ui.card([picture]), ui.card([words, picture]), ui.attached("b")], {"a.png": b""})
    assert body.without_files() == payloads.message([ui.card([words])])
