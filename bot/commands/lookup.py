"""From the names that people type or pick to the ids of a race."""

from collections.abc import Callable, Iterable, Mapping

from bot.board.components import Item
from bot.discord.call import Call
from bot.discord.routing import Completion
from engine import queries
from engine.actions import COURSE
from engine.input.words import known_word
from engine.state import RaceState


def find(kind: str, typed: str, ids: Mapping[str, str]) -> str:
    """The id for a name, given the ids by name."""
    return ids.get(typed) or ids[known_word(kind, typed, ids)]


def runner_ids(state: RaceState) -> dict[str, str]:
    return {member.name: member.id for member in queries.members(state).values()}


def entrant_ids(state: RaceState) -> dict[str, str]:
    return {entrant.name: entrant.id for entrant in queries.standings(state)}


def participant_ids(state: RaceState) -> dict[str, str]:
    """Runners and teams."""
    runners = runner_ids(state)
    teams = {name: key for name, key in entrant_ids(state).items() if key not in runners.values()}
    return {f"{name} (team)" if name in runners else name: key for name, key in teams.items()} | runners


def target_ids(state: RaceState) -> dict[str, str]:
    return participant_ids(state) | {"(the course)": COURSE}


def offering(suggest: Callable[[RaceState], Iterable[Item | str]]) -> Completion:
    """Completes an option with what anyone may know of this channel's race."""

    async def complete(call: Call) -> Iterable[Item | str]:
        return suggest((await call.race()).game)

    return complete


runners, entrants, participants, targets = map(
    offering, (runner_ids, entrant_ids, participant_ids, target_ids)
)
