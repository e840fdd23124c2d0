"""What a person makes of the bot's messages."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from benchmarks.harness.channels import Tap

# The controls and commands whose effect the audit can find in the database.
CHANGES = ("choose", "join", "rival", "start", "/race new", "/relay new")
_CONFIRMED = re.compile(
    rb"noted\.|turn is taken\.|You are in as|has joined\.|They're off|Here comes the board"
    rb"|and it counts|already been (counted|opened)"
)
_WAITING = re.compile(r"Waiting for \*\*(.*?)\*\*")


class Control(NamedTuple):
    id: str
    picked: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.id.partition(":")[0]

    @property
    def args(self) -> list[str]:
        return self.id.split(":")[1:]


class Page(NamedTuple):
    """A message's text, and all that can be tapped on it: each button, and each line of each menu."""

    text: str
    controls: list[Control]

    def named(self, name: str) -> list[Control]:
        return [control for control in self.controls if control.name == name]

    @property
    def waiting_for(self) -> str:
        found = _WAITING.search(self.text)
        return found[1] if found else ""


def read(components: bytes) -> Page:
    lines, controls = [], []
    for part in parts(components):
        if "content" in part:
            lines.append(part["content"])
        elif "options" in part:
            controls += [Control(part["custom_id"], (option["value"],)) for option in part["options"]]
        elif "custom_id" in part:
            controls.append(Control(part["custom_id"]))
    return Page("\n".join(lines), controls)


def parts(components: bytes) -> Iterator[dict[str, Any]]:
    waiting = msgspec.json.decode(components or b"[]")[::-1]
    while waiting:
        yield (part := waiting.pop())
        waiting += part.get("components", [])[::-1] + [
            part[k] for k in ("component", "accessory") if k in part
        ]


def is_change(tap: Tap) -> bool:
    return tap.control.partition(":")[0] in CHANGES


def acknowledged(tap: Tap) -> bool:
    """Whether the person was told that their change counts, by a new board or in words."""
    if tap.answer is None or not is_change(tap):
        return False
    return tap.answer.public or bool(_CONFIRMED.search(tap.answer.components))


def refused(tap: Tap) -> bool:
    return tap.answer is not None and is_change(tap) and not acknowledged(tap)
