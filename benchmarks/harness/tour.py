"""One person, a player and co-host, tries everything that the bot offers in one channel."""

import asyncio
from collections.abc import Awaitable, Iterator
from dataclasses import replace
from importlib.resources import files
from typing import Any, NamedTuple

from benchmarks.harness import reading
from benchmarks.harness.channels import Answer, Tap
from benchmarks.harness.host import Host
from benchmarks.harness.party import game_in, people_in
from benchmarks.harness.payloads import Json, Message, Person
from benchmarks.harness.stub import answered

SUBCOMMAND, TEXT, NUMBER, USER, FILE = 1, 3, 4, 6, 11
PING_SECONDS = 0.002
# These change what the rest would find, so they come last, in this order.
LAST = (
    "gm pause", "gm resume", "race leave", "race join", "gm remove", "race start", "gm end", "race rematch",
    "course delete", "character delete", "data delete-mine", "data delete-server",
)  # fmt: skip
LAST_CONTROLS = {"autopilot", "start", "relay-legs", "relay-roll", "relay-set"}
NEVER = {"leave", "rematch", "keep", "import-cancel"}  # each has a command's handler, or only closes a menu
EXTRA_OPTIONS: dict[tuple[str, str], Json] = {
    ("footrace", "gm obstacle"): {"yard": 99},
    ("relay", "gm obstacle"): {"name": "slippery"},
}


class Use(NamedTuple):
    name: str
    scene: str
    seconds: float
    stall: float
    said: str


class Tour:
    def __init__(self, host: Host, channel: int) -> None:
        self._host, self._stub, self._channel = host, host.stub, channel
        self._person = replace(people_in(channel)[1], moderator=True)
        self._game = game_in(channel)
        self._scene = ""
        self._tried = LAST_CONTROLS | NEVER
        self._uses: list[Use] = []

    async def take(self) -> list[Use]:
        board = self._board()
        self._scene = f"{self._game}{' lobby' * bool(reading.read(board.components).named('start'))}"
        commands = dict(_commands(self._stub.api.commands))
        await self._explore(board)
        for path in (*(each for each in commands if each not in LAST), *LAST):
            if path == "race start":
                self._tried -= LAST_CONTROLS | {"relay-course"}
                await self._explore(self._board())
            await self._command(path, commands[path])
            if path == "gm end":
                await self._explore(self._board())
        return self._uses

    def _board(self) -> Message:
        board = self._stub.channels.board(self._channel)
        assert board, f"Channel {self._channel} has no board"
        return board

    async def _command(self, path: str, options: list[Json]) -> None:
        given: Json = {}
        for option in options:
            offered = option.get("choices", [])
            if option.get("autocomplete"):
                suggesting = self._stub.suggest(self._person, self._channel, path, option["name"], **given)
                offered = (await self._time(f"/{path} {option['name']}…", suggesting)).choices
            if option.get("required"):
                given[option["name"]] = offered[0]["value"] if offered else self._made_up(option)
        given |= EXTRA_OPTIONS.get((self._game, path), {})
        answer = await self._time(f"/{path}", self._stub.slash(self._person, self._channel, path, **given))
        await self._follow(answer, None)

    def _made_up(self, option: Json) -> Any:
        if option["type"] == FILE:
            party = files("bot.sheets.party") / f"{self._game}-party.csv"
            return self._stub.attach("party.csv", party.read_bytes())
        return {TEXT: "3", NUMBER: option.get("min_value", 1), USER: Person(99, "Newcomer")}[option["type"]]

    async def _explore(self, message: Message) -> None:
        for control in reading.read(message.components).controls:
            if control.name not in self._tried:
                self._tried.add(control.name)
                clicking = self._stub.click(self._person, message, control.id, control.picked)
                await self._follow(await self._time(control.name, clicking), message)

    async def _follow(self, answer: Answer, opened_from: Message | None) -> None:
        if answer.form:
            typed = dict(_filled_in(answer.components))
            submitting = self._stub.submit(self._person, self._channel, answer.form, typed, opened_from)
            answer = await self._time(answer.form.partition(":")[0], submitting)
        if answer.message and not answer.public:
            await self._explore(answer.message)

    async def _time(self, name: str, sending: Awaitable[Tap]) -> Answer:
        stall = 0.0

        async def finish() -> Tap:
            tap = await answered(await sending)
            await self._host.rest()
            return tap

        finishing = asyncio.create_task(finish())
        while not finishing.done():
            stall = max(stall, await self._stub.ping())
            await asyncio.wait([finishing], timeout=PING_SECONDS)
        tap = finishing.result()
        assert tap.answer, f"{name} was not answered:\n{self._host.log[-3000:]}"
        self._uses.append(
            Use(name, self._scene, tap.seconds, stall, reading.read(tap.answer.components).text)
        )
        return tap.answer


def _commands(definitions: list[Json]) -> Iterator[tuple[str, list[Json]]]:
    for group in definitions:
        for command in group["options"]:
            yield f"{group['name']} {command['name']}", command.get("options", [])


def _filled_in(form: bytes) -> Iterator[tuple[str, Any]]:
    """A form as it was offered, with something in each field that must have it."""
    for part in reading.parts(form):
        if "options" in part:
            chosen = [option for option in part["options"] if option.get("default")] or part["options"][:1]
            yield part["custom_id"], [option["value"] for option in chosen]
        elif "custom_id" in part:
            yield part["custom_id"], part.get("value", "3" * part.get("required", True))
