"""Holds what people were told against what the database holds."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import msgspec

from benchmarks.harness import reading
from benchmarks.harness.channels import Channels, Tap
from bot.board import layout
from bot.records.log import Entry
from bot.records.notes import TimedOut
from bot.records.race import Race
from bot.store.codec import unpack
from bot.table.service import REQUESTS_REMEMBERED
from engine import queries
from engine.events import Entered, Started


@dataclass
class Findings:
    lost: set[int] = field(default_factory=set)  # taps that were acknowledged, and are not there
    twice: int = 0  # effects beyond one for each tap that could have had one
    torn: set[int] = field(default_factory=set)  # races whose snapshot and log disagree


def audit(database: Path, taps: Iterable[Tap], seeded: Mapping[int, int]) -> Findings:
    """`taps` are all that were sent to some races. `seeded` is how long a race's log was before any."""
    by_race: defaultdict[int, list[Tap]] = defaultdict(list)
    for tap in filter(reading.is_change, taps):
        by_race[race_of(tap)].append(tap)
    findings = Findings()
    with closing(_open(database)) as connection:
        connection.execute("BEGIN")  # one view of the database, although the bot may be writing
        for race_id, own in by_race.items():
            row = connection.execute("SELECT snapshot FROM races WHERE id = ?", (race_id,)).fetchone()
            if row is None:
                findings.lost |= {tap.id for tap in own if reading.acknowledged(tap)}
                continue
            race = unpack(Race, row[0])
            bodies = connection.execute(
                "SELECT body FROM entries WHERE race_id = ? ORDER BY number", (race_id,)
            )
            log = [unpack(Entry, body) for (body,) in bodies]
            if [entry.number for entry in log] != list(range(1, race.logged + 1)) or log[
                -1
            ].game != race.game:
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
        findings.twice += (effects - Counter(_meant(tap) for tap in taps if not reading.refused(tap))).total()
    findings.twice += len(race.requests) - len(set(race.requests))
    effects |= Counter(_forced_turns(whole_log))
    remembered_from = min(race.requests) if len(race.requests) == REQUESTS_REMEMBERED else 0
    for tap in taps:
        if not reading.acknowledged(tap) or tap.control.startswith("/"):
            continue
        meant = _meant(tap)
        if not effects[meant] or (tap.id > remembered_from and tap.id not in race.requests):
            findings.lost.add(tap.id)
        effects[meant] -= meant[1] == "rival" and effects[meant] > 0  # each adds one more


def _meant(tap: Tap) -> tuple[int, str]:
    """Who asked for what, such as "join" or "3:push"."""
    name, _, *args = f"{tap.control}:".split(":")
    return tap.person.id, ":".join(args[:-1]) if name == "choose" else name


def _effects(race: Race, log: list[Entry]) -> Iterator[tuple[int, str]]:
    for entry in log:
        if Started() in entry.events:
            yield entry.actor, "start"
        elif entered := [event.runner for event in entry.events if isinstance(event, Entered)]:
            yield entry.actor, "join" if entered[0] in entry.seats else "rival"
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


def latest_races(database: Path) -> list[Race]:
    """The last race of each channel."""
    query = "SELECT snapshot FROM races WHERE id IN (SELECT max(id) FROM races GROUP BY channel_id)"
    with closing(_open(database)) as connection:
        return [unpack(Race, snapshot) for (snapshot,) in connection.execute(query)]


def count_races(database: Path, *, live: bool) -> int:
    with closing(_open(database)) as connection:
        return int(connection.execute("SELECT count(*) FROM races WHERE live = ?", (live,)).fetchone()[0])


def stale_boards(database: Path, channels: Channels) -> list[int]:
    """The races whose channel does not show them as they stand. Odds and pictures may be there or not."""

    def is_current(race: Race) -> bool:
        board = channels.board(race.channel_id)
        shown = reading.read(board.components if board else b"")
        due = reading.read(msgspec.json.encode(layout.board(race, layout.Extras())))
        lines = (line.removesuffix(" · autopilot") for line in due.text.splitlines())
        return set(due.controls) <= set(shown.controls) and all(line in shown.text for line in lines)

    return [race.id for race in latest_races(database) if not is_current(race)]


def _open(database: Path) -> sqlite3.Connection:
    """Read only, so that what a killed bot left in its write-ahead log is still there for the next."""
    return sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)
