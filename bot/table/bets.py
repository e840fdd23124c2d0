"""Spectators' bets, in play points, against the bank. A balance is the allowance plus every bet's net."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.records.race import Bet, Options, Race
from bot.table.draft import Draft
from engine import games
from engine.errors import Refusal
from engine.forecast import Chance

ALLOWANCE = 1000
LONGEST_ODDS = 100
MOST_BETS = 200
MOST_BETS_EACH = 10


def require_odds(options: Options) -> None:
    if options.bets and not options.odds:
        raise Refusal("Bets are priced from the odds. Turn odds on, or bets off.")


def require_open(race: Race, user: int) -> None:
    if not race.options.bets:
        raise Refusal("Betting is off for this race. The GM can turn it on with /gm settings.")
    if race.over or games.winners(race.game):
        raise Refusal("Betting has closed: first place is decided.")
    if race.betting_closed:
        raise Refusal("Betting closed when the GM undid a step, as some dice have been seen.")
    if user in race.insiders:
        raise Refusal(
            "Only spectators can bet: not runners, coaches, or anyone who has held the GM's powers."
        )


def payout(stake: int, chance: Chance) -> int:
    """A fair price, counting a shared first as half a win."""
    return max(stake, int(stake / max(chance.win + chance.tie / 2, 1 / LONGEST_ODDS)))


def place(draft: Draft, entrant: str, stake: int, chance: Chance, balance: int) -> Bet:
    race, user = draft.race, draft.actor.id
    require_open(race, user)
    if chance.first <= 0:
        raise Refusal("They can no longer win. Back someone else.")
    if not 1 <= stake <= balance:
        way_out = f"Stake from 1 to {balance:,}." if balance > 0 else "You have nothing to stake."
        raise Refusal(f"You have {balance:,} points on this server. {way_out}")
    if len(race.bets) >= MOST_BETS or sum(bet.user == user for bet in race.bets) >= MOST_BETS_EACH:
        raise Refusal(f"A race takes at most {MOST_BETS} bets, and {MOST_BETS_EACH} from one person.")
    bet = Bet(user, entrant, stake, payout(stake, chance), race.logged)
    draft.set(bets=(*race.bets, bet))
    return bet


def settle(draft: Draft) -> None:
    """Brings the open bets into line with the race. It runs at the end of every change."""
    race = draft.race
    if not any(bet.outcome == "open" for bet in race.bets):
        return
    _refund(draft, lambda bet: bet.outcome == "open" and bet.user in race.insiders)
    if winners := games.winners(race.game):
        draft.set(bets=tuple(_decided(bet, winners) for bet in draft.race.bets))
    elif race.over:
        refund_open(draft)


def refund_open(draft: Draft) -> None:
    _refund(draft, lambda bet: bet.outcome == "open")


def rewind(draft: Draft, first_undone: int) -> None:
    draft.set(betting_closed=True)
    if not games.winners(draft.race.game):
        reopened = (
            b if b.outcome == "refunded" else replace(b, outcome="open", returned=0) for b in draft.race.bets
        )
        draft.set(bets=tuple(reopened))
    _refund(draft, lambda bet: bet.placed >= first_undone)


def _decided(bet: Bet, winners: tuple[str, ...]) -> Bet:
    if bet.outcome != "open":
        return bet
    if bet.entrant in winners:
        return replace(bet, outcome="won", returned=bet.pays // len(winners))
    return replace(bet, outcome="lost")


def _refund(draft: Draft, void: Callable[[Bet], bool]) -> None:
    bets = draft.race.bets
    draft.set(bets=tuple(replace(b, outcome="refunded", returned=b.stake) if void(b) else b for b in bets))
