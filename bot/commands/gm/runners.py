"""The GM changes who is running."""

from functools import partial
from typing import Any

import discord
from discord.app_commands import Range

from bot.board.components import Form, control_id
from bot.commands import entering, lookup, npcs
from bot.commands.characters.forms import form_for, read_form
from bot.commands.game_commands import options_of_all_games, own_options, teams_or_sides
from bot.commands.panel import pages
from bot.commands.panel.showing import change_and_show, show
from bot.discord.call import Call
from bot.discord.routing import control, gm_group, mark, slash
from bot.table import access, playing
from bot.table.draft import Draft
from engine import queries, reducer
from engine.actions import Substitute, Temperament, Withdraw
from engine.characters import at_best_speed
from engine.errors import BadInput, Refusal
from engine.state import RaceState


@slash(
    gm_group, "npc", names=npcs.suggestions, team=teams_or_sides, more_options=options_of_all_games("gm npc")
)
async def npc(
    call: Call,
    names: Range[str, 1, 2000] | None = None,
    count: Range[int, 1, 24] = 1,
    temperament: Temperament = "best",
    team: str | None = None,
    **given: Any,
) -> None:
    """Add NPCs. A listed creature brings its own numbers, and anyone else matches the players.

    Args:
        names: Creatures or any names, with commas between, such as 3 wolves, Old Nan
        count: How many to add, or how many of each name
        temperament: best: plays the odds (the default). cautious or reckless: a fixed habit
        team: The team or side that they join, in a game that has those
    """
    game = (await call.race_as_gm()).game
    edit = npcs.add(names or "", count, temperament, team, own_options(game, "gm npc", given))
    await call.change(edit)


@slash(gm_group, "add", team=teams_or_sides)
async def add(call: Call, player: discord.Member, team: str | None = None) -> None:
    """Add a player to the race, even after it has started.

    Args:
        player: Who. They get their saved character, or a ready-made one
        team: The team or side that they join, in a game that has those
    """
    await call.race_as_gm()
    await call.change(await entering.player(call, player, team))


@slash(gm_group, "substitute", runner=lookup.runners)
async def substitute(
    call: Call, runner: str, player: discord.Member | None = None, npc: Range[str, 1, 80] | None = None
) -> None:
    """Put someone else in a runner's lane. They keep its position and its turn.

    Args:
        runner: Who steps out
        player: The player who steps in, with their saved character or a ready-made one
        npc: Or an NPC's name. A listed creature brings its own numbers, and anyone else keeps these
    """
    race = await call.race_as_gm()
    lane = lookup.find("runner", runner, lookup.runner_ids(race.game))
    if not (newcomer := player or npc) or (player and npc):
        raise BadInput("Say who steps in: give either a player or an NPC's name.")
    await call.change(await entering.substitute(call, lane, newcomer))


def _everyones_ids(game: RaceState) -> dict[str, str]:
    return {name: key for key, name in pages.everyone(game).items()}


@slash(gm_group, "numbers", runner=lookup.offering(_everyones_ids))
async def ask_numbers(call: Call, runner: str) -> None:
    """Change a runner's name and numbers in one form.

    Args:
        runner: Whose
    """
    race = await call.race_as_gm()
    found = lookup.find("runner", runner, _everyones_ids(race.game))
    if found in queries.members(race.game):
        await ask_for_numbers(call, found)
    else:  # a hazard has no sheet, and its page has its name and pace
        await show(call, race, partial(pages.runner, runner_id=found))


@control("panel-numbers")
async def ask_for_numbers(call: Call, runner: str) -> None:
    race = await call.race_as_gm()
    member = access.require_member(race, runner)
    reducer.rehearse(race.game, Substitute(member.id, member.character))
    submit = control_id("renumbered", race.id, member.id, member.character.system, mark(member.name))
    await call.reply.ask(Form(member.name, submit, form_for(member.character)))


@control("renumbered")
async def take_numbers(call: Call, runner: str, system: str, shown: str = "") -> None:
    """Changes the character that the form was opened on. A panel that opened it is drawn again."""

    def change(draft: Draft) -> str:
        access.require_gm(draft.race, draft.actor)
        member = access.require_member(draft.race, runner)
        if shown not in ("", mark(member.name)):
            raise Refusal(f"{member.name} has that place now, so nothing is changed. Open their own form.")
        character = read_form(system, call.typed, member.character)
        playing.act(draft, Substitute(runner, at_best_speed(character) if member.npc else character))
        return f"{character.name} is changed."

    if call.reply.on_private_message:
        await change_and_show(call, change, page=partial(pages.runner, runner_id=runner))
    else:
        await call.change(change)


@slash(gm_group, "remove", runner=lookup.participants)
async def remove(call: Call, runner: str) -> None:
    """Take a runner or a team out of the race. Added again by name, they carry on from where they were.

    Args:
        runner: Who
    """
    found = lookup.find("runner", runner, lookup.participant_ids((await call.race_as_gm()).game))
    await call.act(Withdraw(found), f"{runner} is out of the race.")
