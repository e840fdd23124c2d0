"""One server does its worst within the limits, while small races go on in others.

It has the largest race of each game at round 300, and a crowd who keep asking for all that is slow.
"""

import asyncio
import itertools
from collections.abc import Sequence
from time import perf_counter, time
from typing import Any

from benchmarks.harness import seeding
from benchmarks.harness.audit import audit
from benchmarks.harness.conditions import USUAL
from benchmarks.harness.extras import IN_TIME_SECONDS, Extras
from benchmarks.harness.figures import milliseconds
from benchmarks.harness.games import every_game, largest_lobby
from benchmarks.harness.host import BOT, Host, hosting
from benchmarks.harness.party import people_in, play_together
from benchmarks.harness.payloads import CHANNELS_PER_SERVER, Person
from bot.records.race import Options, Race
from engine.state import LAST_ROUND

GREEDY_CHANNEL = 100 * CHANNELS_PER_SERVER  # and those after it, which are in the same server
CROWD = 30
ASKED_A_SECOND = 10
SLOW_COMMANDS = ("race odds", "race export", "race log", "race standings")
GAP = 1.5
SEED = 3


def run(quick: bool, games: Sequence[str] = ()) -> dict[str, object]:
    return asyncio.run(contend(games or every_game(), 15 if quick else 30))


async def contend(
    games: Sequence[str], seconds: float, to_round: int = LAST_ROUND, program: str = BOT
) -> dict[str, Any]:
    async with hosting(USUAL, SEED) as host:
        starts = (
            seeding.lobby(host.stub.channels.new_id(), channel, largest_lobby(game), Options("manual"))
            for channel, game in enumerate(games, GREEDY_CHANNEL)
        )
        largest = [seeding.played(start, to_round=to_round) for start in starts]
        await seeding.install(host, largest)
        groups = seeding.groups(len(games), games)
        seeded = await seeding.at_every_stage(host, groups, SEED)
        await host.start(program)
        extras, until, ended = Extras(host.stub.channels), perf_counter() + seconds, time() + seconds
        parties = [group.party(host, SEED) for group in groups]
        await asyncio.gather(
            _crowd(host, [race for race, _ in largest], seconds), play_together(parties, GAP, until, grace=3)
        )
        await asyncio.sleep(IN_TIME_SECONDS)
        host.kill()
        taps = host.stub.channels.taps.values()
        theirs = [tap for tap in taps if tap.channel < GREEDY_CHANNEL]
        findings = audit(host.stored, theirs, seeded)
        small = (race for race in host.stored.races() if race.channel_id < GREEDY_CHANNEL)
        shown = extras.judge(host.stored, small, ended, seconds)
        failures = {
            "late": sum(tap.responded_at is None for tap in theirs),
            "lost": len(findings.lost | findings.wrongly_refused),
            "results_without_replay": shown["results_without_replay"],
            **host.faults(),
        }
        return {
            "holds": shown["with_picture"] == shown["with_odds"] == 1 and not any(failures.values()),
            **shown,
            **failures,
            "clicks": len(theirs),
            "slowest_answer_ms": milliseconds((tap.seconds for tap in theirs if tap.answer), 100),
            "crowd_asked": len(taps) - len(theirs),
            "crowd_unanswered": sum(tap.answer is None for tap in taps if tap.channel >= GREEDY_CHANNEL),
        }


async def _crowd(host: Host, races: Sequence[Race], seconds: float) -> None:
    """Nobody waits for an answer before asking again."""
    onlookers = itertools.cycle(Person(10 + n, f"Onlooker {n}") for n in range(CROWD))
    asks = itertools.cycle(itertools.product((*SLOW_COMMANDS, "gm undo", "advice"), races))
    async with asyncio.TaskGroup() as group:
        for what, race in itertools.islice(asks, int(seconds * ASKED_A_SECOND)):
            gm, player, *_ = people_in(race.channel_id)
            if what != "advice":
                person = next(onlookers) if what in SLOW_COMMANDS else gm
                group.create_task(host.stub.slash(person, race.channel_id, what))
            elif board := host.stub.channels.board(race.channel_id):
                group.create_task(host.stub.click(player, board, f"advice:{race.id}"))
            await asyncio.sleep(1 / ASKED_A_SECOND)
