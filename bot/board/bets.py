"""Bets in words."""

from collections import Counter

from bot.board import markdown as md
from bot.board.markdown import Text
from bot.board.text import Names
from bot.records.race import Bet, Race

BETTORS_NAMED = 8


def describe(bet: Bet, names: Names) -> str:
    """Plain text. The lane of a refunded bet may have changed hands, so it names nobody."""
    if bet.outcome == "refunded":
        return f"{bet.stake:,} refunded"
    divided = " in a dead heat" * (bet.returned < bet.pays)
    outcomes = {"open": f"pays {bet.pays:,}", "won": f"paid {bet.returned:,}{divided}", "lost": "lost"}
    return f"{bet.stake:,} on {names[bet.entrant]}: {outcomes[bet.outcome]}"


def outcome_lines(race: Race) -> list[Text]:
    """What each bettor gained or lost, the luckiest first, once that is settled."""
    net: Counter[int] = Counter()
    for bet in race.bets:
        if bet.outcome in ("won", "lost"):
            net[bet.user] += bet.returned - bet.stake
    if not net:
        return ["Bets: all refunded."] if race.bets and race.over else []
    gains: list[Text] = [
        md.mention(user) + f" {points:+,}".replace("-", "−") for user, points in net.most_common()
    ]
    more: list[Text] = ["…" + md.join(" ", [md.command("race bet"), "shows yours"])] * (
        len(gains) > BETTORS_NAMED
    )
    return ["Bets: " + md.join("; ", gains[:BETTORS_NAMED] + more)]
