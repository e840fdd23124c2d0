import asyncio
import io

import discord
import pytest
from PIL import Image

from bot.board.pictures import draw_track
from bot.board.pictures.sprites import read_face


def image(side=64, kind="PNG"):
    Image.new("RGB", (side, side), "red").save(file := io.BytesIO(), kind)
    return file.getvalue()


class Cdn:
    """Stands in for every read of an asset, so that nothing leaves the process."""

    def __init__(self):
        self.asked = []
        self.answer = image()

    async def read(self, asset):
        self.asked.append(asset.url)
        if self.answer is None:
            await asyncio.sleep(3600)
        if isinstance(self.answer, Exception):
            raise self.answer
        return self.answer


@pytest.fixture
def cdn(room, monkeypatch):
    cdn = Cdn()

    async def read(asset):
        return await cdn.read(asset)

    monkeypatch.setattr(discord.Asset, "read", read)
    for member in (room.gm, room.wren):
        room.env.backend.users[member.id].avatar = f"a_{member.id}"
    return cdn


async def faces(room):
    return room.bot.services.boards.avatars.faces(await room.race())


async def test_a_players_figure_wears_their_avatar_which_is_fetched_once(room, cdn, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "bot.board.odds_and_picture.draw_track", lambda *job: drawn.append(job) or draw_track(*job)
    )
    await room.open(room.wren, room.moss)
    await room.take_turn()
    (url,) = cdn.asked
    assert url.endswith(f"/avatars/{room.wren.id}/a_{room.wren.id}.png?size=64")
    state, worn = drawn[-1]
    assert list(worn) == (await room.race()).runners_of(room.wren.id)
    assert draw_track(state, worn) != draw_track(state)


async def test_an_avatar_that_is_taken_down_is_no_longer_worn(room, cdn):
    await room.open(room.wren, start=False)
    race = await room.race()
    assert await faces(room)
    user = discord.User(
        state=None, data={"id": room.wren.id, "username": "w", "discriminator": "0", "avatar": None}
    )
    room.bot.services.boards.avatars.learn(race, user)
    assert not await faces(room)


@pytest.mark.parametrize(
    "answer",
    [None, ConnectionResetError(), b"not a picture", image() + bytes(70_000)],
    ids=["slow", "failed", "junk", "huge"],
)
async def test_a_slow_failed_or_bad_fetch_only_means_no_avatar(room, cdn, answer, monkeypatch):
    if answer is None:
        monkeypatch.setattr("bot.discord.avatars.FETCH_SECONDS", 0.05)
    cdn.answer = answer
    await room.open(room.wren, room.moss)
    assert room.files(room.board)
    await room.wait(10)
    assert len(cdn.asked) == 1
    assert not await faces(room)


@pytest.mark.parametrize(
    "file", [image(257), image(kind="BMP"), image()[:60], b""], ids=["large", "other", "cut", "empty"]
)
def test_only_a_whole_small_png_is_decoded(file):
    assert read_face(file) is None
