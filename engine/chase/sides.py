"""Who flees and who pursues: entering a side, and the NPCs who stand in for an empty one."""

from statistics import fmean

from msgspec.structs import replace

from engine.actions import Action, Enter
from engine.characters import Character, Character4e
from engine.chase.state import PACES, SIDES, Chase, Side
from engine.dice import D20
from engine.errors import BadInput, Refusal
from engine.events import Entered
from engine.footrace import arithmetic as rule
from engine.footrace import runners
from engine.footrace.matching import middle_of
from engine.footrace.moves import PASS, yards_moved
from engine.footrace.ready_made import all_rounder
from engine.footrace.state import MOST_RUNNERS, Runner
from engine.input.words import fold, known_word
from engine.names import free_name
from engine.state import Events

HAZARD = "hazard"  # as a team, it asks for a pursuer with a fixed pace
STAND_INS = {"pursuer": ("Sergeant", "Guard", "Watchman"), "quarry": ("Thief",), HAZARD: ("Boulder",)}
ONLY_A_PACE = "A hazard rolls nothing, so it takes no numbers. To set its pace, tap GM, then Runners."


class AddRival(Action, frozen=True):
    """One more on the other side, beside any stand-ins."""

    adjusts = True


class ChangeSide(Action, frozen=True):
    phases = ("lobby",)
    runner: str

    def performer(self) -> str:
        return self.runner


def enter(chase: Chase, entry: Enter) -> tuple[Chase, Events]:
    """Players join their side and NPCs the other, unless `entry.team` names one."""
    usual = chase.other_side if entry.npc else chase.players_side
    team = known_word("side", fold(entry.team).removesuffix("s"), (*SIDES, HAZARD)) if entry.team else None
    if team == HAZARD and not entry.npc:
        raise BadInput("A hazard has no player. Join the quarry or the pursuers.")
    if team == HAZARD and not entry.matched:
        raise BadInput(ONLY_A_PACE)
    if len(chase.field) >= MOST_RUNNERS or any(r.name == entry.character.name for r in _stand_ins(chase)):
        chase = _without_stand_ins(chase)
    known = {runner.id: runner.name for runner in chase.runners}
    plan = runners.PLANS[entry.temperament]
    after, events = runners.enter(chase, entry.character, plan, npc=entry.npc, matched=entry.matched)
    (lane,) = (event.runner for event in events if isinstance(event, Entered))
    if lane in known and chase.phase == "running":  # they carry on where they were, on the side they were
        return after, events
    after = put_on_side(after, lane, "pursuer" if team == HAZARD else team or usual)
    if team == HAZARD:
        after = as_hazard(after, lane, hazard_pace(chase))
    if chase.phase == "running" and lane in after.quarry:
        rear = min(runner.distance for runner in chase.at_large())
        after = after.with_runner(after.runner(lane).starting_at(rear))
    return after, events


def add_rival(chase: Chase) -> tuple[Chase, Events]:
    name = free_name(runner.name for runner in chase.runners)
    return enter(adopted(chase), Enter(all_rounder(name), matched=True))


def change_side(chase: Chase, lane: str) -> Chase:
    if chase.runner(lane).id in chase.paces:
        raise Refusal("A hazard can only pursue.")
    return put_on_side(adopted(chase, lane), lane, "pursuer" if lane in chase.quarry else "quarry")


def put_on_side(chase: Chase, lane: str, side: str) -> Chase:
    """Nothing is left of whoever had the lane before."""
    return replace(
        chase,
        quarry=(*(each for each in chase.quarry if each != lane), *[lane] * (side == "quarry")),
        paces={each: pace for each, pace in chase.paces.items() if each != lane},
        own_starts=tuple(each for each in chase.own_starts if each != lane),
    )


def as_hazard(chase: Chase, lane: str, pace: int) -> Chase:
    hazard = replace(runners.recast(chase.runner(lane), numberless(chase.runner(lane).name)), npc=True)
    figures = {**chase.figures, lane: "boulder"}
    return replace(chase.with_runner(hazard), paces={**chase.paces, lane: pace}, figures=figures)


def numberless(name: str) -> Character4e:
    """A hazard's character, of which only the name is used."""
    return Character4e(name=name, level=0, athletics=0, endurance=0, acrobatics=0)


def is_numberless(character: Character) -> bool:
    blank = numberless(character.name)
    used = ("level", "athletics", "endurance", "acrobatics", "speed")
    return all(getattr(character, key, None) == getattr(blank, key) for key in used)


def hazard_pace(chase: Chase) -> int:
    """The mean first move of the middle of the players' field."""
    moves = (
        yards_moved(
            rule.check_total(face, each.move_bonus + chase.tailwind, each.starting_penalty),
            PASS.stride,
            winded=False,
            jog=chase.jog,
        )
        for each in middle_of(chase)
        for face in range(1, D20 + 1)
    )
    return min(max(int(fmean(moves) + 0.5), PACES[0]), PACES[1])


def adopted(chase: Chase, changed: str | None = None) -> Chase:
    """The stand-ins as the GM's own NPCs, once the GM changes one of them or adds to them."""
    return replace(chase, stand_ins=()) if changed in (None, *chase.stand_ins) else chase


def filled(lobby: Chase) -> Chase:
    """The lobby with stand-ins if the other side has nobody else, and without them if it has."""
    side: Side = lobby.other_side
    if not lobby.fills_with or any(runner.id not in lobby.stand_ins for runner in lobby.on_side(side)):
        return _without_stand_ins(lobby)
    if lobby.stand_ins and lobby.on_side(side):
        return lobby
    lobby = _without_stand_ins(lobby)
    team = HAZARD if lobby.fills_with == "hazard" and side == "pursuer" else side
    before = {runner.id for runner in lobby.field}
    for name in STAND_INS[team][: MOST_RUNNERS - len(lobby.field)]:
        unused = free_name((runner.name for runner in lobby.field), name)
        lobby, _ = enter(lobby, Enter(all_rounder(unused), team=team, matched=True))
    return replace(lobby, stand_ins=tuple(runner.id for runner in lobby.field if runner.id not in before))


def _stand_ins(chase: Chase) -> list[Runner]:
    return [runner for runner in chase.runners if runner.id in chase.stand_ins and chase.phase == "lobby"]


def _without_stand_ins(chase: Chase) -> Chase:
    if not (leaving := _stand_ins(chase)):
        return chase
    figures = {lane: figure for lane, figure in chase.figures.items() if lane not in chase.stand_ins}
    for runner in leaving:  # a pace left on the lane would make a hazard of its next runner
        chase = put_on_side(chase, runner.id, "pursuer")
    staying = tuple(runner for runner in chase.runners if runner not in leaving)
    return replace(chase, runners=staying, stand_ins=(), figures=figures)
