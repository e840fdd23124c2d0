"""Dealing tracks and their obstacles to the legs, so that each player runs on something they are good at."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.characters import Character5e
from engine.checks import Check
from engine.relay import tables
from engine.relay.arithmetic import best_check
from engine.relay.legs import is_anchor_leg, lineup
from engine.relay.state import Leg, Relay

Players = Sequence[Character5e]
_WEIGHT = 100  # more than the runners of eight legs, so that what is added only breaks ties


def players_by_leg(race: Relay) -> list[Players]:
    """The players who run each leg. With none in the race, any runner with numbers of their own."""
    lineups = [lineup(race, team) for team in race.field]
    chosen = [
        [r for runners in lineups if (r := runners[n]) and not r.matched] for n in range(len(race.legs))
    ]
    anyone = all(runner.npc for runners in chosen for runner in runners)
    return [[runner.character for runner in runners if anyone or not runner.npc] for runners in chosen]


def dealt(race: Relay) -> Relay:
    """The race with every track and obstacle that the GM has not chosen dealt afresh."""
    if not any(leg.deal_track or leg.deal_obstacles for leg in race.legs):
        return race
    legs, players = list(race.legs), players_by_leg(race)
    for first in range(0, len(legs), len(tables.TRACKS)):
        block = range(first, min(first + len(tables.TRACKS), len(legs)))
        taken = {legs[n].track_key for n in block if not legs[n].deal_track}
        free = [key for key in tables.TRACKS if key not in taken]
        waiting = [n for n in block if legs[n].deal_track]
        scores = tuple(tuple((key, _track_score(players[n], key)) for key in free) for n in waiting)
        for number, key in zip(waiting, _best_deal(scores), strict=True):
            legs[number] = tables.on_track(legs[number], key)
    race = replace(race, legs=tuple(legs))
    return replace(race, legs=tuple(with_obstacles_dealt(race, n, players[n]) for n in range(len(legs))))


def with_obstacles_dealt(race: Relay, number: int, players: Players) -> Leg:
    """A leg with its track's obstacle that suits the players best.

    The next best comes too if they have training to spare. The long last leg gets the two that suit them
    least, so that the leaders are held up while the other teams' last runners start.
    """
    leg = race.legs[number]
    if not leg.deal_obstacles:
        return leg
    ranked = sorted(tables.suited(leg.track_key), key=lambda each: -_suitability(players, each.checks))
    asked = (leg.checks, ranked[0].checks, ranked[1].checks)
    trained = players and all(sum(_is_trained(each, c) for c in asked) >= 2 for each in players)
    chosen = ranked[-2:] if is_anchor_leg(race, number) else ranked[: 2 if trained else 1]
    own = (each for each in leg.obstacles if not each.dealt)
    return replace(leg, obstacles=(*(replace(each, dealt=True) for each in chosen), *own))


def _track_score(players: Players, track: str) -> int:
    """How well a track suits them: by their modifiers, then their training for it, then for its obstacles."""
    obstacles = tables.suited(track)
    ready = sum(any(_is_trained(player, each.checks) for each in obstacles) for player in players)
    return _WEIGHT * _suitability(players, tables.TRACKS[track].checks) + ready


def _suitability(players: Players, checks: Sequence[Check]) -> int:
    return sum(_WEIGHT * best_check(each, checks)[1] + _is_trained(each, checks) for each in players)


def _is_trained(character: Character5e, checks: Sequence[Check]) -> bool:
    check, modifier = best_check(character, checks)
    return modifier - character.abilities[check.ability] >= max(character.proficiency, 1)


@lru_cache(256)
def _best_deal(scores: tuple[tuple[tuple[str, int], ...], ...]) -> tuple[str, ...]:
    """A different track for each leg, with the highest total of the legs' scores for each track."""
    best: dict[frozenset[str], tuple[int, tuple[str, ...]]] = {frozenset(): (0, ())}  # by the tracks used
    for leg in scores:
        before, best = best, {}
        for used, (total, deal) in before.items():
            for key, score in leg:
                if key not in used and ((now := used | {key}) not in best or total + score > best[now][0]):
                    best[now] = (total + score, (*deal, key))
    return max(best.values(), key=lambda each: each[0])[1]
