"""Stunt: one form in which a player says what they try, sees their chance, and rolls."""

from bot.board import components as ui
from bot.board.components import Form, Item, control_id
from bot.board.story import adjusted
from bot.board.text import clip, percent, signed
from bot.commands.playing import DIE_HINT
from bot.discord.call import Call
from bot.discord.routing import control
from bot.records.race import Actor, Race
from bot.table import access, playing
from bot.table.draft import Draft
from engine import queries, reducer, stunts
from engine.dice import D20
from engine.effects import Aim
from engine.errors import Refusal
from engine.input.names import LONGEST_DESCRIPTION
from engine.input.numbers import whole_number
from engine.skills import skill_name
from engine.state import Events, RaceState


def _performer(race: Race, actor: Actor) -> str:
    """The caller's own runner, one who still has their stunt if there is any."""
    reducer.require_phase(race.game, stunts.Stunt)
    access.require_runners(race, actor)
    if not (own := [member.id for member in race.own_runners(actor.id)]):
        raise Refusal("Only a player's own runner can try a stunt.")
    return min(own, key=lambda runner: runner in race.game.stunts_used)


@control("stunt")
async def ask(call: Call) -> None:
    race = await call.race()
    runner, game = _performer(race, call.actor), queries.public(race.game)
    terms, dc = stunts.terms(game, runner), stunts.difficulty(game)
    skills = (
        Item(
            key,
            f"{skill_name(key)} {signed(modifier)} · {percent(stunts.chance(modifier, dc))}",
            chosen=not n,
        )
        for n, (key, modifier) in enumerate(stunts.modifiers(game, runner).items())
    )
    aims = (
        Item(f"{aim.kind}:{aim.target}", _aim_label(game, runner, aim), chosen=not n)
        for n, aim in enumerate(terms.aims)
    )
    hint = "Everyone reads this. Such as: I cut the awning's rope"
    fields = [
        ui.field("words", "What do you do?", "", hint, longest=LONGEST_DESCRIPTION),
        ui.labelled("What is it for?", ui.select("aim", "Aim", aims)),
        ui.labelled(
            f"Skill, and your chance against DC {dc}",
            ui.select("skill", "Skill", skills),
            f"If it fails, {terms.failure_summary}.",
        ),
    ]
    if race.options.real_dice:
        fields.append(ui.field("d20", "Your d20", "", DIE_HINT, required=False))
    submit = control_id("stunt-typed", race.id, runner, dc)
    await call.reply.ask(Form("Your one stunt this race", submit, fields))


def _aim_label(game: RaceState, runner: str, aim: Aim) -> str:
    name = clip(queries.names(game)[aim.target], 24)
    if aim.kind == "hinder":
        return f"Hinder {name}: {aim.summary}"
    return f"Gain {aim.summary}" if aim.target == runner else f"Help {name} gain {aim.summary}"


@control("stunt-typed")
async def attempt(call: Call, runner: str, shown_dc: str = "") -> None:
    typed = call.typed
    aim, _, target = typed["aim"][0].partition(":")
    stunt = stunts.Stunt(runner, typed["words"], typed["skill"][0], aim, target)
    die = typed.get("d20", "").strip()
    rolls = {(runner, "stunt"): (whole_number(die, 1, D20, "d20"),)} if die else None

    def edit(draft: Draft) -> Events:
        if _performer(draft.race, draft.actor) != runner:
            raise Refusal("That runner is no longer yours. Tap Stunt again.")
        if shown_dc not in ("", str(dc := stunts.difficulty(draft.race.game))):
            raise Refusal(f"The DC has gone from {shown_dc} to {dc}, so nothing is rolled. Tap Stunt again.")
        return playing.act(draft, stunt, rolls)

    await call.change(
        edit, lambda change: adjusted(change.race.game, change.result, queries.names(change.race.game))
    )
