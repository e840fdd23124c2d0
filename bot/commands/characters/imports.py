"""Importing a file: read in a worker, previewed, corrected, and only then saved or put in a race."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from bot.board import components as ui
from bot.board.components import Form, control_id
from bot.board.text import few
from bot.commands import lookup
from bot.commands.characters.choosing import characters_of, fingerprint, what_join_does
from bot.commands.characters.forms import form_for, read_form
from bot.commands.characters.preview import MOST_NAMED, SavedByIdentity, preview, replaced_by
from bot.commands.characters.saved import buttons_for, character_group
from bot.discord.call import Call
from bot.discord.routing import control, gm_group, slash
from bot.sheets import Imported, Sheet, read_sheet, require_sheet_size, templates
from bot.store.characters import Destination, Pending, Review, identity
from bot.table import access, playing
from bot.table.draft import Draft
from bot.table.service import Change
from engine import games
from engine.actions import Enter, Temperament
from engine.characters import SYSTEMS, Character, at_best_speed, systems_text, with_choices_of
from engine.errors import BadInput, Refusal
from engine.input.names import clean_name
from engine.input.validation import changed
from engine.names import free_name

GONE = (
    "That import is finished, or was replaced by a later one, or is over an hour old. Import the file again."
)


@slash(character_group, "import")
async def import_own(call: Call, file: discord.Attachment) -> None:
    """Read a character from a file, check it, and save it for Join to use.

    Args:
        file: A PDF sheet, a Foundry VTT or Character Builder file, or a CSV from /character template
    """
    await _hold(call, await _read(call, file), None)


@slash(gm_group, "import", team=lookup.entrants)
async def import_npcs(
    call: Call, file: discord.Attachment, temperament: Temperament = "best", team: str | None = None
) -> None:
    """Add NPCs from a character file, or a whole party from a CSV.

    Args:
        file: A PDF sheet, a Foundry VTT or Character Builder file, or a CSV from /character template
        temperament: best: plays the odds (the default). cautious or reckless: a fixed habit
        team: The team or side that they join, in a game that has those
    """
    race = await call.race_as_gm()
    access.require_live(race)
    destination = Destination(race.id, temperament, team and clean_name(team))
    sheet = await _read(call, file)
    rules, first = games.rules_of(race.game), sheet.characters[0].character
    if first.system not in rules.systems:
        takes = systems_text(rules.systems)
        raise BadInput(f"{file.filename} is for {SYSTEMS[first.system]}, and a {rules.name} takes {takes}.")
    await _hold(call, sheet, destination)


@slash(character_group, "template")
async def template(call: Call) -> None:
    """Download the spreadsheets for importing a whole party."""
    if not call.interaction.app_permissions.attach_files:
        raise Refusal("I lack the Attach Files permission here. Ask a server manager for it.")
    files = templates()
    note = "Fill in one character a row, save it as CSV, and give it to /character import or /gm import."
    await call.reply.show([ui.text(call.reply.linked(note)), *map(ui.attached, files)], files)


async def _read(call: Call, file: discord.Attachment) -> Sheet:
    call.services.workers.require_time(call.actor)
    try:
        require_sheet_size(file.size)
        return await call.services.workers.for_person(call.actor, read_sheet, await file.read())
    except Refusal as refusal:
        raise BadInput(f"{file.filename}: {refusal}") from None
    except discord.HTTPException:
        raise Refusal(f"Discord would not give me {file.filename}. Upload it again.") from None


async def ask_before_replacing(call: Call, character: Character, news: str) -> None:
    """Holds a typed character as an import is held, while its player decides about the saved namesake."""
    await _hold(call, Sheet("What you typed", (Imported(character),)), None, news)


async def _hold(call: Call, sheet: Sheet, destination: Destination | None, news: str = "") -> None:
    read = [
        (
            at_best_speed(each.character) if destination else each.character,
            Review(sheet.format, each.left_out, each.doubts, destination),
        )
        for each in sheet.characters
    ]
    async with call.services.locks.person(call.actor.id):
        await characters_of(call).hold(call.actor.request, read, call.services.clock.now())
    await call.reply.show(await _page(call, str(call.actor.request), "0", news))


async def _pending(call: Call, upload: str, ids: Sequence[str] = ()) -> list[Pending]:
    """The caller's own: all of an import's characters, or those with these ids."""
    pending = await characters_of(call).pending(int(upload), call.services.clock.now())
    if found := [each for each in pending if not ids or str(each.id) in ids]:
        return found
    raise Refusal(GONE)


@control("import-page", race=False)
async def show_page(call: Call, upload: str, showing: str = "0", news: str = "") -> None:
    await call.reply.replace(await _page(call, upload, showing, news))


async def _page(call: Call, upload: str, showing: str, news: str) -> list[ui.Component]:
    pending = await _pending(call, upload)
    return preview(int(upload), pending, await _saved(call), int(showing), news)


async def _saved(call: Call) -> SavedByIdentity:
    return {identity(each.character): each.character for each in await characters_of(call).saved()}


@control("import-correct", race=False)
async def ask_correction(call: Call, upload: str, *ids: str) -> None:
    pending_id, character, _ = (await _pending(call, upload, ids or call.picked))[0]
    fields = form_for(character)
    await call.reply.ask(Form(character.name, control_id("import-corrected", upload, pending_id), fields))


@control("import-corrected", race=False)
async def take_correction(call: Call, upload: str, pending_id: str) -> None:
    async with call.services.locks.person(call.actor.id):
        old = (await _pending(call, upload, [pending_id]))[0]
        character = read_form(old.character.system, call.typed, old.character)
        if old.review.destination:
            character = at_best_speed(character)
        others = (each for each in await _pending(call, upload) if each.id != old.id)
        if any(identity(each.character) == identity(character) for each in others):
            raise BadInput(
                f"This import already has a character named {character.name}. Choose another name."
            )
        await characters_of(call).correct(Pending(old.id, character, replace(old.review, corrected=True)))
    await show_page(call, upload, pending_id)


@control("import-cancel", race=False)
async def cancel(call: Call, upload: str) -> None:
    async with call.services.locks.person(call.actor.id):
        await characters_of(call).delete([each.id for each in await _pending(call, upload)])
    await call.reply.confirm("The import is cancelled.")


@control("import-confirm", race=False)
@control("import-some", race=False)
async def confirm(call: Call, upload: str, replacing: str = "") -> None:
    """Takes the characters that were picked, or all of them. Any others stay on offer.

    `replacing` is the fingerprint of the saved characters that the player agreed to replace.
    """
    async with call.services.locks.person(call.actor.id):
        taken, saved = await _pending(call, upload, call.picked), await _saved(call)
        if replacing and replacing != fingerprint(*replaced_by(taken, saved)):
            news = "Your characters have changed since I asked, so nothing is replaced. Look again."
            await show_page(call, upload, news=news)
            return
        more = len(await _pending(call, upload)) > len(taken)
        change, new = None, [each.character for each in taken]
        if destination := taken[0].review.destination:
            change = await _enter(call, taken, destination)
            news = f"Added {few(change.result, MOST_NAMED)}."
        else:
            new = _in_place_of_namesakes(new, saved) if replacing else _beside_namesakes(new, saved)
            await characters_of(call).save(new, call.services.clock.now())
            news = f"Saved {few((each.name for each in new), MOST_NAMED)}. {await what_join_does(call, new)}"
        await characters_of(call).delete([each.id for each in taken])

    async def answer() -> None:
        rest = await _page(call, upload, "0", news) if more else [ui.text(news)]
        await call.reply.replace([*rest, *([] if change else await buttons_for(call, new[0]))])

    await (call.announce(change, answer) if change else answer())


def _in_place_of_namesakes(new: list[Character], saved: SavedByIdentity) -> list[Character]:
    return [with_choices_of(saved.get(identity(each), each), each) for each in new]


def _beside_namesakes(new: list[Character], saved: SavedByIdentity) -> list[Character]:
    """Numbers each new character that has a saved one's name."""
    used = [*(name for _, name in saved), *(each.name for each in new)]
    apart = []
    for each in new:
        used.append(free_name(used, each.name) if identity(each) in saved else each.name)
        apart.append(changed(each, name=used[-1]))
    return apart


async def _enter(call: Call, npcs: Sequence[Pending], destination: Destination) -> Change[list[str]]:
    def enter(draft: Draft) -> list[str]:
        names = []
        for npc in npcs:
            names.append(free_name(lookup.runner_ids(draft.race.game), npc.character.name))
            character = changed(npc.character, name=names[-1])
            playing.act(draft, Enter(character, destination.temperament, destination.team))
        return names

    call.race_id = destination.race_id
    return await call.save(enter)
