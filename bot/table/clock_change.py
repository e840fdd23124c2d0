"""What becomes of races when the computer's clock is set back, which would hold them up for as long."""

from contextlib import suppress
from typing import TYPE_CHECKING

from bot.records.race import Race
from bot.table.draft import Draft
from engine.errors import Refusal

if TYPE_CHECKING:
    from bot.table.service import Table


async def restart_clocks(table: "Table", round_seconds: float) -> None:
    """Whoever is awaited since a time that is now in the future gets their time again."""

    def is_ahead(race: Race) -> bool:
        now = table.clock.now()
        due = race.hold_until if race.wait else race.wake_at or 0
        return due > now + round_seconds or bool(race.wait and race.wait.since > now)

    def restart(draft: Draft) -> None:
        draft.set(wait=None, hold_until=0, active_at=min(draft.race.active_at, draft.now))

    table.start()
    for race_id in await table.store.due(float("inf")):
        with suppress(Refusal):  # it has just been deleted
            if is_ahead(await table.race(race_id)):
                table.on_change(await table.change(race_id, None, restart))
