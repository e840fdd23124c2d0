"""What can be checked of a relay from an export of format 1."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, ClassVar

from bot.records.proof.ledger import Ledger, Rank
from bot.records.proof.replay import Mismatch
from engine.actions import COURSE
from engine.events import Adjusted, Event, Finished
from engine.relay import arithmetic as rule
from engine.relay import events
from engine.relay.state import MOST_LEGS

# These move a team, or change the course, by an amount that format 1 does not give.
_UNTRACED = (Adjusted, events.LegEdited, events.Affected, events.Relieved, events.Sneaked)


class RelayLedger(Ledger):
    stand_in: ClassVar[Mapping[str, Any]] = {"legs": [{"progress": 1}]}
    unchecked = (
        "each runner's numbers, the obstacles and DCs, the order of turns within a round, and where a team "
        "stood just after a spell, a relief or an adjustment"
    )

    def read_course(self, course: str) -> None:
        runs = re.findall(r"(?:(\d\d?) × )?(\d{1,3})(?:, | Progress)", course)[:MOST_LEGS]
        if not runs:
            raise Mismatch("its course is not a relay's.")
        self._lengths = [int(length) for count, length in runs for _ in range(int(count or 1))]
        # The lengths are those at the end, so they are known to hold only after the last adjustment.
        self._adjustments_to_come = sum(map(_changes_the_course, self.events))
        self._at: defaultdict[str, tuple[int, int] | None] = defaultdict(lambda: (0, 0))  # leg and Progress
        self._finishers: list[str] = []

    def follow(self, event: Event) -> None:
        self._adjustments_to_come -= _changes_the_course(event)
        match event:
            case events.Carried():
                self._follow_check(event)
            case events.Struck(attempt):
                self.take_turn(attempt.team)
            case events.Exchanged(team, attempt=attempt):
                self.require(self._at_line(team), team, "hand over short of the line")
                if attempt and attempt.dc is not None:
                    start = rule.exchange_result(attempt.roll.die.result, attempt.roll.total, attempt.dc)
                    self.require(attempt.outcome == start, team, "get the wrong start from an exchange")
            case events.LegBegan(team, _, leg, progress):
                self._at[team] = leg, progress
                self.last_turn[team] = self.round
            case events.InitiativeRolled(team, false_start=True) if at := self._at[team]:
                self._at[team] = at[0], at[1] + rule.FALSE_START
            case events.Disqualified(team):
                self.status[team] = "disqualified"
            case Finished(team):
                at = self._at[team]
                on_last_leg = not at or self._adjustments_to_come or at[0] == len(self._lengths) - 1
                self.require(bool(on_last_leg) and self._at_line(team), team, "finish short of the line")
                self._finishers.append(team)
        if isinstance(event, _UNTRACED) and (self.round or not _changes_the_course(event)):
            self._at = defaultdict(lambda: None)
            self.excuse_the_stopped()

    def rank(self, entrant: str) -> Rank | None:
        if entrant in self._finishers:
            return (self._finishers.index(entrant),)
        at = self._at[entrant]
        return at and (-sum(self._lengths[: at[0]]) - at[1],)

    def _at_line(self, team: str) -> bool:
        at = self._at[team]
        return not at or bool(self._adjustments_to_come) or self._lengths[at[0] : at[0] + 1] == [at[1]]

    def _follow_check(self, carried: events.Carried) -> None:
        self.take_turn(team := carried.attempt.team)
        if at := self._at[team]:
            leg, unhindered = at[0], at[1] + carried.gained
            line = [carried.progress] if self._adjustments_to_come else self._lengths[leg : leg + 1]
            right = (carried.leg, carried.progress) == (leg, min([unhindered, *line]))
            self.require(right, team, "do not carry on from where they were")
        self._at[team] = carried.leg, carried.progress


def _changes_the_course(event: Event) -> bool:
    return isinstance(event, events.LegEdited) or (isinstance(event, Adjusted) and event.target == COURSE)


LEDGER = RelayLedger
