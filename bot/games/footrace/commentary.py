"""One sentence for each turn on foot. This picks what to say, and phrases.toml has the words."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.board.phrases import Clause, Cue, PhraseBook
from bot.board.text import Names, ordinal
from bot.board.view import Line, Weight
from bot.games.footrace import arithmetic, words
from bot.records.story import StoryEntry
from engine import queries
from engine.events import Spent
from engine.footrace import arithmetic as rule
from engine.footrace.events import Jump, Ran
from engine.footrace.moves import MOVES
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
    earlier: tuple[Ran, ...]  # those of the level runners whose turns are told first
    latest: OnFoot  # a line claims no gap that the standings beside it would contradict


def line(
    ran: Ran,
    entry: StoryEntry,
    names: Names,
    outcome: Callable[[Turn], tuple[Clause, Weight]],
    phrases: PhraseBook = PHRASES,
) -> Line:
    """Tells a turn. `outcome` says where it has left the runner, and how much that matters."""
    before, after, latest = entry.before, entry.after, entry.latest or entry.after
    assert isinstance(before, OnFoot) and isinstance(after, OnFoot) and isinstance(latest, OnFoot)
    together = tuple(event for event in entry.events if isinstance(event, Ran))
    turn = Turn(ran, before, after, names, together[: together.index(ran)], latest)
    cue = Cue(sum([runner.last_round for runner in before.runners]) + len(turn.earlier), shuffle(before))
    (ending, weight), jump = outcome(turn), ran.jumps[-1] if ran.jumps else None
    feat = _feat(turn)
    clauses: list[Clause | None]
    if jump and jump.tripped:
        clauses = [feat or _effort(turn, cue), _trip(turn, jump)]
    elif jump:
        # A name makes enough of a story, but a plain hurdle does not.
        clauses = [feat or (None if jump.hurdle.name else _effort(turn, cue)), _clearance(turn, jump), ending]
    else:
        passed = words.the(ran.cleared[0]) if len(ran.cleared) == 1 else f"{len(ran.cleared)} obstacles"
        skipped = Clause("obstacle.skipped", 1, {"obstacle": passed}) if ran.cleared else None
        clauses = [feat or _effort(turn, cue), skipped, ending]
    return Line(
        phrases.sentence(names[ran.runner], cue, *clauses),
        arithmetic.of_turn(ran, before, names, in_full=False),
        who=names[ran.runner],
        description=jump.hurdle.description if jump else "",
        weight=max(weight, Weight.NEWS) if feat or (jump and jump.tripped) else weight,
        full_working=partial(arithmetic.of_turn, ran, before, names, in_full=True),
    )


def shuffle(race: OnFoot) -> int:
    """A number that holds still through a race, and differs between most races."""
    return race.goal + sum([runner.head_start for runner in race.runners])


def spent(event: Spent, entry: StoryEntry, names: Names) -> Line:
    before, after = entry.before, entry.after
    assert isinstance(before, OnFoot) and isinstance(after, OnFoot)
    earlier = [each for each in entry.events if isinstance(each, Spent)].index(event)
    cue = Cue(earlier + sum(runner.status == "spent" for runner in before.runners), shuffle(after))
    name, yard = names[event.entrant], after.runner(event.entrant).distance
    return Line(f"{name} {PHRASES.say('spent', cue, yard=yard)}.", who=name, weight=Weight.NEWS)


def placing(turn: Turn) -> tuple[Clause, Weight]:
    """The outcome of a turn in a race for places."""
    ran, before, after, names, _, latest = turn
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
        if leading:
            return Clause("outcome.lead.taken", 1, values), Weight.VITAL
        return Clause("outcome.passes", 1, values), Weight.USUAL
    if leading and any(was[rival.id] >= start for rival in rivals):
        return Clause("outcome.lead.opened", 1, {"yard": ran.distance}), Weight.VITAL
    if news := setback(turn):
        return news, Weight.USUAL
    now = {runner.id: runner.distance for runner in latest.runners}
    if leading and ran.yards and all(now.get(rival.id, 0) < ran.distance for rival in rivals):
        return Clause("outcome.lead.kept", 1, onward(turn).values), Weight.USUAL
    if level and now.get(level[0].id) == ran.distance:
        return Clause("outcome.level", 0, {"rival": names[level[0].id], "yard": ran.distance}), Weight.USUAL
    nearest = min((rival for rival in ahead if rival.status == "running"), key=_distance, default=None)
    still_there = nearest and now.get(nearest.id) == nearest.distance
    if nearest and still_there and (gap := nearest.distance - ran.distance) <= CLOSE_BEHIND:
        return Clause("outcome.close", 0, {"rival": names[nearest.id], "gap": gap}), Weight.USUAL
    return onward(turn), Weight.MINOR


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


def is_photo_finish(ahead: Runner, behind: Runner) -> bool:
    """Whether two finishers were close: in one round, and within a few yards by whatever ranked them."""
    margin = ahead.round_start - behind.round_start or ahead.distance - behind.distance
    return ahead.last_round == behind.last_round and margin <= CLOSE_BEHIND


def _distance(runner: Runner) -> int:
    return runner.distance


def _feat(turn: Turn) -> Clause | None:
    """A trick, or help for a friend."""
    ran, move, runner = turn.ran, MOVES[turn.ran.choice], turn.before.runner(turn.ran.runner)
    if ran.friend:
        values = {"friend": turn.names[ran.friend], "given": ran.given}
        return Clause("help.given" if ran.given else "help.in_vain", 0, values)
    if not move.is_trick:
        return None
    made = ran.stride == move.stride
    key = f"trick.{move.key if made else 'missed'}.{'named' if runner.trick_name else 'plain'}"
    uses = sum(each.trick_used and each.trick == move.key for each in turn.before.runners)
    uses += sum(each.choice == move.key for each in turn.earlier)
    return Clause(key, 1 if made else -1, {"trick": runner.trick_label}, uses)


def _effort(turn: Turn, cue: Cue) -> Clause:
    ran, race = turn.ran, turn.before
    runner = race.runner(ran.runner)
    if not ran.yards:
        return Clause("effort.stuck", -1)
    if ran.was_winded or runner.tripped:
        manner, (quality, mood) = "", ("winded", -1) if ran.was_winded else ("rising", 0)
    else:
        manner, (quality, mood) = (
            "push" if ran.pushed else "start" if race.round == 1 else "pace",
            _quality(ran),
        )
    if mount := runner.athlete.mount:
        key = "push" if ran.pushed else quality
        return Clause(f"effort.mounted.{key}", 0 if ran.pushed else mood, {"mount": words.the_mount(mount)})
    scenic = f"effort.scenery.{race.scenery}"
    if (manner, quality) == ("pace", "plain") and cue.turn % 2 and scenic in PHRASES.lists:
        return Clause(scenic, mood)
    return Clause(f"effort.{manner}.{quality}" if manner else f"effort.{quality}", mood)


def _quality(ran: Ran) -> tuple[str, int]:
    """How well the move's die fell, and the mood of that."""
    if ran.move.face >= STRONG_DIE and ran.yards >= STRONG_YARDS:
        return "strong", 1
    return ("weak", -1) if ran.move.face <= WEAK_DIE else ("plain", 1)


