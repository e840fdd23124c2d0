"""What a relay's lobby says of its teams, and of what it has fitted to them."""

from bot.board.text import Names, counted, dotted, listed
from engine.relay.legs import lineup
from engine.relay.state import Relay, Team
from engine.relay.tables import FITTED_LENGTHS


def team(race: Relay, each: Team, names: Names) -> str:
    runners = lineup(race, each)[: max(len(each.squad), len(race.legs) * race.fill)]
    reserves = [names[runner.id] for runner in each.squad[len(race.legs) :]]
    parts = (
        " → ".join(names[runner.id] if runner else "an NPC" for runner in runners),
        reserves and f"in reserve: {listed(reserves)}",
        any(runner.matched for runner in each.squad) and "NPCs matched to the party",
        each.plan and f"{each.plan} exchanges",
    )
    return dotted(parts)


def fitting(race: Relay) -> list[str]:
    """Empty if nothing follows the field."""
    lines = []
    if race.field and any(leg.deal_track for leg in race.legs):
        lines.append("Each leg's track is picked to suit its runner.")
    if not race.fit:
        return lines
    rounds = counted(max(round(race.fit.rounds), 1), "round")
    lengths = {leg.progress for leg in race.legs if leg.fit_length and leg.progress < FITTED_LENGTHS[0]}
    fitted = [f"DC {race.dc}"] * race.fit_dc + [f"legs of {length} Progress" for length in lengths]
    if race.fit.rounds > race.fit.limit:
        return [*lines, f"Even with {listed(fitted) or 'this course'}, expect a winner in about {rounds}."]
    return [*lines, f"Fitted to the party: {listed(fitted) or 'the course'}, for a winner in about {rounds}."]
