"""Decides which job each of some workers does next."""

import asyncio
from bisect import insort
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, TypeVar

from bot.runtime.recent import Recent
from bot.runtime.workers.worker import Worker

T = TypeVar("T")


@dataclass(eq=False, slots=True)
class _Job:
    packed: Hashable
    server: int
    race: int
    due: float  # the earliest goes first
    outcome: asyncio.Future[tuple[Any, float]]
    callers: int = 0


class Pool:
    """Servers take turns, one job at a time. Equal jobs are done once, and a race's keep to one worker."""

    def __init__(self, workers: Sequence[Worker]) -> None:
        self.workers = workers
        self._jobs: dict[tuple[int, Hashable], _Job] = {}  # waiting or running
        self._waiting: dict[int, list[_Job]] = {}  # by server, the earliest due first
        self._running: dict[Worker, asyncio.Task[None]] = {}
        self._served: set[int] = set()  # the servers whose jobs are running
        self._next_turn: Recent[float] = Recent()  # by server
        self._last_worker: Recent[Worker] = Recent()  # by race
        self._timer: asyncio.TimerHandle | None = None

    async def run(
        self, work: Callable[[], T], server: int, race: int = 0, give_way: float = 0
    ) -> tuple[T, float]:
        """Returns the result, and the seconds of processor time that it took."""
        key = server, self.workers[0].pack(work)
        if not (job := self._jobs.get(key)):
            outcome = asyncio.get_running_loop().create_future()
            job = self._jobs[key] = _Job(key[1], server, race, perf_counter() + give_way, outcome)
            insort(self._waiting.setdefault(server, []), job, key=lambda each: each.due)
            self._hand_out()
        job.callers += 1
        try:
            return await asyncio.shield(job.outcome)
        finally:
            job.callers -= 1
            if not job.callers and not job.outcome.done():  # everyone has stopped waiting for it
                job.outcome.cancel()
                self._unqueue(job)
                del self._jobs[key]

    def wait(self, server: int) -> float:
        """The longest that a job has been kept waiting. Another server's own backlog does not count."""
        own = [job.due for job in self._waiting.get(server, ())[:1]]
        now = perf_counter()
        return now - min([now, *own, *map(self._turn, self._next_jobs())])

    async def close(self) -> None:
        self._waiting.clear()
        for pending in (self._timer, *self._running.values(), *(job.outcome for job in self._jobs.values())):
            if pending:
                pending.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self.workers))

    def _next_jobs(self) -> list[_Job]:
        return [jobs[0] for server, jobs in self._waiting.items() if server not in self._served]

    def _turn(self, job: _Job) -> float:
        return max(job.due, self._next_turn.get(job.server) or 0)

    def _hand_out(self) -> None:
        """Gives each idle worker a job of its own races, or else one whose worker has kept it waiting."""
        for helping in (False, True):
            for worker in self.workers:
                if self._waiting and worker not in self._running and (job := self._job_for(worker, helping)):
                    self._unqueue(job)
                    self._served.add(job.server)
                    self._running[worker] = asyncio.create_task(self._do(worker, job))
        if not self._timer and len(self._running) < len(self.workers) and self._next_jobs():
            self._timer = asyncio.get_running_loop().call_later(
                self.workers[0].worth_waiting, self._look_again
            )

    def _job_for(self, worker: Worker, helping: bool) -> _Job | None:
        overdue = perf_counter() - worker.worth_waiting
        jobs = (
            job
            for job in self._next_jobs()
            if (job.due <= overdue if helping else self._last_worker.get(job.race) in (worker, None))
        )
        return min(jobs, key=self._turn, default=None)

    def _look_again(self) -> None:
        self._timer = None
        self._hand_out()

    def _unqueue(self, job: _Job) -> None:
        if job in (jobs := self._waiting.get(job.server, [])):
            jobs.remove(job)
            if not jobs:
                del self._waiting[job.server]

    async def _do(self, worker: Worker, job: _Job) -> None:
        if job.race:
            self._last_worker.put(job.race, worker)
        began = perf_counter()
        try:
            outcome = await worker.run(job.packed)
            if not job.outcome.done():
                job.outcome.set_result(outcome)
        except Exception as error:
            if not job.outcome.done():
                job.outcome.set_exception(error)
        if not job.outcome.cancelled():
            del self._jobs[job.server, job.packed]
        ended = perf_counter()
        self._next_turn.put(
            job.server, ended + (ended - began)
        )  # the longer its job, the later its next turn
        self._served.remove(job.server)
        del self._running[worker]
        self._hand_out()
