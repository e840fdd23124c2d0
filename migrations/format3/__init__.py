"""Format 2 to format 3, as pure steps from JSON to JSON. Only the foot race and the chase differ.

A step imports nothing from `bot` or `engine`, whose types move on. It leaves a value of format 3 as it is.
"""

from collections.abc import Iterable, Iterator
from typing import Any

Json = dict[str, Any]

CHANGED_GAMES = ("footrace", "chase")
_FATES = {"finished": "escaped", "disqualified": "caught"}
_KEPT_BY_A_HAZARD = ("id", "status", "distance", "round_start", "last_round", "head_start", "matched")


def race(old: Json) -> Json:
    """A race's snapshot or a log entry, whose game is whole. A hazard is no runner now, so it has no seat."""
    new = {key: value for key, value in old.items() if key != "last_act"} | {"game": state(old["game"])}
    hazards = {hazard["id"] for hazard in new["game"].get("hazards", ())}
    for field in new.keys() & {"seats", "former_seats", "coaching_asked"}:
        new[field] = {lane: user for lane, user in new[field].items() if lane not in hazards}
    return new


def state(old: Json) -> Json:
    """The game, in a race, a log entry, a saved course or an export."""
    if old["rules"] not in CHANGED_GAMES or "runners" not in old:
        return old
    new = old | {"runners": [_chosen(runner, "last_choice") for runner in old["runners"]]}
    return _chase(new) if old["rules"] == "chase" else new


def events(old: list[Json], game: Json) -> list[Json]:
    """Of `game`, only its `rules` are read."""
    return [_event(each, game["rules"]) for each in old] if game["rules"] in CHANGED_GAMES else old


def log(old: Iterable[Json]) -> Iterator[Json]:
    """All of one race's entries, in order. A game that was a patch on the one before stays one, if it can."""
    was: Json = {}
    before: Json = {}
    for entry in old:
        is_patch = isinstance(entry["game"], list)
        was = _patched(was, entry["game"][0]) if is_patch else entry["game"]
        new = race(entry | {"events": events(entry["events"], was), "game": was})
        game = new["game"]
        yield (
            new | {"game": [_difference(before, game)]} if is_patch and before.keys() <= game.keys() else new
        )
        before = game


def _chosen(old: Json, field: str) -> Json:
    """The move that was made, where there was only whether it was a push."""
    new = {key: value for key, value in old.items() if key != "pushed"}
    return new | {field: "push" if old["pushed"] else "pass"} if "pushed" in old else new


def _event(old: Json, rules: str) -> Json:
    if old["event"] == "Finished" and rules == "chase":
        return {"event": "Escaped", "runner": old["entrant"]}
    return _chosen(old, "choice") if old["event"] == "Ran" else old


def _chase(old: Json) -> Json:
    paces = old.get("paces", {})
    new = {key: value for key, value in old.items() if key != "paces"}
    new["runners"] = [
        runner | {"status": _FATES[runner["status"]]} if runner.get("status") in _FATES else runner
        for runner in old["runners"]
        if runner["id"] not in paces
    ]
    hazards = [
        {key: runner[key] for key in _KEPT_BY_A_HAZARD if key in runner}
        | {"name": runner["athlete"]["name"], "pace": paces[runner["id"]]}
        for runner in old["runners"]
        if runner["id"] in paces
    ]
    return new | {"hazards": hazards} if hazards else new


def _patched(old: Any, patch: Json) -> Any:
    """A patch holds `[value]` for each part that was replaced, and a patch for each changed within."""
    new = old.copy()
    for name, part in patch.items():
        key = int(name) if isinstance(old, list) else name
        new[key] = part[0] if isinstance(part, list) else _patched(old[key], part)
    return new


def _difference(old: Json, new: Json) -> Json:
    """A patch that goes as deep as a runner's fields, which are most of what a turn changes."""
    patch: Json = {key: [value] for key, value in new.items() if value != old.get(key)}
    was, now = old.get("runners", ()), new.get("runners", ())
    if "runners" in patch and len(was) == len(now):
        pairs = list(zip(was, now, strict=True))
        if all(one.keys() <= other.keys() for one, other in pairs):
            patch["runners"] = {
                str(n): _difference(*pair) for n, pair in enumerate(pairs) if pair[0] != pair[1]
            }
    return patch
