"""Bets in words."""

from collections import Counter

from bot.board.text import fit, mention
from bot.board.view import Names
from bot.records.race import Bet, Race

OUTCOME_TEXT = 300


def describe(bet: Bet, names: Names) -> str:
    """Plain text. The lane of a refunded bet may have changed hands, so it names nobody."""
    if bet.outcome == "refunded":
        return f"{bet.stake:,} refunded"
    divided = " in a dead heat" * (bet.returned < bet.pays)
    outcomes = {"open": f"pays {bet.pays:,}", "won": f"paid {bet.returned:,}{divided}", "lost": "lost"}
    return f"{bet.stake:,} on {names[bet.entrant]}: {outcomes[bet.outcome]}"


def outcome_lines(race: Race) -> list[str]:
    """What each bettor gained or lost, the luckiest first, once that is settled."""
    net: Counter[int] = Counter()
    for bet in race.bets:
        if bet.outcome in ("won", "lost"):
            net[bet.user] += bet.returned - bet.stake
    if not net:
        return ["Bets: all refunded."] if race.bets and race.over else []
    gains = [f"{mention(user)} {points:+,}".replace("-", "−") for user, points in net.most_common()]
    return ["Bets: " + fit(gains, OUTCOME_TEXT, "…/race bet shows yours").replace("\n", "; ")]
