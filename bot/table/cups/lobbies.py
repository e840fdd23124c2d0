"""Making the lobby of a cup's race from a course and the cup's entrants."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.records.cup import CupAndRaces
from engine import games, queries, reducer
from engine.actions import Enter, Withdraw
from engine.cups import progress, series
from engine.cups.naming import TEAM_NAMES, has_teams, race_title
from engine.cups.state import Contender, Heat
from engine.dice import Seed, SeededDice
from engine.errors import Refusal
from engine.events import Entered
from engine.looks import scenery_of
from engine.state import Events, RaceState

_NO_DICE = SeededDice(Seed("entering and withdrawing roll nothing"))


class Lobby(NamedTuple):
    game: RaceState
    lanes: Mapping[str, str]  # each entrant's runner


def emptied(course: RaceState) -> RaceState:
    """A lobby without its runners, as only a cup's own entrants run in its races."""
    for entrant in queries.standings(course):
        course, _ = reducer.apply(course, Withdraw(entrant.id), _NO_DICE)
    # Its race takes another title, which would otherwise suggest another scenery.
    return games.rules_of(course).rematch(replace(course, scenery=scenery_of(course)))


def lobby_for(now: CupAndRaces, heat: Heat) -> Lobby:
    """On the cup's spare course if the heat's own refuses the field, so that the cup goes on."""
    try:
        return filled(now, heat, now.cup.course(heat.round))
    except Refusal:
        return filled(now, heat, now.hosted.spare_course)


def filled(now: CupAndRaces, heat: Heat, course: RaceState) -> Lobby:
    cup, game, lanes = now.cup, replace(course, title=race_title(now.cup, heat)), {}
    team_of: dict[str, str | None] = dict.fromkeys(progress.field(cup, heat))
    if has_teams(course):
        teams = enumerate(series.teams(cup, now.results, heat.round))
        team_of = {entrant: TEAM_NAMES[number] for number, team in teams for entrant in team}
    # Players go first, as NPCs are matched to them, and a team that an NPC founds is the GM's.
    for contender in sorted(map(cup.contender, team_of), key=lambda each: each.npc):
        game, events = reducer.apply(game, entry(game, contender, team_of[contender.id]), _NO_DICE)
        lanes[contender.id] = entered_by(events)
    return Lobby(game, lanes)


def entered_by(events: Events) -> str:
    """The runner whom an `Enter` added."""
    return next(event.runner for event in events if isinstance(event, Entered))


def entry(game: RaceState, contender: Contender, team: str | None) -> Enter:
    """A character whose system the game does not take runs on ready-made numbers, under their own name."""
    rules, character = games.rules_of(game), contender.character
    if character.system not in rules.systems:
        character = rules.ready_made(character.name)
    return Enter(character, team=team, npc=contender.npc, matched=contender.matched)
