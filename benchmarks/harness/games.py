"""What the benchmarks need to know of each game. All else comes from its boards and its rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from benchmarks.harness.characters import NAMES
from engine import games
from engine.footrace.state import GOALS, MOST_HURDLES, MOST_RUNNERS
from engine.relay import state as relay
from engine.state import RaceState

Keys = Mapping[str, Any]


class Game(NamedTuple):
    opener: str  # the command that opens a default race
    short: Keys  # its options for a race of a turn or two
    plain: Keys  # a race file for a usual course with nobody on it
    # Race files for the named runners: one that lasts 300 rounds, and the largest allowed that does.
    slow: Callable[[Sequence[str]], Keys]
    largest: Callable[[Sequence[str]], Keys]
    most_entrants: int
    figures: tuple[str, ...] = ("win", "first")  # the board shows one of these from each Chance
    needs_rival: bool = True
    has_tricks: bool = True


def _plodders(names: Sequence[str]) -> list[Keys]:
    """They jog, and clear every hurdle."""
    numbers = {"level": 1, "athletics": -12, "acrobatics": 30}
    return [numbers | {"name": name, "endurance": 100 - n} for n, name in enumerate(names)]


def _slow_footrace(names: Sequence[str]) -> Keys:
    return {"goal": GOALS[1], "jog": 3, "runners": _plodders(names)}


def _largest_footrace(names: Sequence[str]) -> Keys:
    hurdles = [9 * n for n in range(1, MOST_HURDLES)]  # with room for one more
    return {**_slow_footrace(names), "hurdles": hurdles, "tricks": True, "stunts": True}


def _slow_relay(names: Sequence[str]) -> Keys:
    teams = [{"name": f"Team {n}", "runners": [{"name": name}]} for n, name in enumerate(names)]
    return {"legs": [{"progress": relay.LENGTHS[1]}] * 6, "teams": teams}


def _largest_relay(names: Sequence[str]) -> Keys:
    def team(n: int, first: str) -> Keys:
        others = (f"Runner {n}.{m}" for m in range(1, relay.MOST_RUNNERS))
        return {"name": f"Team {n}", "runners": [{"name": name} for name in (first, *others)]}

    leg = {"progress": relay.LENGTHS[1], "obstacles": ["broken-ground", "slippery"]}
    teams = [team(*each) for each in enumerate(names)]
    return {"legs": [leg] * relay.MOST_LEGS, "teams": teams, "stunts": True}


def _slow_chase(names: Sequence[str]) -> Keys:
    """The last of them pursues, and never gains."""
    roles = ["quarry"] * (len(names) - 1) + ["pursuer"]
    runners = [{**each, "role": role} for each, role in zip(_plodders(names), roles, strict=True)]
    return {**_slow_footrace(names), "gap": 500, "runners": runners}


def _largest_chase(names: Sequence[str]) -> Keys:
    return {**_largest_footrace(names), **_slow_chase(names)}


GAMES = {
    "footrace": Game(
        "race new", {"goal": 25}, {"goal": 100}, _slow_footrace, _largest_footrace, MOST_RUNNERS
    ),
    "relay": Game(
        "relay new", {"legs": 1, "dc": 1}, {}, _slow_relay, _largest_relay, relay.MOST_TEAMS, has_tricks=False
    ),
    "chase": Game(
        "chase new",
        {"goal": 30},
        {"goal": 150},
        _slow_chase,
        _largest_chase,
        MOST_RUNNERS,
        ("win",),
        needs_rival=False,
    ),
}
FIRST_GAME = games.GAMES[0]


def every_game() -> list[str]:
    if missing := [key for key in games.GAMES if key not in GAMES]:
        raise SystemExit(f"Give {', '.join(missing)} a row of GAMES in benchmarks/harness/games.py.")
    return list(games.GAMES)


def largest_keys(game: str, spare: int = 0) -> Keys:
    """With `spare` places left, so that a lobby can still add a rival."""
    names = [*NAMES, *(f"Rival {n}" for n in range(GAMES[game].most_entrants))]
    return GAMES[game].largest(names[: GAMES[game].most_entrants - spare])


def largest_lobby(game: str, spare: int = 0) -> RaceState:
    return lobby_from(game, largest_keys(game, spare))


def lobby_from(game: str, keys: Keys) -> RaceState:
    lobby: RaceState = games.rules_for(game).read(keys)
    return lobby
