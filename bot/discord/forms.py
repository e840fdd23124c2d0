"""What was typed in a form, and the same form again with all of it filled in."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from zlib import crc32

from bot.board.components import Component, Form
from bot.discord.payloads import walk
from bot.runtime.recent import Recent

TEXT_INPUT, MEMBER_MENU = 4, 5
_OPENING = re.compile(r"#[0-9a-f]{6}$")


def opening_id(control: str, interaction: int) -> str:
    """The id of one opening of a form. A phone fills in a form whose id it knows with what was last typed."""
    return f"{control}#{crc32(str(interaction).encode()) >> 8:06x}"


def control_of(custom_id: str) -> str:
    """The control that a submitted form stands for, whichever opening it was."""
    return _OPENING.sub("", custom_id)


class OpenForms:
    """Each person's latest form, and the refused ones that they can reopen. A restart forgets them."""

    def __init__(self) -> None:
        self._shown: Recent[Form] = Recent()
        self._refused: Recent[tuple[int, Form]] = Recent()

    def shown(self, user: int, form: Form) -> None:
        self._shown.put(user, form)

    def keep(self, key: int, user: int, control: str, typed: Mapping[str, Any]) -> bool:
        """Returns whether the form that was submitted is known, and so can be reopened by `key`."""
        form = self._shown.get(user)
        if form is None or form.control != control:
            return False
        self._refused.put(key, (user, form._replace(fields=[_filled(each, typed) for each in form.fields])))
        return True

    def kept(self, key: int, user: int) -> Form | None:
        owner, form = self._refused.get(key) or (None, None)
        return form if owner == user else None


def typed_in(components: Iterable[Component]) -> dict[str, Any]:
    """A submitted form's fields by key: text, or a list for a menu."""
    fields = (each for each in walk(components) if "custom_id" in each)
    return {each["custom_id"]: each.get("values", each.get("value") or "") for each in fields}


def _filled(field: Component, typed: Mapping[str, Any]) -> Component:
    if "component" in field:
        return field | {"component": _filled(field["component"], typed)}
    if field.get("custom_id") not in typed:
        return field
    given = typed[field["custom_id"]]
    if field["type"] == TEXT_INPUT:
        return {key: value for key, value in field.items() if key != "value"} | (
            {"value": given} if given else {}
        )
    if field["type"] == MEMBER_MENU:
        return field | {"default_values": [{"id": user, "type": "user"} for user in given]}
    if "options" in field:
        picked = [given] if isinstance(given, str) else given
        return field | {"options": [each | {"default": each["value"] in picked} for each in field["options"]]}
    return field
