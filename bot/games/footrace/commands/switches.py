"""The lobby's switches for what is added to the rules."""

from bot.commands.lobby import act_as_gm
from bot.discord.call import Call
from bot.discord.routing import control
from engine.actions import COURSE, Action, Adjust
from engine.footrace.fitting import AsWritten
from engine.footrace.state import OnFoot

DONE = "The lobby is changed."


@control("even")
async def even_the_odds(call: Call, wanted: str = "") -> None:
    """Gives head starts, or takes them away. The button says which, so a second tap does not switch back."""
    await act_as_gm(call, lambda race: [Adjust(COURSE, "even_odds", wanted or str(not race.even_odds))], DONE)


@control("as-written")
async def run_as_written(call: Call, wanted: str = "") -> None:
    """Takes away all that was added to the rules, or fits the tailwind again."""

    def actions(race: OnFoot) -> list[Action]:
        as_written = wanted == "yes" if wanted else race.fit_tailwind
        return [AsWritten() if as_written else Adjust(COURSE, "fit_tailwind", "yes")]

    await act_as_gm(call, actions, DONE)
