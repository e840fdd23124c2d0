"""A knockout of 200 under Discord's rate limits, beside a small race in another server.

The quick form has 40 entrants, on a course of about three rounds.

In each round before the final the bot is killed three times: while it opens the heats, while they are run,
and before the next draw. A click that was under way at a kill, and so got no answer, is tapped again and is
not counted as late. The GM starts each heat as soon as it shows. Rounds that ask nobody take 0.2 seconds.
"""

import asyncio
import contextlib
from collections.abc import Callable
from time import perf_counter, time
from typing import Any

from benchmarks.harness import payloads, reading
from benchmarks.harness.audit import audit
from benchmarks.harness.channels import FIRST_RESPONSE_SECONDS, Tap
from benchmarks.harness.conditions import USUAL, Conditions
from benchmarks.harness.extras import LEAST_SHARES, Extras
from benchmarks.harness.games import Keys
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.party import Party
from benchmarks.harness.payloads import Message, Person
from benchmarks.harness.stored import Stored
from benchmarks.harness.stub import answered
from bot.records.cup import CupAndRaces, HostedCup
from bot.records.race import Race
from bot.store.codec import unpack

CHANNEL, SMALL_RACE_CHANNEL = 1, 1 + payloads.CHANNELS_PER_SERVER
GM = Person(5_000_000, "Gamemaster")
ENTRIES_A_SECOND = 20
BOARD_SECONDS = 30  # from the draw
LOOK_SECONDS = 0.1
JUDGING_SECONDS = 0.5
ROUND_OF_THE_KILL = 2  # of a heat
# It holds if it has a champion, none of these, and the small race gets its pictures and odds.
FAULTS = (
    *("late", "lost", "wrongly_refused", "applied_twice", "heats_opened_twice", "heats_with_late_boards"),
    *("errors_logged", "discord_violations"),
)
SEED = 11


def run(quick: bool) -> dict[str, object]:
    if quick:
        return asyncio.run(knockout(40, {"goal": 60}, within=44, heat_gap=0.02, small_gap=1))
    return asyncio.run(knockout(200, {}, within=900, heat_gap=1, small_gap=3))


async def knockout(
    entrants: int,
    course: Keys,
    within: float,
    heat_gap: float,
    small_gap: float,
    conditions: Conditions = USUAL,
) -> dict[str, Any]:
    """`course` is the options of /race new. The gaps are mean seconds between taps, and `within` ends it."""
    async with hosting(conditions, SEED) as host:
        host.settings = {"ROUND_SECONDS": "0.2"}
        host.stub.servers = set(map(payloads.server_of, (CHANNEL, SMALL_RACE_CHANNEL)))
        night = _RaceNight(host, entrants, heat_gap)
        small = Party(host.stub, SMALL_RACE_CHANNEL, SEED, stored=host.stored)
        small.patience = FIRST_RESPONSE_SECONDS
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(within), asyncio.TaskGroup() as tasks:
                await night.start()
                playing = tasks.create_task(small.play(small_gap, float("inf")))
                await night.play(course, tasks)
                playing.cancel()
        night.kill()
        figures: dict[str, Any] = night.figures() | night.clicks() | night.small_race() | host.faults()
        short = [key for key in FAULTS if figures[key]] + ["champion"] * (not figures["champion"])
        short += [key for key, least in LEAST_SHARES.items() if (figures[key] or 0) < least]
        return {"holds": not short, "falls_short_on": short} | figures


class _StoredCup(Stored):
    def now(self) -> CupAndRaces:
        with self.one_view():
            [(body,)] = self._rows("SELECT body FROM cups")
            return CupAndRaces(unpack(HostedCup, body), {race.id: race for race in self.races()})


class _Heat(Party):
    """The entrants of one heat, who never open a race of their own."""

    async def _open(self) -> Tap:
        return await self.command("race board")


