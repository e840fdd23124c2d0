"""The story of a race in a few plain lines. It reads only standings and chances, so it fits any game."""

import itertools

from bot.board.history import History, contested, ranks, round_ends, round_of, swing
from bot.board.improvised import quotation
from bot.board.story import short_names
from bot.board.text import Names, ordinal, percent, possessive
from bot.board.view import view_of
from engine import games, queries
from engine.events import Stunted

# Less than these is no story: in a chance of winning, and in places.
_SMALLEST_SWING, _SMALLEST_COMEBACK = 0.2, 2
_MOST_STUNTS = 3
Rounds = list[tuple[int, dict[str, int]]]  # each round's number, and everyone's rank when it closed


def recap(history: History) -> list[str]:
    """Lead changes, a comeback, the biggest swing in the odds and the stunts: whichever the race had."""
    if len(history) < 2:
        return []
    final = history[-1].state
    names = short_names(queries.public(final))
    told = view_of(final).recap(history, names)
    if games.rules_of(final).has_places:
        rounds = [(round_of(history, end), ranks(history[end].state)) for end in round_ends(history)]
        open_race = contested(history)
        told += (_lead(open_race, names), _comeback(rounds, names), _swing(open_race, names))
    return [line for line in (*told, *_stunts(history, names)) if line]


def _stunts(history: History, names: Names) -> list[str]:
    """The last few. Those that backfired are the first to be left out."""
    tried = [
        event for moment in history for event in moment.events if isinstance(event, Stunted) and event.words
    ]
    return [
        f"{possessive(names[each.check.runner])} stunt {'worked' if each.check.passed else 'backfired'}: "
        + quotation(each.words)
        for each in sorted(tried, key=lambda each: each.check.passed)[-_MOST_STUNTS:]
    ]


def _lead(history: History, names: Names) -> str:
    """The lead is judged after every step, as the commentary judges it. Drawing level does not take it."""
    takers: list[tuple[int, str]] = []
    for index, moment in enumerate(history):
        ranked = ranks(moment.state)
        ahead = [entrant for entrant, rank in ranked.items() if rank == 1]
        if len(ahead) == 1 and len(ranked) > 1 and not (takers and takers[-1][1] == ahead[0]):
            takers.append((index, ahead[0]))
    if not takers:
        return ""
    index, leader = takers[-1]
    number, kept = round_of(history, index), queries.winners(history[-1].state) == (leader,)
    if len(takers) == 1:
        took = f"took the lead in round {number}" if index else "started in front"
        held = " and never gave it up" if kept and index else ", and nobody got past"
        return f"{names[leader]} {took}{held}."
    times = {2: "once", 3: "twice"}.get(len(takers), f"{len(takers) - 1} times")
    took = "took it for good" if kept else "was the last to take it,"
    return f"The lead changed hands {times}. {names[leader]} {took} in round {number}."


def _comeback(rounds: Rounds, names: Names) -> str:
    """The most places regained. Between equal climbs, the one that ended higher, then the one begun later."""
    climbs = [
        (ranked[entrant] - final, -final, number, entrant)
        for entrant, final in rounds[-1][1].items()
        for number, ranked in rounds[:-1]
        if ranked.get(entrant, 0) - final >= _SMALLEST_COMEBACK
    ]
    if not climbs:
        return ""
    gained, _, number, entrant = max(climbs)
    final = rounds[-1][1][entrant]
    return (
        f"{names[entrant]} climbed from {ordinal(final + gained)} after round {number} to {ordinal(final)}."
    )


def _swing(history: History, names: Names) -> str:
    known = [(index, moment.chances) for index, moment in enumerate(history) if moment.chances]
    spans = [(start, end, old, new) for (start, old), (end, new) in itertools.pairwise(known)]
    if not spans:
        return ""
    start, end, old, new = max(spans, key=lambda span: swing(span[2], span[3]))
    if swing(old, new) < _SMALLEST_SWING:
        return ""
    # It is told of whoever moved, unless someone else's chance changed far more.
    was = {entrant.id: entrant.progress for entrant in queries.standings(history[start].state)}
    moved = {e.id for e in queries.standings(history[end].state) if e.progress != was.get(e.id)}
    entrant = max((e for e in new if e in old), key=lambda e: abs(new[e] - old[e]) * (2 if e in moved else 1))
    first, last = round_of(history, start + 1), round_of(history, end)
    when = f"round {last}" if first == last else f"rounds {first} to {last}"
    verb = "rose" if new[entrant] > old[entrant] else "fell"
    return (
        f"Biggest swing: in {when}, {possessive(names[entrant])} chance of winning {verb} "
        f"from {percent(old[entrant])} to {percent(new[entrant])}."
    )
