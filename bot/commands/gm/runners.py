"""The GM changes who is running."""

from typing import Any

import discord
from discord.app_commands import Range

from bot.board.components import Form, control_id
from bot.board.text import listed
from bot.commands import lookup
from bot.commands.game_commands import commands_of, options_of_all_games, own_options
from bot.commands.lobby import character_for, entered_as, entering
from bot.discord.call import Call
from bot.discord.routing import control, gm_group, slash
from bot.table import hosting, playing
from bot.table.draft import Draft
from engine import games, queries
from engine.actions import Enter, Substitute, Temperament, Withdraw
from engine.errors import BadInput, Refusal
from engine.input.names import clean_name
from engine.input.validation import changed
from engine.names import free_name


@slash(gm_group, "npc", team=lookup.entrants, more_options=options_of_all_games("gm npc"))
async def npc(
    call: Call,
    names: Range[str, 1, 2000] | None = None,
    count: Range[int, 1, 24] = 1,
    temperament: Temperament = "best",
    team: str | None = None,
    **given: Any,
) -> None:
    """Add one NPC or several. They run themselves.

    Args:
        names: Their names, with commas between
        count: How many to add, or how many of each name
        temperament: best: plays the odds (the default). cautious or reckless: a fixed habit
        team: The team or side that they join, in a game that has those
    """
    game = (await call.race_as_gm()).game
    rules, numbers = games.rules_of(game), own_options(game, "gm npc", given)
    model = commands_of(game).npc(numbers) if numbers else rules.ready_made("NPC")
    wanted: list[tuple[str, ...]] = [
        (clean_name(name),) for name in (names or "").split(",") if name.strip()
    ] or [()]

    def enter(draft: Draft) -> list[str]:
        added = []
        for name in (each for each in wanted for _ in range(count)):
            added.append(free_name(lookup.runner_ids(draft.race.game), *name))
            # One who was removed comes back as they were, unless the GM gives new numbers.
            former = {member.name.casefold(): member.character for member in rules.roster(draft.race.game)}
            character = (not numbers and former.get(added[-1].casefold())) or changed(model, name=added[-1])
            playing.act(draft, Enter(character, temperament, team))
        return added

    await call.change(enter, lambda change: f"Added {listed(change.result)}.")


def require_person(member: discord.Member) -> None:
    if member.bot:
        raise Refusal(f"{member.display_name} is a bot. Choose a person.")


@slash(gm_group, "add", team=lookup.entrants)
async def add(call: Call, player: discord.Member, team: str | None = None) -> None:
    """Add a player to the race, even after it has started.

    Args:
        player: Who. They get their saved character, or a ready-made one
        team: The team or side that they join, in a game that has those
    """
    race = await call.race_as_gm()
    require_person(player)
    character = await character_for(call, race, player)

    def enter(draft: Draft) -> str:
        playing.leave_the_stands(draft, player.id)
        return playing.join(draft, entering(draft.race, character, team), player.id)

    await call.change(enter, lambda change: f"{player.display_name} is in as {entered_as(change)}.")


@slash(gm_group, "substitute", runner=lookup.runners)
async def substitute(
    call: Call, runner: str, player: discord.Member | None = None, npc: Range[str, 1, 80] | None = None
) -> None:
    """Put someone else in a runner's lane. They keep its position and its turn.

    Args:
        runner: Who steps out
        player: The player who steps in, with their saved character or a ready-made one
        npc: Or the name of an NPC who steps in
    """
    race = await call.race_as_gm()
    lane = lookup.find("runner", runner, lookup.runner_ids(race.game))
    if player and not npc:
        require_person(player)
        character = await character_for(call, race, player)
    elif npc and not player:
        character = games.rules_of(race.game).ready_made(clean_name(npc))
    else:
        raise BadInput("Say who steps in: give either a player or an NPC's name.")

    def step_in(draft: Draft) -> str:
        if player:
            playing.leave_the_stands(draft, player.id)
        others = (name for name, key in lookup.runner_ids(draft.race.game).items() if key != lane)
        name = free_name(others, character.name)
        hosting.substitute(draft, lane, changed(character, name=name), player.id if player else None)
        return name

    await call.change(step_in, lambda change: f"{change.result} steps in.")


@slash(gm_group, "numbers", runner=lookup.runners)
async def ask_numbers(call: Call, runner: str) -> None:
    """Change a runner's name and numbers in one form.

    Args:
        runner: Whose
    """
    race = await call.race_as_gm()
    member = queries.members(race.game)[lookup.find("runner", runner, lookup.runner_ids(race.game))]
    fields = commands_of(race.game).form(member.character)
    await call.reply.ask(Form(member.name, control_id("renumbered", race.id, member.id), fields))


@control("renumbered")
async def take_numbers(call: Call, runner: str) -> None:
    character = commands_of((await call.race_as_gm()).game).read_form(call.typed)
    await call.act(Substitute(runner, character), f"{character.name} is changed.")


@slash(gm_group, "remove", runner=lookup.participants)
async def remove(call: Call, runner: str) -> None:
    """Take a runner or a team out of the race. Added again by name, they carry on from where they were.

    Args:
        runner: Who
    """
    found = lookup.find("runner", runner, lookup.participant_ids((await call.race_as_gm()).game))
    await call.act(Withdraw(found), f"{runner} is out of the race.")
