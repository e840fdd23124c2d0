"""Holds what people were told against what the database holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from benchmarks.harness import reading, seeding
from benchmarks.harness.channels import Channels, Tap, wall_time
from benchmarks.harness.stored import Stored
from bot.records.log import Entry
from bot.records.notes import TimedOut
from bot.records.race import Race
from bot.table.service import REQUESTS_REMEMBERED
from engine import games, queries
from engine.decisions import Decision
from engine.events import Entered, Started


@dataclass
class Findings:
    lost: set[int] = field(default_factory=set)  # taps that were acknowledged, and are not there
    wrongly_refused: set[int] = field(default_factory=set)  # taps that the race allowed, and are not there
    twice: int = 0  # effects beyond one for each tap that could have had one
    torn: set[int] = field(default_factory=set)  # races whose snapshot and log disagree


def audit(stored: Stored, taps: Iterable[Tap], seeded: Mapping[int, int]) -> Findings:
    """`taps` are all that were sent to some races. `seeded` is how long a race's log was before any."""
    by_race: defaultdict[int, list[Tap]] = defaultdict(list)
    for tap in filter(reading.is_change, taps):
        by_race[race_of(tap)].append(tap)
    findings = Findings()
    with stored.one_view():
        for race_id, own in by_race.items():
            if (race := stored.race(race_id)) is None:
                findings.lost |= {tap.id for tap in own if reading.acknowledged(tap)}
                in_the_way = stored.race_before(race_id, own[0].channel)
                if reading.refused(own[0]) and (in_the_way is None or in_the_way.over):
                    findings.wrongly_refused.add(own[0].id)
                continue
            log = stored.log(race_id)
            numbered = [entry.number for entry in log] == list(range(1, race.logged + 1))
            if not numbered or log[-1].game != race.game:
                findings.torn.add(race_id)
            _compare(race, log, seeded.get(race_id, 0), own, findings)
    return findings


def race_of(tap: Tap) -> int:
    """A race takes the id of the command that opened it."""
    return tap.id if tap.control.startswith("/") else int(tap.control.split(":")[1])


def _compare(race: Race, whole_log: list[Entry], seeded: int, taps: list[Tap], findings: Findings) -> None:
    log = whole_log[seeded:]
    effects = Counter(_effects(race, log))
    if not any(isinstance(event, TimedOut) for entry in log for event in entry.events):  # autopilot's, then
        rules = games.rules_of(race.game)
        # Once a race is settled, autopilot plays out the rest.
        asked = [
            entry
            for before, entry in pairwise(whole_log[max(seeded - 1, 0) :])
            if before.game.phase != "running" or not rules.settled(before.game)
        ]
        findings.twice += (Counter(_effects(race, asked)) - Counter(map(_meant, taps))).total()
    findings.twice += len(race.requests) - len(set(race.requests))
    effects |= Counter(_forced_turns(whole_log))
    remembered_from = min(race.requests) if len(race.requests) == REQUESTS_REMEMBERED else 0
    for tap in taps:
        if tap.answer is None or tap.control.startswith("/"):
            continue
        meant = _meant(tap)
        saved = tap.id < remembered_from or tap.id in race.requests
        if effects[meant] and saved:
            effects[meant] -= meant[1] == "rival" and reading.acknowledged(tap)  # each adds one more
        elif reading.acknowledged(tap):
            if not (saved and (_lapsed(tap, whole_log) or _changed_later(tap, taps))):
                findings.lost.add(tap.id)
        elif reading.refused(tap) and _allowed(tap, whole_log):
            findings.wrongly_refused.add(tap.id)


def _allowed(tap: Tap, log: list[Entry]) -> bool:
    """Whether the race still allowed a tap at the time that it was answered."""
    assert tap.answer
    then = next((entry for entry in reversed(log) if entry.at <= wall_time(tap.answer.at)), log[0])
    if reading.Control(tap.control).name != "choose":
        return then.game.phase == "lobby" and tap.person.id not in then.seats.values()
    return _on_offer(tap, then, queries.decisions(then.game))


def _lapsed(tap: Tap, log: list[Entry]) -> bool:
    """Whether an early choice came to nothing, as its turn never came or no longer had that option."""
    return (
        reading.Control(tap.control).name == "choose"
        and not any(_on_offer(tap, entry, queries.due(entry.game)) for entry in log)
        and not _on_offer(tap, log[-1], queries.decisions(log[-1].game))
    )


def _changed_later(tap: Tap, taps: list[Tap]) -> bool:
    """Whether they chose otherwise for the same turn, as when their option was closed for a time."""
    turn = tap.control.rpartition(":")[0]
    return tap.control.startswith("choose") and any(
        each.id > tap.id and each.person == tap.person and each.control.rpartition(":")[0] == turn
        for each in taps
        if each.control != tap.control and not reading.refused(each)
    )


def _on_offer(tap: Tap, then: Entry, decisions: Iterable[Decision]) -> bool:
    control = reading.Control(tap.control)
    return any(
        (decision.moment, option.id) == (control.subject, control.option)
        for decision in decisions
        if then.seats.get(decision.runner) == tap.person.id
        for option in decision.options
    )


def _meant(tap: Tap) -> tuple[int, str]:
    """Who asked for what, such as "join" or "3:push"."""
    name, _, *args = f"{tap.control}:".split(":")
    return tap.person.id, ":".join(args[:-1]) if name == "choose" else name


def _effects(race: Race, log: list[Entry]) -> Iterator[tuple[int, str]]:
    added: set[tuple[float, int]] = set()  # the lobby's fit can add NPCs in the same change as a tap's
    for entry in log:
        entered = [event.runner for event in entry.events if isinstance(event, Entered)]
        if Started() in entry.events:
            yield entry.actor, "start"
        elif entered and entered[0] in entry.seats:
            yield entry.actor, "join"
        elif entered and entry.actor == race.gm and (entry.at, entry.actor) not in added:
            added.add((entry.at, entry.actor))
            yield entry.actor, "rival"
    for choices in (*(entry.choices for entry in log), race.choices):
        for decision, choice in choices.items():
            moment, _, runner = decision.partition("/")
            if runner in race.seats:
                yield race.seats[runner], f"{moment}:{choice.option}"


def _forced_turns(log: list[Entry]) -> Iterator[tuple[int, str]]:
    """A player may tap the only option that they have. The log holds that turn, but no choice for it."""
    for before, entry in pairwise(log):
        for decision in queries.due(before.game) if entry.kind == "turn" else ():
            if decision.automatic and decision.runner in entry.seats:
                yield entry.seats[decision.runner], f"{decision.moment}:{decision.default}"


def stale_boards(stored: Stored, channels: Channels) -> list[int]:
    """The races whose channel does not show them as they stand. Odds and pictures may be there or not."""

    def is_current(race: Race) -> bool:
        board = channels.board(race.channel_id)
        shown = reading.read(board.components if board else b"")
        due = reading.read(seeding.board_of(race))
        words = (Counter(page.text.split()) for page in (due, shown))
        return set(due.controls) <= set(shown.controls) and next(words) <= next(words)

    return [race.id for race in stored.latest_races() if not is_current(race)]
