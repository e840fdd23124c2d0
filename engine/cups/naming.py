"""What a cup's rounds, races and teams are called."""

from engine import games
from engine.cups import knockout
from engine.cups.state import Cup, Heat
from engine.input.names import LONGEST_NAME
from engine.state import RaceState

TEAM_NAMES = ("Reds", "Blues", "Greens", "Golds", "Purples", "Silvers")


def has_teams(course: RaceState) -> bool:
    return games.rules_of(course).entrant_noun == "team"


def round_name(cup: Cup, round_index: int) -> str:
    if cup.kind == "series":
        return f"Race {round_index + 1}"
    is_final = round_index < len(cup.rounds) and knockout.is_final(cup, round_index)
    return "Final" if is_final else f"Round {round_index + 1}"


def heat_name(cup: Cup, heat: Heat) -> str:
    one_of_several = heat.round < len(cup.rounds) and len(cup.rounds[heat.round]) > 1
    return round_name(cup, heat.round) + f", heat {heat.number + 1}" * one_of_several


def race_title(cup: Cup, heat: Heat) -> str:
    """The heat comes first, as a phone cuts the end off a thread's name."""
    return f"{heat_name(cup, heat)} · {cup.title}"[:LONGEST_NAME].rstrip()
