"""Cups for tests: as the engine knows them, and as people use them in a room."""

from contextlib import contextmanager
from functools import cache

from engine import games
from engine.characters import Character5e
from engine.cups.state import Contender, Cup


@cache
def _contender(number):
    return Contender(f"e{number}", Character5e(name=f"Runner {number}"))


def cup_of(kind, size, races=3):
    """Its entrants are e1, e2 and so on."""
    course = games.rules_for(games.GAMES[0]).read({"goal": 50})
    contenders = tuple(_contender(number) for number in range(1, size + 1))
    return Cup(title="Cup", kind=kind, courses=(course,) * races, contenders=contenders)


class CupRoom:
    """The cup in a room's channel."""

    def __init__(self, room):
        self.room = room
        self.id = None

    async def open(self, *players, npcs=0, **options):
        await self.room.slash(self.room.gm, "cup new", **options)
        self.id = int(self.room.controls(self.message)[0]["custom_id"].split(":")[1])
        for player in players:
            await self.tap(player, "Enter")
        if npcs:
            await self.fill_in("Add NPCs", count=str(npcs))

    @property
    def messages(self):
        """Every public message of a cup's."""
        room = self.room
        return [
            message
            for message in room.messages
            if any(each["custom_id"].startswith("cup-rules") for each in room.controls(message))
        ]

    @property
    def message(self):
        [message] = self.messages
        return message

    @property
    def text(self):
        return self.room.text(self.message)

    async def now(self):
        return await self.room.services.cups.read(self.id)

    async def tap(self, member, label):
        return await self.room.tap(member, label, self.message)

    async def panel(self):
        return (await self.tap(self.room.gm, "GM")).response

    async def fill_in(self, button, **values):
        """Submits one of the panel's forms."""
        room = self.room
        return await room.submit(room.gm, await room.tap(room.gm, button, await self.panel()), **values)

    async def set_course(self, race, course):
        room, panel = self.room, await self.panel()
        await room.pick_from(room.gm, panel, "Change a race", race)
        await room.pick_from(room.gm, panel, "Run it on", course)
        return panel

    @contextmanager
    def inside(self, race):
        """Has the room act in a race's thread."""
        room, channel = self.room, self.room.channel
        room.channel = next(each for each in channel.threads if each.id == race.channel_id)
        try:
            yield
        finally:
            room.channel = channel
