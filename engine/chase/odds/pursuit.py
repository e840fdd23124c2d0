"""A running chase as everyone is taken to play it: its chances, and what each option would do to them."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from engine.chase.odds.plans import best_plans
from engine.chase.odds.simulation import NEVER, Fates, Intent, participants, play_out
from engine.chase.state import Chase
from engine.decisions import Decision
from engine.footrace.odds.sampler import NUMBERS, Copies
from engine.footrace.odds.situation import Situation
from engine.footrace.turn import chosen

HELPS_FROM = (NEVER, 10)  # the ways of helping that the quarry weigh: a friend must be this far behind
HELP_TRIALS, CHOICE_TRIALS = 200, 600
BOARD_SAMPLES, PRECISE_SAMPLES = 2500, 16_000  # for a standard error of at most 1 point, and 0.4


class Pursuit:
    """A runner with a plan follows it. The rest take the best that a search finds for their side."""

    def __init__(self, chase: Chase) -> None:
        self.chase, self._plans = chase, best_plans(chase)

    @cached_property
    def intents(self) -> Mapping[str, Intent]:
        """By participant."""
        chase, plans = self.chase, self._plans
        if plans is None:
            return {runner.id: Intent(Situation.of(chase, runner)) for runner in participants(chase)}
        free = {runner.id for runner in chase.at_large() if runner.push_within is None}
        variants = [
            {lane: Intent(plan, yards if lane in free else NEVER) for lane, plan in plans.items()}
            for yards in HELPS_FROM
        ]
        if not free or len(chase.at_large()) == 1:
            return variants[0]
        return variants[int(np.argmax(play_out(chase, variants, HELP_TRIALS).escaped.sum(axis=(1, 2))))]

    def fates(self, samples: int) -> Fates:
        return play_out(self.chase, [self.intents], samples)

    def after_each_option(self, decision: Decision, samples: int) -> Fates:
        """Its variants are the decision's options, in order."""
        runner, own = self.chase.runner(decision.runner), self.intents[decision.runner]
        openings = (own._replace(opening=chosen(runner, option.id)) for option in decision.options)
        return play_out(self.chase, [{**self.intents, runner.id: each} for each in openings], samples)

    def best_option(self, decision: Decision) -> str:
        """The one that does most for the runner's side, and of equals the one that their plan calls for."""
        if self._plans is None:
            return decision.default
        runner, copy = self.chase.runner(decision.runner), np.zeros(1, int)
        planned = list(NUMBERS)[int(Copies([self._plans[runner.id]], 1).planned(copy)[0])].option
        fleeing = runner.id in self.chase.quarry
        if runner.npc and not fleeing:  # they take most of autopilot's turns, and have no Help to weigh
            return planned
        escapes = self.after_each_option(decision, CHOICE_TRIALS).escaped.sum(axis=(1, 2)).tolist()
        worths = {o.id: n if fleeing else -n for o, n in zip(decision.options, escapes, strict=True)}
        return max(worths, key=lambda option: (worths[option], option == planned))
