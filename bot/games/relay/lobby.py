"""What a relay's lobby says of its teams, and of what it has fitted to them."""

from bot.board.text import Names, counted, dotted, listed
from engine.relay.legs import lineup
from engine.relay.state import Relay, Team
from engine.relay.teams import needs_rival


def team(race: Relay, each: Team, names: Names) -> str:
    runners = lineup(race, each)[: max(len(each.squad), len(race.legs) * race.fill)]
    reserves = [names[runner.id] for runner in each.squad[len(race.legs) :]]
    parts = (
        " → ".join(names[runner.id] if runner else "an NPC" for runner in runners),
        reserves and f"in reserve: {listed(reserves)}",
        any(runner.matched for runner in each.squad) and "matched",
        each.plan and f"{each.plan} exchanges",
    )
    return dotted(parts)


def fitting(race: Relay) -> list[str]:
    """How long a course that follows the field should take. Empty if nothing follows it."""
    if not race.fit:
        return []
    rounds = counted(max(round(race.fit.rounds), 1), "round")
    if race.fit.rounds > race.fit.limit:
        return [f"Even at its easiest, expect a winner of this course in about {rounds}."]
    return [f"The course suits your party. Expect a winner in about {rounds}."]


def rivalry(race: Relay) -> list[str]:
    if needs_rival(race):
        return ["A matching rival team joins at the start."]
    return ["There is only one team. Add rival gives it another to race."] * (len(race.field) == 1)
