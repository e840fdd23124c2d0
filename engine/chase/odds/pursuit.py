"""A running chase as everyone is taken to play it: its chances, and what each option would do to them."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.chase.odds.plans import best_plans
from engine.chase.odds.simulation import NEVER, Fates, Intent, participants, play_out
from engine.chase.state import Chase
from engine.decisions import Decision
from engine.footrace.odds.situation import Situation
from engine.footrace.turn import chosen

HELPS_FROM = (NEVER, 25, 8)  # the ways of helping that the quarry weigh: a friend must be this far behind
HELP_TRIALS, CHOICE_TRIALS = 300, 600
BOARD_SAMPLES, PRECISE_SAMPLES = 2500, 16_000  # for a standard error of at most 1 point, and 0.4


class Pursuit:
    """A runner with a plan follows it. The rest take the best that a search finds for their side."""

    def __init__(self, chase: Chase) -> None:
        self.chase = chase
        plans = best_plans(chase)
        usual = {runner.id: Situation.of(chase, runner) for runner in participants(chase)}
        self.intents: Mapping[str, Intent] = {lane: Intent(each) for lane, each in (plans or usual).items()}
        self.is_searched = plans is not None
        if plans and len(chase.at_large()) > 1:
            self._choose_help()

    def fates(self, samples: int) -> Fates:
        return play_out(self.chase, [self.intents], samples)

    def after_each_option(self, decision: Decision, samples: int) -> Fates:
        """Its variants are the decision's options, in order."""
        runner, own = self.chase.runner(decision.runner), self.intents[decision.runner]
        openings = (own._replace(opening=chosen(runner, option.id)) for option in decision.options)
        return play_out(self.chase, [{**self.intents, runner.id: each} for each in openings], samples)

    def best_option(self, decision: Decision) -> str:
        """The one that does most for the runner's side. Of equals, it is the one that takes them farthest."""
        escapes = self.after_each_option(decision, CHOICE_TRIALS).escaped.sum(axis=(1, 2))
        worths = escapes if decision.runner in self.chase.quarry else -escapes
        best = [
            option.id for option, worth in zip(decision.options, worths, strict=True) if worth == worths.max()
        ]
        return decision.default if decision.default in best else best[0]

    def _choose_help(self) -> None:
        free = [runner.id for runner in self.chase.at_large() if runner.push_within is None]
        variants: Sequence[Mapping[str, Intent]] = [
            {**self.intents, **{lane: self.intents[lane]._replace(helps_from=yards) for lane in free}}
            for yards in HELPS_FROM
        ]
        if free:
            escapes = play_out(self.chase, variants, HELP_TRIALS).escaped.sum(axis=(1, 2))
            self.intents = variants[int(np.argmax(escapes))]