class _RaceNight:
    def __init__(self, host: Host, entrants: int, heat_gap: float) -> None:
        self._host, self._stub, self._stored = host, host.stub, _StoredCup(host.database)
        self._people = {GM.id + n: Person(GM.id + n, f"Runner {n}") for n in range(1, entrants + 1)}
        self._heat_gap = heat_gap
        self._lives: list[tuple[Extras, float]] = []  # what each process showed, and when it was killed
        self._extras: Extras | None = None
        self._down: list[tuple[float, float]] = []
        self._board_seconds: list[float] = []  # for each heat, from its draw

    async def start(self) -> None:
        await self._host.start()
        self._extras = Extras(self._stub.channels)
        if self._down:
            self._down[-1] = self._down[-1][0], perf_counter()

    def kill(self) -> None:
        self._host.kill()
        if self._extras:
            self._lives.append((self._extras, time()))
            self._down.append((perf_counter(), float("inf")))
        self._extras = None

    async def play(self, course: Keys, tasks: asyncio.TaskGroup) -> None:
        # As a full lobby's button does, since that is the shortest way to a knockout on a given course.
        lobby = await answered(await self._stub.slash(GM, CHANNEL, "race new", **course))
        assert lobby.original
        await self._stub.click(GM, lobby.original, f"cup-from-lobby:{lobby.id}")
        await self._until_offered("cup-enter")
        entries = []
        for person in self._people.values():
            entries.append(tasks.create_task(self._tap(person, "cup-enter")))
            await asyncio.sleep(1 / ENTRIES_A_SECOND)
        await asyncio.gather(*entries)
        while self._stored.now().champions is None:
            await self._play_round(tasks)
        await self._until(lambda now: now.hosted.over and not self._offered("cup-withdraw"))

    async def _play_round(self, tasks: asyncio.TaskGroup) -> None:
        index = len(self._stored.now().cup.rounds)
        await self._until_offered("cup-next", str(index))
        drawn_at = (await self._tap(GM, "cup-next")).sent_at
        heats = (await self._until(lambda now: len(now.cup.rounds) > index)).cup.heats(index)
        killing = tasks.create_task(self._kill_in_round(index)) if len(heats) > 1 else None
        playing: dict[int, asyncio.Task[None]] = {}

        def all_run(now: CupAndRaces) -> bool:
            for race in (now.races[heat] for heat in heats if heat in now.races):
                if race.id not in playing and self._stub.channels.board(race.channel_id):
                    self._board_seconds.append(perf_counter() - drawn_at)
                    playing[race.id] = tasks.create_task(self._play_heat(race))
            return all(heat in now.results for heat in heats)

        await self._until(all_run)
        await asyncio.gather(*playing.values())
        if killing:
            await killing
            await self._restart()

    async def _kill_in_round(self, index: int) -> None:
        def races(now: CupAndRaces) -> list[Race]:
            return [race for heat, race in now.races.items() if heat.round == index]

        await self._until(lambda now: 2 * len(races(now)) >= len(now.cup.rounds[index]) - 1)
        await self._restart()
        await self._until(
            lambda now: (
                not now.unopened
                and any(each.over or each.game.round >= ROUND_OF_THE_KILL for each in races(now))
            )
        )
        await self._restart()

    async def _restart(self) -> None:
        self.kill()
        await self.start()

    async def _play_heat(self, race: Race) -> None:
        party = _Heat(self._stub, race.channel_id, SEED, stored=self._host.stored)
        party.gm, party.players = GM, [self._people[user] for user in race.seats.values()]
        party.race_id, party.patience = race.id, FIRST_RESPONSE_SECONDS
        party.replay = party.wants_rival = party.reads_log = False
        playing = asyncio.create_task(party.play(self._heat_gap, float("inf")))
        try:
            while not ((latest := self._host.stored.race(race.id)) and latest.over):
                await asyncio.wait([playing], timeout=LOOK_SECONDS)
                if playing.done():
                    return playing.result()
        finally:
            playing.cancel()

    def _offered(self, name: str) -> list[reading.Control]:
        return reading.read(message.components).named(name) if (message := self._message()) else []

    def _message(self) -> Message | None:
        shown = reversed(self._stub.channels.public(CHANNEL))
        return next((each for each in shown if b"cup-rules" in each.components), None)

    async def _until_offered(self, name: str, *args: str) -> None:
        while list(args) not in (each.args[1:] for each in self._offered(name)):  # noqa: ASYNC110
            await asyncio.sleep(LOOK_SECONDS)

    async def _tap(self, person: Person, name: str) -> Tap:
        message = self._message()
        assert message
        return await answered(await self._stub.click(person, message, self._offered(name)[0].id))

    async def _until(self, reached: Callable[[CupAndRaces], bool]) -> CupAndRaces:
        while not reached(now := self._stored.now()):  # noqa: ASYNC110 (it is another process's database)
            await asyncio.sleep(2 * LOOK_SECONDS)
        return now

    def figures(self) -> dict[str, Any]:
        now, channels = self._stored.now(), self._stub.channels
        heats = sum(map(len, now.cup.rounds))
        races = [race for race in self._stored.races() if race.cup]
        pings = [sum(bool(each.content) for each in channels.public(race.channel_id)) for race in races]
        in_time = sum(seconds <= BOARD_SECONDS for seconds in self._board_seconds)
        return {
            "entrants": len(now.cup.contenders),
            "champion": " and ".join(now.cup.names[each] for each in now.hosted.champions or ()) or None,
            "heats": [len(each) for each in now.cup.rounds],
            "kills": len(self._down) - 1,
            "heats_opened_twice": max(len(races), len(channels.threads), heats) - heats,
            "heats_with_late_boards": heats - in_time,
            "slowest_board_seconds": round(max(self._board_seconds, default=0), 1),
            "heats_pinged_twice": sum(count > 1 for count in pings),
        }

    def clicks(self) -> dict[str, int]:
        def met_a_kill(tap: Tap) -> bool:
            waited = FIRST_RESPONSE_SECONDS * (2 if tap.deferred else 1)
            return any(killed - waited <= tap.sent_at <= back for killed, back in self._down)

        taps = list(self._stub.channels.taps.values())
        findings = audit(self._host.stored, taps, {})
        due = [tap for tap in taps if not met_a_kill(tap)]
        entered = set(self._stored.now().hosted.seats.values())
        return {
            "clicks": len(taps),
            "late": sum(tap.responded_at is None for tap in due),  # the stub takes none after 3 seconds
            "lost": len(findings.lost | {tap.id for tap in due if tap.answer is None})
            + len(self._people.keys() - entered),
            "wrongly_refused": len(findings.wrongly_refused),
            "applied_twice": findings.twice,
            "cut_off_by_a_kill": sum(tap.answer is None and met_a_kill(tap) for tap in taps),
        }

    def small_race(self) -> dict[str, float | None]:
        """Its turns are judged for as long as each of the bot's processes lived."""
        races = [race for race in self._stored.races() if race.channel_id == SMALL_RACE_CHANNEL]
        lives = [
            extras.judge(self._host.stored, races, until, JUDGING_SECONDS) for extras, until in self._lives
        ]
        figures: dict[str, float | None] = {}
        for share, count in (("with_picture", "pictures_judged"), ("with_odds", "odds_judged")):
            judged = figures[count] = sum(life[count] or 0 for life in lives)
            met = sum((life[share] or 0) * (life[count] or 0) for life in lives)
            figures[share] = round(met / judged, 3) if judged else None
        return figures
