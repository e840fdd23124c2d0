"""Each runner's plan for pushing, which autopilot follows until the next forecast."""

from collections.abc import Mapping

from msgspec import Struct

from engine.chase.odds.prospect import Plan
from engine.chase.state import Chase
from engine.decisions import Decision
from engine.footrace.arithmetic import is_within
from engine.footrace.turn import PASS, PUSH
from engine.state import RaceState


class ChasePlaybook(Struct, frozen=True):
    plans: Mapping[str, tuple[int, Plan]]  # by runner, with the round of the turn that it opens on

    def choose(self, state: RaceState, decision: Decision) -> str | None:
        if not isinstance(state, Chase) or decision.runner not in self.plans:
            return None
        opens_in, plan = self.plans[decision.runner]
        if plan.opening is not None and state.round == opens_in:
            pushing = plan.opening
        else:
            pushing = is_within(state.runner(decision.runner).distance, state.goal, plan.push_within)
        return PUSH if pushing and PUSH not in decision.barred else PASS
