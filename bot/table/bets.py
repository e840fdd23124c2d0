"""Spectators' bets, in play points, against the bank. A balance is the allowance plus every bet's net."""

import math
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.records.race import Bet, Options, Race
from bot.table.draft import Draft
from engine import games, queries
from engine.errors import Refusal
from engine.odds.forecasts import Chance, Forecast
from engine.state import RaceState

ALLOWANCE = 1000
LONGEST_ODDS = 100
LARGEST_STAKE = 1_000_000
MOST_BETS = 200
MOST_BETS_EACH = 10
PRICED_STAKE = 100
_ROUNDING = 1e-6


class Quote(NamedTuple):
    entrant: str
    name: str
    price: int  # what a stake of 100 returns on an outright win

    @property
    def can_gain(self) -> bool:
        return self.price > PRICED_STAKE

    def pays(self, stake: int) -> int:
        return stake * self.price // PRICED_STAKE


def require_possible(game: RaceState, options: Options) -> None:
    if options.bets and not (rules := games.rules_of(game)).has_places:
        raise Refusal(f"A {rules.name} has no winner to bet on. Leave bets off.")
    if options.bets and not options.odds:
        raise Refusal("Bets are priced from the odds. Turn odds on, or bets off.")


def require_open(race: Race, user: int) -> None:
    if not (rules := games.rules_of(race.game)).has_places:
        raise Refusal(f"A {rules.name} has no winner to bet on.")
    if not race.options.bets:
        raise Refusal("Betting is off for this race. The GM can turn it on with /gm settings.")
    if queries.winners(race.game):
        raise Refusal("Betting has closed: first place is decided.")
    if race.over:
        raise Refusal("Betting has closed: the race is over.")
    if race.betting_closed:
        raise Refusal(
            "Betting has closed for this race, as the GM undid a roll or someone in it deleted their data."
        )
    if user in race.insiders:
        raise Refusal(
            "Only spectators can bet: not runners, coaches, or anyone who has held the GM's powers."
        )
    if not queries.standings(race.game):
        raise Refusal("Nobody is in the race yet, so there is nobody to back.")


def price(chance: Chance, of_a_winner: float = 1) -> int:
    """Fair, and rounded down. With no winner a bet is refunded, so only races that have one count."""
    return int(PRICED_STAKE / max(_share(chance) / of_a_winner, 1 / LONGEST_ODDS) + _ROUNDING)


def _share(chance: Chance) -> float:
    """A shared first counts as half a win, and is paid as that however many share it."""
    return chance.win + chance.tie / 2


def quotes(race: Race, forecast: Forecast) -> list[Quote]:
    """For everyone who can still win, the favourite first."""
    chances = ((entrant, forecast.chances[entrant.id]) for entrant in queries.standings(race.game))
    of_a_winner = min(sum(map(_share, forecast.chances.values())), 1)
    offered = (
        Quote(entrant.id, entrant.name, price(chance, of_a_winner))
        for entrant, chance in chances
        if chance.first > 0
    )
    return sorted(offered, key=lambda quote: quote.price)


def place(draft: Draft, quote: Quote, stake: int, balance: int) -> Bet:
    race, user = draft.race, draft.actor.id
    require_open(race, user)
    if not quote.can_gain:
        raise Refusal(f"{quote.name} is all but sure to win, so a bet would gain nothing. Back someone else.")
    if not 1 <= stake <= (most := min(balance, LARGEST_STAKE)):
        way_out = f"Stake from 1 to {most:,}." if balance > 0 else "You have nothing to stake."
        raise Refusal(f"You have {balance:,} point{'s' * (balance != 1)} on this server. {way_out}")
    if quote.pays(stake) == stake:
        least = math.ceil(PRICED_STAKE / (quote.price - PRICED_STAKE))
        raise Refusal(f"At that price a win would only return your stake. Stake {least} or more.")
    standing = [bet for bet in race.bets if bet.outcome != "refunded"]
    if len(standing) >= MOST_BETS or sum(bet.user == user for bet in standing) >= MOST_BETS_EACH:
        raise Refusal(f"A race takes at most {MOST_BETS} bets, and {MOST_BETS_EACH} from one person.")
    bet = Bet(user, quote.entrant, stake, quote.pays(stake), race.logged)
    # A refunded bet has moved no points, so it can make way.
    draft.set(bets=(*(race.bets if len(race.bets) < MOST_BETS else standing), bet))
    return bet


def settle(draft: Draft) -> None:
    """Brings the open bets into line with the race. It runs at the end of every change."""
    race = draft.race
    if not any(bet.outcome == "open" for bet in race.bets):
        return
    _require_no_way_out(draft)
    _refund(draft, lambda bet: bet.outcome == "open" and bet.user in race.insiders)
    if winners := queries.winners(race.game):
        draft.set(bets=tuple(_decided(bet, winners) for bet in draft.race.bets))
    elif race.over:
        refund_open(draft)


def refund_open(draft: Draft) -> None:
    _refund(draft, lambda bet: bet.outcome == "open")


def rewind(draft: Draft, first_undone: int, *, dice_seen: bool) -> None:
    if dice_seen:
        draft.set(betting_closed=True)
    if not queries.winners(draft.race.game):
        reopened = (
            b if b.outcome == "refunded" else replace(b, outcome="open", returned=0) for b in draft.race.bets
        )
        draft.set(bets=tuple(reopened))
    _refund(draft, lambda bet: bet.placed >= first_undone)


def _require_no_way_out(draft: Draft) -> None:
    """Taking part refunds a person's bets, so they may not use it to get out of one that is losing."""
    race, user = draft.race, draft.actor.id
    sat_down = race.runners_of(user) and user not in draft.before.insiders
    if sat_down:
        require_no_open_bet(race, user)


def require_no_open_bet(race: Race, user: int) -> None:
    if race.game.round and any(bet.user == user and bet.outcome == "open" for bet in race.bets):
        raise Refusal("You have a bet on this race, so you can't take part in it unless the GM adds you.")


def _decided(bet: Bet, winners: tuple[str, ...]) -> Bet:
    if bet.outcome != "open":
        return bet
    if bet.entrant in winners:
        return replace(bet, outcome="won", returned=bet.pays // min(len(winners), 2))
    return replace(bet, outcome="lost")


def _refund(draft: Draft, void: Callable[[Bet], bool]) -> None:
    bets = draft.race.bets
    draft.set(bets=tuple(replace(b, outcome="refunded", returned=b.stake) if void(b) else b for b in bets))
