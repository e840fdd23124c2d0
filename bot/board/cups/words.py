"""The phrases that a cup's message, picture and panel share."""

from collections import Counter

from bot.board.text import Names, called_name, clip, distinct_names, dotted
from engine import games, queries
from engine.cups.state import Cup
from engine.state import RaceState

LONGEST_NAME = 20
LONGEST_COURSE = 60


def names_in(cup: Cup) -> Names:
    """The names that people would use, unless two would then be alike."""
    called = {each.id: called_name(each.name, person=not each.npc) for each in cup.contenders}
    uses = Counter(name.casefold() for name in called.values())
    unique = {
        key: name if uses[called[key].casefold()] > 1 else called[key] for key, name in cup.names.items()
    }
    return distinct_names(unique, LONGEST_NAME)


def score(points: float) -> str:
    """Points come in halves: 7½."""
    whole, half = divmod(round(2 * points), 2)
    return f"{whole or ''}½" if half else str(whole)


def course(lobby: RaceState) -> str:
    """Its title, and its game unless the title says that."""
    game, title = games.rules_of(lobby).name, queries.public(lobby).title
    return clip(dotted([title, game not in title.casefold() and game]), LONGEST_COURSE)
