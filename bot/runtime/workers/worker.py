"""One worker, as the bot's process sees it."""

import asyncio
import os
import pickle
import sys
from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from contextlib import suppress
from subprocess import PIPE
from typing import Any, Protocol

from bot.runtime.workers import process

LONGEST_JOB_SECONDS = 120


Outcome = tuple[Any, float] | Exception  # a result, with its seconds of processor time


class WorkerDied(Exception):
    """A job ended its process twice, or never ended."""


class Worker(Protocol):
    worth_waiting: float  # seconds, for the worker that has a race in its caches, while another is idle

    @property
    def started(self) -> bool: ...
    def pack(self, work: Callable[[], object]) -> Hashable: ...
    async def start(self) -> None: ...
    def run(self, jobs: Sequence[Any]) -> AsyncIterator[Outcome]: ...
    async def stop(self) -> None: ...


class ThreadWorker:
    started, worth_waiting = True, 0.0

    def pack(self, work: Callable[[], object]) -> Hashable:
        return work

    async def start(self) -> None:
        pass

    async def run(self, jobs: Sequence[Any]) -> AsyncIterator[Outcome]:
        for job in jobs:
            try:
                yield await asyncio.to_thread(process.timed, job)
            except Exception as error:
                yield error

    async def stop(self) -> None:
        pass


class ProcessWorker:
    """The event loop talks to it directly, as an executor's two threads cost more than a job's pickling."""

    worth_waiting = 0.05

    def __init__(self, niceness: int, preload: Sequence[str]) -> None:
        self._arguments = str(niceness), *preload
        self._child: asyncio.subprocess.Process | None = None
        self._starting = asyncio.Lock()

    @property
    def started(self) -> bool:
        return self._child is not None

    def pack(self, work: Callable[[], object]) -> bytes:
        return pickle.dumps(work, pickle.HIGHEST_PROTOCOL)

    async def start(self) -> None:
        """Starts its process, without waiting for that to be ready."""
        await self._spawn()

    async def _spawn(self) -> asyncio.subprocess.Process:
        async with self._starting:
            self._child = self._child or await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", process.__file__, *self._arguments),
                stdin=PIPE,
                stdout=PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        return self._child

    async def run(self, jobs: Sequence[Any]) -> AsyncIterator[Outcome]:
        """They are sent together, so that the process need not wait for a busy event loop between them."""
        for number in range(len(jobs)):
            try:
                # The second try is for a process that was killed from outside, as when memory runs short.
                answer = await self._ask(jobs[number:], sent=number > 0) or await self._ask(jobs[number:])
                yield pickle.loads(answer) if answer else WorkerDied("Its process ended")
            except Exception as error:
                yield error

    async def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(ProcessLookupError):
                child.kill()
            await child.communicate()

    async def _ask(self, jobs: Sequence[bytes], *, sent: bool = False) -> bytes | None:
        """The answer to the first, or None if the process has ended. A new process is sent them again."""
        sent = sent and self._child is not None
        child = self._child or await self._spawn()
        assert child.stdin and child.stdout
        try:
            async with asyncio.timeout(LONGEST_JOB_SECONDS):
                if not (sent or child.stdin.is_closing()):
                    child.stdin.write(b"".join(map(process.framed, jobs)))
                size = int.from_bytes(await child.stdout.readexactly(process.HEADER))
                return await child.stdout.readexactly(size)
        except asyncio.IncompleteReadError:
            await self.stop()
            return None
        except TimeoutError:
            await self.stop()
            raise WorkerDied(f"It took over {LONGEST_JOB_SECONDS} s") from None
