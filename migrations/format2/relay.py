"""The relay's steps from format 1 to format 2."""

from typing import Any

Json = dict[str, Any]

_ATHLETICS = {"ability": "str", "skill": "athletics"}
_ACROBATICS = {"ability": "dex", "skill": "acrobatics"}
_LISTED = {
    "Broken ground": ("broken-ground", [_ACROBATICS]),
    "Passing opponents": ("passing-opponents", [_ATHLETICS]),
    "Slippery": ("slippery", [{"ability": "wis", "skill": "insight"}, _ACROBATICS]),
    "Archery practice": ("archery-practice", [{"ability": "cha", "save": True}]),
    "Intense heat": ("intense-heat", [{"ability": "con", "skill": "athletics"}]),
    "High altitude": ("high-altitude", [{"ability": "con", "save": True}]),
}
_SEARCH = [{"ability": "wis", "skill": "perception"}, {"ability": "int", "skill": "investigation"}]
_UNLISTED = {
    "open-track": {"name": "Open track", "checks": [_ATHLETICS]},
    "ribbon-search": {"name": "Ribbon search", "checks": _SEARCH},
}
_TRACKS = {
    "Tilting-yard ring": "tilting-yard",
    "Woodland paths": "woodland",
    "Quipper swim": "swim",
    "Jungle vines": "vines",
    "Floating discs by broom": "discs",
    "Ley lines": "ley-lines",
    "Stone wheel and zipline": "stone-wheel",
    "Lava leaps": "lava",
}


def state(old: Json) -> Json:
    """The game, in a race, a log entry or a saved course."""
    new = old | {"legs": [_leg(leg) for leg in old["legs"]]}
    if "teams" in old:
        new["teams"] = [_with_obstacles(team, "dropped") for team in old["teams"]]
    if old.get("pending"):
        new["pending"] = _attempt(old["pending"])
    return new


def event(old: Json, game: Json) -> Json:
    """Any event of a relay, shared ones too. `game` is the format 1 state that was stored beside it."""
    if old.get("attempt"):
        return old | {"attempt": _attempt(old["attempt"])}
    match old:
        case {"obstacle": obstacle}:
            return old | {"obstacle": _obstacle(obstacle)}
        case {"event": "TableRolled", "table": table, "result": result}:
            return old | {"result": int(result) if table == "legs" else _TRACKS.get(result, result)}
        case {"event": "Adjusted", "new": "one per runner", "dial": "legs"}:
            return old | {"new": "per-runner"}
        case {"event": "Adjusted", "dial": dial} if dial.startswith("leg "):
            return _leg_edited(old, game)
    return old


def _leg_edited(old: Json, game: Json) -> Json:
    _, number, part = old["dial"].split()
    # A race's story is stored beside its latest state, which may have lost the leg since.
    now = game["legs"][min(int(number), len(game["legs"])) - 1]
    rest = {key: now[key] for key in ("progress", "track", "distance") if key in now and key != part}

    def leg(value: str) -> Json:
        return _leg(rest if value == "none" else rest | {part: int(value) if part == "progress" else value})

    return {"event": "LegEdited", "leg": int(number) - 1, "old": leg(old["old"]), "new": leg(old["new"])}


def _leg(old: Json) -> Json:
    new = _with_obstacles(old, "obstacles")
    key = _TRACKS.get(old.get("track", ""))
    return _without(new, "track") | {"track_key": key} if key else new


def _attempt(old: Json) -> Json:
    if not (faced := old.get("obstacle")):
        return old
    key = next((key for key, each in _UNLISTED.items() if each == faced), None)
    return old | {"obstacle": {"key": key, "checks": faced["checks"]} if key else _obstacle(faced)}


def _obstacle(old: Json) -> Json:
    """A row of the table gets its key. One that the GM made up keeps its name, even if that is a row's."""
    key, checks = _LISTED.get(old["name"], ("", None))
    return _without(old, "name") | {"key": key} if checks == old["checks"] else old


def _with_obstacles(old: Json, field: str) -> Json:
    return old | {field: [_obstacle(each) for each in old[field]]} if field in old else old


def _without(old: Json, field: str) -> Json:
    return {key: value for key, value in old.items() if key != field}


def race(old: Json) -> Json:
    """What a race holds for this game outside its state and events: choices and standing orders."""
    return old


def entry(old: Json) -> Json:
    """What a log entry holds for this game outside its state and events: the choices that it used."""
    return old
