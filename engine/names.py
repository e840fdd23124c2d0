"""Names for runners whom nobody has named."""

import itertools
from collections.abc import Iterable

from engine.input.names import LONGEST_NAME, name_key

NPC_NAMES = (
    "Bramble", "Quill", "Juniper", "Flint", "Sorrel", "Pike", "Marrow", "Tansy", "Corvin", "Yarrow",
    "Linnet", "Garnet", "Thistle", "Osprey", "Fennel", "Dunlin", "Rowan", "Cinder", "Teasel", "Merlin",
    "Burdock", "Vetch", "Sable", "Plover",
)  # fmt: skip
TEAM_NAMES = ("Foxes", "Herons", "Badgers", "Otters", "Stags", "Ravens", "Hares", "Wolves")


def free_name(taken: Iterable[str], *wanted: str) -> str:
    """The first of `wanted`, or of the NPC names, that is not taken. It is numbered if all are."""
    used = {name_key(name) for name in taken}
    names = wanted or NPC_NAMES
    numbered = (f"{name[: LONGEST_NAME - 4].rstrip()} {n}" for n in itertools.count(2) for name in names)
    return next(name for name in itertools.chain(names, numbered) if name_key(name) not in used)
