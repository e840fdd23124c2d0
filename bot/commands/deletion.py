"""/data: deleting what the bot holds about a person or a server."""

from collections.abc import Awaitable

from bot.board import markdown as md
from bot.commands.confirming import ask_first
from bot.discord.call import Call
from bot.discord.routing import control, group, slash
from bot.store.database import StoreError
from bot.table import access
from engine.errors import Refusal

MINE = md.authored("""\
### Delete everything that I hold about you?
On every server, and for good:
- your saved characters, results, bets and play points;
- your id and your runners' names in every race and cup. A runner of yours who is still racing \
carries on as an NPC;
- your name on the courses that you saved, and their hidden obstacles and secret DCs.
-# Messages already posted in Discord stay. A race that you are running passes to any co-host.""")
THE_SERVERS = md.authored("""\
### Delete everything that I hold about this server?
For good: every race, log and cup, **those being run now included**, the standings, all bets and play \
points, and the saved courses.
-# Members keep their saved characters. Messages already posted in Discord stay.""")

data_group = group("data", "Delete what the bot holds")


async def _carry_out(call: Call, deletion: Awaitable[None], done: str) -> None:
    try:
        await deletion
    except StoreError:
        raise Refusal("My database failed before I had deleted it all. Tap again to finish.") from None
    await call.reply.confirm(done)


@slash(data_group, "delete-mine")
async def ask_about_mine(call: Call) -> None:
    """Delete your characters, results and bets, and take your name out of every race. It asks first."""
    await ask_first(call, "Delete my data", "forget-me", MINE)


@slash(data_group, "delete-server")
async def ask_about_the_servers(call: Call) -> None:
    """Delete this server's races, cups, standings and courses. It needs Manage Server, and asks first."""
    access.require_moderator(call.actor)
    await ask_first(call, "Delete the server's data", "forget-server", THE_SERVERS)


@control("forget-me", race=False)
async def delete_mine(call: Call) -> None:
    deletion = call.services.eraser.forget_person(call.actor.id)
    await _carry_out(call, deletion, "Your data is deleted.")


@control("forget-server", race=False)
async def delete_the_servers(call: Call) -> None:
    deletion = call.services.eraser.forget_server(call.actor)
    await _carry_out(call, deletion, "This server's data is deleted.")
