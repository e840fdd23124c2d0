"""When Discord is what a board waits for, its picture and odds are left out."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bot.discord import payloads
from bot.discord.chat import Chat
from bot.discord.posting.allowance import AT_ONCE, Allowance
from bot.discord.posting.channel import SLOWED_FOR_SECONDS, Channel

MESSAGE = 5


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0)
    for module in ("allowance", "channel"):
        monkeypatch.setattr(f"bot.discord.posting.{module}.monotonic", lambda: clock.now)
    return clock


@pytest.fixture
def allowance():
    return Allowance()


@pytest.fixture
def channel(clock, allowance):
    return Channel(Mock(), 1, lambda: clock.now, allowance, Chat(Mock()))


async def test_the_limit_on_requests_holds_up_only_what_has_no_token(channel, allowance):
    assert not channel.held_up(MESSAGE)
    for _ in range(AT_ONCE + 1):
        await allowance.take()
    assert channel.held_up(MESSAGE) and channel.held_up(None)
    channel.use_token(Mock(), MESSAGE + 1)
    assert channel.held_up(MESSAGE) and not channel.held_up(None)
    channel.use_token(Mock(), MESSAGE)
    assert not channel.held_up(MESSAGE)


async def test_a_call_that_had_to_be_tried_again_holds_up_the_channel_for_a_while(channel, clock):
    async def slowly(*_):
        clock.now += 3
        return {"id": MESSAGE}

    channel.use_token(Mock(edit=slowly), MESSAGE)
    await channel.edit(MESSAGE, payloads.message([]))
    assert channel.held_up(MESSAGE)
    clock.now += SLOWED_FOR_SECONDS
    assert not channel.held_up(MESSAGE)
