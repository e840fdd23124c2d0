"""The legs that a course is given when it grows, and how their number follows the largest team."""

from math import ceil

from msgspec.structs import replace

from engine.relay import tables
from engine.relay.state import LENGTHS, Leg, Relay, Runner, Team

FEWEST_DEFAULT_LEGS = 2
ANCHOR_FACTOR = 1.5


def largest_team(race: Relay) -> int:
    return max([FEWEST_DEFAULT_LEGS, *(len(team.squad) for team in race.teams)])


def full_size(race: Relay) -> int:
    """The size to which NPCs bring a team."""
    return min(largest_team(race), len(race.legs))


def lineup(race: Relay, team: Team) -> list[Runner | None]:
    """Who runs each leg, from the start. None is a place that an NPC is yet to fill."""
    empty = full_size(race) - len(team.squad) if race.fill and race.phase == "lobby" else 0
    places = [*team.squad, *[None] * empty] or [None]
    return [places[number % len(places)] for number in range(len(race.legs))]


def shortest_allowed(race: Relay, number: int) -> int:
    """A leg cannot shrink under the feet of a team."""
    return max([LENGTHS[0], *(team.progress + 1 for team in race.teams if team.leg == number)])


def is_anchor_leg(race: Relay, number: int) -> bool:
    """Whether a leg is fitted half as long again, so that the race is seldom won before its runner starts."""
    return race.everyone_runs and race.legs[number].fit_length and 0 < number == len(race.legs) - 1


def fitted_length(race: Relay, number: int, usual: int) -> int:
    length = ceil(usual * ANCHOR_FACTOR) if is_anchor_leg(race, number) else usual
    return max(length, shortest_allowed(race, number))


def resized(race: Relay, count: int) -> Relay:
    while len(race.legs) < count:
        race = replace(race, legs=(*race.legs, _new_leg(race, len(race.legs))))
    return replace(race, legs=race.legs[:count])


def one_for_each_runner(race: Relay) -> Relay:
    """A lobby with a leg for each runner of its largest team. No leg that was edited is lost."""
    count = largest_team(race)
    count = max([count, *(n + 1 for n in range(count, len(race.legs)) if was_edited(race, n))])
    # A leg that stayed for a hidden obstacle would give it away, so the obstacle moves instead.
    hidden = tuple(each for leg in race.legs[count:] for each in leg.obstacles if each.hidden)
    *others, last = resized(race, count).legs
    return replace(race, legs=(*others, replace(last, obstacles=last.obstacles + hidden)))


def _new_leg(race: Relay, number: int) -> Leg:
    if not race.tailored:
        return tables.classic_leg(number, race.scheme)
    fitted = [leg.progress for leg in race.legs if leg.fit_length]
    if fitted or not race.legs:
        leg = Leg(min(fitted, default=tables.FITTED_LENGTHS[0]), fit_length=True)
    else:
        leg = tables.measured(Leg(0), race.scheme, number)
    # Mid-race nothing is dealt again, so the leg needs a track of its own.
    used = [each.track_key for each in race.legs]
    leg = tables.on_track(leg, min(tables.TRACKS, key=used.count))
    first = replace(tables.suited(leg.track_key)[0], dealt=True)
    return replace(leg, obstacles=(first,), deal_track=True, deal_obstacles=True)


def was_edited(race: Relay, number: int) -> bool:
    """Whether the GM has changed a leg in any way that players can see."""

    def as_chosen(leg: Leg) -> Leg:
        leg = replace(leg, obstacles=tuple(each for each in leg.obstacles if not (each.dealt or each.hidden)))
        leg = replace(leg, track_key="", checks=()) if leg.deal_track else leg
        return replace(leg, progress=0) if leg.fit_length else leg

    return as_chosen(race.legs[number]) != as_chosen(_new_leg(race, number))
