"""Where Discord differs from simcord. Every test in a Room is held to these rules as well."""

import asyncio

import discord
import pytest

from bot.discord import payloads, reply
from bot.discord.token import Token
from tests.support.payloads import check_request
from tests.support.shared import needs_shared


def author_of(room, message):
    metadata = room.env.backend.get_message(room.channel.id, message.id).interaction_metadata
    return metadata and int(metadata["user"]["id"])


async def test_no_public_post_names_a_private_command(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.moss, "race push")
    await room.wait(60)
    (reminder,) = room.pings
    assert author_of(room, reminder) == room.gm.id  # who tapped Start, in public


async def test_an_edit_lists_the_picture_that_it_keeps(room):
    await room.open(room.wren, room.moss)
    (shown,) = payloads.files_of({"components": room.components(room.board)[:1]})
    before = len(room.requests)
    await room.tap(room.wren, "Push")
    assert room.requests[before].json["data"]["attachments"] == [{"id": shown["id"], "filename": "track.png"}]


async def test_the_first_answer_to_a_deferred_command_edits_the_original(room, monkeypatch):
    await room.open(room.wren, room.moss)
    latest = room.services.store.latest_in_channel

    async def slowly(*args):
        await asyncio.sleep(0.05)
        return await latest(*args)

    monkeypatch.setattr(reply, "DEFER_AFTER", 0.01)
    monkeypatch.setattr(room.services.store, "latest_in_channel", slowly)
    before = len(room.requests)
    assert "noted" in room.said(await room.slash(room.moss, "race push"))
    assert [request.method for request in room.requests[before:]] == ["POST", "PATCH"]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_private_menu_is_drawn_again_after_a_refusal(room, restart):
    await room.open(room.wren, room.moss, bets=True)
    menu = (await room.tap(room.spectator, "Bet")).response
    await room.slash(room.gm, "gm settings", bets=False)
    if restart:
        await room.restart()
    result = await room.pick_from(room.spectator, menu, "Who will win", "Wren")
    assert "Betting is off" in room.text([result.response, *result.followups][-1])


async def test_a_private_menu_is_drawn_again_behind_a_form_in_case_that_is_cancelled(room):
    await room.open(room.wren, room.moss, bets=True)
    menu = (await room.tap(room.spectator, "Bet")).response
    assert (await room.pick_from(room.spectator, menu, "Who will win", "Wren")).modal


async def test_each_opening_of_a_form_has_its_own_id_and_any_of_them_can_be_submitted(room):
    await room.open(room.wren, room.moss, real_dice=True)
    first, second = [await room.tap(room.wren, "Pass") for _ in range(2)]
    assert first.modal["custom_id"] != second.modal["custom_id"]
    before = await room.race()
    await room.submit(room.wren, first)
    assert (await room.race()).version > before.version


async def test_a_private_thread_that_the_bot_is_not_in_is_found_out_when_the_race_opens(room):
    with room.env.time_context():
        thread = await room.bot.get_channel(room.channel.id).create_thread(
            name="Heat", type=discord.ChannelType.private_thread
        )
        await thread.add_user(discord.Object(room.gm.id))
    await room.env.settle()
    room.channel = room.channel.threads[0]
    room.env.inject_error("GET", f"/channels/{thread.id}", status=403, code=50001)
    assert "not in this private thread" in room.said(await room.slash(room.gm, "race new"))
    assert not (await room.slash(room.gm, "race new")).ephemeral


async def test_a_server_that_added_only_the_commands_is_found_out_when_the_race_opens(room, monkeypatch):
    monkeypatch.setattr(room.bot, "get_guild", lambda guild_id: None)
    room.env.inject_error("GET", "/channels/*", status=403, code=50001)
    assert "added my commands but not me" in room.said(await room.slash(room.gm, "race new"))


async def test_a_burst_of_edits_goes_through_the_channel_once_a_token_has_had_its_share(room):
    await room.open(room.wren, room.moss)
    for yard in range(50, 57):
        await room.slash(room.gm, "gm obstacle", yard=yard)
    assert "56 yd" in room.text()
    assert any(request.path.startswith("/channels") for request in room.requests)


@pytest.mark.parametrize(
    ("target", "fault", "breach"),
    [
        ("bot.discord.token.Token.ready", True, "too many calls"),
        (
            "bot.discord.payloads.ping",
            lambda *_: payloads.Body({"allowed_mentions": {"users": ["1"]}}),
            "plain",
        ),
        ("bot.discord.payloads.files_of", lambda _: [{"id": "1"}], "list the message's files"),
    ],
)
async def test_a_breach_of_these_rules_is_noticed(room, monkeypatch, target, fault, breach):
    monkeypatch.setattr(target, fault)
    await room.open(room.wren, room.moss)
    for yard in range(50, 56):
        await room.slash(room.gm, "gm obstacle", yard=yard)
    await room.wait(60)
    await room.tap(room.wren, "Push")
    assert any(breach in each for each in room.requests.breaches)
    room.requests.clear()
    room.requests.breaches.clear()


async def test_a_public_post_on_a_private_answers_token_is_noticed(room, monkeypatch):
    await room.open(room.wren, room.moss)
    tokens = []
    monkeypatch.setattr(reply, "Token", lambda *args: tokens.append(Token(*args)) or tokens[-1])
    answer = await room.slash(room.moss, "race push")
    (await room.services.boards.board(await room.race())).channel.use_token(tokens[0], answer.response.id)
    await room.wait(60)
    assert ["needs a token whose answer is public" in each for each in room.requests.breaches] == [True]
    room.requests.breaches.clear()


@needs_shared("discord-openapi")
async def test_every_request_in_a_room_is_checked_against_discords_api_description(room):
    await room.open(room.wren, pace="post")
    request = room.requests[-1]
    check_request(request)
    request.json["content"] = ["no text"]
    with pytest.raises(ValueError, match="no text"):
        check_request(request)
    del request.json["content"]
