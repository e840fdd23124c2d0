"""The table's steps from format 1 to format 2. The game's own have been taken already."""

from typing import Any

Json = dict[str, Any]


def race(old: Json) -> Json:
    """The board's story is read from the log, and a wait lists the decisions that it runs on."""
    new = {
        key: value for key, value in old.items() if key not in ("story", "last_story", "page_asked", "wait")
    }
    if "habits" in new:
        new["attendance"] = new.pop("habits")
    wait = old.get("wait")
    if wait and not wait.get("expired"):
        # In play by post the key was the round. Nobody was told of that deadline, so their time starts again.
        asked = [word for word in wait["key"].split() if "/" in word]
        new["wait"] = {"asked": asked} | {key: value for key, value in wait.items() if key != "key"}
    return new


def entry(old: Json) -> Json:
    return old


def event(old: Json, game: Json) -> Json:
    """Any event or note. `game` is the format 1 state that was stored beside it."""
    if old["event"] == "Configured":
        return old | {"value": {"on": True, "off": False}.get(old["value"], old["value"])}
    return old


def course(old: Json) -> Json:
    """A saved course, which in format 1 is a lobby's state."""
    return old
