"""The list of entrants on a board."""

from collections.abc import Sequence
from itertools import chain

from bot.board import markdown as md
from bot.board.markdown import Text
from bot.board.phone import rows_of
from bot.board.placings import Odds, marks
from bot.board.story import LONGEST_NAME_SHOWN
from bot.board.text import Names, distinct_names, dotted
from bot.board.view import view_of
from bot.records.race import Race
from engine import queries
from engine.odds.forecasts import Forecast
from engine.state import Entrant, RaceState

# What is tried in turn: the longest that a name can be, and whether each entrant has their details.
SHEDDING = ((LONGEST_NAME_SHOWN, True), (20, True), (20, False), (12, False))
MOST_IN_LARGE_PRINT = 3  # more than this, and a turn would not fit a phone
LOBBY_ROWS = 10


def field(
    race: Race,
    state: RaceState,
    standings: Sequence[Entrant],
    names: Names,
    forecast: Forecast | None,
    room: int,
) -> Text:
    """Names shorten, and then details go, until everyone fits in `room` characters."""
    if not standings:
        return (
            "Nobody has joined yet. Tap Join to run." if state.phase == "lobby" else "Nobody is in the race."
        )
    odds = view_of(state).odds(state, standings, forecast) if forecast and race.options.odds else Odds()
    lines = _in_lobby if state.phase == "lobby" else _in_race
    for most, in_full in SHEDDING:
        short = names if most == LONGEST_NAME_SHOWN else distinct_names(queries.names(state), most)
        entries = lines(race, state, standings, short, odds)
        kept = (line for entry in entries for line in (entry if in_full else entry[:1]))
        if md.size(whole := md.lines(*kept, odds.note and md.small(odds.note))) <= room:
            return whole
    return md.lines(*(md.shortened(short[each.id], room // len(standings) - 1) for each in standings))


def _in_lobby(
    race: Race, state: RaceState, standings: Sequence[Entrant], names: Names, odds: Odds
) -> list[list[Text]]:
    """Everyone with all their numbers if a phone has room. NPCs are the first to keep only the main one."""
    view = view_of(state)
    players: dict[str | None, dict[int, None]] = {}
    for member in queries.members(state).values():
        if member.id in race.seats:
            players.setdefault(member.entrant, {})[race.seats[member.id]] = None
    in_full: list[list[Text]] = []
    npcs_in_short: list[list[Text]] = []
    in_short: list[list[Text]] = []
    for entrant in standings:
        who = md.join(" ", map(md.mention, players.get(entrant.id, ()))) or "(NPC)"
        chance, numbers = odds.by_entrant.get(entrant.id), view.numbers(state, entrant.id, names)
        line = md.bold(names[entrant.id]) + " " + who + (f" · {chance}" if chance else "")
        in_full.append([line, md.small(numbers)] if numbers else [line])
        in_short.append(_in_short(line, numbers.partition(" · ")[0]))
        npcs_in_short.append(in_full[-1] if entrant.id in players else in_short[-1])
    if len(standings) <= MOST_IN_LARGE_PRINT:
        return in_full
    fitting = (each for each in (in_full, npcs_in_short) if rows_of(md.lines(*chain(*each))) <= LOBBY_ROWS)
    return next(fitting, in_short)


def _in_short(line: Text, numbers: str) -> list[Text]:
    """Small print, in one row if that holds both."""
    joined = md.small(line + f" · {numbers}" * bool(numbers))
    return [joined] if rows_of(joined) <= 1 or not numbers else [md.small(line), md.small(numbers)]


def _in_race(
    race: Race, state: RaceState, standings: Sequence[Entrant], names: Names, odds: Odds
) -> list[list[Text]]:
    view = view_of(state)
    entries: list[list[Text]] = []
    for rank, entrant in zip(marks(standings), standings, strict=True):
        where, detail, mark = view.position(state, entrant, names)
        if not where:
            continue
        line = md.bold(names[entrant.id]) + f" · {dotted([where, odds.by_entrant.get(entrant.id)])}"
        if mark := rank if mark is None else mark:
            line = (md.code(mark) if mark.isascii() else mark) + (" " + line)
        line = md.small(line) if len(standings) > MOST_IN_LARGE_PRINT else line
        entries.append([line, md.small(detail)] if detail else [line])
    return entries
