"""One sentence for each turn of a foot race. This picks what to say, and phrases.toml has the words."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bot.board.phrases import Clause, Cue, PhraseBook
from bot.board.text import Names, ordinal, with_article
from bot.records.story import StoryEntry
from engine import queries
from engine.events import Spent
from engine.footrace import arithmetic as rule
from engine.footrace.events import Jump, Ran
from engine.footrace.state import OnFoot, Runner

PHRASES_FILE = Path(__file__).with_name("phrases.toml")
PHRASES = PhraseBook(PHRASES_FILE)
STRONG_DIE, STRONG_YARDS, WEAK_DIE = 15, 12, 6
NARROW_MARGIN, LAST_GASP, JUST_SHORT, CLOSE_BEHIND = 1, 2, 3, 5


class Turn(NamedTuple):
    """Level runners move at once, so `after` holds all their moves."""

    ran: Ran
    before: OnFoot
    after: OnFoot
    names: Names


def sentence(
    ran: Ran,
    entry: StoryEntry,
    names: Names,
    outcome: Callable[[Turn], Clause],
    phrases: PhraseBook = PHRASES,
) -> str:
    """`outcome` says where a turn without a trip has left the runner."""
    before, after = entry.before, entry.after
    assert isinstance(before, OnFoot) and isinstance(after, OnFoot)
    turn = Turn(ran, before, after, names)
    together = [event for event in entry.events if isinstance(event, Ran)]
    taken = sum([runner.last_round for runner in before.runners]) + together.index(ran)
    shuffle = sum([runner.round_start for runner in before.runners]) or together[0].move.die.result
    if not ran.jumps:
        clauses = [outcome(turn)]
    elif ran.jumps[-1].tripped:
        clauses = [_trip(turn, ran.jumps[-1])]
    else:
        clauses = [_clearance(ran.jumps[-1]), outcome(turn)]
    return phrases.sentence(names[ran.runner], Cue(taken, shuffle), _effort(turn), *clauses)


def spent(event: Spent, entry: StoryEntry, names: Names) -> str:
    before, after = entry.before, entry.after
    assert isinstance(before, OnFoot) and isinstance(after, OnFoot)
    earlier = [each for each in entry.events if isinstance(each, Spent)].index(event)
    cue = Cue(earlier + sum(runner.status == "spent" for runner in before.runners), after.goal)
    return f"{names[event.entrant]} {PHRASES.say('spent', cue, yard=after.runner(event.entrant).distance)}."


def placing(turn: Turn) -> Clause:
    """The outcome of a turn in a race for places."""
    ran, before, after, names = turn
    if ran.distance >= after.goal:
        return _finish(turn)
    rivals = [runner for runner in after.field if runner.id != ran.runner]
    was = {runner.id: runner.distance for runner in before.runners}
    start = was[ran.runner]
    ahead = [rival for rival in rivals if rival.distance > ran.distance]
    level = [rival for rival in rivals if rival.distance == ran.distance]
    passed = [rival for rival in rivals if was[rival.id] > start and rival.distance < ran.distance]
    leading = bool(rivals) and not ahead and not level
    if passed and not level:
        values = {"rival": names[max(passed, key=_distance).id], "place": ordinal(len(ahead) + 1)}
        return Clause("outcome.lead.taken" if leading else "outcome.passes", 1, values)
    if leading and any(was[rival.id] >= start for rival in rivals):
        return Clause("outcome.lead.opened", 1, {"yard": ran.distance})
    if news := setback(turn):
        return news
    if leading and ran.yards:
        return Clause("outcome.lead.kept", 1, onward(turn).values)
    if level:
        return Clause("outcome.level", 0, {"rival": names[level[0].id], "yard": ran.distance})
    nearest = min((rival for rival in ahead if rival.status == "running"), key=_distance, default=None)
    if nearest and (gap := nearest.distance - ran.distance) <= CLOSE_BEHIND:
        return Clause("outcome.close", 0, {"rival": names[nearest.id], "gap": gap})
    return onward(turn)


def setback(turn: Turn) -> Clause | None:
    """Falling just short of the goal, or failing for Endurance."""
    values = onward(turn).values
    if turn.after.goal - turn.ran.distance <= JUST_SHORT:
        return Clause("outcome.short", -1, values)
    if turn.ran.was_winded:
        return None  # the sentence has opened with their breath already
    if rule.is_winded(turn.ran.endurance.total):
        return Clause("outcome.winded", -1, values)
    return Clause("outcome.tired", -1, values) if rule.tires(turn.ran.endurance.total) else None


def onward(turn: Turn) -> Clause:
    return Clause(
        "outcome.onward" if turn.ran.yards else "outcome.still",
        0,
        {"yard": turn.ran.distance, "gap": turn.after.goal - turn.ran.distance},
    )


def _distance(runner: Runner) -> int:
    return runner.distance


def _effort(turn: Turn) -> Clause:
    ran, race = turn.ran, turn.before
    if not ran.yards:
        return Clause("effort.stuck", -1)
    if ran.was_winded:
        return Clause("effort.winded", -1)
    if race.runner(ran.runner).tripped:
        return Clause("effort.rising")
    manner = "push" if ran.pushed else "start" if race.round == 1 else "pace"
    if ran.move.die.result >= STRONG_DIE and ran.yards >= STRONG_YARDS:
        return Clause(f"effort.{manner}.strong", 1)
    if ran.move.die.result <= WEAK_DIE:
        return Clause(f"effort.{manner}.weak", -1)
    scenic = f"effort.scenery.{race.scenery}"
    return Clause(scenic if manner == "pace" and scenic in PHRASES.lists else f"effort.{manner}.plain", 1)


def _clearance(jump: Jump) -> Clause:
    narrow = not jump.hurdle.secret_dc and jump.roll.total - jump.hurdle.dc <= NARROW_MARGIN
    return _at_hurdle(jump, "scraped" if narrow else "cleared", 1)


def _trip(turn: Turn, jump: Jump) -> Clause:
    reached = turn.before.runner(turn.ran.runner).distance + turn.ran.yards
    return _at_hurdle(jump, "robbed" if reached >= turn.after.goal else "tripped", -1)


def _at_hurdle(jump: Jump, how: str, mood: int) -> Clause:
    hurdle = jump.hurdle
    if not hurdle.name and hurdle.skill == "acrobatics":
        return Clause(f"hurdle.{how}", mood, {"yard": hurdle.yard})
    return Clause(f"obstacle.{how}", mood, {"obstacle": with_article(hurdle.name or "obstacle")})


def _finish(turn: Turn) -> Clause:
    ran, _, after, names = turn
    home = [each for each in queries.standings(after) if each.status == "finished"]
    own = next(each for each in home if each.id == ran.runner)
    place = ordinal(own.place or 0)
    if tied := [each for each in home if each.place == own.place and each is not own]:
        return Clause("outcome.finish.tied", 1, {"rival": names[tied[0].id], "place": place})
    if own.place == 1:
        return Clause(f"outcome.finish.{'gasp' if ran.distance - after.goal <= LAST_GASP else 'first'}", 1)
    just_ahead = home[home.index(own) - 1]
    if just_ahead.finish[0] == own.finish[0]:
        return Clause("outcome.finish.photo", 0, {"rival": names[just_ahead.id], "place": place})
    return Clause("outcome.finish.placed", 0, {"place": place})
