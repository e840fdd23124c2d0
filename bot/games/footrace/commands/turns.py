"""The commands that stand in for the board's Push and Pass."""

from bot.commands import playing
from bot.discord.call import Call
from bot.discord.routing import race_group, slash
from engine.footrace.moves import PASS, PUSH


@slash(race_group, "push")
async def push(call: Call) -> None:
    """Push on your next turn. The board says what that gains and costs."""
    await playing.choose(call, None, PUSH.option)


@slash(race_group, "pass")
async def steady(call: Call) -> None:
    """Run at a steady pace on your next turn."""
    await playing.choose(call, None, PASS.option)
