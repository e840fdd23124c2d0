"""What a chase is remembered for: a narrow escape, a near miss and a helping hand."""

from collections import Counter

from bot.board.history import History, round_ends, round_of
from bot.board.text import Names
from engine.chase.state import Chase
from engine.footrace.events import Ran

NARROW_ESCAPE, NEARLY_SAFE = 10, 25  # yards


def recap(history: History, names: Names) -> list[str]:
    final = history[-1].state
    assert isinstance(final, Chase)
    return [*_narrow_escape(history, final, names), *_nearly_safe(final, names), *_helper(history, names)]


def _narrow_escape(history: History, final: Chase, names: Names) -> list[str]:
    escaped = {runner.id for runner in final.field if runner.status == "escaped"}
    leads = [
        (runner.distance - front.distance, round_of(history, end), runner.id)
        for end in round_ends(history)[:-1]
        if isinstance(chase := history[end].state, Chase) and (front := chase.front())
        for runner in chase.at_large()
        if runner.id in escaped
    ]
    return [
        f"Narrowest escape: {names[lane]} was {lead} yd clear after round {number}."
        for lead, number, lane in sorted(leads)[:1]
        if lead <= NARROW_ESCAPE
    ]


def _nearly_safe(final: Chase, names: Names) -> list[str]:
    short = [(final.goal - runner.distance, runner.id) for runner in final.field if runner.status == "caught"]
    return [
        f"{names[lane]} was caught only {yards} yd from safety."
        for yards, lane in sorted(short)[:1]
        if yards <= NEARLY_SAFE
    ]


def _helper(history: History, names: Names) -> list[str]:
    given: Counter[str] = Counter()
    for event in (event for moment in history for event in moment.events if isinstance(event, Ran)):
        given[event.runner] += event.given
    return [f"{names[lane]} gave {yards} yd to friends." for lane, yards in given.most_common(1) if yards]
