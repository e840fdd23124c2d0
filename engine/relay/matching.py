"""Numbers for the NPCs who were given none: each is an even match for the middle player on their leg."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from engine.characters import MODIFIERS, Character5e
from engine.checks import ABILITIES, Check
from engine.input.numbers import clamped
from engine.relay import tables
from engine.relay.arithmetic import best_check
from engine.relay.dealing import Players, players_by_leg
from engine.relay.legs import lineup
from engine.relay.ready_made import READY_MADES, ready_made
from engine.relay.state import Leg, Relay

Checks = Sequence[Check]


def matched(race: Relay, but: Collection[str] = ()) -> Relay:
    """The race with new numbers for every matched NPC, save those whose ids are in `but`."""
    npcs = [(n, t, r) for n, t in enumerate(race.field) for r in t.squad if r.matched]
    players = players_by_leg(race) if npcs else []
    for number, team, npc in npcs:
        if npc.id in but:
            continue
        nth = int(npc.id.removeprefix("r")) - 1  # the same whoever else comes or goes
        if any(players):
            legs = [leg for leg, runner in enumerate(lineup(race, team)) if runner is npc] or [0]
            character = _match(race, players, npc.name, legs, team=number, nth=nth)
        else:
            character = ready_made(npc.name, list(READY_MADES)[nth % len(READY_MADES)])
        race = race.with_member(replace(npc, character=character))
    return race


def _match(
    race: Relay, players: Sequence[Players], name: str, legs: Sequence[int], *, team: int, nth: int
) -> Character5e:
    """Totals for all that their legs ask. The rest is the player's, shuffled so that no two are alike."""
    totals: dict[str, int] = {}
    for number in reversed(legs):
        upper = (number + team) % 2
        player, leg = _middle_player(race, players, number, upper)
        # In turn, one is quicker on open track and the next at obstacles. The odd one out is neither.
        lean = 0 if number == len(race.legs) - 1 and number % 2 == 0 else 2 * upper - 1
        totals |= _totals(player, leg, race.legs[number], lean)
    for check in (tables.EXCHANGE_CHECK, *(tables.RIBBON_SEARCH.checks if race.baton == "ribbon" else ())):
        totals.setdefault(check.key, player.modifier(check))
    turned = [ABILITIES[(n + 1 + nth % (len(ABILITIES) - 1)) % len(ABILITIES)] for n in range(len(ABILITIES))]
    return Character5e(
        name=name,
        abilities={own: player.abilities[theirs] for own, theirs in zip(ABILITIES, turned, strict=True)},
        proficiency=player.proficiency,
        skills=player.skills,
        saves=player.saves,
        initiative=clamped(player.initiative_modifier + (nth + 1) % 3 - 1, MODIFIERS),
        totals={key: clamped(total, MODIFIERS) for key, total in totals.items()},
        ac=player.ac,
        hp=player.hp,
    )


def _middle_player(
    race: Relay, players: Sequence[Players], number: int, upper: int
) -> tuple[Character5e, Leg]:
    """Of this leg or, if no player runs it, of the whole course; and the leg that they run."""
    legs = [number] if players[number] else range(len(race.legs))
    runs = [(player, race.legs[n]) for n in legs for player in players[n]]
    runs.sort(key=lambda run: best_check(run[0], run[1].checks)[1])
    return runs[(len(runs) - 1 + upper) // 2]


def _totals(player: Character5e, theirs: Leg, own: Leg, lean: int) -> dict[str, int]:
    """Makes `own` as hard for an NPC as `theirs` is for the player."""
    obstacles = [best_check(player, checks)[1] for checks in _obstacle_checks(theirs)]
    track = best_check(player, theirs.checks)[1]
    faced = list(_obstacle_checks(own))
    # An obstacle on the track's own skill cannot be traded against it.
    lean *= bool(faced) and not any(check in own.checks for checks in faced for check in checks)
    wanted = [
        (checks, (obstacles or [track])[n % max(len(obstacles), 1)] - lean) for n, checks in enumerate(faced)
    ]
    totals: dict[str, int] = {}
    for checks, total in (*wanted, (own.checks, track + lean)):
        best = best_check(player, checks)[1]
        totals |= {check.key: player.modifier(check) + total - best for check in checks}
    return totals


def _obstacle_checks(leg: Leg) -> Iterator[Checks]:
    return (obstacle.checks for obstacle in leg.obstacles if not obstacle.hidden)
