"""What a person makes of the bot's messages."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from benchmarks.harness.channels import Tap
from benchmarks.harness.games import GAMES
from benchmarks.harness.payloads import NEWCOMER

TEXT_INPUT, PEOPLE_MENU, RADIO_GROUP, CHECKBOX = 4, 5, 21, 23
# The controls and commands whose effect the audit can find in the database.
CHANGES = ("choose", "join", "rival", "start", *(f"/{game.opener}" for game in GAMES.values()))
# Only tells a lost click from a wrongly refused one. The audit fails either.
_CONFIRMED = re.compile(
    rb"noted\.|turn is taken\.|You are in as|has joined\.|They're off|Here comes the board"
    rb"|and it counts|already been (counted|opened)"
)


class Control(NamedTuple):
    id: str
    picked: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.id.partition(":")[0]

    @property
    def args(self) -> list[str]:
        return self.id.split(":")[1:]

    def as_choice(self, runner: str | None = None) -> "Control":
        """The plain choice that a button labelled for one runner stands for, if it is for this one or any."""
        if self.name == "own-choice" and self.args[1:] and runner in (None, self.args[-1]):
            return Control(":".join(("choose", *self.args[:-1])))
        return self

    @property
    def subject(self) -> str:
        """The moment of a choice, or any other control's name."""
        return self.args[1] if self.name == "choose" else self.name

    @property
    def option(self) -> str:
        return ":".join((*self.args[2:], *self.picked))


class Page(NamedTuple):
    """A message's text, and all that can be tapped on it: each button, and each line of each menu."""

    text: str
    controls: list[Control]

    def named(self, name: str) -> list[Control]:
        return [control for control in self.controls if control.name == name]

    @property
    def race_id(self) -> int:
        return next((int(c.args[0]) for c in self.controls if c.args and c.args[0].isdigit()), 0)


def read(components: bytes) -> Page:
    lines, controls = [], []
    for part in parts(components):
        if "content" in part:
            lines.append(part["content"])
        elif "custom_id" not in part or part.get("disabled"):
            continue
        elif "options" in part:  # picking the line that a menu already shows sends nothing
            unpicked = (option for option in part["options"] if not option.get("default"))
            controls += [Control(part["custom_id"], (option["value"],)) for option in unpicked]
        elif part["type"] == PEOPLE_MENU:
            controls.append(Control(part["custom_id"], (str(NEWCOMER.id),)))
        else:
            controls.append(Control(part["custom_id"]))
    return Page("\n".join(lines), controls)


def parts(components: bytes) -> Iterator[dict[str, Any]]:
    waiting = msgspec.json.decode(components or b"[]")[::-1]
    while waiting:
        yield (part := waiting.pop())
        waiting += part.get("components", [])[::-1] + [
            part[k] for k in ("component", "accessory") if k in part
        ]


def filled_in(form: bytes, typed: Mapping[str, str] = {}) -> list[dict[str, Any]]:
    """A form's fields as they were offered or as `typed`, with something in each that must have it."""

    def answer(part: dict[str, Any]) -> dict[str, Any]:
        required = part.get("required", True)
        if part["type"] == CHECKBOX:
            return {"value": part.get("default", False)}
        if part["type"] == TEXT_INPUT:
            return {"value": typed.get(part["custom_id"], part.get("value", "3" * required))}
        options = [{"value": str(NEWCOMER.id)}] if part["type"] == PEOPLE_MENU else part.get("options", [])
        values = [each["value"] for each in [o for o in options if o.get("default")] or options[:required]]
        return {"value": next(iter(values), None)} if part["type"] == RADIO_GROUP else {"values": values}

    fields = (part for part in parts(form) if "custom_id" in part)
    return [{"type": part["type"], "custom_id": part["custom_id"], **answer(part)} for part in fields]


def is_change(tap: Tap) -> bool:
    return tap.control.partition(":")[0] in CHANGES


def asks_more(tap: Tap) -> bool:
    """Whether the answer was a form or a private menu."""
    return tap.answer is not None and not tap.answer.public and b'"custom_id"' in tap.answer.components


def acknowledged(tap: Tap) -> bool:
    """Whether the person was told that their change counts, by a new board or in words."""
    if tap.answer is None or not is_change(tap):
        return False
    return tap.answer.public or bool(_CONFIRMED.search(tap.answer.components))


def used_a_trick(tap: Tap) -> bool:
    return tap.control.startswith("choose") and Control(tap.control).option == "trick" and acknowledged(tap)


def took_a_turn(tap: Tap) -> bool:
    """A choice that takes a turn is answered with the board."""
    return bool(tap.answer and tap.answer.public and tap.control.startswith("choose"))


def refused(tap: Tap) -> bool:
    return tap.answer is not None and is_change(tap) and not (acknowledged(tap) or asks_more(tap))
