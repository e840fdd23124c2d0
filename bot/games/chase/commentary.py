"""What a turn of a chase has done to the gap. The foot race's commentary says the rest."""

from pathlib import Path

from bot.board.phrases import Clause, Cue, PhraseBook
from bot.board.text import Names, few
from bot.board.view import Line, Weight
from bot.games.footrace import commentary as on_foot
from bot.records.story import StoryEntry
from engine.chase.state import Advanced, Caught, Chase, is_caught
from engine.footrace.events import Ran

PURSUIT = "pursuit"
PHRASES = PhraseBook(on_foot.PHRASES_FILE, Path(__file__).with_name("phrases.toml"))


def turn(ran: Ran, entry: StoryEntry, names: Names) -> Line:
    assert isinstance(entry.before, Chase)
    line = on_foot.line(ran, entry, names, _outcome, PHRASES)
    return line if ran.runner in entry.before.quarry else line._replace(topic=PURSUIT)


def advance(event: Advanced, entry: StoryEntry, names: Names) -> Line:
    before, after = entry.before, entry.after
    assert isinstance(before, Chase) and isinstance(after, Chase)
    lane = [hazard.id for hazard in before.hazards].index(event.runner)
    cue = Cue((before.round - 1) * len(before.hazards) + lane, on_foot.shuffle(before))
    gap, weight = _pursuing(event.runner, before, after, names)
    name = names[event.runner]
    working = f"A fixed {event.yards} yd a round, to {event.distance} yd"
    return Line(
        PHRASES.sentence(name, cue, Clause("advance"), gap), working, name, weight=weight, topic=PURSUIT
    )


def caught(event: Caught, entry: StoryEntry, names: Names) -> Line:
    """All who are caught at once share the first one's line."""
    before, after = entry.before, entry.after
    assert isinstance(before, Chase) and isinstance(after, Chase)
    together = [each for each in entry.events if isinstance(each, Caught) and each.by == event.by]
    if event != together[0]:
        return Line()
    who = few((names[each.runner] for each in together), 8)
    if len(together) > 1 or not event.by:
        said = f"{'are' if len(together) > 1 else 'is'} caught" + (
            f" by {names[event.by]}" if event.by else ""
        )
    else:
        cue = Cue(sum(runner.status == "caught" for runner in before.runners), on_foot.shuffle(after))
        said = PHRASES.say("caught", cue, rival=names[event.by], yard=after.runner(event.runner).distance)
    return Line(f"{who} {said}.", who=who, weight=Weight.VITAL)


def _outcome(turn: on_foot.Turn) -> tuple[Clause, Weight]:
    ran, before, after, names, earlier, _ = turn
    assert isinstance(before, Chase) and isinstance(after, Chase)
    if ran.runner not in after.quarry:
        return _pursuing(ran.runner, before, after, names)
    if ran.distance >= after.goal:
        escapes = sum(runner.status == "escaped" for runner in before.runners) + len(earlier)
        return Clause("outcome.escape", 1, uses=escapes), Weight.VITAL
    # The pursuers' lines give their gap to the rearmost, so that runner's next move must be told too.
    is_rearmost = ran.runner == min(before.at_large(), key=lambda each: each.distance).id and before.round > 1
    front = after.front()
    if front and is_caught(after.runner(ran.runner).distance, front.distance):
        return Clause("outcome.cornered", -1, {"rival": names[front.id]}), Weight.VITAL
    return on_foot.setback(turn) or on_foot.onward(turn), Weight.VITAL if is_rearmost else Weight.USUAL


def _pursuing(lane: str, before: Chase, after: Chase, names: Names) -> tuple[Clause, Weight]:
    """Only the farthest pursuer catches anyone, so the others' turns matter little."""
    pursuer, front = after.entrant(lane), after.front()
    weight = Weight.VITAL if front and front.id == lane else Weight.MINOR
    fleeing = [
        each for runner in before.at_large() if (each := after.runner(runner.id)).distance < after.goal
    ]
    if not fleeing:
        return Clause("outcome.late", -1), Weight.MINOR
    nearest = min(fleeing, key=lambda runner: runner.distance)
    gap = nearest.distance - pursuer.distance
    values = {"rival": names[nearest.id], "gap": gap}
    if is_caught(nearest.distance, pursuer.distance):
        return Clause("outcome.reaches", 1, values), weight
    if gap <= on_foot.CLOSE_BEHIND:
        return Clause("outcome.close", 1, values), weight
    gaining = gap < before.runner(nearest.id).round_start - before.entrant(lane).round_start
    return Clause("outcome.gaining" if gaining else "outcome.trailing", int(gaining), values), weight
