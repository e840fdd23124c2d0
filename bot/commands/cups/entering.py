"""The buttons of a cup's entrants."""

from contextlib import suppress

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Component, Item, Style, control_id
from bot.board.cups.rules import rules
from bot.board.cups.standing import whereabouts
from bot.commands.characters.choosing import characters_of
from bot.commands.cups.changing import change, read
from bot.commands.entering import on_offer, picked_from
from bot.discord.call import Call
from bot.discord.routing import control
from bot.records.cup import CupAndRaces, HostedCup
from bot.table import playing
from bot.table.cups import edits
from bot.table.draft import Draft
from engine.characters import Character
from engine.cups import entries
from engine.errors import Refusal


async def _characters(call: Call, hosted: HostedCup) -> dict[Item, Character]:
    return on_offer(hosted.spare_course, call.interaction.user, await characters_of(call).saved())


def _entered(call: Call, hosted: HostedCup, offered: dict[Item, Character]) -> list[Component]:
    name = hosted.cup.contender(edits.own_entrant(hosted, call.actor.id)).name
    since = " from the next race to start" * bool(hosted.cup.rounds)
    said = f"You are in the cup{since}, as " + md.bold(name) + ". I will ping you when you are to run."
    has_own = next(iter(offered)).value.isdecimal()
    hint = "For a character of your own, use " + md.command("character import") + " and tap Enter again."
    return [
        ui.text(said, None if has_own else md.small(hint)),
        ui.menu(control_id("cup-run-as", hosted.id), "Run as someone else…", offered),
    ]


@control("cup-enter", race=False)
async def enter(call: Call, cup_id: str) -> None:
    offered = await _characters(call, (await read(call, cup_id)).hosted)
    first = next(iter(offered.values()))
    hosted = await change(call, cup_id, lambda now: edits.enter(now.hosted, call.actor.id, first))
    await call.reply.show(_entered(call, hosted, offered))


@control("cup-run-as", race=False)
async def run_as(call: Call, cup_id: str) -> None:
    offered = await _characters(call, (await read(call, cup_id)).hosted)
    character = picked_from(offered, call.picked[0])

    def swap(now: CupAndRaces) -> HostedCup:
        edits.own_entrant(now.hosted, call.actor.id)
        if not entries.takes_entries(now.cup):
            raise Refusal("This cup's entries have closed, so your character stays as it is.")
        return edits.run_as(call.actor.id, character, now)

    hosted = await change(call, cup_id, swap)
    await call.reply.replace(_entered(call, hosted, offered))
    await _swap_in_lobby(call, await call.services.cups.with_races(hosted))


async def _swap_in_lobby(call: Call, now: CupAndRaces) -> None:
    """Gives the caller's new character to their runner in a race that has yet to start."""
    character = now.cup.contender(edits.own_entrant(now.hosted, call.actor.id)).character

    def swap(draft: Draft) -> None:
        for own in draft.race.own_runners(call.actor.id):
            playing.change_character(draft, own.id, character)

    for race in now.live.values():
        with suppress(Refusal):  # it has started, or does not take that character
            call.services.boards.announce(await call.table.change(race.id, call.actor, swap))


@control("cup-withdraw", race=False)
async def withdraw(call: Call, cup_id: str, sure: str = "") -> None:
    """It asks first once there is no way back in."""
    now = await read(call, cup_id)
    edits.require_live(now)
    edits.own_entrant(now.hosted, call.actor.id)
    if not (sure or entries.takes_entries(now.cup)):
        yes = ui.button("Withdraw", control_id("cup-withdraw", cup_id, "sure"), Style.DANGER)
        question = "Withdraw for good? The entries have closed, so you could not come back."
        await call.reply.show([ui.text(question), *ui.rows(yes)])
        return
    await change(
        call,
        cup_id,
        lambda now: edits.withdraw(now.hosted, edits.own_entrant(now.hosted, call.actor.id)),
    )
    await call.reply.confirm("You have withdrawn from the cup.")


@control("cup-where", race=False)
async def show_whereabouts(call: Call, cup_id: str) -> None:
    now = await read(call, cup_id)
    await call.reply.show([ui.text(whereabouts(now, edits.own_entrant(now.hosted, call.actor.id)))])


@control("cup-rules", race=False)
async def show_rules(call: Call, cup_id: str) -> None:
    await call.reply.show([ui.text(*rules(await read(call, cup_id)))])
