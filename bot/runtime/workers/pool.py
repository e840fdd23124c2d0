"""Decides which job each of some workers does next."""

import asyncio
from bisect import insort
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from math import ceil, inf
from time import perf_counter
from typing import Any, TypeVar

from bot.runtime.recent import Recent
from bot.runtime.workers.worker import Outcome, Worker

T = TypeVar("T")

# One more process costs about 60 MB, so it starts only for a job that the others have kept waiting this long.
WAIT_BEFORE_STARTING = 0.3


@dataclass(eq=False, slots=True)
class _Job:
    packed: Hashable
    server: int
    race: int
    due: float  # the earliest goes first
    urgent: bool  # it goes before all that are not
    outcome: asyncio.Future[tuple[Any, float]]
    callers: int = 0


class Pool:
    """Servers take turns, one job at a time. Equal jobs are done once, and a race's keep to one worker."""

    def __init__(self, workers: Sequence[Worker], turns_at_once: int = 1) -> None:
        """From a backlog, a worker takes up to `turns_at_once` servers' turns together."""
        self.workers, self._turns_at_once = workers, turns_at_once
        self._jobs: dict[tuple[int, Hashable], _Job] = {}  # waiting or running
        self._waiting: dict[int, list[_Job]] = {}  # by server, the earliest due first
        self._running: dict[Worker, asyncio.Task[None]] = {}
        self._served: set[int] = set()  # the servers of which a worker has a job
        self._next_turn: Recent[float] = Recent()  # by server
        self._last_worker: Recent[Worker] = Recent()  # by race
        self._first_turn = inf  # of the servers that are waiting
        self._timer: asyncio.TimerHandle | None = None
        self._handing_out: asyncio.Handle | None = None

    async def run(
        self, work: Callable[[], T], server: int, race: int = 0, give_way: float = 0, *, urgent: bool = False
    ) -> tuple[T, float]:
        """Returns the result, and the seconds of processor time that it took."""
        key = server, self.workers[0].pack(work)
        if not (job := self._jobs.get(key)):
            outcome = asyncio.get_running_loop().create_future()
            job = self._jobs[key] = _Job(key[1], server, race, perf_counter() + give_way, urgent, outcome)
            insort(self._waiting.setdefault(server, []), job, key=lambda each: each.due)
            self._hand_out_soon()
        job.urgent |= urgent
        job.callers += 1
        try:
            return await asyncio.shield(job.outcome)
        finally:
            job.callers -= 1
            if not job.callers and not job.outcome.done():  # everyone has stopped waiting for it
                job.outcome.cancel()
                self._unqueue(job)
                del self._jobs[key]
                self._hand_out_soon()

    def wait(self, server: int) -> float:
        """The longest that a job has been kept waiting. Another server's own backlog does not count."""
        own = [job.due for job in self._waiting.get(server, ())[:1]]
        now = perf_counter()
        return now - min([now, *own, self._first_turn])

    async def close(self) -> None:
        self._waiting.clear()
        outcomes = (job.outcome for job in self._jobs.values())
        for pending in (self._timer, self._handing_out, *self._running.values(), *outcomes):
            if pending:
                pending.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self.workers))

    def _next_jobs(self) -> list[_Job]:
        queues = (jobs for server, jobs in self._waiting.items() if server not in self._served)
        return [next((job for job in jobs if job.urgent), jobs[0]) for jobs in queues]

    def _turn(self, job: _Job) -> float:
        return max(job.due, self._next_turn.get(job.server) or 0)

    def _hand_out_soon(self) -> None:
        """Not at once, so that a burst of jobs goes together."""
        self._handing_out = self._handing_out or asyncio.get_running_loop().call_soon(self._hand_out)

    def _hand_out(self) -> None:
        """Gives each idle worker jobs of its own races, or else some whose worker has kept them waiting."""
        self._handing_out = None
        waiting = sorted(self._next_jobs(), key=lambda job: (not job.urgent, self._turn(job)))
        most = min(ceil(len(waiting) / len(self.workers)), self._turns_at_once)
        for helping in (False, True):
            for worker in self.workers:
                if (
                    waiting
                    and worker not in self._running
                    and (jobs := self._jobs_for(worker, waiting, helping))
                ):
                    for job in (taken := jobs[:most]):
                        self._unqueue(job)
                        self._served.add(job.server)
                    self._running[worker] = asyncio.create_task(self._do(worker, taken))
                    waiting = [job for job in waiting if job.server not in self._served]
        self._first_turn = next((self._turn(job) for job in waiting if not job.urgent), inf)
        if waiting and not self._timer and len(self._running) < len(self.workers):
            patience = self.workers[0].worth_waiting
            self._timer = asyncio.get_running_loop().call_later(patience, self._look_again)

    def _jobs_for(self, worker: Worker, waiting: list[_Job], helping: bool) -> list[_Job]:
        if not worker.started and (self._running or any(each.started for each in self.workers)):
            return [job for job in waiting if job.due <= perf_counter() - WAIT_BEFORE_STARTING]
        if helping:
            overdue = perf_counter() - worker.worth_waiting
            return [job for job in waiting if job.due <= overdue]
        return [job for job in waiting if self._last_worker.get(job.race) in (worker, None)]

    def _look_again(self) -> None:
        self._timer = None
        self._hand_out_soon()

    def _unqueue(self, job: _Job) -> None:
        if job in (jobs := self._waiting.get(job.server, [])):
            jobs.remove(job)
            if not jobs:
                del self._waiting[job.server]

    async def _do(self, worker: Worker, jobs: list[_Job]) -> None:
        left, began = iter(jobs), perf_counter()
        async for outcome in worker.run([job.packed for job in jobs]):
            job, ended = next(left), perf_counter()
            self._settle(job, outcome)
            if job.race:
                self._last_worker.put(job.race, worker)
            self._next_turn.put(job.server, 2 * ended - began)  # the longer its job, the later its next turn
            began = ended
        del self._running[worker]
        self._hand_out_soon()

    def _settle(self, job: _Job, outcome: Outcome) -> None:
        self._served.remove(job.server)
        if job.outcome.cancelled():
            return
        del self._jobs[job.server, job.packed]
        if isinstance(outcome, Exception):
            job.outcome.set_exception(outcome)
        else:
            job.outcome.set_result(outcome)
