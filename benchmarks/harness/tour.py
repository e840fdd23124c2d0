"""Tries everything that the bot offers on one race, and times each use.

Commands come from the definitions that the bot registers, and controls from whatever boards and answers
offer. When a use spoils the race for the rest, as ending it does, the tour moves on to a fresh copy.
"""

import asyncio
import gc
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.resources import files
from time import perf_counter
from typing import Any, NamedTuple

import psutil

from benchmarks.harness import reading
from benchmarks.harness.channels import Answer, Tap
from benchmarks.harness.host import Host
from benchmarks.harness.payloads import NEWCOMER, Json, Message, Person
from benchmarks.harness.reading import Control
from benchmarks.harness.stub import answered
from bot.discord.forms import control_of
from bot.records.race import Race

SUBCOMMAND, TEXT, NUMBER, FLAG, USER, FILE = 1, 3, 4, 5, 6, 11
PING_SECONDS = 0.002
WATCHED_SECONDS = 8  # at most, after an answer
USUAL_NUMBER = 99
DEEPEST = 5  # of menus within menus
PARTY_SIZE = 23  # more than one page of an import's preview


class Use(NamedTuple):
    name: str
    seconds: float  # until the answer
    stall: float  # the longest that a ping on the gateway waited
    growth: int  # of the memory of the bot and its workers, at its peak
    said: str | None  # None if it got no answer


class Way(NamedTuple):
    """How to get to something: by a command or else from the board, and then through some controls."""

    person: Person
    command: str = ""
    extra: str = ""  # an option to give beside those that are required
    controls: tuple[str, ...] = ()  # as `_find` takes them
    given: Mapping[str, Any] = {}  # options of the command, and fields of its forms


class Scope(NamedTuple):
    """How much a tour tries."""

    skipped: tuple[str, ...]  # commands that begin so
    variants: int  # of one control
    seconds: float


