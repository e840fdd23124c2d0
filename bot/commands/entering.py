"""Putting people in a race, for the commands and the GM's panel alike."""

from collections.abc import Callable, Iterable, Mapping

from bot.board.components import Item
from bot.commands import lookup
from bot.commands.characters.choosing import runner_name
from bot.commands.game_commands import commands_of
from bot.discord.call import Call, Person
from bot.records.race import Race
from bot.store.characters import CharacterStore, Saved
from bot.table import access, hosting, playing
from bot.table.draft import Draft
from engine import creatures, games, queries
from engine.actions import Enter
from engine.characters import SYSTEMS, Character
from engine.errors import Refusal
from engine.input.names import name_key
from engine.input.validation import changed
from engine.names import free_name
from engine.state import RaceState


async def saved_for(call: Call, game: RaceState, user: int) -> tuple[list[Saved], list[Saved]]:
    """A person's characters who can run this game, last used first, and those passed over for the first."""
    saved = await CharacterStore(call.services.database, user).saved()
    usable = [each for each in saved if each.character.system in games.rules_of(game).systems]
    return usable, saved[: saved.index(usable[0])] if usable else list(saved)


def ready_made_for(game: RaceState, person: Person) -> Character:
    return next(iter(commands_of(game).ready_mades(game, runner_name(person)).values())).character


def on_offer(game: RaceState, person: Person, saved: Iterable[Saved]) -> dict[Item, Character]:
    """Whom a person could run as, each with a line for a menu: those characters, and then ready-made ones."""
    own = {Item(str(key), each.name, SYSTEMS[each.system]): each for key, each in saved}
    ready = commands_of(game).ready_mades(game, runner_name(person))
    return own | {Item(key, f"Ready-made {key}", each.note): each.character for key, each in ready.items()}


def picked_from(offered: Mapping[Item, Character], picked: str) -> Character:
    for item, character in offered.items():
        if item.value == picked:
            return character
    raise Refusal("You no longer have that character. /character list shows the ones that you have.")


async def character_for(call: Call, race: Race, person: Person) -> Character:
    """The character with which a person enters a race."""
    usable, _ = await saved_for(call, race.game, person.id)
    return usable[0].character if usable else ready_made_for(race.game, person)


def named_apart(game: RaceState, character: Character, lane: str | None = None) -> Character:
    """The character, numbered if a runner outside that lane has their name."""
    others = (name for name, key in lookup.runner_ids(game).items() if key != lane)
    if name_key(character.name) not in map(name_key, others):
        return character
    # A removed runner's name would bring them back, so no number of theirs is given out again.
    ever = (name for key, name in queries.names(game).items() if key != lane)
    return changed(character, name=free_name(ever, character.name))


def entry(race: Race, character: Character, team: str | None) -> Enter:
    """A player's entry."""
    return Enter(named_apart(race.game, character), team=team, npc=False)


def entered_as(game: RaceState, runner: str) -> str:
    """A runner's name, and their team if they have one."""
    names = queries.names(game)
    team = queries.members(game)[runner].entrant or runner
    return names[runner] + f", for {names[team]}" * (team != runner)


def require_person(person: Person) -> None:
    if person.bot:
        raise Refusal(f"{person.display_name} is a bot. Choose a person.")


async def player(call: Call, person: Person, team: str | None = None) -> Callable[[Draft], str]:
    """The change by which the GM adds a person, which returns what was done."""
    character, note = await _brought_by(call, person)

    def enter(draft: Draft) -> str:
        playing.leave_the_stands(draft, person.id)
        former = _former_character(draft.race, person.id)
        runner = playing.join(draft, entry(draft.race, former or character, team), person.id)
        remark = " They have the numbers that they left with." if former else note
        return f"{person.display_name} is in as {entered_as(draft.race.game, runner)}.{remark}"

    return enter


async def substitute(call: Call, lane: str, newcomer: Person | str) -> Callable[[Draft], str]:
    """The change that gives a lane to a person, or to an NPC, who keeps its numbers if not listed."""
    person = None if isinstance(newcomer, str) else newcomer
    brought, note = _listed(newcomer) if isinstance(newcomer, str) else await _brought_by(call, newcomer)

    def step_in(draft: Draft) -> str:
        if person:
            playing.leave_the_stands(draft, person.id)
        member = access.require_member(draft.race, lane)
        character = named_apart(draft.race.game, brought or changed(member.character, name=newcomer), lane)
        hosting.substitute(draft, lane, character, person.id if person else None)
        return f"{character.name} steps in.{note}"

    return step_in


def _listed(name: str) -> tuple[Character | None, str]:
    if creature := creatures.creature(name):
        return changed(creature, name=name), f" They have the numbers of the listed {creature.name}."
    return None, " That is not a listed creature, so the numbers stay as they were."


def _former_character(race: Race, user: int) -> Character | None:
    """That of the person's own runner who was removed, with whatever the GM had changed in it."""
    roster = games.rules_of(race.game).roster(race.game)
    own = (
        each for each in roster if race.former_seats.get(each.id) == user and each.entrant and not each.npc
    )
    return next((member.character for member in own), None)


async def _brought_by(call: Call, person: Person) -> tuple[Character, str]:
    require_person(person)
    game = (await call.race()).game
    usable, _ = await saved_for(call, game, person.id)
    if usable:
        return usable[0].character, ""
    note = " They have no saved character for this game, so that is a ready-made one."
    return ready_made_for(game, person), note
