"""Takes a person out of a race as it is stored. It runs in a worker."""

from typing import NamedTuple

from bot.records.anonymous import Runners, without
from bot.records.race import Race
from bot.store.packed import PackedLog, pack_entries


class Rewritten(NamedTuple):
    race: Race
    bodies: dict[int, bytes]  # those that changed, by the entry's number
    left_behind: Runners


def rewritten_without(race: Race, log: PackedLog, user: int, inherited: Runners) -> Rewritten:
    made = without(race, log, user, inherited)
    pairs = enumerate(zip(log.rows, pack_entries(made.entries), strict=True), 1)
    return Rewritten(
        made.race, {number: new for number, ((old, _), new) in pairs if new != old}, made.left_behind
    )
