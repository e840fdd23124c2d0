"""A GM and their players in one channel. They go by the board alone, and tap only what it offers."""

import asyncio
import contextlib
import random
from collections.abc import Iterable, Mapping
from time import perf_counter
from typing import Any

from benchmarks.harness import reading
from benchmarks.harness.channels import FIRST_RESPONSE_SECONDS, Tap
from benchmarks.harness.payloads import Message, Person
from benchmarks.harness.reading import Control, Page
from benchmarks.harness.stub import Stub, answered

NAMES = ("Ansa", "Brix", "Cael")
OPENERS = {"footrace": "race new", "relay": "relay new"}
BOARD_LOOKS, LOOK_SECONDS = 300, 0.1  # before the GM gives up and asks for the board
AWAY_SECONDS = 60
EARLY_SHARE = 0.25  # of a foot race's choices are tried before the runner's turn


def game_in(channel: int) -> str:
    return ("footrace", "relay")[channel % 2]


def people_in(channel: int) -> tuple[Person, ...]:
    """The GM, and then the players."""
    return tuple(Person(10**6 + 10 * channel + n, name) for n, name in enumerate(("Gamemaster", *NAMES)))


class Party:
    """Three players against one rival. `replay` has them open another race when theirs is over."""

    def __init__(self, stub: Stub, channel: int, seed: int = 1) -> None:
        self.channel = channel
        self.game = game_in(channel)
        self.gm, *self.players = people_in(channel)
        self.options: Mapping[str, Any] = {}
        self.replay = True
        self.wants_rival = True
        self.early_share = EARLY_SHARE
        self.patience = 30.0
        self._stub = stub
        self._seed = seed
        self._random = random.Random(f"{seed} {channel}")
        self._race = 0
        self._done: set[tuple[int, str]] = set()  # who has had an answer to what, in this race

    async def play(self, gap: float, until: float) -> None:
        """Taps every `gap` seconds on average, until that time or until there is nothing left to play."""
        due = perf_counter() + self._random.uniform(0, gap)
        while due < until:
            await asyncio.sleep(due - perf_counter())
            if not self._stub.connected.is_set():
                due = perf_counter() + gap * self._random.random()
                continue
            due = perf_counter() + gap * self._random.uniform(0.2, 1.8)
            if not await self.tap():
                return
            due = max(due, perf_counter())

    async def tap(self) -> Tap | None:
        """Takes the next step and waits for its answer. With nothing to choose, someone reads the log."""
        board, page = await self._look()
        if board is None and self._race:
            return await self._command("race board")
        if board is None or page.named("rematch"):
            self._race = 0
            if board and not self.replay:
                return None
            opening = await self._command(OPENERS[self.game], **self.options)
            return await self._command("race board") if reading.refused(opening) else opening
        if _race_on(page) != self._race:
            self._race, self._done = _race_on(page), set()
        person, control = self._in_lobby(page) if page.named("start") else self._in_race(page)
        return await self._click(person, board, control)

    async def _look(self) -> tuple[Message | None, Page]:
        """Between two rounds a race has no board for a moment, and people wait for the next."""
        for _ in range(BOARD_LOOKS):
            board = self._stub.channels.board(self.channel)
            page = reading.read(board.components if board else b"")
            if not self._race or (board and _race_on(page) >= self._race):
                return board, page
            await asyncio.sleep(LOOK_SECONDS)
            await asyncio.wait_for(self._stub.connected.wait(), AWAY_SECONDS)
        return None, page

    async def _command(self, path: str, **options: Any) -> Tap:
        return await self._wait(await self._stub.slash(self.gm, self.channel, path, **options))

    async def _click(self, person: Person, board: Message, control: Control) -> Tap:
        tap = await self._wait(await self._stub.click(person, board, control.id, control.picked))
        if tap.answer:
            self._done.add((person.id, _subject(control)))
        return tap

    async def _wait(self, tap: Tap) -> Tap:
        await answered(tap, FIRST_RESPONSE_SECONDS)
        return await answered(tap, self.patience) if tap.deferred else tap

    def _in_lobby(self, page: Page) -> tuple[Person, Control]:
        for player in self.players:
            if f"<@{player.id}>" not in page.text and (player.id, "join") not in self._done:
                return player, page.named("join")[0]
        alone = "(NPC)" not in page.text and (self.gm.id, "rival") not in self._done
        return self.gm, page.named("rival" if alone and self.wants_rival else "start")[0]

    def _in_race(self, page: Page) -> tuple[Person, Control]:
        choices = page.named("choose")
        awaited = [player for player in self.players if player.name in page.waiting_for]
        if not (choices and awaited):
            return self._random.choice(self.players), (page.named("resume") or page.named("log"))[0]
        moment = _subject(choices[0])
        yet_to_choose = [player for player in self.players if (player.id, moment) not in self._done]
        choosers = [player for player in yet_to_choose if player in awaited] or awaited
        if self.game == "footrace" and self._random.random() < self.early_share:
            choosers = [p for p in yet_to_choose if f"**{p.name}** · finished" not in page.text] or choosers
        player = self._random.choice(choosers)
        # Someone who taps again taps the same, so that the audit knows which choice should stand.
        taste = random.Random(f"{self._seed} {player.id} {moment}")
        return player, taste.choice([control for control in choices if _subject(control) == moment])


async def play_together(parties: Iterable[Party], gap: float, until: float, grace: float = 0) -> None:
    """Ends at most `grace` seconds after `until`, whatever is still being waited for."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(until + grace - perf_counter()), asyncio.TaskGroup() as group:
            for party in parties:
                group.create_task(party.play(gap, until))


def _race_on(page: Page) -> int:
    return int(page.controls[0].args[0])


def _subject(control: Control) -> str:
    return control.args[1] if control.name == "choose" else control.name
