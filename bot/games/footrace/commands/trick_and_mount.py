"""The lobby's form in which a player picks and names their trick, and picks a mount."""

from collections.abc import Mapping
from functools import partial
from itertools import islice

from bot.board import components as ui
from bot.board.components import Component, Form, Item, control_id
from bot.board.text import clip
from bot.commands.characters.choosing import characters_of
from bot.commands.panel import pages
from bot.commands.panel.showing import change_and_show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.games.footrace.commands.mounts import ON_FOOT, mount_fields, picked_mount
from bot.records.race import Actor, Race
from bot.store.characters import identity
from bot.table import access, playing
from bot.table.draft import Draft
from engine import reducer
from engine.actions import Start
from engine.characters import Character, Character5e, at_best_speed, speed_text
from engine.creatures import known_creature
from engine.footrace.mounts import Mount
from engine.footrace.moves import TRICKS
from engine.footrace.state import OnFoot, Runner
from engine.input.names import name_key
from engine.input.validation import changed

FLYING = "flying"
MOST_SAVED_SHOWN = 10  # any other can be typed by name
LONGEST_TRICK_NAME = 24  # it is the label of a button beside Push and Pass
_WHAT_IT_DOES = {
    "burst": "Double your move",
    "blink": "Your die counts as 20, and you clear the obstacles that you pass",
    "second-wind": "Shed all tiredness, then move 50% farther",
    "shortcut": "An even chance: 25 yards more and past the obstacles, or half your move",
}


def _runner(race: Race, actor: Actor, runner_id: str) -> Runner:
    """The caller's own runner, or for the GM the one that is named."""
    game = race.game
    assert isinstance(game, OnFoot)
    reducer.require_phase(game, Start)
    own = [each.id for each in race.own_runners(actor.id)]
    if not (runner_id or own):
        raise access.no_runner(race)
    if runner_id and runner_id not in own:
        access.require_gm(race, actor)
    return game.runner(runner_id or own[0])


@control("trick-and-mount")
async def ask(call: Call, runner_id: str = "") -> None:
    race = await call.race()
    runner = _runner(race, call.actor, runner_id)
    fields = [*_trick_fields(runner), *_mount_fields(runner, await _rideable(call, runner))]
    await call.reply.ask(Form(runner.name, control_id("trick-and-mount-typed", race.id, runner.id), fields))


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


def _mount_fields(runner: Runner, saved: Mapping[str, Character5e]) -> list[Component]:
    sheet, mount = runner.athlete.sheet_5e, runner.athlete.mount
    own_ways = [Item(ON_FOOT, "None: go on foot")]
    if sheet and sheet.is_faster_flying:
        own_ways.append(Item(FLYING, "None: fly", speed_text(at_best_speed(sheet))))
    theirs = (Item(key, each.name, "Your saved character") for key, each in saved.items())
    now = mount.name if mount else "flying" if sheet and sheet.flying else ON_FOOT
    return mount_fields(f"Mount (now {clip(now, 30)})", [*own_ways, *islice(theirs, MOST_SAVED_SHOWN)])


async def _rideable(call: Call, runner: Runner) -> dict[str, Character5e]:
    """The caller's saved characters by id, but for the rider."""
    return {
        str(key): character
        for key, character in await characters_of(call).saved()
        if isinstance(character, Character5e) and identity(character) != identity(runner.athlete.character)
    }


def _beast(picked: str, saved: Mapping[str, Character5e]) -> Character5e | None:
    if picked in ("", ON_FOOT, FLYING):
        return None
    named = {name_key(each.name): each for each in saved.values()}
    return saved.get(picked) or named.get(name_key(picked)) or known_creature(picked)


@control("trick-and-mount-typed")
async def take(call: Call, runner_id: str) -> None:
    typed, picked = call.typed, picked_mount(call)
    runner = _runner(await call.race(), call.actor, runner_id)
    beast = _beast(picked, await _rideable(call, runner))
    choices: dict[str, object] = {}
    trick, trick_name = typed.get("trick"), typed.get("trick_name", "").strip()
    if trick and (trick, trick_name) != (runner.trick, runner.trick_name):
        choices |= {"trick": trick, "trick_name": trick_name}
    if picked in (ON_FOOT, FLYING) and runner.athlete.sheet_5e:
        choices["flying"] = picked == FLYING

    def edit(draft: Draft) -> None:
        athlete = _runner(draft.race, call.actor, runner_id).athlete
        if (character := changed(athlete.character, **choices)) != athlete.character:
            playing.change_character(draft, runner_id, character)
        if picked and (beast or athlete.mount):
            playing.act(draft, Mount(runner_id, beast))

    if call.reply.on_private_message:
        await change_and_show(call, edit, "They are changed.", partial(pages.runner, runner_id=runner_id))
    else:
        await call.change(edit, "Your runner is changed.")
    for member in (await call.race()).own_runners(call.actor.id):
        if member.id == runner_id and choices:
            await _remember(call, member.character, choices)


async def _remember(call: Call, character: Character, choices: Mapping[str, object]) -> None:
    """Keeps the choices with the caller's saved character, and leaves its numbers as they are."""
    async with call.services.locks.person(call.actor.id):
        for saved in await characters_of(call).saved():
            if identity(saved.character) == identity(character):
                await characters_of(call).edit(saved.id, changed(saved.character, **choices))
