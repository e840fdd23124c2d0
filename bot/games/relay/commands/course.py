"""The course editor's menus and forms. All are the GM's."""

from bot.board.components import control_id
from bot.board.text import listed
from bot.discord.call import Call
from bot.discord.routing import control
from bot.games.relay import editor, forms
from bot.games.relay.commands.common import act_and_show, as_gm
from engine import queries
from engine.actions import COURSE, Action, Adjust
from engine.checks import read_checks
from engine.input.numbers import changed_number
from engine.input.validation import checked
from engine.relay.course import TABLES, EditLeg, PickTrack, RollCourse, SetLegs, SetRule, leg_at
from engine.relay.file import ObstacleKeys, ZoneKeys, obstacle_of, zone_of
from engine.relay.legs import was_edited
from engine.relay.obstacles import ROLLED, DescribeObstacle, ListObstacle, MoveObstacle, listed_at
from engine.relay.state import LENGTHS, Obstacle, Relay
from engine.relay.tables import LEG_COUNTS, listed_obstacle
from engine.relay.zones import AddZone, ClearZones


def _filled_in(call: Call) -> dict[str, object]:
    """A form's fields that are not empty, with a menu's one pick as text."""
    values = {
        key: value[0] if isinstance(value, list) else value.strip() for key, value in call.typed.items()
    }
    return {key: value for key, value in values.items() if value}


async def _edit_leg(call: Call, leg: str, *actions: Action) -> None:
    await act_and_show(call, lambda relay, race_id: editor.leg_panel(relay, race_id, int(leg)), *actions)


async def _leg_as_gm(call: Call, leg: str) -> tuple[Relay, int, int]:
    relay, race_id = await as_gm(call)
    leg_at(relay, int(leg))  # the course may have shrunk since the panel was drawn
    return relay, race_id, int(leg)


@control("relay-course")
async def show_course(call: Call) -> None:
    await call.reply.replace(editor.course_panel(*await as_gm(call)))


@control("relay-rules")
async def show_rules(call: Call) -> None:
    await call.reply.replace(editor.rules_panel(*await as_gm(call)))


@control("relay-roll")
async def ask_to_roll(call: Call) -> None:
    _, race_id = await as_gm(call)
    loss = "The dice replace the legs, their tracks and obstacles, the turn order and the baton."
    sure = control_id("relay-roll-sure", race_id)
    await call.reply.replace(editor.confirmation(race_id, "Roll the whole course?", loss, "Roll it", sure))


@control("relay-roll-sure")
async def roll_course(call: Call) -> None:
    await act_and_show(call, editor.course_panel, RollCourse())


@control("relay-legs")
async def pick_legs(call: Call) -> None:
    (relay, race_id), count = await as_gm(call), call.picked[0]
    # With one leg per runner, an edited leg stays.
    kept = (
        len(relay.legs) if count == editor.LEG_EACH else LEG_COUNTS[0] if count == editor.ROLL else int(count)
    )
    lost = [
        f"leg {number + 1}"
        for number, leg in enumerate(relay.legs)
        if number >= kept and (was_edited(relay, number) or any(each.hidden for each in leg.obstacles))
    ]
    if not lost:
        await set_legs(call, count)
        return
    loss = f"What you set on {listed(lost)} {'may' if count == editor.ROLL else 'will'} be lost."
    sure = control_id("relay-legs-sure", race_id, count)
    await call.reply.replace(
        editor.confirmation(race_id, "Change the number of legs?", loss, "Change it", sure)
    )


@control("relay-legs-sure")
async def set_legs(call: Call, count: str) -> None:
    action: Action = RollCourse(("legs",))
    if count != editor.ROLL:
        action = SetLegs(None if count == editor.LEG_EACH else int(count))
    await act_and_show(call, editor.course_panel, action)


@control("relay-set")
async def set_rule(call: Call, setting: str) -> None:
    action = RollCourse((setting,)) if call.picked[0] == editor.ROLL else SetRule(setting, call.picked[0])
    await act_and_show(call, editor.course_panel if setting in TABLES else editor.rules_panel, action)


@control("relay-switch")
async def switch(call: Call, key: str, value: str) -> None:
    await act_and_show(call, editor.rules_panel, Adjust(COURSE, key, value))


@control("relay-dcs")
async def ask_dcs(call: Call) -> None:
    await call.reply.ask(forms.dcs_form(*await as_gm(call)))


