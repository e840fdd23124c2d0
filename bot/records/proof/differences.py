"""Where two JSON values differ, and how to turn one into the other."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

Path = tuple[str | int, ...]


class Change(msgspec.Struct, frozen=True, omit_defaults=True):
    at: Path
    to: Any = msgspec.UNSET  # left out where the key goes


def plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def differences(old: Any, new: Any, at: Path = ()) -> Iterator[Change]:
    """Lists of unequal length differ as a whole."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from differences(old.get(key, msgspec.UNSET), new.get(key, msgspec.UNSET), (*at, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, (*at, index))
    else:
        yield Change(at, new)


def changed(value: object, changes: Iterable[Change]) -> Any:
    """Raises a LookupError, TypeError or ValueError if one of the changes does not fit."""
    whole = plain(value)
    for change in changes:
        inner = whole
        *way, last = change.at
        for key in way:
            inner = inner[key]
        if change.to is msgspec.UNSET:
            del inner[last]
        else:
            inner[last] = change.to
    return whole
