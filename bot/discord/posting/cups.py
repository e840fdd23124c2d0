"""Keeps each cup's one message current. It shows the latest version, so a burst of changes costs one edit."""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.board.components import Component
from bot.board.cups.message import PICTURE_FILE, cup_message
from bot.board.cups.picture import Sketch, describe, draw_cup, sketch_of
from bot.discord import payloads
from bot.discord.payloads import Body
from bot.discord.posting.channel import ARCHIVED_THREAD, UNKNOWN_MESSAGE, Channel, is_refusal
from bot.records.cup import HostedCup
from bot.runtime.recent import Recent
from bot.table.backend import Backend
from bot.table.cups.service import NoSuchCup

log = logging.getLogger(__name__)

RETRY_SECONDS = 10


class _Shown(NamedTuple):
    components: list[Component]
    sketch: Sketch | None


class CupMessages:
    def __init__(self, backend: Backend, channel: Callable[[int], Channel]) -> None:
        self._cups, self._workers, self._clock = backend.cups, backend.workers, backend.clock
        self._channel = channel
        self._shown: Recent[_Shown] = Recent()
        self._working: dict[int, asyncio.Task[None]] = {}
        self._wanted: set[int] = set()
        self._stopped = False

    def refresh(self, cup_id: int) -> None:
        self._wanted.add(cup_id)
        if cup_id not in self._working and not self._stopped:
            self._working[cup_id] = asyncio.create_task(self._work(cup_id))

    async def note_posted(self, cup_id: int, message: int, page: int) -> None:
        async with self._cups.holding(cup_id) as now:
            await self._cups.save(now.hosted, replace(now.hosted, message=message, message_page=page))

    async def stop(self) -> None:
        self._stopped = True
        await asyncio.gather(*self._working.values(), return_exceptions=True)

    async def _work(self, cup_id: int) -> None:
        try:
            while cup_id in self._wanted:
                self._wanted.discard(cup_id)
                await self._bring_up_to_date(cup_id)
        except NoSuchCup:
            self._shown.drop(cup_id)
        except Exception as error:
            if is_refusal(error):
                log.warning("Cup %s: Discord refused its message: %s", cup_id, error)
            else:
                log.warning(
                    "Cup %s: its message is sent again in %s s", cup_id, RETRY_SECONDS, exc_info=error
                )
                self._clock.call_later(RETRY_SECONDS, lambda: self.refresh(cup_id))
        finally:
            del self._working[cup_id]

    async def _bring_up_to_date(self, cup_id: int) -> None:
        now = await self._cups.read(cup_id)
        hosted, sketch = now.hosted, sketch_of(now)
        shown = _Shown(cup_message(now, describe(sketch) if sketch else ""), sketch)
        in_place = hosted.message is not None and hosted.message_page == hosted.page
        if in_place and shown == self._shown.get(cup_id):
            return
        self._shown.drop(cup_id)
        picture = await self._picture(hosted, sketch)
        body = payloads.message(shown.components if picture else cup_message(now), picture)
        if not (in_place and await self._edited(hosted, body)):
            channel = self._channel(hosted.channel_id)
            posted = await channel.post(body)
            if hosted.message:
                await channel.delete(hosted.message)
            await self.note_posted(cup_id, int(posted["id"]), hosted.page)
        if not hosted.over:
            self._shown.put(cup_id, shown)

    async def _picture(self, hosted: HostedCup, sketch: Sketch | None) -> dict[str, bytes]:
        try:
            return {PICTURE_FILE: await self._workers.for_board(hosted, draw_cup, sketch)} if sketch else {}
        except Exception:
            log.exception("Cup %s: its message goes without a picture", hosted.id)
            return {}

    async def _edited(self, hosted: HostedCup, body: Body) -> bool:
        """False if the message has been deleted, or its thread archived, which a new one mends."""
        assert hosted.message
        try:
            await self._channel(hosted.channel_id).edit(hosted.message, body)
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, ARCHIVED_THREAD):
                raise
            return False
        return True
