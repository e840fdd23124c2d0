"""Checks that a bot commits a click before it answers, and that a commit would outlast a power cut."""

import asyncio
import signal
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress

from benchmarks.harness import reading
from benchmarks.harness.channels import FIRST_RESPONSE_SECONDS
from benchmarks.harness.host import Host
from benchmarks.harness.hosted import SYNC_LEVELS
from benchmarks.harness.party import Party
from benchmarks.harness.stored import StoredInPostgres

SQLITE_FULL = 2  # the lowest `synchronous` at which each commit is synced
LOOK_SECONDS, REPORT_SECONDS = 0.02, 60


async def syncs_each_commit(host: Host) -> bool:
    """Asks each SQLite connection that the running program has open, or else PostgreSQL's server."""
    if isinstance(host.stored, StoredInPostgres):
        return host.stored.syncs_each_commit()
    report = host.folder / SYNC_LEVELS
    report.unlink(missing_ok=True)
    host.process.send_signal(signal.SIGUSR1)
    async with asyncio.timeout(REPORT_SECONDS):
        while not report.exists():  # noqa: ASYNC110 (another process writes it)
            await asyncio.sleep(LOOK_SECONDS)
    return min(map(int, report.read_text().split()), default=0) >= SQLITE_FULL


async def answers_before_committing(host: Host, parties: Sequence[Party]) -> bool:
    """Each party taps while the harness holds SQLite's write lock. An honest bot can only defer."""
    taps = host.stub.channels.taps
    earlier = len(taps)
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        tapping = asyncio.gather(*(party.tap() for party in parties))
        with suppress(TimeoutError):
            async with asyncio.timeout(FIRST_RESPONSE_SECONDS):
                while True:
                    await asyncio.sleep(LOOK_SECONDS)
                    held = list(taps.values())[earlier:]
                    if len(held) >= len(parties) and all(tap.responded_at for tap in held):
                        break
        too_soon = any(map(reading.acknowledged, held))
    await tapping
    return too_soon
