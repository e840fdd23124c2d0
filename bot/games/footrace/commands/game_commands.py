"""The foot race's side of the commands that all games share. The chase uses it too."""

from collections.abc import Mapping
from typing import Any, ClassVar, cast

from discord.app_commands import Range
from msgspec.structs import replace

from bot.board.components import Component, Item, button, control_id, field
from bot.commands.game_commands import GameCommands, ObstacleRequest, ReadyMade
from bot.discord.routing import CommandOption
from bot.games.footrace.commands import numbers
from engine import checks, queries
from engine.actions import Action
from engine.characters import Character
from engine.errors import BadInput
from engine.footrace import dealing, file
from engine.footrace.arithmetic import HURDLE_DC
from engine.footrace.decks import DECKS
from engine.footrace.hurdles import DropHurdle, MoveHurdle
from engine.footrace.ready_made import champion, ready_mades
from engine.footrace.state import GOALS, Hurdle, OnFoot, R
from engine.input.names import clean_description, clean_name, name_key
from engine.input.numbers import IN_YARDS, changed_number, whole_number
from engine.skills import RUNNING_SKILLS, read_skills, skill_name

_CHECKS_5E = (*checks.SKILLS, *(f"{ability}_save" for ability in checks.ABILITIES))
_CARDS = {name_key(card.name): card for deck in DECKS.values() for card in deck}
_READY_MADE_NOTES = {
    "all-rounder": "No weak spot",
    "sprinter": "Quick away, and soon tired",
    "stayer": "Slow, but can afford to push",
    "acrobat": "At home among hurdles",
}


class FootRaceCommands(GameCommands[R]):
    opens_with = "race new"
    options: ClassVar = {
        "gm obstacle": [
            CommandOption("yard", int, "On foot: where it stands. The default is ahead of the leader")
        ],
        "gm npc": [
            CommandOption("level", int, "On foot: their D&D 4e level, which makes them a 4e runner"),
            CommandOption("speed", str, "On foot: their speed, such as 30 ft, or in squares"),
            *(CommandOption(skill, int, f"On foot: their {skill.title()} total") for skill in RUNNING_SKILLS),
        ],
        "race autopilot": [
            CommandOption(
                "push_within", Range[int, 0, 2000], "On foot: push within this many yards of the goal"
            ),
            CommandOption(
                "trick_within",
                Range[int, 0, 2000],
                "On foot: use your trick within this many yards of the goal",
            ),
        ],
    }
    obstacle_skills = tuple(map(skill_name, dict.fromkeys((*RUNNING_SKILLS, *_CHECKS_5E))))

    obstacle_names = tuple(card.name for card in _CARDS.values())

    def presets(self) -> dict[str, R]:
        labels = {"default": "Foot race", "mounted": "Mounted race"}
        return {label: cast(R, file.preset(name, {})) for name, label in labels.items()}

    def ready_mades(self, state: R, name: str) -> dict[str, ReadyMade]:
        ordinary = {key: ReadyMade(each, _READY_MADE_NOTES[key]) for key, each in ready_mades(name).items()}
        athlete = {"champion": ReadyMade(champion(name), "A trained 4e athlete, who needs no tailwind")}
        return ordinary | athlete if state.fit_tailwind or state.tailwind else athlete | ordinary

    def npc(self, like: Character, own: Mapping[str, Any]) -> Character:
        return numbers.with_numbers(like, own)

    def panel_buttons(self, state: R, race_id: int, runner: str = "") -> list[Component]:
        if state.phase != "lobby":
            return []
        if not runner:
            return [button("Mounts", control_id("mounts", race_id))]
        label = "Trick and mount" if state.tricks else "Mount"
        return [button(label, control_id("trick-and-mount", race_id, runner))] * (
            runner in queries.members(state)
        )

    def obstacle_place(self, state: R) -> Component:
        lead = max((runner.distance for runner in state.field if runner.status == "running"), default=0)
        hint = f"Empty: ahead of the leader, who is at {lead:,}. The goal is at {state.goal:,}"
        return field("yard", "At which yard?", "", hint, required=False)

    def drop(self, state: R, request: ObstacleRequest, own: Mapping[str, Any]) -> Action:
        dealt = dealing.another(state, _yard(state, own["yard"]) if "yard" in own else None)
        described = request.name or request.skill or request.dc or request.description
        # On a course of plain hurdles, a yard alone asks for one more.
        hurdle = (
            _as_typed(state, request, dealt.yard)
            if described or ("yard" in own and not state.deal)
            else dealt
        )
        return DropHurdle(replace(hurdle, hidden=request.hidden, secret_dc=request.secret_dc))

    def obstacles(self, state: R) -> list[Item]:
        """Once the race is on, only those that someone has still to meet."""
        ahead = {h.yard for r in state.runners if r.status == "running" for h in state.hurdles_ahead(r)}
        return [
            Item(
                str(h.yard),
                f"{h.yard} yd: {h.label}{' (hidden)' * h.hidden}",
                "Moves to a yard, or by +10 or -10",
            )
            for h in state.hurdles
            if h.yard in ahead or state.phase == "lobby"
        ]

    def move(self, state: R, obstacle: str, to: str | None) -> Action:
        named = [str(hurdle.yard) for hurdle in state.hurdles if name_key(hurdle.label) == name_key(obstacle)]
        yard = named[0] if len(named) == 1 else obstacle.partition(" yd")[0]
        if not yard.isdecimal():
            raise BadInput("Give the hurdle's yard, or pick it from the list that appears as you type.")
        now = whole_number(yard, 1, GOALS[1])
        return MoveHurdle(now, None if to is None else changed_number(to, now, 1, state.goal - 1, IN_YARDS))


def _as_typed(race: OnFoot, request: ObstacleRequest, yard: int) -> Hurdle:
    """One with a card's name has that card's checks and lines, unless it is given checks of its own."""
    name = clean_name(request.name) if request.name else ""
    card = None if request.skill else _CARDS.get(name_key(name))
    first, *others = skills = card.skills if card else read_skills(request.skill or RUNNING_SKILLS[0])
    as_written = not (race.tailwind or race.fit_tailwind)
    return Hurdle(
        yard,
        name,
        first,
        request.dc or (HURDLE_DC if as_written else dealing.usual_dc(race, skills)),
        description=clean_description(request.description),
        other_skills=tuple(others),
        tailwind=False,  # so that a DC means what it does at the GM's table
        card=card.key if card else "",
    )


def _yard(race: OnFoot, typed: object) -> int:
    try:
        return whole_number(typed, 1, race.goal - 1, IN_YARDS, "at")
    except BadInput as error:
        raise BadInput(f"A hurdle goes between the start and the goal. {error}") from None
