"""Adding NPCs by name: a listed creature brings its own numbers, and anyone else matches the field."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from bot.board.text import dotted, few, listed, signed
from bot.commands import lookup
from bot.commands.game_commands import commands_of
from bot.discord.call import Call
from bot.table import playing
from bot.table.draft import Draft
from engine import creatures, games, queries, reducer
from engine.actions import Enter, Temperament
from engine.characters import Character, Character4e, speed_text
from engine.dice import Seed, SeededDice
from engine.errors import Refusal
from engine.input.names import clean_name, name_key
from engine.input.numbers import whole_number
from engine.input.validation import blaming, changed
from engine.names import free_name
from engine.skills import RUNNING_SKILLS, plain_modifier, skill_name
from engine.state import RaceState

MOST_OF_EACH = 24
MOST_DESCRIBED = 3
LONGEST_SUGGESTION = 100
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {"a dozen": 12, "a": 1, "an": 1} | {word: n for n, word in enumerate(_NUMBERS, 1)}
_COUNTED = (
    re.compile(rf"(?P<count>\d+|{'|'.join(_COUNTS)}) ?[x×]? (?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+) [x×] ?(?P<count>\d+)"),
)


class _Added(NamedTuple):
    name: str  # in the race
    named: bool  # by the GM
    own_numbers: bool  # which will not follow the players'
    source: str  # where their numbers came from, as a sentence goes on after their name


async def suggestions(call: Call) -> list[str]:
    """Completes the last name in a list of `names`. What is typed comes first, as any name will do."""
    typed = call.interaction.namespace.names or ""
    last = re.split(r", *", typed)[-1]
    if counted := _COUNTED[0].fullmatch(last):
        last = counted["name"]
    completed = (typed.removesuffix(last) + name for name in creatures.suggestions(last))
    offered = {name_key(each): each for each in (typed.strip(), *completed)}
    return [each for each in offered.values() if 0 < len(each) <= LONGEST_SUGGESTION]


def add(
    names: str, count: int, temperament: Temperament, team: str | None, numbers: Mapping[str, Any]
) -> Callable[[Draft], str]:
    """The change that adds `count` NPCs of each name, with any typed `numbers`, and returns what was done."""
    wanted = read_names(names, count)

    def enter(draft: Draft) -> str:
        before, added = draft.race.game, []
        for asked in wanted:
            game = draft.race.game
            name = _name(game, asked, alone=wanted.count(asked) == 1)
            matched = Enter(games.rules_of(game).ready_made(name), temperament, team, matched=True)
            added.append(
                _Added(name, bool(asked), *_enter(draft, matched, creatures.creature(asked), numbers))
            )
        return "\n".join([_who(before, draft.race.game, added), *_whose_numbers(draft.race.game, added)])

    return enter


def read_names(typed: str, count: int) -> list[str]:
    """A name for each NPC, with `count` of each that is typed. An empty one is for the bot to choose."""
    names = [name for each in typed.split(",") if each.strip() for name in _names_in(each)] or [""]
    return [name for name in names for _ in range(count)]


def _names_in(typed: str) -> list[str]:
    """Reads "Bramble", "3 wolves", "three wolves" or "Wolf x3"."""
    name, count = clean_name(typed), 1
    for match in filter(None, (pattern.fullmatch(name) for pattern in _COUNTED)):
        if creatures.creature(match["name"]):
            name = match["name"]
            with blaming(f"The number of {name}"):
                count = _COUNTS.get(match["count"].lower()) or whole_number(match["count"], 1, MOST_OF_EACH)
    creature = creatures.creature(name)
    if creature and (name_key(name) == name_key(creature.name) or name.endswith(("s", "men"))):
        name = creature.name
    return [name] * count


def _name(game: RaceState, asked: str, *, alone: bool) -> str:
    """A removed runner's name brings them back, so it is never given out unless asked for by itself."""
    if asked and alone and name_key(asked) not in map(name_key, _present(game)):
        return asked
    return free_name(queries.names(game).values(), *[asked] * bool(asked))


def _present(game: RaceState) -> dict[str, str]:
    return lookup.runner_ids(game) | lookup.entrant_ids(game)


def _enter(
    draft: Draft, matched: Enter, creature: Character | None, numbers: Mapping[str, Any]
) -> tuple[bool, str]:
    """Enters one NPC. Returns whether they have numbers of their own, and where those came from."""
    game, name = draft.race.game, matched.character.name

    def enter_as(character: Character) -> None:
        playing.act(draft, Enter(changed(character, name=name), matched.temperament, matched.team))

    if numbers:
        enter_as(commands_of(game).npc(creature or _even_match(game, matched), numbers))
        rest = f"the listed {creature.name}'s" if creature else "an even match for the field"
        return True, f"has your numbers, and the rest are {rest}"
    returning = name_key(name) in map(name_key, queries.names(game).values())
    if creature and not returning:
        with suppress(Refusal):  # a hazard takes no numbers. Any other refusal comes again below
            enter_as(creature)
            return True, f"has the numbers of the listed {creature.name}"
    playing.act(draft, matched)
    if returning:
        return False, "is back, and carries on from where they were"
    return False, "is not a listed creature, so " * (not creature) + "is matched to the field"


def _even_match(game: RaceState, matched: Enter) -> Character:
    after, _ = reducer.apply(game, matched, SeededDice(Seed("rehearsal")))
    found = (
        each.character for each in queries.members(after).values() if each.name == matched.character.name
    )
    return next(found, matched.character)


def _who(before: RaceState, after: RaceState, added: list[_Added]) -> str:
    """Who was added, to which team, and who gave way to them."""
    names, members = queries.names(after), queries.members(after).values()
    new = [each.name for each in added]
    teams = [each.entrant for each in members if each.name in new and each.entrant != each.id]
    staying = _present(after)
    gone = [name for name in _present(before) if name not in staying]
    said = f"Added {few(new, 6)}"
    said += f", for {listed(dict.fromkeys(names[team] for team in teams if team))}" * bool(teams)
    return said + f", in place of {few(gone)}" * bool(gone) + "."


def _whose_numbers(game: RaceState, added: list[_Added]) -> list[str]:
    """A line for the first of those who got their numbers in each way. The unnamed need none."""
    kinds = {each.source: each for each in reversed(added) if each.named or each.own_numbers}
    given = {each.name: each.character for each in queries.members(game).values()}
    return [
        f"{each.name} {each.source}" + (f": {_numbers(given[each.name])}." if each.own_numbers else ".")
        for each in list(reversed(kinds.values()))[:MOST_DESCRIBED]
    ]


def _numbers(character: Character) -> str:
    level = character.level if isinstance(character, Character4e) else 0
    totals = (
        f"{skill_name(key)} {signed(plain_modifier(character, key) + level // 2)}" for key in RUNNING_SKILLS
    )
    return dotted((level and f"4e level {level}", speed_text(character), *totals))
