"""Places, chances of winning and the result, in words, for any game that has a winner."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.board.text import Names, few, ordinal, percent
from engine.odds.forecasts import Forecast
from engine.state import Entrant, RaceState

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
DEAD_HEATS = "A dead heat counts as a win for each, so the chances add up to over 100%."
# In a larger field, the many long shots go without odds so that their lines do not wrap on a phone.
SMALL_FIELD = 8
LONG_SHOT = 0.005
LIKELY_TO_FINISH = 0.945  # anything from here on reads as 95%


class Odds(NamedTuple):
    by_entrant: Mapping[str, str] = {}
    note: str = ""
    aims: Mapping[str, str] = {}  # what follows a chance in an entrant's advice, unless that is "to win"


def marks(standings: Sequence[Entrant]) -> list[str]:
    """Each entrant's medal or place, or their rank as things stand."""
    first_at: dict[int, int] = {}
    return [
        MEDALS.get(each.place) or ordinal(each.place)
        if each.place
        else ("–" if each.status == "disqualified" else str(first_at.setdefault(each.progress, rank)))
        for rank, each in enumerate(standings, 1)
    ]


def odds(standings: Sequence[Entrant], forecast: Forecast, *, finishing: bool) -> Odds:
    """Chances of winning until someone has. With `finishing`, any doubtful chance of finishing too."""
    if not standings or standings[0].place:
        return Odds()
    estimated, shown = bool(forecast.samples), {}
    for entrant in standings:
        chance, parts = forecast.chances[entrant.id], []
        if len(standings) > 1 and (chance.first >= LONG_SHOT or len(standings) <= SMALL_FIELD):
            parts.append(f"win {percent(chance.first, estimated=estimated)}")
        if finishing and chance.finish < LIKELY_TO_FINISH:
            parts.append(f"finish {percent(chance.finish, estimated=estimated)}")
        shown[entrant.id] = " · ".join(parts)
    return Odds(shown, dead_heat_note(forecast))


def odds_in_full(standings: Sequence[Entrant], forecast: Forecast) -> Odds:
    estimated, shown = bool(forecast.samples), {}
    for entrant in standings:
        chance = forecast.chances[entrant.id]
        win, finish = (percent(each, estimated=estimated) for each in (chance.first, chance.finish))
        shown[entrant.id] = f"win {win} · finish {finish}"
    return Odds(shown, dead_heat_note(forecast))


def dead_heat_note(forecast: Forecast) -> str:
    """Empty unless shared first places lift the sum by more than rounding could."""
    return DEAD_HEATS if sum(chance.first for chance in forecast.chances.values()) > 1.01 else ""


def result(state: RaceState, standings: Sequence[Entrant], names: Names) -> list[str]:
    if first := [each for each in standings if each.place == 1]:
        return [victory(first, names)]
    if state.phase != "over":
        return []
    if state.ended_early:
        return ["The race was ended before anyone finished."]
    return ["Nobody wins: every entrant was disqualified." if standings else "Nobody is left in the race."]


def victory(first: Sequence[Entrant], names: Names) -> str:
    """No verb agrees with a name, as a team's may be singular or plural."""
    who = few(names[each.id] for each in first)
    if first[0].status != "finished":
        return f"Nobody finished. First place goes to {who}, for getting farthest."
    return f"🏆 A dead heat: {who} share first place!" if len(first) > 1 else f"🏆 Victory for {who}!"
