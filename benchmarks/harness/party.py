"""A GM and their players in one channel. They tap only what the board offers, and go by no wording."""

import asyncio
import contextlib
import random
from collections.abc import Iterable, Mapping
from time import perf_counter
from typing import Any

from benchmarks.harness import reading
from benchmarks.harness.channels import FIRST_RESPONSE_SECONDS, Tap
from benchmarks.harness.characters import NAMES
from benchmarks.harness.games import FIRST_GAME, GAMES
from benchmarks.harness.payloads import Message, Person
from benchmarks.harness.reading import Control, Page
from benchmarks.harness.stored import Stored
from benchmarks.harness.stub import Stub, answered
from bot.records.race import Race
from engine import queries

BOARD_LOOKS, LOOK_SECONDS = 300, 0.1  # before the GM gives up and asks for the board
AWAY_SECONDS = 60
EARLY_SHARE = 0.25  # of the choices that can be made before the runner's turn

Move = tuple[Person, Control]


def people_in(channel: int, players: int = 3) -> tuple[Person, ...]:
    """The GM, and then the players."""
    names = ("Gamemaster", *NAMES[:players])
    return tuple(Person(10**6 + 10 * channel + n, name) for n, name in enumerate(names))


class Party:
    """Players against one rival. `replay` has them open another race when theirs is over.

    People know whose turn it is, which these learn from `stored`. Without it, each tries in turn.
    """

    def __init__(
        self, stub: Stub, channel: int, seed: int = 1, game: str = FIRST_GAME, stored: Stored | None = None
    ) -> None:
        self.channel = channel
        self.game = game
        self.gm, *self.players = people_in(channel)
        self.options: Mapping[str, Any] = {}
        self.replay = True
        self.wants_rival = GAMES[game].needs_rival
        self.reads_log = True  # when there is nothing to choose; or else they wait
        self.early_share = EARLY_SHARE
        self.patience = 30.0
        self.race_id = 0
        self._stub = stub
        self._stored = stored
        self._seed = seed
        self._random = random.Random(f"{seed} {channel}")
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

    async def tap(self, *, may_start: bool = True) -> Tap | None:
        """Takes the next step and waits for its answer. Returns None if there is no step to take."""
        for _ in range(BOARD_LOOKS):
            board = self._stub.channels.board(self.channel)
            page = reading.read(board.components if board else b"")
            # Between two boards a race has none for a moment, and people wait for the next.
            if not self.race_id or (board and page.race_id >= self.race_id):
                if board is None or page.named("rematch"):
                    return await self._open() if self.replay or board is None else None
                if move := self._move(page):
                    starts = move[1].name == "start"
                    return await self.click(*move, board) if may_start or not starts else None
            await asyncio.sleep(LOOK_SECONDS)
            await asyncio.wait_for(self._stub.connected.wait(), AWAY_SECONDS)
        return await self.command("race board")

    async def command(self, path: str, **options: Any) -> Tap:
        return await self._wait(await self._stub.slash(self.gm, self.channel, path, **options))

    async def click(self, person: Person, control: Control, on: Message) -> Tap:
        """Also sees through any form or menu that stands between the control and its effect."""
        tap = await self._stub.click(person, on, control.id, control.picked)
        control = control.as_choice()
        tap.control = ":".join((control.id, *control.picked))  # as the audit reads it
        await self._wait(tap)
        if answer := tap.answer:
            self._done.add((person.id, control.subject))
            if answer.form:
                typed = reading.filled_in(answer.components)
                await self._wait(await self._stub.submit(person, self.channel, answer.form, typed, on))
            elif control.name == "join" and answer.message and reading.asks_more(tap):
                pick = reading.read(answer.components).controls[0]
                await self._wait(await self._stub.click(person, answer.message, pick.id, pick.picked))
        return tap

    async def _open(self) -> Tap:
        self.race_id = 0
        opening = await self.command(GAMES[self.game].opener, **self.options)
        return await self.command("race board") if reading.refused(opening) else opening

    async def _wait(self, tap: Tap) -> Tap:
        await answered(tap, FIRST_RESPONSE_SECONDS)
        return await answered(tap, self.patience) if tap.deferred else tap

    def _move(self, page: Page) -> Move | None:
        if page.race_id != self.race_id:
            self.race_id, self._done = page.race_id, set()
        race = self._stored.race(self.race_id) if self._stored else None
        if page.named("start"):
            return self._in_lobby(page, race)
        if chosen := self._choice(page, race) if race else self._guess(page):
            return chosen
        idle = page.named("resume") or ((page.named("log") or page.named("advice")) if self.reads_log else [])
        return (self._random.choice(self.players), idle[0]) if idle else None

    def _in_lobby(self, page: Page, race: Race | None) -> Move:
        for player in self.players:
            if not (race.runners_of(player.id) if race else (player.id, "join") in self._done):
                return player, page.named("join")[0]
        has_npc = race and queries.members(race.game).keys() - race.seats.keys()
        alone = self.wants_rival and not has_npc and (self.gm.id, "rival") not in self._done
        return self.gm, ((alone and page.named("rival")) or page.named("start"))[0]

    def _choice(self, page: Page, race: Race) -> Move | None:
        early = self._random.random() < self.early_share
        asked = [d for d in queries.decisions(race.game) if (d.due or early) and not race.standing_choice(d)]
        self._random.shuffle(asked)
        for decision in asked:
            options = {option.id for option in decision.options}
            offered = [
                control
                for control in page.controls
                if (meant := control.as_choice(decision.runner)).name == "choose"
                and meant.subject == decision.moment
                and meant.option in options
            ]
            if offered:
                player = next(each for each in self.players if each.id == race.seats[decision.runner])
                return player, self._taste(player, offered)
        return None

    def _guess(self, page: Page) -> Move | None:
        for control in page.named("choose"):
            for player in self.players:
                if (player.id, control.subject) not in self._done:
                    return player, control
        return None

    def _taste(self, player: Person, offered: list[Control]) -> Control:
        """Someone who taps again taps the same, so that the audit knows which choice should stand."""
        return random.Random(f"{self._seed} {player.id} {offered[0].as_choice().subject}").choice(offered)


async def play_together(parties: Iterable[Party], gap: float, until: float, grace: float = 0) -> None:
    """Ends at most `grace` seconds after `until`, whatever is still being waited for."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(until + grace - perf_counter()), asyncio.TaskGroup() as group:
            for party in parties:
                group.create_task(party.play(gap, until))
