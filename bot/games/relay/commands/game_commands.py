"""The relay's side of the commands that all games share."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, ClassVar, Literal

from discord.app_commands import Range
from msgspec.structs import replace

from bot.board.components import Component, Item, button, control_id, labelled, optional, select
from bot.board.text import listed
from bot.commands import lookup
from bot.commands.game_commands import GameCommands, ObstacleRequest, ReadyMade
from bot.discord.routing import CommandOption
from bot.games.relay import words
from bot.games.relay.commands.new import built
from engine.actions import Action
from engine.checks import ABILITIES, SKILLS, Check, read_checks
from engine.errors import BadInput, Refusal
from engine.input.names import clean_description, name_key
from engine.input.numbers import changed_number
from engine.input.validation import checked
from engine.input.words import fold
from engine.relay.file import ObstacleKeys, obstacle_of
from engine.relay.obstacles import ROLLED, ClearDrop, DropObstacle, ListObstacle, MoveObstacle
from engine.relay.ready_made import ready_made
from engine.relay.state import Obstacle, Relay
from engine.relay.tables import OBSTACLES
from engine.relay.teams import AddRivals
from engine.skills import skill_name

_DROP = "drop"
_USUAL_CHECK = "Athletics or Acrobatics"
_READY_MADE_NOTES = {
    "all-rounder": "No weak spot",
    "brawler": "Strong and tough: swims, heat and thin air",
    "acrobat": "Nimble: vines, brooms and lava",
    "scout": "Sharp-eyed: woodland, and a safe pair of hands",
    "scholar": "Learned: ley lines and the stone wheel",
}


class RelayCommands(GameCommands[Relay]):
    opens_with = "relay new"
    options: ClassVar = {
        "gm obstacle": [
            CommandOption(
                "team", str, "Relay: the team that it falls on. The default is all", lookup.entrants
            ),
            CommandOption("setback", Range[int, 0, 100], "Relay: Progress lost on a failure"),
        ],
        "race autopilot": [
            CommandOption("auto_roll", bool, "Relay: roll for you, without pushing, when you hold the baton"),
            CommandOption(
                "push_from", Range[int, 1, 100], "Relay: push while at least this much Progress is left"
            ),
            CommandOption("exchange", Literal["standing", "running"], "Relay: how you receive the baton"),
        ],
    }
    obstacle_names = tuple(obstacle.name for obstacle in OBSTACLES.values())
    obstacle_skills = (
        *(str(Check(ability, skill)) for skill, ability in SKILLS.items()),
        *(str(Check(ability, save=True)) for ability in ABILITIES),
    )

    def presets(self) -> dict[str, Relay]:
        return {"Relay": built()}

    def ready_mades(self, state: Relay, name: str) -> dict[str, ReadyMade]:
        return {kind: ReadyMade(ready_made(name, kind), note) for kind, note in _READY_MADE_NOTES.items()}

    def teams(self, state: Relay, runner: str = "") -> list[Item]:
        return [Item(team.name, team.name, chosen=team is state.team_of(runner)) for team in state.field]

    def rival(self, state: Relay) -> Action:
        return AddRivals()

    def panel_buttons(self, state: Relay, race_id: int, runner: str = "") -> list[Component]:
        if runner:
            return []
        course = button("Legs and rules", control_id("relay-course", race_id))
        pits = button("Pits", control_id("relay-tools", race_id))
        return [course, pits] if state.phase == "running" else [course]

    def obstacle_place(self, state: Relay) -> Component:
        if state.phase == "lobby":
            legs = (Item(str(n), f"Leg {n}", leg.track, n == 1) for n, leg in enumerate(state.legs, 1))
            return labelled("On which leg?", select("leg", "Leg", legs))
        teams = (Item(team.name, team.name) for team in state.running())
        return labelled("Who meets it next?", optional(select("team", "Every team", teams)))

    def drop(self, state: Relay, request: ObstacleRequest, own: Mapping[str, Any]) -> Action:
        if state.phase == "lobby" and "leg" not in own:
            raise Refusal("The race has not started. Tap GM, then Obstacle, to put one on a leg.")
        base = ROLLED
        if request.name or request.skill:
            base = obstacle_of(checked(ObstacleKeys, _name_and_check(request)))
        obstacle = replace(
            base,
            dc=request.dc,
            setback=own.get("setback", 0),
            hidden=request.hidden,
            secret_dc=request.secret_dc,
            description=clean_description(request.description),
        )
        if "leg" in own:
            return ListObstacle(int(own["leg"]) - 1, obstacle)
        team = lookup.find("team", own["team"], lookup.entrant_ids(state)) if "team" in own else None
        return DropObstacle(obstacle, team)

    def obstacles(self, state: Relay) -> list[Item]:
        return [
            Item(key, f"{where}: {words.short_obstacle(each)}", "Type its new leg" * (_DROP not in key))
            for key, where, each in _obstacles(state)
        ]

    def move(self, state: Relay, obstacle: str, to: str | None) -> Action:
        named = [
            key for key, _, each in _obstacles(state) if name_key(obstacle) in (key, name_key(each.name))
        ]
        if len(named) != 1:
            raise BadInput("Pick the obstacle from the list that appears as you type.")
        place, number = named[0].split()
        if place != _DROP:
            leg = None if to is None else changed_number(to, int(place) + 1, 1, len(state.legs), "leg") - 1
            return MoveObstacle(int(place), int(number), leg)
        if to is not None:
            raise Refusal("A dropped obstacle belongs to no leg. Leave out the leg to clear it.")
        return ClearDrop(int(number))


def _name_and_check(request: ObstacleRequest) -> dict[str, str | None]:
    """Supplies whichever was left out. A name that is spelt like a listed one is taken to mean that."""
    if not request.name:
        return {
            "name": f"Test of {skill_name(read_checks(request.skill or '')[0].key)}",
            "check": request.skill,
        }
    is_listed = get_close_matches(fold(request.name), map(fold, OBSTACLES), cutoff=0.85)
    return {"name": request.name, "check": request.skill or (None if is_listed else _USUAL_CHECK)}


def _obstacles(race: Relay) -> list[tuple[str, str, Obstacle]]:
    """Those that some team has yet to meet: each one's key, where it is, and itself."""
    dropped = {each.drop: each for team in race.running() for each in team.dropped}
    found = [
        (f"{_DROP} {drop}", listed(team.name for team in race.running() if each in team.dropped), each)
        for drop, each in dropped.items()
    ]
    behind_all = min(((team.leg, team.met) for team in race.running()), default=(0, 0))
    for number in race.legs_ahead():
        found += [
            (f"{number} {index}", f"Leg {number + 1}", each)
            for index, each in enumerate(race.legs[number].obstacles)
            if (number, index) >= behind_all
        ]
    return found
