"""The lobby's switches for what is added to the rules."""

from collections.abc import Callable

from bot.discord.call import Call
from bot.discord.routing import control
from bot.table import access
from bot.table.draft import Draft
from bot.table.playing import act
from engine import reducer
from engine.actions import COURSE, Action, Adjust, Start
from engine.footrace.fitting import AsWritten
from engine.footrace.state import OnFoot


@control("even")
async def even_the_odds(call: Call, wanted: str = "") -> None:
    """Gives head starts, or takes them away. The button says which, so a second tap does not switch back."""
    await _switch(call, lambda race: Adjust(COURSE, "even_odds", wanted or str(not race.even_odds)))


@control("as-written")
async def run_as_written(call: Call, wanted: str = "") -> None:
    """Takes away all that was added to the rules, or fits the tailwind again."""

    def action(race: OnFoot) -> Action:
        as_written = wanted == "yes" if wanted else race.fit_tailwind
        return AsWritten() if as_written else Adjust(COURSE, "fit_tailwind", "yes")

    await _switch(call, action)


async def _switch(call: Call, action: Callable[[OnFoot], Action]) -> None:
    def switch(draft: Draft) -> None:
        access.require_gm(draft.race, call.actor)
        reducer.require_phase(draft.race.game, Start)
        assert isinstance(draft.race.game, OnFoot)
        act(draft, action(draft.race.game))

    await call.change(switch, "The lobby is changed.")
