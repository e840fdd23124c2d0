"""The stub holds a bot to Discord's rules."""

import aiohttp
import pytest

from benchmarks.harness.conditions import Conditions
from benchmarks.harness.payloads import Person
from benchmarks.harness.stub import listening

REPLY = {"type": 4, "data": {"content": "Hello"}}


@pytest.fixture
async def stub():
    async with listening(Conditions(limits=True)) as stub:
        yield stub


@pytest.fixture
async def post(stub, monkeypatch):
    monkeypatch.setattr("benchmarks.harness.api.perf_counter", lambda: 1.0)  # no limit ever resets

    async def post(path, body):
        async with session.post(f"{stub.api.origin}/api/{path}", json=body) as response:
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
