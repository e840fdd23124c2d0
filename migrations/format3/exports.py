"""Steps the log of a format 2 export, so that today's rules can replay it."""

from typing import Any

from migrations import format3
from migrations.format3 import Json


def log(old: list[Json], rules: str) -> list[Json] | None:
    """None for a chase that today's rules would play differently."""
    if rules == "chase" and any(
        _plays_differently(old[n:]) for n, step in enumerate(old) if step.get("lobby")
    ):
        return None
    return [_step(step, rules) for step in old] if rules in format3.CHANGED_GAMES else old


def _plays_differently(steps: list[Json]) -> bool:
    """A hazard was a runner, in paths and in the order of turns. A round went on with no pursuer left."""
    lobby = steps[0]["lobby"]
    present = {runner["id"] for runner in lobby["runners"] if runner.get("status") != "withdrawn"}
    pursuers = present - set(lobby["quarry"])
    changed = [change["at"][0] for step in steps for change in step.get("changes", ())]
    removed = {each["runner"] for step in steps for each in step["events"] if each["event"] == "Withdrew"}
    has_hazard = "paces" in lobby or "paces" in changed
    return pursuers <= removed or (has_hazard and bool(changed or len(pursuers) > 1))


def _step(old: Json, rules: str) -> Json:
    new = old | {"events": format3.events(old["events"], {"rules": rules})}
    if old.get("lobby"):
        new["lobby"] = format3.state(old["lobby"])
    if old.get("changes"):
        new["changes"] = [_change(each, rules) for each in old["changes"]]
    return new


def _change(old: Json, rules: str) -> Json:
    def stepped(runners: list[Json]) -> Any:
        return format3.state({"rules": rules, "runners": runners})["runners"]

    match old:
        case {"at": ["runners"], "to": runners}:
            return old | {"to": stepped(runners)}
        case {"at": ["runners", index, "pushed"]}:
            return {"at": ["runners", index, "last_choice"], "to": "push" if old.get("to") else "pass"}
        case {"at": ["runners", _, "status"], "to": status}:
            return old | {"to": stepped([{"id": "", "status": status}])[0]["status"]}
    return old
