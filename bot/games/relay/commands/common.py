"""What every relay command starts and ends with."""

from collections.abc import Callable

from bot.board.components import Component
from bot.discord.call import Call
from bot.discord.routing import group
from bot.records.race import Race
from bot.table import access, playing
from bot.table.draft import Draft
from engine import games, queries
from engine.actions import Action
from engine.errors import Refusal
from engine.relay.state import Relay

relay_group = group("relay", "Open a relay, and take part without a baton")


def relay_of(race: Race) -> Relay:
    if not isinstance(race.game, Relay):
        game = games.rules_of(race.game).name
        raise Refusal(f"That belongs to a relay, and this is a {game}. /relay new opens a relay.")
    access.require_live(race)
    return race.game


def coachable(race: Race, user: int) -> list[str]:
    """The NPCs to offer someone: none if they are racing, and only their own team's if they coach already."""
    members = queries.members(race.game)
    own = [members[each] for each in race.runners_of(user) if members[each].entrant]
    if not all(member.npc for member in own):
        return []
    return [
        member.id
        for member in members.values()
        if member.id not in race.seats and member.id not in race.coaching_asked
        if all(member.entrant == each.entrant for each in own)
    ]


async def as_gm(call: Call) -> tuple[Relay, int]:
    """The relay with its secrets, and its id."""
    race = await call.race_as_gm()
    return relay_of(race), race.id


async def change_and_show(
    call: Call, edit: Callable[[Draft], object], panel: Callable[[Race], list[Component]]
) -> None:
    """Saves, then redraws the private panel that was used."""
    change = await call.save(edit)

    async def redraw() -> None:
        if change.race.over:
            await call.reply.confirm("Done, and that ends the race.")
        else:
            await call.reply.replace(panel(change.race))

    await call.announce(change, redraw)


async def act_and_show(call: Call, panel: Callable[[Relay, int], list[Component]], *actions: Action) -> None:
    """The GM's actions, all or none, and then one of the GM's panels."""

    def edit(draft: Draft) -> None:
        access.require_gm(draft.race, draft.actor)
        for action in actions:
            playing.act(draft, action)

    await change_and_show(call, edit, lambda race: panel(relay_of(race), race.id))