@control("relay-dcs-typed")
async def set_dcs(call: Call) -> None:
    relay, _ = await as_gm(call)
    typed, fitted = _filled_in(call), relay.phase == "lobby" and relay.fit_dc
    offered = queries.adjustables(relay, COURSE)
    meant = {key: offered[key][1].meant(str(text)) for key, text in typed.items()}
    changes = [
        Adjust(COURSE, key, value)
        for key, value in meant.items()
        if value != str(getattr(relay, key)) or (key == "dc" and fitted)
    ]
    if "dc" not in typed and not fitted:
        changes.append(Adjust(COURSE, "fit_dc", "yes"))
    await act_and_show(call, editor.course_panel, *changes)


@control("relay-leg")
async def show_leg(call: Call) -> None:
    await call.reply.replace(editor.leg_panel(*await _leg_as_gm(call, call.picked[0])))


@control("relay-track")
async def set_track(call: Call, leg: str) -> None:
    await _edit_leg(
        call, leg, PickTrack(int(leg), None if call.picked[0] == editor.DEALT else call.picked[0])
    )


@control("relay-length")
async def ask_length(call: Call, leg: str) -> None:
    await call.reply.ask(forms.length_form(*await _leg_as_gm(call, leg)))


@control("relay-length-typed")
async def set_length(call: Call, leg: str) -> None:
    relay, _, number = await _leg_as_gm(call, leg)
    typed, progress = call.typed, None
    if text := typed.get("progress", "").strip():
        progress = changed_number(text, relay.legs[number].progress, *LENGTHS, "Progress")
    checks = read_checks(typed["check"]) if "check" in typed else None
    track, distance = typed.get("track", ""), typed.get("distance", "")
    await _edit_leg(
        call, leg, EditLeg(int(leg), progress, track, distance, checks, fit_length=progress is None)
    )


@control("relay-list")
async def list_obstacle(call: Call, leg: str) -> None:
    _, race_id, number = await _leg_as_gm(call, leg)
    if call.picked[0] == editor.OWN:
        await call.reply.ask(forms.obstacle_form(race_id, number, None, Obstacle("", ())))
    else:
        obstacle = ROLLED if call.picked[0] == editor.ROLL else listed_obstacle(call.picked[0])
        await _edit_leg(call, leg, ListObstacle(number, obstacle))


@control("relay-obstacle")
async def ask_obstacle(call: Call, leg: str) -> None:
    relay, race_id, number = await _leg_as_gm(call, leg)
    index = int(call.picked[0])
    await call.reply.ask(forms.obstacle_form(race_id, number, index, listed_at(relay, number, index)))


@control("relay-obstacle-typed")
async def set_obstacle(call: Call, leg: str, index: str | None = None) -> None:
    typed = _filled_in(call)
    if index is not None:
        relay, _, number = await _leg_as_gm(call, leg)
        typed["description"] = listed_at(relay, number, int(index)).description
    if "setback" in typed:  # it is a loss, with or without its sign
        typed["setback"] = str(typed["setback"]).lstrip("-−–")
    secrecy = str(typed.pop("secrecy"))
    keys = checked(ObstacleKeys, typed | {"hidden": "hidden" in secrecy, "secret_dc": "secret" in secrecy})
    await _edit_leg(
        call, leg, ListObstacle(int(leg), obstacle_of(keys), None if index is None else int(index))
    )


@control("relay-describe")
async def ask_description(call: Call, leg: str) -> None:
    relay, race_id, number = await _leg_as_gm(call, leg)
    index = int(call.picked[0])
    await call.reply.ask(forms.description_form(race_id, number, index, listed_at(relay, number, index)))


@control("relay-describe-typed")
async def describe_obstacle(call: Call, leg: str, index: str) -> None:
    await _edit_leg(call, leg, DescribeObstacle(int(leg), int(index), call.typed.get("description", "")))


@control("relay-unlist")
async def remove_obstacles(call: Call, leg: str) -> None:
    last_first = sorted(map(int, call.picked), reverse=True)
    await _edit_leg(call, leg, *(MoveObstacle(int(leg), index, None) for index in last_first))


@control("relay-zone")
async def ask_zone(call: Call, leg: str) -> None:
    await call.reply.ask(forms.zone_form(*await _leg_as_gm(call, leg)))


@control("relay-zone-typed")
async def add_zone(call: Call, leg: str) -> None:
    relay, _, number = await _leg_as_gm(call, leg)
    await _edit_leg(
        call, leg, AddZone(number, zone_of(checked(ZoneKeys, _filled_in(call)), relay.legs[number]))
    )


@control("relay-unzone")
async def clear_zones(call: Call, leg: str) -> None:
    await _edit_leg(call, leg, ClearZones(int(leg)))