def _clearance(turn: Turn, jump: Jump) -> Clause:
    """A dealt obstacle's own line for a check goes to the first who passes it that way."""
    hurdle, skill = jump.hurdle, jump.skill or jump.hurdle.skill
    if card := words.card_of(hurdle):
        past = [r for r in _others(turn) if hurdle.yard in r.rolled_for and hurdle.yard not in r.tripped_at]
        if all(each.athlete.best_check(hurdle.skills).skill != skill for each in past):
            return Clause(card.passing[card.skills.index(skill)], 1, literal=True)
    narrow = not hurdle.secret_dc and jump.roll.total - hurdle.dc <= NARROW_MARGIN
    return _at_hurdle(jump, "scraped" if narrow else "cleared", 1)


def _trip(turn: Turn, jump: Jump) -> Clause:
    """A dealt obstacle's own line goes to the first who trips there."""
    ran, hurdle = turn.ran, jump.hurdle
    if turn.before.runner(ran.runner).distance + ran.yards - ran.given >= turn.after.goal:
        return _at_hurdle(jump, "robbed", -1)
    tripped = [each for each in _others(turn) if hurdle.yard in each.tripped_at]
    if (card := words.card_of(hurdle)) and not tripped:
        return Clause(card.failing, -1, literal=True)
    for rival in (turn.after.runner(each.id) for each in tripped):
        if rival.status == "running" and rival.tripped and rival.distance == hurdle.yard:
            return Clause(
                "obstacle.joined", -1, {"rival": turn.names[rival.id], "obstacle": words.the(hurdle)}
            )
    return _at_hurdle(jump, "tripped", -1)


def _others(turn: Turn) -> list[Runner]:
    """The rest of the field, as far as the story has told of them."""
    told = {each.runner for each in turn.earlier}
    others = (each for each in turn.before.field if each.id != turn.ran.runner)
    return [turn.after.runner(each.id) if each.id in told else each for each in others]


def _at_hurdle(jump: Jump, how: str, mood: int) -> Clause:
    hurdle = jump.hurdle
    if not hurdle.name and hurdle.skills == ("acrobatics",):
        return Clause(f"hurdle.{how}", mood, {"yard": hurdle.yard})
    return Clause(f"obstacle.{how}", mood, {"obstacle": words.the(hurdle)})


def _finish(turn: Turn) -> tuple[Clause, Weight]:
    ran, _, after, names, *_ = turn
    home = [each for each in queries.standings(after) if each.status == "finished"]
    own = next(each for each in home if each.id == ran.runner)
    place, weight = ordinal(own.place or 0), Weight.VITAL if own.place == 1 else Weight.USUAL
    if tied := [each for each in home if each.place == own.place and each is not own]:
        return Clause("outcome.finish.tied", 1, {"rival": names[tied[0].id], "place": place}), weight
    if own.place == 1:
        return Clause(
            f"outcome.finish.{'gasp' if ran.distance - after.goal <= LAST_GASP else 'first'}", 1
        ), weight
    rival = after.runner(home[home.index(own) - 1].id)
    key = "photo" if is_photo_finish(rival, after.runner(own.id)) else "placed"
    return Clause(f"outcome.finish.{key}", 0, {"rival": names[rival.id], "place": place}, own.place), weight
