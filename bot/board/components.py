"""Discord's message components, as the JSON that it takes.

A control's id is its handler's name and arguments, so no control needs anything kept in memory.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from bot.board import markdown as md
from bot.board.markdown import Text
from bot.board.text import clip, isolated

Component = dict[str, Any]

MESSAGE_TEXT = 4000
BUTTONS_IN_ROW = 5
MENU_OPTIONS = 25


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GO = 3
    DANGER = 4


class Item(NamedTuple):
    """One line of a menu. Labels are plain text."""

    value: str
    label: str
    description: str = ""
    chosen: bool = False


class Form(NamedTuple):
    """A modal. It holds at most five fields."""

    title: str
    control: str
    fields: Sequence[Component]

    def payload(self) -> Component:
        return {"title": clip(self.title, 45), "custom_id": self.control, "components": list(self.fields)}


def _label(plain: str, most: int) -> str:
    return clip(isolated(plain), most)


def control_id(name: str, *args: object) -> str:
    return ":".join(map(str, (name, *args)))


def text(*lines: Text | None) -> Component:
    """A block of text, with any empty lines left out."""
    return {"type": 10, "content": md.source(md.lines(*lines))}


def card(children: Iterable[Component], colour: int | None = None) -> Component:
    return {"type": 17, "accent_color": colour, "components": list(children)}


def divider() -> Component:
    return {"type": 14}


def picture(filename: str, description: str) -> Component:
    return {"type": 12, "items": [{"media": {"url": f"attachment://{filename}"}, "description": description}]}


def attached(filename: str) -> Component:
    return {"type": 13, "file": {"url": f"attachment://{filename}"}}


def button(label: str, control: str, style: Style = Style.PLAIN) -> Component:
    return {"type": 2, "style": int(style), "label": _label(label, 80), "custom_id": control}


def rows(*buttons: Component) -> list[Component]:
    return [
        {"type": 1, "components": list(buttons[first : first + BUTTONS_IN_ROW])}
        for first in range(0, len(buttons), BUTTONS_IN_ROW)
    ]


def _options(items: Iterable[Item]) -> list[Component]:
    return [
        {"value": item.value, "label": _label(item.label, 100), "default": item.chosen}
        | ({"description": _label(item.description, 100)} if item.description else {})
        for item in items
    ][:MENU_OPTIONS]


def select(control: str, placeholder: str, items: Iterable[Item], most: int = 1, least: int = 1) -> Component:
    options = _options(items)
    sizes = {"min_values": least, "max_values": min(most, len(options))}
    return {
        "type": 3,
        "custom_id": control,
        "placeholder": _label(placeholder, 150),
        "options": options,
    } | sizes


def menu(control: str, placeholder: str, items: Iterable[Item], most: int = 1, least: int = 1) -> Component:
    """A select, in the row that a message needs around it."""
    return {"type": 1, "components": [select(control, placeholder, items, most, least)]}


def people_menu(control: str, placeholder: str) -> Component:
    """A menu of the server's members, in its row."""
    return {"type": 1, "components": [{"type": 5, "custom_id": control, "placeholder": placeholder}]}


def people(key: str, chosen: Iterable[int], most: int) -> Component:
    """For a Form: any number of the server's members."""
    defaults = [{"id": str(user), "type": "user"} for user in chosen]
    return optional({"type": 5, "custom_id": key, "max_values": most, "default_values": defaults})


def radio(key: str, items: Iterable[Item]) -> Component:
    """For a Form: one of 2 to 10."""
    return {"type": 21, "custom_id": key, "options": _options(items)}


def checkboxes(key: str, items: Sequence[Item]) -> Component:
    """For a Form: any of up to 10."""
    return optional({"type": 22, "custom_id": key, "options": _options(items), "max_values": len(items)})


def optional(choice: Component) -> Component:
    """A Form's menu or checkboxes, which may be left empty."""
    return choice | {"required": False, "min_values": 0}


def labelled(label: str, child: Component, hint: str = "") -> Component:
    described = {"description": clip(hint, 100)} if hint else {}
    return {"type": 18, "label": clip(label, 45), "component": child} | described


def field(
    key: str, label: str, value: object = "", hint: str = "", *, required: bool = True, longest: int = 100
) -> Component:
    """A text input for a Form."""
    style = 1 if longest <= 100 else 2
    box = {"type": 4, "custom_id": key, "style": style, "required": required, "max_length": longest}
    return labelled(label, box | ({"value": str(value)[:longest]} if value != "" else {}), hint)
