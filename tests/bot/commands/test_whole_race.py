import json

import pytest

from bot.cli.verify import check_export
from engine import queries
from tests.support.payloads import validator_for
from tests.support.shared import needs_shared
from tests.support.stored import transactions_of


async def test_a_race_runs_from_the_lobby_through_a_hurdle_and_a_restart_to_a_winner(room):
    await room.slash(room.gm, "race new", title="Dash for the ferry", tailwind=0)
    assert room.labels()[:3] == ["Join", "Add rival", "Start"]
    await room.tap(room.wren, "Join")
    await room.tap(room.moss, "Join")
    await room.tap(room.gm, "Add rival")
    await room.tap(room.gm, "Start")
    await room.take_turn("push")
    await room.slash(room.gm, "gm obstacle", yard=80, name="Cart")
    assert "Cart at 80 yd" in room.text()
    assert room.files(room.board)["track.png"].startswith(b"\x89PNG")

    await room.restart()
    race = await room.finish()

    assert f"🏆 Victory for {queries.standings(race.game)[0].name}!" in room.text()
    log = room.files((await room.tap(room.gm, "Export")).response)["race.txt"].decode()
    assert "Push: d20 8 + 10 Athletics − 2 tired = 16, ×1.5 = 24 yd · d20 7 + 9 Endurance" in log
    assert "Cart at 80 yd: d20" in log
    assert [message.id for message in room.messages if room.controls(message)] == [room.board.id]
    assert list(room.files(room.board)) == ["track.png", "replay.gif"]
    assert "Bramble took it for good in round 3" in room.text()


async def course_and_dice(room):
    log = (await room.slash(room.spectator, "race log")).response
    return room.said(await room.tap(room.spectator, "Course and dice", log))


async def test_the_seed_is_secret_until_the_end_and_then_matches_the_lobbys_commitment(room):
    await room.open(room.wren, room.moss, start=False)
    seed = (await room.race()).seeds[0]
    assert seed.commitment in await course_and_dice(room)
    await room.tap(room.gm, "Start")
    await room.play_until(lambda race: race.game.round == 3)
    early = room.files((await room.slash(room.gm, "race export")).response)
    assert json.loads(early["race.json"])["seeds"] == [{"commitment": seed.commitment, "seed": None}]
    assert seed.secret not in str([early, room.env.http_requests])

    await room.finish()
    files = room.files((await room.tap(room.spectator, "Export")).response)
    assert seed.secret in await course_and_dice(room)
    assert "drawn rolls match" in check_export(files["race.json"], seed.commitment)[0]
    assert "↳ Move: d20" in files["race.txt"].decode()


async def test_a_clicks_own_path_is_one_transaction_and_one_discord_call(room, monkeypatch):
    await room.open(*room.players)
    monkeypatch.setattr(room.bot.services.boards, "refresh", lambda *_: None)  # the queue is not its own path
    database = transactions_of(room.bot.services.database)
    race = await room.race()
    first, *_, last = (room.players[int(d.runner[1:]) - 1] for d in queries.decisions(race.game))
    for player, answer_type in ((last, 4), (first, 7)):  # a private confirmation, then an edit of the board
        database.clear()
        before = len(room.env.http_requests)
        await room.tap(player, "Push")
        assert len(database) == 1
        assert [request.json["type"] for request in room.env.http_requests[before:]] == [answer_type]


@pytest.mark.parametrize("early", [False, True], ids=["each in turn", "all early"])
async def test_a_whole_four_player_race_averages_at_most_two_calls_a_click_and_one_for_the_replay(
    room, early
):
    await room.open(*room.players, start=False)
    before = len(room.env.http_requests)
    await room.tap(room.gm, "Start")
    while not (race := await room.race()).over:
        undecided = [d for d in queries.decisions(race.game) if not race.standing_choice(d)]
        if early and undecided:
            await room.tap(room.players[int(undecided[-1].runner[1:]) - 1], "Pass")
        else:
            await room.take_turn("pass")
    *calls, finale = room.env.http_requests[before:]
    assert "replay.gif" in str(finale.json)  # once a race, as the result does not wait for it
    clicks = sum(call.path.endswith("/callback") for call in calls)
    assert clicks > 15
    assert len(calls) <= 2 * clicks
    assert not [call for call in (*calls, finale) if call.path.startswith("/channels")]


async def test_commands_are_sent_to_discord_only_when_they_change(room):
    await room.restart()
    assert sum(request.method == "PUT" for request in room.env.http_requests) == 1


async def test_each_command_is_within_discords_limit_of_8000_characters(room):
    def characters(node):
        own = len(node["name"]) + len(node.get("description", "")) + len(str(node.get("value", "")))
        return own + sum(map(characters, node.get("options", []) + node.get("choices", [])))

    def undescribed(node):
        return [node["name"]] * node["description"].endswith("…") + [
            name for option in node.get("options", []) for name in undescribed(option)
        ]

    (synced,) = (request for request in room.env.http_requests if request.method == "PUT")
    assert max(map(characters, synced.json)) <= 8000
    assert [name for command in synced.json for name in undescribed(command)] == []


@needs_shared("discord-openapi")
async def test_command_definitions_are_valid_by_discords_description_and_a_broken_one_would_not_be(room):
    (synced,) = (request for request in room.env.http_requests if request.method == "PUT")
    validator = validator_for("PUT", synced.path)
    assert validator.is_valid(synced.json)
    assert not validator.is_valid([{**synced.json[0], "description": "x" * 101}])
    button = {"type": 2, "style": 1, "custom_id": "x", "label": "x" * 81}
    answer = {"type": 7, "data": {"components": [{"type": 1, "components": [button]}]}}
    assert not validator_for("POST", "/interactions/1/token/callback").is_valid(answer)
