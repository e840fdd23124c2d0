"""The stub holds a bot to Discord's rules."""

import json

import aiohttp
import pytest

from benchmarks.harness import reading
from benchmarks.harness.conditions import Conditions
from benchmarks.harness.payloads import COMPONENTS_V2, EPHEMERAL, IDENTIFIES_A_DAY, Person, server_of
from benchmarks.harness.stub import AUTHENTICATION_FAILED, IDENTIFY, listening

REPLY = {"type": 4, "data": {"content": "Hello"}}


@pytest.fixture
async def stub():
    async with listening(Conditions(limits=True)) as stub:
        yield stub


@pytest.fixture
async def post(stub, monkeypatch):
    monkeypatch.setattr("benchmarks.harness.api.perf_counter", lambda: 1.0)  # no limit ever resets

    async def post(path, body, method="POST"):
        sent = {"data" if isinstance(body, aiohttp.FormData) else "json": body}
        async with session.request(
            method, f"{stub.api.origin}/api/{path}?with_response=1", **sent
        ) as response:
            return response.status, await response.json()

    async with aiohttp.ClientSession() as session:
        yield post


@pytest.fixture
async def tap(stub):
    return await stub.slash(Person(1, "Wren"), 1, "race help")


async def test_a_first_response_after_three_seconds_is_refused(tap, post):
    tap.sent_at -= 3.01
    assert (await post(f"interactions/{tap.id}/token/callback", REPLY))[1]["code"] == 10062
    assert tap.responded_at is None


async def test_a_second_first_response_is_refused(tap, post):
    assert (await post(f"interactions/{tap.id}/token/callback", REPLY))[0] == 200
    assert (await post(f"interactions/{tap.id}/token/callback", REPLY))[1]["code"] == 40060


async def test_a_deferral_is_no_answer_and_its_token_lasts_fifteen_minutes(tap, post):
    await post(f"interactions/{tap.id}/token/callback", {"type": 5})
    assert tap.deferred and tap.answer is None
    assert (await post(f"webhooks/1/token{tap.id}", {"content": "Done"}))[0] == 200
    assert tap.answer
    tap.sent_at -= 15 * 60
    assert (await post(f"webhooks/1/token{tap.id}", {"content": "More"}))[1]["code"] == 50027


async def test_a_channel_takes_five_posts_at_once(post):
    assert [(await post("channels/1/messages", {}))[0] for _ in range(6)] == [200] * 5 + [429]


async def test_fifty_requests_a_second_is_the_limit_for_all_but_interactions(tap, post):
    await post(f"interactions/{tap.id}/token/callback", REPLY)
    replies = [await post(f"channels/{channel}/messages", {}) for channel in range(51)]
    assert [status for status, _ in replies] == [200] * 50 + [429]
    assert replies[-1][1]["global"]
    assert (await post(f"webhooks/1/token{tap.id}", {}))[0] == 200


async def test_a_public_post_on_a_private_token_is_a_violation(stub, tap, post):
    await post(f"interactions/{tap.id}/token/callback", {"type": 4, "data": {"flags": EPHEMERAL}})
    await post(f"webhooks/1/token{tap.id}", {"flags": EPHEMERAL})
    assert not stub.channels.violations
    await post(f"webhooks/1/token{tap.id}", {})
    assert stub.channels.violations == {"a public post on a private interaction's token": 1}


async def test_a_ping_inside_components_v2_is_a_violation(stub, post):
    card = {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": "<@1>"}]}
    await post("channels/1/messages", card | {"allowed_mentions": {"parse": []}})
    await post("channels/1/messages", {"content": "<@1>", "allowed_mentions": {"users": [1]}})
    assert not stub.channels.violations
    await post("channels/1/messages", card | {"allowed_mentions": {"users": [1]}})
    assert stub.channels.violations == {"a ping inside Components V2": 1}


async def test_an_edit_keeps_only_the_files_that_it_lists_by_the_id_on_their_gallery_item(stub, post):
    gallery = {"components": [{"type": 12, "items": [{"media": {"url": "attachment://a.png"}}]}]}
    first = gallery | {"flags": COMPONENTS_V2, "attachments": [{"id": 0, "filename": "a.png"}]}
    form = aiohttp.FormData({"payload_json": json.dumps(first)})
    form.add_field("files[0]", b"picture", filename="a.png")
    _, message = await post("channels/1/messages", form)
    assert message["attachments"] == []
    kept = {"id": message["components"][0]["items"][0]["media"]["attachment_id"], "filename": "a.png"}
    path = f"channels/1/messages/{message['id']}"
    assert (await post(path, gallery | {"attachments": [kept]}, "PATCH"))[0] == 200
    assert not stub.channels.violations
    await post(path, gallery, "PATCH")
    assert stub.channels.violations == {"an edit that does not list its attachments": 1}
    assert (await post(path, gallery | {"attachments": []}, "PATCH"))[1]["code"] == 50035


@pytest.mark.parametrize(("edited_first", "violations"), [(True, 0), (False, 1)])
async def test_the_first_answer_after_a_deferral_must_edit_it(stub, tap, post, edited_first, violations):
    await post(f"interactions/{tap.id}/token/callback", {"type": 5})
    if edited_first:
        await post(f"webhooks/1/token{tap.id}/messages/@original", {"content": "Done"}, "PATCH")
    await post(f"webhooks/1/token{tap.id}", {"content": "More"})
    assert stub.channels.violations.total() == violations


async def test_a_token_takes_five_follow_ups_at_once(stub, tap, post):
    await post(f"interactions/{tap.id}/token/callback", REPLY)
    assert [(await post(f"webhooks/1/token{tap.id}", {}))[0] for _ in range(6)] == [200] * 5 + [429]
    assert stub.channels.violations.total() == 1


async def test_out_of_its_reach_the_bot_can_answer_but_not_post(stub, tap, post):
    stub.channels.out_of_reach.add(tap.channel)
    assert (await post(f"interactions/{tap.id}/token/callback", REPLY))[0] == 200
    assert (await post(f"channels/{tap.channel}/messages", {}))[1]["code"] == 50001


async def test_past_the_days_identifies_the_token_is_reset(stub):
    stub.api.identifies = IDENTIFIES_A_DAY
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{stub.api.origin}/gateway") as socket:
        await socket.receive()
        await socket.send_json({"op": IDENTIFY})
        assert (await socket.receive()).data == AUTHENTICATION_FAILED
    assert stub.channels.violations.total() == 1


def test_the_line_that_a_menu_already_shows_cannot_be_picked():
    menu = {"custom_id": "pace", "options": [{"value": "live", "default": True}, {"value": "post"}]}
    assert reading.read(json.dumps([menu]).encode()).controls == [reading.Control("pace", ("post",))]


async def test_a_thread_belongs_to_its_channels_server_and_holds_no_threads(post):
    _, thread = await post("channels/9/threads", {"name": "Heat 1", "type": 11})
    assert (thread["parent_id"], thread["guild_id"]) == ("9", str(server_of(9)))
    assert (await post(f"guilds/{server_of(9)}/threads/active", None, "GET"))[1]["threads"] == [thread]
    assert (await post(f"channels/{thread['id']}/threads", {"name": "Inner", "type": 11}))[0] == 400
