"""Players' avatars, for their figures to wear. They are kept only in memory, and nothing waits for one."""

import asyncio
import logging
from dataclasses import dataclass

import aiohttp
import discord

from bot.board.pictures.scene import Faces
from bot.board.pictures.sprites import read_face
from bot.records.race import Race
from bot.runtime.recent import Recent
from bot.runtime.workers import Workers
from engine import queries

log = logging.getLogger(__name__)

PIXELS = 64
MOST_BYTES = 64 * 1024
MOST_AT_ONCE = 16
FETCH_SECONDS = 5


@dataclass
class _Avatar:
    guild_id: int  # a person can have a different one in each server
    key: str
    race_id: int  # one that could not be had is tried again in their next race
    face: bytes | None = None


class Avatars:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._known: Recent[_Avatar] = Recent()
        self._fetching: set[asyncio.Task[None]] = set()

    def learn(self, race: Race, user: discord.User | discord.Member) -> None:
        """Starts to fetch the avatar of someone who has used a control, if they are running and it is new."""
        asset = (user.guild_avatar if isinstance(user, discord.Member) else None) or user.avatar
        if asset is None:
            self._known.drop(user.id)
            return
        known = self._known.get(user.id)
        same = known and (known.guild_id, known.key) == (race.guild_id, asset.key)
        if known and same and (known.face or known.race_id == race.id):
            return
        if len(self._fetching) < MOST_AT_ONCE and race.own_runners(user.id):
            avatar = self._known.put(user.id, _Avatar(race.guild_id, asset.key, race.id))
            task = asyncio.create_task(self._fetch(race, asset, avatar))
            self._fetching.add(task)
            task.add_done_callback(self._fetching.discard)

    def faces(self, race: Race) -> Faces:
        """Those that are at hand. An NPC does not wear the face of whoever coaches them."""
        seated = ((runner, self._known.get(user)) for runner, user in race.seats.items())
        faces = {runner: a.face for runner, a in seated if a and a.face and a.guild_id == race.guild_id}
        members = queries.members(race.game) if faces else {}
        return {
            runner: face for runner, face in faces.items() if runner in members and not members[runner].npc
        }

    def stop(self) -> None:
        for task in self._fetching:
            task.cancel()

    async def _fetch(self, race: Race, asset: discord.Asset, avatar: _Avatar) -> None:
        try:
            async with asyncio.timeout(FETCH_SECONDS):
                image = await asset.replace(size=PIXELS, format="png").read()
            if len(image) <= MOST_BYTES:
                avatar.face = await self._workers.for_board(race, read_face, image)
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:  # a timeout is an OSError
            log.debug("Race %s: a figure goes without its avatar: %r", race.id, error)
        except Exception:
            log.exception("Race %s: an avatar could not be read", race.id)
