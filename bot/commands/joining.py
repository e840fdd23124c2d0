"""Join: one tap puts a person in the race, and a private menu offers whoever else they could run as."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import control_id
from bot.board.text import clip, listed
from bot.commands import entering
from bot.commands.characters import choosing
from bot.commands.game_commands import teams_or_sides
from bot.discord.call import Call
from bot.discord.routing import control, race_group, slash
from bot.records.race import Race
from bot.store.characters import Saved
from bot.table import access, playing
from bot.table.draft import Draft
from engine import games
from engine.characters import systems_text
from engine.errors import Refusal

MOST_NAMED = 3


@slash(race_group, "join", character=choosing.fitting, team=teams_or_sides)
@control("join")
async def join(call: Call, character: str | None = None, team: str | None = None) -> None:
    """Join this channel's race.

    Args:
        character: One of your saved characters. The default is the one that you used last
        team: The team or side to join, in a game that has those
    """
    race = await call.race()
    game = race.game
    usable, passed_over = await entering.saved_for(call, game, call.actor.id)
    named = await choosing.named(call, character, games.rules_of(game).systems) if character else None
    if game.phase == "lobby" and race.own_runners(call.actor.id) and not (team or call.picked):
        if named:
            await run_as(call, str(named.id))
        else:
            await call.reply.show(_offer(call, race, usable, passed_over))
        return
    saved = named or next(iter(usable), None)
    chosen = saved.character if saved else entering.ready_made_for(game, call.interaction.user)

    def enter(draft: Draft) -> str:
        if own := draft.race.own_runners(call.actor.id):
            raise Refusal(f"You are already in this race as {own[0].name}.")
        return playing.join(draft, entering.entry(draft.race, chosen, next(iter(call.picked), team)))

    await call.change(
        enter, lambda change: f"You are in as {entering.entered_as(change.race.game, change.result)}."
    )
    if named:
        await choosing.mark_used(call, named)
    elif passed_over or len(usable) != 1:
        await call.reply.show(_offer(call, await call.race(), usable, passed_over))


@control("run-as")
async def run_as(call: Call, picked: str = "") -> None:
    """Puts a saved character, by its id, or a ready-made one in the caller's lane."""
    game, picked = (await call.race()).game, picked or call.picked[0]
    usable, _ = await entering.saved_for(call, game, call.actor.id)
    saved = next((each for each in usable if str(each.id) == picked), None)
    found = entering.picked_from(entering.on_offer(game, call.interaction.user, usable), picked)

    def swap(draft: Draft) -> None:
        if not (own := draft.race.own_runners(call.actor.id)):
            raise access.no_runner(draft.race)
        character = entering.named_apart(draft.race.game, found, own[0].id)
        playing.change_character(draft, own[0].id, character)

    change = await call.save(swap)
    await call.announce(change, lambda: call.reply.replace(_offer(call, change.race, usable, [])))
    if saved:
        await choosing.mark_used(call, saved)


def _offer(call: Call, race: Race, usable: list[Saved], passed_over: list[Saved]) -> list[ui.Component]:
    if not (own := race.own_runners(call.actor.id)):
        return [ui.text("You are no longer in this race.")]
    running = own[0].character
    offered = entering.on_offer(race.game, call.interaction.user, usable)
    picked = next((item for item, character in offered.items() if character == running), None)
    items = [item._replace(chosen=item == picked) for item in offered]
    name = picked.label if picked else running.name
    lines = ["You are running as " + md.bold(name) + ". Pick another here if you like."]
    if passed_over:
        rules = games.rules_of(race.game)
        takes = systems_text(rules.systems)
        names = listed(clip(each.character.name, 40) for each in passed_over[:MOST_NAMED])
        lines.append(md.lines(f"A {rules.name} takes {takes} characters, so I could not use {names}."))
    if not usable:
        lines.append(
            md.small(
                "To run as your own character, type them in or use " + md.command("character import") + "."
            )
        )
    others = (
        ui.button(f"Type in a {system} character", control_id("numbers", race.id, system))
        for system in games.rules_of(race.game).systems
        if system != running.system
    )
    return [
        ui.text(*lines),
        ui.menu(control_id("run-as", race.id), "Run as…", items),
        *ui.rows(ui.button("My numbers", control_id("numbers", race.id)), *others),
    ]
