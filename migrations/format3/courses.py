"""Takes players' characters out of saved courses, which in format 2 kept those of players who had left.

Every value here is in format 2.
"""

from collections.abc import Collection, Iterable
from typing import Any

Json = dict[str, Any]

_STAND_IN = "Former runner"  # whose player has deleted their data
_LISTS_OF_LANES = ("quarry", "own_starts")


def left_behind(race: Json, entries: Iterable[Json]) -> list[Json]:
    """The characters of the players who left a race on foot after its start, given its snapshot and log."""
    lanes = {
        event["runner"]
        for entry in entries
        for event in entry["events"]
        if event["event"] == "Seated" and not event.get("taken", True)
    }
    runners = race["game"].get("runners", ())
    return [runner["athlete"] for runner in runners if runner["id"] in lanes]


def course(old: Json, characters: Collection[Json]) -> Json:
    """The course without its players' runners. `characters` are those `left_behind` on its server."""
    if old["rules"] == "relay":  # a race file's runners are NPCs, so any other is a player's
        teams = (
            team | {"runners": [runner for runner in team["runners"] if runner.get("npc", True)]}
            for team in old.get("teams", ())
        )
        kept = [team for team in teams if team["runners"]]
        return _only(old | {"teams": kept}, [*kept, *(runner for team in kept for runner in team["runners"])])
    kept = [runner for runner in old.get("runners", ()) if not _is_a_players(runner, characters)]
    return _only(old | {"runners": kept}, kept)


def _is_a_players(runner: Json, characters: Collection[Json]) -> bool:
    """On foot, a race file's runners are not marked as NPCs either."""
    character = runner["athlete"]
    return not runner.get("npc") and (character in characters or character["name"].startswith(_STAND_IN))


def _only(state: Json, kept: Iterable[Json]) -> Json:
    """Drops what a state holds on anyone else."""
    ids = {each["id"] for each in kept}
    lists = {key: [lane for lane in state[key] if lane in ids] for key in _LISTS_OF_LANES if key in state}
    figures = {key: figure for key, figure in state.get("figures", {}).items() if key in ids}
    return state | lists | {"figures": figures}
