"""The commands that belong to the foot race alone."""

import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Literal, cast

import discord
from discord.app_commands import Range

from bot.board.components import Component, Item, field
from bot.commands import courses, opening, playing
from bot.commands.game_commands import GameCommands, ObstacleRequest, ReadyMade
from bot.discord.call import Call
from bot.discord.routing import CommandOption, control, race_group, slash
from bot.records.race import Options, Pace
from bot.table import access
from bot.table.draft import Draft
from bot.table.playing import act
from engine import checks, reducer
from engine.actions import COURSE, Action, Adjust, Start
from engine.characters import Character, Character4e
from engine.errors import BadInput
from engine.footrace import file
from engine.footrace.arithmetic import HURDLE_DC
from engine.footrace.fitting import AsWritten
from engine.footrace.hurdles import DropHurdle, MoveHurdle
from engine.footrace.ready_made import champion, ready_mades
from engine.footrace.state import GOALS, FootRace, Hurdle, R
from engine.footrace.turn import PASS, PUSH
from engine.input.names import clean_description, clean_name, name_key
from engine.input.numbers import IN_YARDS, changed_number, whole_number
from engine.input.validation import checked
from engine.skills import RUNNING_SKILLS, read_skill, skill_name

_CHECKS_5E = (*checks.SKILLS, *(f"{ability}_save" for ability in checks.ABILITIES))
_TOTALS = {"athletics": 10, "endurance": 9, "acrobatics": 8}
_READY_MADE_NOTES = {
    "all-rounder": "No weak spot",
    "sprinter": "Quick away, and soon tired",
    "stayer": "Slow, but can afford to push",
    "acrobat": "At home among hurdles",
}


