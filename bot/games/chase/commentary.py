"""What a turn of a chase has done to the gap. The foot race's commentary says the rest."""

from pathlib import Path

from bot.board.phrases import Clause, Cue, PhraseBook
from bot.board.text import Names
from bot.games.footrace import commentary as on_foot
from bot.records.story import StoryEntry
from engine.chase.state import Advanced, Caught, Chase, is_caught
from engine.footrace.events import Ran

PHRASES = PhraseBook(on_foot.PHRASES_FILE, Path(__file__).with_name("phrases.toml"))


def turn(ran: Ran, entry: StoryEntry, names: Names) -> str:
    return on_foot.sentence(ran, entry, names, _outcome, PHRASES)


def advance(event: Advanced, entry: StoryEntry, names: Names) -> str:
    before, after = entry.before, entry.after
    assert isinstance(before, Chase) and isinstance(after, Chase)
    together = [each for each in entry.events if isinstance(each, Ran | Advanced)]
    cue = Cue(sum(runner.last_round for runner in before.runners) + together.index(event), event.yards)
    gap = _pursuing(event.runner, before, after, names)
    return PHRASES.sentence(names[event.runner], cue, Clause("advance"), gap)


def caught(event: Caught, entry: StoryEntry, names: Names) -> str:
    before, after = entry.before, entry.after
    assert isinstance(before, Chase) and isinstance(after, Chase)
    earlier = [each for each in entry.events if isinstance(each, Caught)].index(event)
    cue = Cue(earlier + sum(runner.status == "caught" for runner in before.runners), after.goal)
    said = PHRASES.say("caught", cue, rival=names[event.by], yard=after.runner(event.runner).distance)
    return f"{names[event.runner]} {said}."


def _outcome(turn: on_foot.Turn) -> Clause:
    ran, before, after, names = turn
    assert isinstance(before, Chase) and isinstance(after, Chase)
    if ran.runner not in after.quarry:
        return _pursuing(ran.runner, before, after, names)
    if ran.distance >= after.goal:
        return Clause("outcome.escape", 1)
    front = after.front()
    assert front is not None
    if is_caught(ran.distance, front.distance):
        return Clause("outcome.cornered", -1, {"rival": names[front.id]})
    lead = {"rival": names[front.id], "gap": ran.distance - front.distance}
    return on_foot.setback(turn) or Clause("outcome.clear", 0, lead)


def _pursuing(lane: str, before: Chase, after: Chase, names: Names) -> Clause:
    pursuer = after.entrant(lane)
    fleeing = [
        each for runner in before.at_large() if (each := after.runner(runner.id)).distance < after.goal
    ]
    if not fleeing:
        return Clause("outcome.late", -1)
    nearest = min(fleeing, key=lambda runner: runner.distance)
    gap = nearest.distance - pursuer.distance
    values = {"rival": names[nearest.id], "gap": gap}
    if is_caught(nearest.distance, pursuer.distance):
        return Clause("outcome.reaches", 1, values)
    if gap <= on_foot.CLOSE_BEHIND:
        return Clause("outcome.close", 1, values)
    was = before.runner(nearest.id).round_start - before.entrant(lane).round_start
    return Clause("outcome.gaining", 1, values) if gap < was else Clause("outcome.trailing", 0, values)