class Tour:
    def __init__(self, host: Host, fresh_copy: Callable[[], Awaitable[Race]], scope: Scope) -> None:
        self.uses: list[Use] = []
        self._scope = scope
        self._host, self._stub = host, host.stub
        self._fresh_copy = fresh_copy
        self._commands = dict(_commands(host.stub.api.commands))
        self._ways: list[Way] = []  # still to go, the next one last
        self._seen: set[tuple[Person, str]] = set()
        self._variants: Counter[tuple[Person, str]] = Counter()

    async def take(self, player: Person, spectator: Person) -> int:
        """`player` is a co-host and a moderator too. Returns how many ways were left when time ran out."""
        scope, until = self._scope, perf_counter() + self._scope.seconds
        self._ways = [Way(player, path) for path in self._commands if not path.startswith(scope.skipped)]
        self._ways.sort(key=lambda way: (_is_early(way), way.command.startswith("data")))
        self._race = await self._fresh_copy()
        while True:
            if board := self._board():
                for person in (spectator, player):
                    self._queue(Way(person), board, at=sum(not _is_early(way) for way in self._ways))
            if not self._ways or perf_counter() > until:
                return len(self._ways)
            await self._go(self._ways.pop())
            if self._spoilt(player):
                await self._try_what_is_new(player)
                self._race = await self._fresh_copy()

    async def follow(self, ways: Iterable[Way]) -> Race:
        """Goes these ways in order on one fresh copy, which it returns as it was before them."""
        self._race = await self._fresh_copy()
        for way in ways:
            await self._go(way)
        return self._race

    async def _try_what_is_new(self, player: Person) -> None:
        """A spoilt race, such as a paused one, may offer what a fresh copy never does."""
        board = self._board()
        for control in reading.read(board.components).controls if board else ():
            if not self._variants[player, control.name]:
                self._variants[player, control.name] += 1
                await self._go(Way(player, controls=(_key(control),)))

    def _board(self) -> Message | None:
        return self._stub.channels.board(self._race.channel_id)

    def _lowest_with(self, key: str) -> Message | None:
        """The lowest message that has this control, as a cup's may be above its race's."""
        shown = reversed(self._stub.channels.public(self._race.channel_id))
        return next((each for each in shown if _find(each, key)), None)

    def _spoilt(self, player: Person) -> bool:
        def standing(race: Race) -> object:
            roles = (
                race.is_gm(player.id),
                bool(race.runners_of(player.id)),
                race.attendance_of(player.id).away,
            )
            return race.game.phase, race.paused, race.options, roles

        now, board = self._host.stored.race(self._race.id), self._board()
        on_show = board and reading.read(board.components).race_id == self._race.id
        return not (now and on_show and standing(now) == standing(self._race))

    def _queue(self, way: Way, message: Message, at: int) -> None:
        for control in reading.read(message.components).controls:
            seen, name = (way.person, _key(control)), (way.person, control.name)
            if (
                seen not in self._seen
                and self._variants[name] < self._scope.variants
                and len(way.controls) < DEEPEST
            ):
                self._seen.add(seen)
                self._variants[name] += 1
                # A control's other variants wait, so that a tour that is cut short has been wide.
                self._ways.insert(
                    at if self._variants[name] == 1 else 0,
                    way._replace(controls=(*way.controls, _key(control))),
                )

    async def _go(self, way: Way) -> None:
        message = await self._command(way) if way.command else self._lowest_with(way.controls[0])
        for key in way.controls:
            if not (message and (control := _find(message, key))):
                return
            clicking = self._stub.click(way.person, message, control.id, control.picked)
            message = await self._follow(way, await self.time(control.name, clicking), message)
        if message:
            self._queue(way, message, at=len(self._ways))

    async def _command(self, way: Way) -> Message | None:
        given: Json = {}
        person, channel, path = way.person, self._race.channel_id, way.command
        for option in self._commands[path]:
            if option["name"] in way.given:
                given[option["name"]] = way.given[option["name"]]
            elif option.get("required") or option["name"] == way.extra:
                offered = option.get("choices", [])
                if option.get("autocomplete"):
                    suggesting = self._stub.suggest(person, channel, path, option["name"], **given)
                    offered = (await self.time(f"/{path} {option['name']}…", suggesting)).choices
                which = 0 if option.get("required") else -1  # the first is often the default
                given[option["name"]] = offered[which]["value"] if offered else self._made_up(option)
        answer = await self.time(f"/{path}", self._stub.slash(person, channel, path, **given))
        return await self._follow(way, answer, None)

    def _made_up(self, option: Json) -> Any:
        if option["type"] == FILE:
            return self._stub.attach("party.csv", party_file(PARTY_SIZE))
        number = max(option.get("min_value", 1), min(option.get("max_value", 1), USUAL_NUMBER))
        return {TEXT: "3", NUMBER: number, FLAG: True, USER: NEWCOMER}[option["type"]]

    async def _follow(self, way: Way, answer: Answer, opened_from: Message | None) -> Message | None:
        """Fills in any form, and returns the message that came of it."""
        if answer.form:
            fields = reading.filled_in(answer.components, way.given)
            submitting = self._stub.submit(
                way.person, self._race.channel_id, answer.form, fields, opened_from
            )
            answer = await self.time(control_of(answer.form).partition(":")[0], submitting)
        return answer.message

    async def time(self, name: str, sending: Awaitable[Tap]) -> Answer:
        """Watches the bot from a use until it is at rest again."""

        async def finish() -> Tap:
            tap = await answered(await sending)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._host.rest(), WATCHED_SECONDS)
            return tap

        family, stall = self._host.family(), 0.0
        peak = before = _resident(family)
        finishing = asyncio.create_task(finish())
        gc.disable()  # a collection in the harness would be counted against the bot
        while not finishing.done():
            stall, peak = max(stall, await self._stub.ping()), max(peak, _resident(family))
            await asyncio.wait([finishing], timeout=PING_SECONDS)
        gc.enable()
        tap = finishing.result()
        if tap.answer is None:
            self.uses.append(Use(name, perf_counter() - tap.sent_at, stall, peak - before, None))
            return Answer(perf_counter(), b"")
        said = reading.read(tap.answer.components).text
        self.uses.append(Use(name, tap.seconds, stall, peak - before, said))
        return tap.answer._replace(message=tap.followed_by or tap.answer.message)


def _is_early(way: Way) -> bool:
    """These go before the board's controls. Deleting must find few copies, and /race has the slowest."""
    return way.command.startswith(("data", "race"))


def party_file(size: int) -> bytes:
    """The first character of a template that the bot hands out, under many names."""
    templates = (each for each in files("bot.sheets.party").iterdir() if each.name.endswith(".csv"))
    heading, first, *_ = max(templates, key=lambda each: each.name).read_text("utf-8").splitlines()
    rows = (f"Guest {n},{first.partition(',')[2]}" for n in range(size))
    return "\n".join([heading, *rows]).encode()


def _find(message: Message, key: str) -> Control | None:
    """The first control with this `_key`, or else the last with this name."""
    offered = reading.read(message.components).controls
    named = (each for each in reversed(offered) if each.name == key)
    return next((each for each in offered if _key(each) == key), None) or next(named, None)


def _key(control: Control) -> str:
    """The same for a control in any copy of the race."""
    return re.sub(r"\d+", "N", ":".join((control.id, *control.picked)))


def _resident(family: list[psutil.Process]) -> int:
    total = 0
    for process in family:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def _commands(definitions: list[Json], above: str = "") -> Iterator[tuple[str, list[Json]]]:
    for definition in definitions:
        path, options = f"{above} {definition['name']}".strip(), definition.get("options", [])
        if options and options[0]["type"] in (SUBCOMMAND, SUBCOMMAND + 1):
            yield from _commands(options, path)
        else:
            yield path, options
