"""Runs slow work, such as odds, pictures and imports, away from the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from bot.runtime.event_loop import LoopLag
from engine.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

BACKLOG_PER_WORKER = 4
ASKED_FOR_LOAD = 4
BELOW_NORMAL_PRIORITY = 10


class Workers:
    """A pool of processes, or of threads if `processes` is 0. Optional work asks `busy` first."""

    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._pool = self._new_pool()
        self._pending = 0
        self._lag = LoopLag()

    @property
    def load(self) -> float:
        """The backlog here or on the event loop, where 1 is as much as optional work should join."""
        backlog = self._pending / (BACKLOG_PER_WORKER * max(self._processes, 2))
        # Threads hold up the loop by themselves, which says nothing of how many are clicking.
        return max(backlog, self._lag.level()) if self._processes else backlog

    @property
    def busy(self) -> bool:
        return self.load >= 1

    def require_time(self) -> None:
        """For optional work that a person has asked for, which may queue a little longer."""
        if self.load >= ASKED_FOR_LOAD:
            raise Refusal("I'm too busy for that right now. Races carry on as usual: try again in a minute.")

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        pool = self._pool
        self._pending += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, partial(work, *args, **kwargs))
        except BrokenExecutor:
            if self._pool is pool:  # a worker was killed, which breaks the whole pool
                self._pool = self._new_pool()
            raise
        finally:
            self._pending -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _new_pool(self) -> Executor:
        if not self._processes:
            return ThreadPoolExecutor(2)
        return ProcessPoolExecutor(self._processes, multiprocessing.get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then stops its workers
    if hasattr(os, "nice"):
        os.nice(BELOW_NORMAL_PRIORITY)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
