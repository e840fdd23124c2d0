"""Dealing named obstacles from the scenery's deck, to suit the party."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import median_low

from msgspec.structs import replace

from engine.dice import shuffled
from engine.errors import Refusal
from engine.footrace.athletes import Athlete
from engine.footrace.decks import DECKS, Card
from engine.footrace.matching import party_of
from engine.footrace.state import Hurdle, OnFoot, R
from engine.input.numbers import clamped
from engine.looks import scenery_of
from engine.skills import DCS, PASSES_ON

MOST_DEALT = 4  # that follow the party, as every hand of them is weighed
NEAR_ENOUGH = 1  # to the party's best modifier, for an obstacle to be a player's moment


def redealt(lobby: R) -> R:
    """The lobby with its dealt obstacles chosen afresh, so that as many players as can be shine at one."""
    places = [hurdle for hurdle in lobby.hurdles if hurdle.follows]
    if not (lobby.deal and places):
        return lobby
    players = [runner.athlete for runner in lobby.players if not runner.matched]
    deck = _deck(lobby, len(places), [h for h in lobby.hurdles if not h.follows])
    shining = {card: _best_at(card, players) for card in deck}
    hands = combinations(deck, len(places))
    hand = max(hands, key=lambda cards: len(frozenset().union(*map(shining.__getitem__, cards))), default=())
    dealt = {
        place.yard: _on_the_course(lobby, card, place) for place, card in zip(places, hand, strict=False)
    }
    return replace(lobby, hurdles=tuple(dealt.get(hurdle.yard, hurdle) for hurdle in lobby.hurdles))


def another(race: OnFoot, yard: int | None = None) -> Hurdle:
    """The deck's next obstacle. With no yard, it goes in the longest clear stretch ahead of the leader."""
    if yard is None:
        yard = _free_yard(race)
    deck = _deck(race, 0, race.hurdles) or DECKS[scenery_of(race)]
    return _on_the_course(race, deck[0], Hurdle(yard))


def usual_dc(race: OnFoot, skills: Sequence[str]) -> int:
    """The DC that the middle player passes on a 9 when fresh, with no tailwind."""
    return clamped(PASSES_ON + median_low(_fresh(athlete, skills) for athlete in party_of(race)), DCS)


def _fresh(athlete: Athlete, skills: Sequence[str]) -> int:
    return athlete.best_check(skills).modifier - athlete.starting_penalty


def _best_at(card: Card, party: Sequence[Athlete]) -> frozenset[int]:
    modifiers = [_fresh(athlete, card.skills) for athlete in party]
    best = max(modifiers, default=0)
    return frozenset(n for n, each in enumerate(modifiers) if each >= best - NEAR_ENOUGH)


def _deck(race: OnFoot, hand: int, on_the_course: Sequence[Hurdle]) -> list[Card]:
    """The cards not on the course, in this deal's order. The next deal begins one `hand` further down."""
    cards = DECKS[scenery_of(race)]
    shuffle, hands_dealt = divmod(race.deal, len(cards) // max(hand, 1))
    deck, top = shuffled(cards, shuffle), hands_dealt * hand
    taken = {hurdle.card for hurdle in on_the_course if not hurdle.hidden}
    return [card for card in (*deck[top:], *deck[:top]) if card.key not in taken]


def _on_the_course(race: OnFoot, card: Card, place: Hurdle) -> Hurdle:
    first, *others = card.skills
    return replace(
        place,
        name=card.name,
        skill=first,
        other_skills=tuple(others),
        dc=usual_dc(race, card.skills),
        tailwind=False,
        card=card.key,
    )


def _free_yard(race: OnFoot) -> int:
    running = (r.distance for r in race.field if r.status == "running" and r.distance < race.goal)
    lead = max(running, default=0)
    marks = (lead, *(hurdle.yard for hurdle in race.hurdles if hurdle.yard > lead), race.goal)
    start, end = max(pairwise(marks), key=lambda stretch: stretch[1] - stretch[0])
    if end - start < 2:
        raise Refusal("No yard is free ahead of the leader. Give a yard, to put it in the way of the others.")
    return (start + end) // 2
