"""The keys of a chase's file, and the preset chases."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec.structs import replace
from pydantic.dataclasses import dataclass

from engine.chase import sides
from engine.chase.fitting import refreshed
from engine.chase.state import PACES, SIDES, USUAL_GAP, Chase, Side
from engine.errors import BadInput
from engine.footrace import file as on_foot
from engine.footrace.state import GOALS
from engine.input.names import Name
from engine.input.numbers import between
from engine.input.validation import LAZY, Typed, blaming, checked, checked_at
from engine.input.words import fold, one_of

_USUAL = {
    "goal": Chase.usual_goal,
    "dealt": [85, 120],
    "tailwind": on_foot.AUTO,
    "tricks": True,
    "stunts": True,
}
# The title, the players' side, what the other side is filled with, and the scenery.
PRESETS = {
    "flee": ("Flee the guards", "quarry", "runners", "rooftops"),
    "pursue": ("Stop, thief!", "pursuer", "runners", "green"),
    "boulder": ("Outrun the boulder", "quarry", "hazard", "cavern"),
}

Role = Annotated[Side, one_of("role", SIDES)]


@dataclass(frozen=True, kw_only=True, config=LAZY)
class _Runner(on_foot.RunnerKeys):
    role: Role


@dataclass(frozen=True, kw_only=True, config=LAZY)
class _Hazard(Typed):
    name: Name
    role: Role
    pace: Annotated[int, between(*PACES)]
    head_start: Annotated[int, between(0, GOALS[1] - 1)] | None = None


@dataclass(frozen=True, kw_only=True, config=LAZY)
class _File(on_foot.FileKeys):
    title: Name = "Chase"
    gap: Annotated[int | None, on_foot.between_or_auto(1, GOALS[1])] = None


def preset(name: str, keys: Mapping[str, Any], deal: int = 1) -> Chase:
    """A preset's lobby, with any of a file's `keys` in place of its own."""
    title, side, fills_with, scenery = PRESETS[name]
    lobby = read(on_foot.changed_preset(_USUAL | {"title": title}, keys))
    lobby = replace(lobby, players_side=side, fills_with=fills_with, scenery=scenery)
    return refreshed(on_foot.as_dealt(lobby, keys, deal))


def read(data: Mapping[str, Any]) -> Chase:
    file = checked(_File, dict(data))
    if file.gap is not None and file.gap >= file.goal:
        raise BadInput(
            f"gap: Quarry who start at {file.gap:,} yd are already safe, as the goal is at {file.goal:,}. "
            f"Give a gap from 1 to {file.goal - 1:,}."
        )
    gap = file.gap or min(USUAL_GAP, file.goal // 2)
    chase = replace(on_foot.course(Chase, file), gap=gap, fit_gap=file.gap is None)
    for number, row in enumerate(file.runners, 1):
        chase = _enter(chase, f"runners[{number}]", row)
    only_quarry = chase.quarry and not chase.pursuers()
    return refreshed(replace(chase, players_side="pursuer" if only_quarry else "quarry"))


def _enter(chase: Chase, where: str, row: dict[str, Any]) -> Chase:
    if any(fold(key) == "pace" for key in row):
        return _enter_hazard(chase, where, row)
    character, keys = on_foot.read_runner(chase, where, row, _Runner)
    chase = on_foot.enter(chase, where, character, keys)
    lane = chase.runners[-1].id
    chase = sides.put_on_side(chase, lane, keys.role)
    return chase if keys.head_start is None else replace(chase, own_starts=(*chase.own_starts, lane))


def _enter_hazard(chase: Chase, where: str, row: dict[str, Any]) -> Chase:
    if any(fold(key) == "role" and fold(str(value)) == "quarry" for key, value in row.items()):
        raise BadInput(
            f'{where}: A hazard cannot be quarry. Give it role = "pursuer", or take away its pace.'
        )
    keys = checked_at(where, _Hazard, row)
    with blaming(where):
        chase, _ = sides.add_hazard(chase, keys.name, keys.pace)
    return chase.with_hazard(chase.hazards[-1].starting_at(on_foot.head_start(chase, where, keys.head_start)))