class FootRaceCommands(GameCommands[R]):
    opens_with = "race new"
    options: ClassVar = {
        "gm obstacle": [CommandOption("yard", int, "On foot: where the hurdle stands")],
        "gm npc": [
            CommandOption("level", int, "On foot: their D&D 4e level"),
            CommandOption("speed", str, "On foot: their speed, such as 30 ft, or in squares"),
            *(CommandOption(skill, int, f"On foot: their {skill.title()} total") for skill in _TOTALS),
        ],
        "race autopilot": [
            CommandOption(
                "push_within", Range[int, 0, 2000], "On foot: push within this many yards of the goal"
            )
        ],
    }
    obstacle_skills = tuple(map(skill_name, dict.fromkeys((*RUNNING_SKILLS, *_CHECKS_5E))))

    def presets(self) -> dict[str, R]:
        return {"Foot race": cast(R, _course(None, {}))}

    def ready_mades(self, state: R, name: str) -> dict[str, ReadyMade]:
        ordinary = {key: ReadyMade(each, _READY_MADE_NOTES[key]) for key, each in ready_mades(name).items()}
        athlete = {"champion": ReadyMade(champion(name), "A trained 4e athlete, who needs no tailwind")}
        return ordinary | athlete if state.fit_tailwind or state.tailwind else athlete | ordinary

    def npc(self, own: Mapping[str, Any]) -> Character:
        # A trained athlete stays one at any level, as a sheet's totals hold half the level.
        totals = {skill: total + own.get("level", 0) // 2 for skill, total in _TOTALS.items()}
        return checked(Character4e, {"name": "NPC", "level": 1, **totals, **own})

    def obstacle_place(self, state: R) -> Component:
        running = [runner.distance for runner in state.runners if runner.status == "running"]
        lead, taken = max(running, default=0), {hurdle.yard for hurdle in state.hurdles}
        halfway = (lead + state.goal) // 2
        yard = next((each for each in range(halfway, state.goal) if each not in taken), "")
        return field(
            "yard", "At which yard?", yard, f"The leader is at {lead:,}, and the goal at {state.goal:,}"
        )

    def drop(self, state: R, request: ObstacleRequest, own: Mapping[str, Any]) -> Action:
        if "yard" not in own:
            raise BadInput(f"Say where the hurdle goes, such as /gm obstacle yard:{state.goal // 2}.")
        hurdle = Hurdle(
            _yard(state, own["yard"]),
            clean_name(request.name) if request.name else "",
            read_skill(request.skill or RUNNING_SKILLS[0]),
            request.dc or HURDLE_DC,
            request.hidden,
            request.secret_dc,
            description=clean_description(request.description),
        )
        return DropHurdle(hurdle)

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

    def move(self, state: R, obstacle: str, to: int | str | None) -> Action:
        named = [str(hurdle.yard) for hurdle in state.hurdles if name_key(hurdle.label) == name_key(obstacle)]
        yard = named[0] if len(named) == 1 else obstacle.partition(" yd")[0]
        if not yard.isdecimal():
            raise BadInput("Give the hurdle's yard, or pick it from the list that appears as you type.")
        now = whole_number(yard, 1, GOALS[1])
        return MoveHurdle(now, None if to is None else changed_number(to, now, 1, state.goal - 1, IN_YARDS))


def _yard(race: FootRace, typed: object) -> int:
    try:
        return whole_number(typed, 1, race.goal - 1, IN_YARDS, "at")
    except BadInput as error:
        raise BadInput(f"A hurdle goes between the start and the goal. {error}") from None


def yards_in(text: str) -> list[int]:
    """Reads a list such as "30, 60", "30 60" or "30 yards and 60 yards"."""
    separated = re.sub(r"\band\b|[,;/&]|\s(?=\d)", ",", text)
    with file.blaming("hurdles"):
        return [
            whole_number(each, 1, GOALS[1] - 1, IN_YARDS) for each in separated.split(",") if each.strip()
        ]


@slash(race_group, "new", for_gm=True, course=courses.names_for("footrace"))
@opening.describe_shared_options
async def new(
    call: Call,
    preset: Literal["sprint", "hurdles", "200 yards"] | None = None,
    course: Range[str, 1, 80] | None = None,
    goal: Range[int, 10, 2000] | None = None,
    hurdles: Range[str, 1, 1000] | None = None,
    title: Range[str, 1, 80] | None = None,
    tailwind: Range[int, 0, 30] | None = None,
    jog: Range[int, 0, 100] | None = None,
    file: discord.Attachment | None = None,
    pace: Pace = "live",
    odds: bool = True,
    bets: bool = False,
    real_dice: bool = False,
) -> None:
    """Open a lobby for a foot race, for 5e or 4e characters, with you as its GM.

    Args:
        preset: A ready-made course. The default is a 100-yard sprint
        course: A course saved on this server
        goal: The distance in yards
        hurdles: The yards at which hurdles stand, such as 30, 60
        tailwind: A bonus to every check. The default fits the players. 0 is the rules as written
        jog: House rule: every move is at least this many yards
        bets: Let spectators bet play points (default: no)
    """
    given = {"goal": goal, "hurdles": hurdles and yards_in(hurdles), "tailwind": tailwind, "jog": jog}
    chosen = {key: value for key, value in given.items() if value is not None}
    altered = bool(preset or chosen)
    game = await opening.lobby(call, title, file, course, lambda: _course(preset, chosen), altered=altered)
    await call.open_race(game, Options(pace, odds, bets, real_dice))


def _course(preset: str | None, chosen: dict[str, Any]) -> FootRace:
    if preset is None and chosen.keys() & {"goal", "hurdles"}:
        return file.read({**file.PRESETS["sprint"], "title": "Foot race", **chosen})
    base = file.PRESETS[preset or "sprint"]
    fitting = [yard for yard in base.get("hurdles", ()) if yard < chosen.get("goal", base["goal"])]
    return file.read({**base, "hurdles": fitting, **chosen})


@control("even")
async def even_the_odds(call: Call, wanted: str = "") -> None:
    """Gives head starts, or takes them away. The button says which, so a second tap does not switch back."""
    await _switch(call, lambda race: Adjust(COURSE, "even_odds", wanted or str(not race.even_odds)))


@control("as-written")
async def run_as_written(call: Call, wanted: str = "") -> None:
    """Takes away all that was added to the rules, or fits the tailwind again."""

    def action(race: FootRace) -> Action:
        as_written = wanted == "yes" if wanted else race.fit_tailwind
        return AsWritten() if as_written else Adjust(COURSE, "fit_tailwind", "yes")

    await _switch(call, action)


async def _switch(call: Call, action: Callable[[FootRace], Action]) -> None:
    def switch(draft: Draft) -> None:
        access.require_gm(draft.race, call.actor)
        reducer.require_phase(draft.race.game, Start)
        assert isinstance(draft.race.game, FootRace)
        act(draft, action(draft.race.game))

    await call.change(switch, "The lobby is changed.")


@slash(race_group, "push")
async def push(call: Call) -> None:
    """Push on your next turn. The board says what that gains and costs."""
    await playing.choose(call, None, PUSH)


@slash(race_group, "pass")
async def steady(call: Call) -> None:
    """Run at a steady pace on your next turn."""
    await playing.choose(call, None, PASS)


COMMANDS = FootRaceCommands[FootRace]()
