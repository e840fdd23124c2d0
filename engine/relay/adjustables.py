"""The numbers and conditions of a relay that the GM can adjust."""

from engine.actions import COURSE
from engine.adjustable import Adjustable
from engine.characters import (
    ABILITY_MODIFIERS,
    ARMOUR_CLASSES,
    BARD_LEVELS,
    HIT_POINTS,
    MODIFIERS,
    PROFICIENCIES,
)
from engine.checks import ABILITIES, checks_by_key
from engine.errors import Refusal
from engine.input.validation import changed
from engine.relay import arithmetic as rule
from engine.relay import course, tables
from engine.relay.effects import BONUS_DICE
from engine.relay.members import require_no_result, set_numbers
from engine.relay.play import Play
from engine.relay.progress import use_skips
from engine.relay.state import BARKER_TARGETS, LENGTHS, WAND_CHARGES, Relay, Runner, Team
from engine.skills import DCS

LEAST_PROGRESS = -1000
MOST_SKIPS = 20
LARGEST_INSPIRATION = 12
_CONDITIONS = ("advantage", "disadvantage", "prone")
_UNTIL_THE_START = ("fit_dc", "everyone_runs")
_LEG = "leg_"
_ROLLED = (*tables.OBSTACLES.values(), tables.RIBBON_SEARCH)


def adjustables(race: Relay, target: str) -> tuple[Adjustable, ...]:
    if target == COURSE:
        return (
            Adjustable("dc", race.dc, *DCS),
            Adjustable("exchange_dc", race.exchange_dc, *DCS),
            Adjustable("barker_target", race.barker_target, *BARKER_TARGETS, idle=race.order != "barker"),
            Adjustable("luck", race.luck),
            Adjustable("fill", race.fill),
            Adjustable("push", race.push),
            *(Adjustable(name, getattr(race, name)) for name in _UNTIL_THE_START if race.phase == "lobby"),
            Adjustable("longest_leg", max(leg.progress for leg in race.legs), *LENGTHS),
            *(Adjustable(f"{_LEG}{n}", leg.progress, *LENGTHS) for n, leg in enumerate(race.legs, 1)),
        )
    if any(team.id == target for team in race.teams):
        return _of_team(race, race.team(target))
    if team := race.team_of(target):
        require_no_result(team)
    return _of_member(race, race.member(target))


def _of_team(race: Relay, team: Team) -> tuple[Adjustable, ...]:
    require_no_result(team)
    leg = race.legs[team.leg]
    anytime = (
        Adjustable("progress", team.progress, LEAST_PROGRESS, leg.progress - 1),
        Adjustable("charges", team.charges, 0, WAND_CHARGES, idle=race.baton != "wand"),
        *(Adjustable(condition, getattr(team.holder, condition)) for condition in _CONDITIONS),
    )
    if race.phase == "lobby":
        return anytime
    return (
        *anytime,
        Adjustable("leg", team.leg + 1, 1, len(race.legs)),
        Adjustable("obstacles_met", team.met, 0, len(leg.obstacles)),
        Adjustable("ribbon_found", team.ribbon_found, idle=race.baton != "ribbon"),
        Adjustable("skips", team.skips, 0, MOST_SKIPS),
    )


def _of_member(race: Relay, member: Runner) -> tuple[Adjustable, ...]:
    sheet = member.character
    return (
        *(Adjustable(condition, getattr(member, condition)) for condition in _CONDITIONS),
        Adjustable("hp", member.hp, int(race.phase == "lobby"), sheet.hp),
        Adjustable("luck", member.luck, 0, rule.MOST_LUCK, idle=not race.luck),
        Adjustable("inspiration", member.inspiration, 0, LARGEST_INSPIRATION),
        Adjustable("bonus_die", member.bonus_die, 0, BONUS_DICE[1]),
        Adjustable("cheers", member.cheers, 0, rule.cheers_allowed(sheet), idle=not sheet.bard_level),
        Adjustable("max_hp", sheet.hp, *HIT_POINTS),
        Adjustable("ac", sheet.ac, *ARMOUR_CLASSES),
        Adjustable("bard_level", sheet.bard_level, *BARD_LEVELS),
        Adjustable("proficiency", sheet.proficiency, *PROFICIENCIES),
        Adjustable("initiative", sheet.initiative_modifier, *MODIFIERS),
        *(Adjustable(ability, sheet.abilities[ability], *ABILITY_MODIFIERS) for ability in ABILITIES),
        *(Adjustable(key, sheet.modifier(checks_by_key()[key]), *MODIFIERS) for key in _totals(race)),
    )


def _totals(race: Relay) -> list[str]:
    """The keys of every check that the rules or this course can ask for."""
    own = (each for leg in race.legs for each in (leg.open_track, *leg.obstacles))
    checks = (check for each in (*_ROLLED, *own) for check in each.checks)
    return sorted({check.key for check in (*checks, tables.TUBE_SAVE, tables.SLEIGHT_OF_HAND)})


def adjust(play: Play, target: str, setting: str, value: int) -> None:
    if target == COURSE and setting.startswith(_LEG):
        course.set_length(play, int(setting.removeprefix(_LEG)) - 1, value)
    elif target == COURSE and setting == "longest_leg":
        longest = max(leg.progress for leg in play.race.legs)
        for number, leg in enumerate(play.race.legs):
            if leg.progress > value or leg.progress == longest:
                course.set_length(play, number, value)
    elif target == COURSE and setting == "dc":
        play.set(dc=value, fit_dc=False)
    elif target == COURSE:
        play.set(**{setting: value})
    elif any(team.id == target for team in play.race.teams):
        _adjust_team(play, play.set_team(play.race.team(target), adjusted=True), setting, value)
    else:
        if team := play.race.team_of(target):
            play.set_team(team, adjusted=True)
        _adjust_member(play, play.race.member(target), setting, value)


def _adjust_team(play: Play, team: Team, setting: str, value: int) -> None:
    if setting in ("leg", "progress"):
        _require_no_roll_in_hand(play.race, team)
    if setting in _CONDITIONS:
        play.set_member(team.holder.id, **{setting: value})
    elif setting == "leg":
        progress = min(team.progress, play.race.legs[value - 1].progress - 1)
        team = team.handed_to(team.runner_of(value - 1))
        play.set_team(team, leg=value - 1, progress=progress, met=0, ribbon_found=False)
    else:
        use_skips(play, play.set_team(team, **{"met" if setting == "obstacles_met" else setting: value}))


def _adjust_member(play: Play, member: Runner, setting: str, value: int) -> None:
    sheet = member.character
    if setting == "hp":
        if value == 0 and (team := play.race.team_of(member.id)):
            _require_no_roll_in_hand(play.race, team)
        play.set_member(member.id, wounds=sheet.hp - value, down=value == 0)
    elif setting in ABILITIES:
        set_numbers(play, member, changed(sheet, abilities={**sheet.abilities, setting: value}))
    elif setting in (*checks_by_key(), "initiative"):
        set_numbers(play, member, changed(sheet, totals={**sheet.totals, setting: value}))
    elif setting in ("max_hp", "ac", "bard_level", "proficiency"):
        set_numbers(play, member, changed(sheet, **{setting.removeprefix("max_"): value}))
    else:
        play.set_member(member.id, **{setting: value})


def _require_no_roll_in_hand(race: Relay, team: Team) -> None:
    if race.pending and race.pending.team == team.id:
        raise Refusal(f"{team.name} must settle a roll first. /gm next does it for them.")
