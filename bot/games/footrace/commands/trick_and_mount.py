"""The lobby's form in which a player picks and names their trick."""

from functools import partial

from bot.board import components as ui
from bot.board.components import Component, Form, Item, control_id
from bot.commands.characters.choosing import characters_of
from bot.commands.panel import pages
from bot.commands.panel.showing import change_and_show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.records.race import Actor, Race
from bot.store.characters import identity
from bot.table import access, playing
from bot.table.draft import Draft
from engine import reducer
from engine.actions import Start
from engine.characters import Character
from engine.errors import Refusal
from engine.footrace.moves import TRICKS
from engine.footrace.state import OnFoot, Runner
from engine.input.validation import changed

LONGEST_TRICK_NAME = 24  # it is the label of a button beside Push and Pass
_WHAT_IT_DOES = {
    "burst": "Double your move",
    "blink": "Your die counts as 20, and you clear the obstacles that you pass",
    "second-wind": "Shed all tiredness, then move half as far again",
    "shortcut": "An even chance: 25 yards more and past the obstacles, or half your move",
}


def _runner(race: Race, actor: Actor, runner_id: str) -> tuple[OnFoot, Runner]:
    """The caller's own runner, or for the GM the one that is named."""
    game = race.game
    assert isinstance(game, OnFoot)
    reducer.require_phase(game, Start)
    own = [each.id for each in race.own_runners(actor.id)]
    if not (runner_id or own):
        raise Refusal("You have no runner in this race. Tap Join first.")
    if runner_id and runner_id not in own:
        access.require_gm(race, actor)
    return game, game.runner(runner_id or own[0])


@control("trick-and-mount")
async def ask(call: Call, runner_id: str = "") -> None:
    race = await call.race()
    _, runner = _runner(race, call.actor, runner_id)
    submit = control_id("trick-and-mount-typed", race.id, runner.id)
    await call.reply.ask(Form(runner.name, submit, _trick_fields(runner)))


def _trick_fields(runner: Runner) -> list[Component]:
    if not runner.trick:
        return []
    tricks = (Item(key, move.name, _WHAT_IT_DOES[key], key == runner.trick) for key, move in TRICKS.items())
    hint = "Such as Misty Step or Action Surge"
    return [
        ui.labelled("Trick", ui.radio("trick", tricks), "Once a race, in place of Push or Pass"),
        ui.field(
            "trick_name",
            "What is it called?",
            runner.trick_name,
            hint,
            required=False,
            longest=LONGEST_TRICK_NAME,
        ),
    ]


@control("trick-and-mount-typed")
async def take(call: Call, runner_id: str) -> None:
    typed = call.typed
    choices = {"trick": typed["trick"], "trick_name": typed.get("trick_name", "").strip()}

    def edit(draft: Draft) -> Character:
        _, runner = _runner(draft.race, call.actor, runner_id)
        character = changed(runner.athlete.character, **choices)
        playing.change_character(draft, runner.id, character)
        return character

    if call.reply.on_private_message:
        await change_and_show(call, edit, "They are changed.", partial(pages.runner, member_id=runner_id))
    else:
        await call.change(edit, "Your runner is changed.")
    for member in (await call.race()).own_runners(call.actor.id):
        if member.id == runner_id:
            await _remember(call, member.character, choices)


async def _remember(call: Call, character: Character, choices: dict[str, str]) -> None:
    """Keeps the choices with the caller's saved character, and leaves its numbers as they are."""
    async with call.services.locks.person(call.actor.id):
        for saved in await characters_of(call).saved():
            if identity(saved.character) == identity(character):
                await characters_of(call).edit(saved.id, changed(saved.character, **choices))
