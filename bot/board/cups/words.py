"""The phrases that a cup's message, picture and panel share."""

from bot.board.text import Names, clip, distinct_names, dotted
from engine import games, queries
from engine.cups.state import Cup
from engine.state import RaceState

LONGEST_NAME = 20
LONGEST_COURSE = 60


def names_in(cup: Cup) -> Names:
    return distinct_names(cup.names, LONGEST_NAME)


def score(points: float) -> str:
    """Points come in halves: 7½."""
    whole, half = divmod(round(2 * points), 2)
    return f"{whole or ''}½" if half else str(whole)


def course(lobby: RaceState) -> str:
    """Its title, and its game unless the title says that."""
    game, title = games.rules_of(lobby).name, queries.public(lobby).title
    return clip(dotted([title, game not in title.casefold() and game]), LONGEST_COURSE)
