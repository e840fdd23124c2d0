"""The bot is upgraded under boards that the first release posted: released/format-1-boards.json."""

import json
import shutil
from pathlib import Path

import discord
import pytest

from bot.discord import routing
from bot.runtime.settings import sqlite_url
from engine import queries
from tests.support.payloads import walk
from tests.support.room import settings_for

RELEASED = Path(__file__).with_name("released")
FINISHED, BY_POST, RELAY = json.loads((RELEASED / "format-1-boards.json").read_text(encoding="utf-8"))
GUILD, GM, SPECTATOR, WREN, MOSS, TARN = (1456074443980800000 + n for n in (8, 12, 13, 14, 15, 16))
QUIET = {"flags": 1 << 15, "allowed_mentions": {"parse": []}}
A_DAY_LATER = 24 * 60 * 60 + 20  # than simcord's clock starts, which is just after the last click


@pytest.fixture
async def upgraded(room, tmp_path, monkeypatch):
    """The room, as the server that the database knows. `room.old_boards` has its messages by race."""
    backend = room.env.backend

    def next_id_is(number):
        usual = backend.snowflake

        def once():
            monkeypatch.setattr(backend, "snowflake", usual)
            return number

        monkeypatch.setattr(backend, "snowflake", once)

    def member(name, number):
        next_id_is(number)
        return room.member(name)

    await room.wait(A_DAY_LATER)
    backend.remove_guild(room.guild.id)
    monkeypatch.setattr(backend, "reserve_id", int)
    room.guild = room.env.create_guild(id=GUILD)
    people = {"Gamemaster": GM, "Spectator": SPECTATOR, "Wren": WREN, "Moss": MOSS, "Tarn": TARN}
    room.gm, room.spectator, *room.players = (member(*each) for each in people.items())
    room.wren, room.moss, room.tarn = room.players
    room.old_boards = {}
    for board in (FINISHED, BY_POST, RELAY):
        next_id_is(board["channel"])
        channel = room.guild.create_text_channel("races")
        await room.env.settle()
        next_id_is(board["message"])
        with room.env.time_context():
            route = discord.http.Route("POST", "/channels/{id}/messages", id=channel.id)
            await room.bot.http.request(route, json=QUIET | {"components": board["components"]})
        room.old_boards[board["race"]] = channel, channel.last_message
    room.settings = settings_for(sqlite_url(shutil.copy(RELEASED / "format-1.db", tmp_path)))
    await room.restart()
    return room


async def tap(room, member, board, label):
    """On the message as the release left it, whatever has become of it since."""
    room.channel, message = room.old_boards[board["race"]]
    room.env.backend.get_message(room.channel.id, message.id).components = board["components"]
    [button] = (each for each in walk(board["components"]) if each.get("label") == label)
    result = await member.click(message, custom_id=button["custom_id"])
    assert result.acknowledged
    return result


@pytest.mark.parametrize(("board", "label"), [(BY_POST, "Push"), (RELAY, "Roll")])
async def test_a_choice_on_an_old_board_takes_the_turn_and_the_race_plays_to_its_end(upgraded, board, label):
    before = await upgraded.services.store.load(board["race"])
    await tap(upgraded, upgraded.wren, board, label)
    turns = [entry for entry in await upgraded.services.store.log(before.id) if entry.number > before.logged]
    assert turns[0].kind == "turn"
    assert turns[0].events[0].pushed if board is BY_POST else turns[0].events[0].attempt.runner == "r4"
    assert queries.winners((await upgraded.finish()).game)


@pytest.mark.parametrize(
    ("board", "who", "label", "answer"),
    [
        (FINISHED, "spectator", "Log", "Wren Swift"),
        (FINISHED, "spectator", "Export", "homestretch verify"),
        (BY_POST, "wren", "My odds", "to win"),
        (BY_POST, "wren", "Log", "Tarn"),
        (RELAY, "wren", "Log", "Clinker"),
        (RELAY, "gm", "Rule on a spell (GM)", "Haste"),
    ],
)
async def test_old_buttons_answer(upgraded, board, who, label, answer):
    assert answer in upgraded.said(await tap(upgraded, getattr(upgraded, who), board, label))


@pytest.mark.parametrize(("who", "label"), [("tarn", "Take part"), ("gm", "GM tools"), ("wren", "Enter pit")])
async def test_an_old_relays_panels_open(upgraded, who, label):
    assert upgraded.controls((await tap(upgraded, getattr(upgraded, who), RELAY, label)).response)


async def test_an_old_result_starts_a_rematch(upgraded):
    await tap(upgraded, upgraded.gm, FINISHED, "Rematch")
    rematch = await upgraded.race()
    assert rematch.game.phase == "lobby"
    assert sorted(rematch.seats.values()) == [WREN, MOSS]


async def test_standings_records_and_points_are_there(upgraded):
    upgraded.channel, _ = upgraded.old_boards[FINISHED["race"]]
    shown = upgraded.said(await upgraded.slash(upgraded.spectator, "race standings"))
    assert f"<@{WREN}> · 1 win" in shown
    assert "100 yd" in shown and "7 rounds" in shown and "Wren Swift" in shown
    assert f"<@{SPECTATOR}> · 900" in shown


async def test_every_control_that_a_released_board_can_have_is_still_routed(room):
    lobby = {"join", "rival", "start", "numbers", "leave", "fix", "relay-teams", "relay-course"}
    posted = walk([*FINISHED["components"], *BY_POST["components"], *RELAY["components"]])
    names = {each["custom_id"].partition(":")[0] for each in posted if "custom_id" in each}
    assert len(names) == 10
    assert lobby | names | {"bets", "resume", "relay-fight"} <= routing.CONTROLS.keys()
