"""Who flees and who pursues: entering a side, and the NPCs who stand in for an empty one."""

from statistics import fmean

from msgspec.structs import replace

from engine.actions import Action, Enter
from engine.chase.state import PACES, SIDES, Chase, Hazard, Side
from engine.errors import BadInput, Refusal
from engine.events import Adjusted, Entered
from engine.footrace import runners
from engine.footrace.arithmetic import check_total
from engine.footrace.matching import middle_of
from engine.footrace.moves import PASS, yards_moved
from engine.footrace.ready_made import all_rounder
from engine.footrace.state import MOST_RUNNERS
from engine.input.names import clean_name, name_key
from engine.input.words import fold, known_word
from engine.names import free_name
from engine.queries import names
from engine.state import Events, require_unique

HAZARD = "hazard"  # as a team, it asks for a pursuer with a fixed pace
STAND_INS = {"pursuer": ("Sergeant", "Guard", "Watchman"), "quarry": ("Thief",), HAZARD: ("Boulder",)}


class AddRival(Action, frozen=True):
    """One more on the other side, beside any stand-ins."""

    adjusts = True


class ChangeSide(Action, frozen=True):
    phases = ("lobby",)
    runner: str

    def performer(self) -> str:
        return self.runner


class RenameHazard(Action, frozen=True):
    hazard: str
    name: str


def enter(chase: Chase, entry: Enter) -> tuple[Chase, Events]:
    """Players join their side and NPCs the other, unless `entry.team` names one."""
    usual = chase.other_side if entry.npc else chase.players_side
    team = known_word("side", fold(entry.team).removesuffix("s"), (*SIDES, HAZARD)) if entry.team else None
    name = entry.character.name
    if chase.phase == "lobby" and (chase.is_full or name_key(name) in _stand_ins_names(chase)):
        chase = _without_stand_ins(chase)
    if team == HAZARD:
        if not entry.npc:
            raise BadInput("A hazard has no player. Join the quarry or the pursuers.")
        if not entry.matched:
            raise BadInput(
                "A hazard rolls nothing, so it takes no numbers. To set its pace, tap GM, then Runners."
            )
        return add_hazard(chase, name, None)
    after, events = runners.enter_as(chase, entry)
    (lane,) = (event.runner for event in events if isinstance(event, Entered))
    if lane in chase.lanes() and chase.phase == "running":  # they carry on where they were, on their side
        return after, events
    after = put_on_side(after, lane, team or usual)
    if chase.phase == "running" and lane in after.quarry:
        rear = min(runner.distance for runner in chase.at_large())
        after = after.with_runner(after.runner(lane).starting_at(rear))
    return after, events


def add_hazard(chase: Chase, name: str, pace: int | None) -> tuple[Chase, Events]:
    """Without a pace, it matches the players. One that was removed carries on where it was."""
    runners.require_room(chase, name)
    if returning := next((each for each in chase.hazards if name_key(each.name) == name_key(name)), None):
        return chase.with_hazard(replace(returning, status="running")), (Entered(returning.id),)
    hazard = Hazard(runners.free_lane(chase), name, pace or hazard_pace(chase), matched=pace is None)
    chase = put_on_side(replace(chase, hazards=(*chase.hazards, hazard)), hazard.id, "pursuer")
    return chase, (Entered(hazard.id),)


def rename_hazard(chase: Chase, lane: str, name: str) -> tuple[Chase, Events]:
    if (hazard := chase.hazard(lane)) is None:
        raise Refusal("That hazard is not in this chase.")
    name = clean_name(name)
    require_unique(name, (taken for other, taken in chase.lanes().items() if taken and other != lane))
    renamed = adopted(chase, lane).with_hazard(replace(hazard, name=name))
    return renamed, (Adjusted(lane, "name", hazard.name, name),)


def add_rival(chase: Chase) -> tuple[Chase, Events]:
    name = free_name(names(chase).values())
    return enter(adopted(chase), Enter(all_rounder(name), matched=True))


def change_side(chase: Chase, lane: str) -> Chase:
    if chase.hazard(lane):
        raise Refusal("A hazard can only pursue.")
    side = "pursuer" if chase.side_of(chase.runner(lane)) == "quarry" else "quarry"
    return put_on_side(adopted(chase, lane), lane, side)


def put_on_side(chase: Chase, lane: str, side: str) -> Chase:
    """Nothing is left of whoever had the lane before."""
    return replace(
        chase,
        quarry=(*(each for each in chase.quarry if each != lane), *[lane] * (side == "quarry")),
        own_starts=tuple(each for each in chase.own_starts if each != lane),
    )


def hazard_pace(chase: Chase) -> int:
    """The mean first move of the middle of the players' field."""
    totals = (
        check_total(face, each.move_bonus + chase.tailwind, each.starting_penalty)
        for each in middle_of(chase)
        for face in PASS.faces()
    )
    mean = fmean(yards_moved(total, PASS.stride, winded=False, jog=chase.jog) for total in totals)
    return min(max(int(mean + 0.5), PACES[0]), PACES[1])


def adopted(chase: Chase, changed: str | None = None) -> Chase:
    """The stand-ins as the GM's own NPCs, once the GM changes one of them or adds to them."""
    return replace(chase, stand_ins=()) if changed in (None, *chase.stand_ins) else chase


def filled(lobby: Chase) -> Chase:
    """The lobby with stand-ins if the other side has nobody else, and without them if it has."""
    side: Side = lobby.other_side
    opposing = [each.id for each in (lobby.pursuers() if side == "pursuer" else lobby.on_side(side))]
    if not lobby.fills_with or any(lane not in lobby.stand_ins for lane in opposing):
        return _without_stand_ins(lobby)
    if opposing:
        return lobby
    lobby = _without_stand_ins(lobby)
    team = HAZARD if lobby.fills_with == "hazard" and side == "pursuer" else side
    before = {lane: name for lane, name in lobby.lanes().items() if name}
    for name in STAND_INS[team][: MOST_RUNNERS - len(before)]:
        unused = free_name(names(lobby).values(), name)
        lobby, _ = enter(lobby, Enter(all_rounder(unused), team=team, matched=True))
    added = (lane for lane, name in lobby.lanes().items() if name and lane not in before)
    return replace(lobby, stand_ins=tuple(added))


def _stand_ins_names(lobby: Chase) -> set[str]:
    return {name_key(name) for lane, name in lobby.lanes().items() if name and lane in lobby.stand_ins}


def _without_stand_ins(lobby: Chase) -> Chase:
    leaving = lobby.stand_ins
    return replace(
        lobby,
        runners=tuple(runner for runner in lobby.runners if runner.id not in leaving),
        hazards=tuple(hazard for hazard in lobby.hazards if hazard.id not in leaving),
        quarry=tuple(lane for lane in lobby.quarry if lane not in leaving),
        figures={lane: figure for lane, figure in lobby.figures.items() if lane not in leaving},
        stand_ins=(),
    )
