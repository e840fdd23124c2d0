"""The odds in full, and a runner's private advice."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.finale import chart
from bot.board.markdown import Text
from bot.board.text import clip, ordinal, percent
from bot.board.view import view_of
from bot.discord.call import Call
from bot.discord.routing import control, race_group, slash
from bot.records.race import Race
from bot.table import access
from engine import queries
from engine.decisions import Decision
from engine.errors import Refusal
from engine.odds.forecasts import Forecast

CHART_FILE = "odds.png"
ASSUMPTIONS = (
    "Everyone is taken to play their best, unless a race file or a temperament gives them a plan. "
    "Nothing secret goes into these."
)


async def _race_with_odds(call: Call) -> Race:
    race = await call.race()
    if not race.options.odds:
        raise Refusal("The GM has turned odds off for this race.")
    if not queries.standings(race.game):
        raise Refusal("Nobody is in the race yet. Tap Join or Add rival first.")
    call.services.workers.require_time(call.actor)
    return race


def _method(forecast: Forecast) -> Text:
    method = f"Estimated from {forecast.samples:,} races." if forecast.samples else "Exact."
    return md.small(f"{method} {ASSUMPTIONS}")


@slash(race_group, "odds")
async def show_odds(call: Call) -> None:
    """See everyone's chances, and how they have moved."""
    race = await _race_with_odds(call)
    forecast = (await call.services.advisor.outlook(race)).forecast
    lines = [md.heading(f"{race.game.title} · odds")]
    for entrant in sorted(queries.standings(race.game), key=lambda each: -forecast.chances[each.id].first):
        if figures := view_of(race.game).all_odds(race.game, entrant.id, forecast):
            lines.append(md.bold(clip(entrant.name, 40)) + f" · {figures}")
    note = view_of(race.game).odds(race.game, queries.standings(race.game), forecast).note
    parts = [ui.text(*lines, note and md.small(note), _method(forecast))]
    files = {}
    if race.game.round and call.interaction.app_permissions.attach_files:
        files[CHART_FILE] = await call.services.workers.for_person(
            call.actor, chart, await call.services.store.steps(race.id)
        )
        parts.append(ui.picture(CHART_FILE, "A chart of how those chances have moved."))
    await call.reply.show(parts, files)


@control("advice")
async def advise(call: Call) -> None:
    race = await _race_with_odds(call)
    access.require_live(race)
    runners = access.require_runners(race, call.actor)
    members = queries.members(race.game)
    entrant = next((members[runner].entrant for runner in runners if members[runner].entrant), None)
    if entrant is None:
        raise Refusal("You are not running in this race. /race odds shows everyone's chances.")
    forecast = await call.services.advisor.advice(race, entrant)
    own = (d for d in queries.decisions(race.game) if d.runner in runners)
    decision = next((d for d in own if len(forecast.advice.get(d.id, {})) > 1), None)
    aim = view_of(race.game).aim(race.game, entrant)
    if decision:
        lines = _weighed(decision, forecast, aim, is_won=bool(queries.winners(race.game)))
    else:
        chance = percent(forecast.chances[entrant].first, estimated=bool(forecast.samples))
        lines = [f"You have nothing to choose just now. As it stands: {chance} {aim}."]
    await call.reply.show([ui.text(*lines, _method(forecast))])


def _weighed(decision: Decision, forecast: Forecast, aim: str, *, is_won: bool) -> list[Text]:
    """Each option's chance of winning or, where that is gone, of the best place that is left."""
    lines: list[Text] = []
    chances = forecast.advice[decision.id]
    if reachable := forecast.reachable.get(decision.id):
        chances, aim = reachable.chances, f"to come {ordinal(reachable.place)} or better"
        lines.append("First place is taken." if is_won else "First place is all but out of reach.")
    best = max(chances, key=chances.__getitem__)
    lines += [f"{decision.option(option).label}: {_finely(each)} {aim}." for option, each in chances.items()]
    if len({_finely(each) for each in chances.values()}) == 1:
        return [*lines, md.bold("There is nothing in it.")]
    return [*lines, md.bold(f"Best: {decision.option(best).label}.")]


def _finely(chance: float) -> str:
    """Close calls are the ones that people ask about."""
    return f"{abs(chance):.1%}"
