"""The odds in full, and a runner's private advice."""

from collections.abc import Mapping
from functools import partial

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.faults import unless_faulty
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
    "if everyone plays their best, or follows the plan that a race file or a temperament gives them. "
    "Nothing secret goes into these, and they do not foresee stunts."
)
_FATES = {"caught": "You have been caught.", "escaped": "You have escaped."}


async def _race_with_odds(call: Call) -> Race:
    race = await call.race()
    if not race.options.odds:
        raise Refusal("The GM has turned odds off for this race.")
    if not queries.standings(race.game):
        raise Refusal("Nobody is in the race yet. Tap Join or Add rival first.")
    call.services.workers.require_time(call.actor)
    return race


def _method(forecast: Forecast, assuming: str) -> Text:
    method = f"Estimated from {forecast.samples:,} races" if forecast.samples else "Exact"
    return md.small(f"{method}, {assuming}")


@slash(race_group, "odds")
async def show_odds(call: Call) -> None:
    """See everyone's chances, and how they have moved."""
    race = await _race_with_odds(call)
    forecast = (await call.services.advisor.outlook(race)).forecast
    standings = queries.standings(race.game)
    odds = view_of(race.game).odds(race.game, standings, forecast, in_full=True)
    lines = [md.heading(f"{race.game.title} · odds")]
    for entrant in sorted(standings, key=lambda each: -forecast.chances[each.id].first):
        if figures := odds.by_entrant.get(entrant.id):
            lines.append(md.bold(clip(entrant.name, 40)) + f" · {figures}")
    parts = [ui.text(*lines, odds.note and md.small(odds.note), _method(forecast, ASSUMPTIONS))]
    files = {}
    if race.game.round and call.interaction.app_permissions.attach_files:
        draw = partial(chart, await call.services.store.steps(race.id))
        if drawn := await call.services.workers.for_person(call.actor, unless_faulty, draw, None):
            files[CHART_FILE] = drawn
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
    status = next(each.status for each in queries.standings(race.game) if each.id == entrant)
    if status in _FATES:
        raise Refusal(f"{_FATES[status]} /race odds shows everyone's chances.")
    forecast = await call.services.advisor.advice(race, entrant)
    own = [each for each in queries.decisions(race.game) if each.runner in runners and not each.automatic]
    decision = next((each for each in own if len(forecast.advice.get(each.id, {})) > 1), None)
    odds = view_of(race.game).odds(race.game, queries.standings(race.game), forecast, in_full=True)
    aim = odds.aims.get(entrant, "to win")
    if decision:
        lines = _weighed(decision, forecast, aim, is_won=bool(queries.winners(race.game)))
    else:
        chance = percent(forecast.chances[entrant].first, estimated=bool(forecast.samples))
        lines = [f"{'' if own else 'You have nothing to choose just now. '}As it stands: {chance} {aim}."]
    await call.reply.show([ui.text(*lines, _method(forecast, "if everyone plays their best."))])


def _weighed(decision: Decision, forecast: Forecast, aim: str, *, is_won: bool) -> list[Text]:
    """Each option's chance of winning or, where that is gone, of the best place that is left."""
    lines: list[Text] = []
    chances, together = forecast.advice[decision.id], forecast.advice_together.get(decision.id, {})
    if reachable := forecast.reachable.get(decision.id):
        chances, aim = reachable.chances, f"to come {ordinal(reachable.place)} or better"
        lines.append("First place is taken." if is_won else "First place is all but out of reach.")
    for option in (each for each in decision.options if each.id in chances):
        also = f", {_finely(together[option.id])} that all do" if together else ""
        lines.append(f"{option.label}: {_finely(chances[option.id])} {aim}{also}.")
    return [*lines, md.bold(_verdict(decision, forecast, chances, together))]


def _verdict(
    decision: Decision, forecast: Forecast, own: Mapping[str, float], together: Mapping[str, float]
) -> str:
    if all(len(set(map(_finely, chances.values()))) <= 1 for chances in (own, together)):
        return "There is nothing in it."
    for_them = best = max(own, key=own.__getitem__)
    if forecast.together is not None:  # where there are sides, autopilot serves the whole of one
        best = forecast.best.get(decision.id, best)
    if together and _finely(own[for_them]) != _finely(own[best]):
        selfish, shared = decision.option(for_them).label, decision.option(best).label
        return f"Best for you: {selfish}. Best for the party: {shared}."
    return f"Best: {decision.option(best).label}."


def _finely(chance: float) -> str:
    """Close calls are the ones that people ask about."""
    return f"{abs(chance):.1%}"
