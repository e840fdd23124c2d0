"""What can be checked of a foot race from an export of format 1."""

import re
from collections import defaultdict

from bot.records.proof.ledger import Ledger, Rank
from bot.records.proof.replay import Mismatch
from engine.actions import COURSE
from engine.events import Adjusted, Entered, Event, Finished, RoundBegan, Substituted
from engine.footrace import arithmetic as rule
from engine.footrace.events import Ran
from engine.footrace.moves import yards_moved


class FootRaceLedger(Ledger):
    unchecked = "each runner's numbers, the hurdles and the order of turns within a round"

    def read_course(self, course: str) -> None:
        """It describes the course as it ended, so any adjustment is wound back."""
        if not (found := re.fullmatch(r"([\d,]{1,5}) yd.*?(?:jog (\d{1,3}))?", course)):
            raise Mismatch("its course is not a foot race's.")
        self._course = {"goal": int(found[1].replace(",", "") or 0), "jog": int(found[2] or 0)}
        for event in reversed(self.events):
            if isinstance(event, Adjusted) and event.target == COURSE:
                self._course[event.dial] = int(event.old)
        self._distance: defaultdict[str, int] = defaultdict(int)
        self._round_start: dict[str, int] = {}
        self._latest: dict[str, Ran] = {}  # unless the GM has changed the runner since
        self._finishes: dict[str, Rank] = {}

    def follow(self, event: Event) -> None:
        match event:
            case Ran():
                self._follow_turn(event)
            case RoundBegan():
                self._round_start = dict(self._distance)
            case Finished(runner):
                distance = self._distance[runner]
                self.require(distance >= self._course["goal"], runner, "finishes short of the goal")
                self._finishes[runner] = self.round, -self._round_start.get(runner, 0), -distance
            case Adjusted(target, setting, _, new):
                if target == COURSE:
                    self._course[setting] = int(new)
                elif setting == "distance":
                    self._distance[target] = int(new)
                self._change(target)
            case Entered(runner) if not self.round:
                self._distance[runner] = 0
            case Entered(runner) | Substituted(runner):
                self._change(runner)

    def rank(self, entrant: str) -> Rank:
        return self._finishes.get(entrant) or (-self._distance[entrant],)

    def _change(self, runner: str) -> None:
        self._latest.pop(runner, None)
        self.excuse_the_stopped()

    def _follow_turn(self, ran: Ran) -> None:
        runner, move, endurance = ran.runner, ran.move, ran.endurance
        self.take_turn(runner)
        yards = yards_moved(move.total, ran.stride, winded=ran.was_winded, jog=self._course["jog"])
        self.require(ran.yards == yards, runner, f"moves {ran.yards} yd on a roll that gives {yards}")
        reached = next(
            (jump.hurdle.yard for jump in ran.jumps if jump.tripped), self._distance[runner] + yards
        )
        self.require(ran.distance == reached, runner, f"is put at {ran.distance} yd, not {reached}")
        for jump in ran.jumps:
            right = jump.hurdle.secret_dc or jump.tripped == rule.trips(jump.roll.total, jump.hurdle.dc)
            self.require(
                right and jump.roll.penalty == ran.penalty, runner, "has a jump that does not add up"
            )
        tired = move.penalty + rule.TIRING_COST * rule.tires(endurance.total)
        self.require((endurance.penalty, ran.penalty) == (move.penalty, tired), runner, "has a wrong penalty")
        if last := self._latest.get(runner):
            carried = last.penalty + rule.PUSH_COST * ran.pushed, rule.is_winded(last.endurance.total)
            same = (move.penalty, ran.was_winded) == carried and _numbers(ran) == _numbers(last)
            self.require(same, runner, "does not carry on from their last turn")
        self._distance[runner], self._latest[runner] = ran.distance, ran


def _numbers(ran: Ran) -> tuple[int, ...]:
    return ran.move.modifier, ran.move.speed_bonus, ran.endurance.modifier


LEDGER = FootRaceLedger
