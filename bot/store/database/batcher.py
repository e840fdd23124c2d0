"""Serves requests in groups: all that arrive during one trip to the database go in the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Q = TypeVar("Q")
A = TypeVar("A")

LARGEST_GROUP = 200


class Batcher(Generic[Q, A]):
    """`serve` gives an answer or an exception for each request. If it raises, they all get that."""

    def __init__(self, serve: Callable[[list[Q]], Awaitable[Sequence[A | Exception]]]) -> None:
        self._serve = serve
        self._waiting: list[tuple[Q, asyncio.Future[A]]] = []
        self._working: asyncio.Task[None] | None = None

    async def ask(self, request: Q) -> A:
        answer: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        self._working = self._working or asyncio.create_task(self._work())
        return await answer

    async def _work(self) -> None:
        try:
            while group := self._waiting[:LARGEST_GROUP]:
                try:
                    outcomes = await self._serve([request for request, _ in group])
                except Exception as error:
                    outcomes = [error] * len(group)
                for (_, answer), outcome in zip(group, outcomes, strict=True):
                    if answer.cancelled():
                        continue
                    if isinstance(outcome, Exception):
                        answer.set_exception(outcome)
                    else:
                        answer.set_result(outcome)
                del self._waiting[: len(group)]
        finally:
            for _, answer in self._waiting:  # any that are left, if this task was cancelled
                answer.cancel()
            self._waiting, self._working = [], None
