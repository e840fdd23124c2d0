"""What a chase's lobby says of its runners, and of what it has fitted to them."""

from bot.board.text import dotted
from bot.games.footrace import lobby as on_foot
from bot.games.footrace import words
from engine.chase.state import Chase


def numbers(chase: Chase, lane: str) -> str:
    entrant = chase.entrant(lane)
    usual = chase.gap if lane in chase.quarry and not chase.even_odds else 0
    start = f" from {entrant.distance} yd" * (entrant.distance != usual or lane in chase.own_starts)
    if hazard := chase.hazard(lane):
        return f"Hazard{start} · {hazard.pace} yd every round"
    runner = chase.runner(lane)
    side = chase.side_of(runner)
    role = ("Flees" if side == "quarry" else "Pursues") + start
    if runner.matched:
        return dotted([role, "matched to the party"])
    # The title says which side the party is on, so only those who differ from it need theirs.
    is_usual = runner.trick and side == chase.players_side and not (runner.npc or start)
    opening = ", ".join(filter(None, ["" if is_usual else role, words.introduction(runner)]))
    return dotted([opening, words.numbers(chase, runner)])


def fitting(chase: Chase) -> list[str]:
    if not chase.players and chase.fills_with:
        return [f"Join to {'flee' if chase.players_side == 'quarry' else 'pursue'}. The gap will fit you."]
    return [_gap(chase), *on_foot.tailwind(chase)]


def _gap(chase: Chase) -> str:
    quarry = chase.on_side("quarry")
    if not (quarry and chase.pursuers()):
        return f"Nobody is {'pursuing' if quarry else 'fleeing'} yet. Join, or add an NPC."
    starts = sorted({runner.distance for runner in quarry if runner.id not in chase.own_starts})
    if len(starts) > 1:
        return f"📏 Gap: {starts[0]} to {starts[-1]} yd. The slower start farther ahead."
    return f"📏 Gap: {starts[0]} yd{', fitted to the party' * chase.fit_gap}." if starts else ""
