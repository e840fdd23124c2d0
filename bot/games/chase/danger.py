"""Which of the quarry a pursuer threatens to catch in this round."""

from statistics import fmean

from bot.games.footrace.stakes import reach
from engine.chase.state import Chase, Hazard, Pursuer, is_caught
from engine.footrace.moves import PASS
from engine.footrace.places import least_distance


def in_danger(chase: Chase) -> list[str]:
    """The ids of those whom a bad turn of their own and a good one of a pursuer's would leave caught."""
    if chase.phase != "running" or not chase.pursuers():
        return []
    threat = max(_threat(chase, pursuer) for pursuer in chase.pursuers())
    waiting = chase.yet_to_run()
    worst = {r.id: least_distance(chase, r) if r in waiting else r.distance for r in chase.at_large()}
    return [lane for lane, yard in worst.items() if yard < chase.goal and is_caught(yard, threat)]


def _threat(chase: Chase, pursuer: Pursuer) -> int:
    """Where a good turn would take them: their best steady move, or an average one of any other kind."""
    if pursuer.last_round >= chase.round or pursuer.status != "running":
        return pursuer.distance
    if isinstance(pursuer, Hazard):
        return pursuer.distance + pursuer.pace
    others = (round(fmean(reach(chase, pursuer, move, move.stride))) for move in chase.open_moves(pursuer))
    return pursuer.distance + max(reach(chase, pursuer, PASS, PASS.stride)[-1], *others)
