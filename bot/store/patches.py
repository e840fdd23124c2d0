"""The difference between two states of a game, which is all that most log entries store.

In JSON a patch is an object, by field or by index, that holds a patch for each part that was changed within,
and `[value]` for each that was replaced: `{"round": [3], "runners": {"1": {"distance": [40]}}}`.
"""

from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

T = TypeVar("T")

_PARTS = msgspec.json.Decoder(dict[str, Raw])


def difference(old: Any, new: Any) -> dict[Any, Any]:
    """Both are structs of one type, or tuples of them."""
    if isinstance(new, tuple):
        return {n: difference(a, b) for n, (a, b) in enumerate(zip(old, new, strict=True)) if a != b}
    fields = zip(new.__struct_encode_fields__, *map(msgspec.structs.astuple, (old, new)), strict=True)
    return {
        name: difference(a, b) if _alike(a, b) else (b,) for name, a, b in fields if a is not b and a != b
    }


def patched(old: T, patch: Raw) -> T:
    """The new value shares all that is unchanged with the old, so a whole log takes little memory."""
    new: Any
    parts = _PARTS.decode(patch)
    if isinstance(old, tuple):
        items = list(old)
        for index, part in parts.items():
            items[int(index)] = patched(items[int(index)], part)
        new = tuple(items)
    else:
        assert isinstance(old, Struct)
        fields, changes = _fields(type(old)), {}
        for key, part in parts.items():
            name, decoder = fields[key]
            changes[name] = decoder.decode(part)[0] if is_list(part) else patched(getattr(old, name), part)
        new = msgspec.structs.replace(old, **changes)
    return new  # type: ignore[no-any-return]


def is_list(json: Raw) -> bool:
    return memoryview(json)[0] == ord("[")


def _alike(old: object, new: object) -> bool:
    if isinstance(old, tuple) and isinstance(new, tuple):
        pairs = zip(old, new, strict=False)
        return len(old) == len(new) and all(type(a) is type(b) and isinstance(a, Struct) for a, b in pairs)
    return type(old) is type(new) and isinstance(old, Struct)


@cache
def _fields(kind: type[Struct]) -> dict[str, tuple[str, msgspec.json.Decoder[Any]]]:
    return {
        field.encode_name: (field.name, msgspec.json.Decoder(tuple[field.type]))  # type: ignore[name-defined]
        for field in msgspec.structs.fields(kind)
    }
