"""A Discord server on simcord with the real bot in it, and the ways in which people use it."""

import asyncio
import re
from contextlib import asynccontextmanager

import discord
import simcord

from bot.app import Homestretch, discord_clock
from bot.board.markdown import COMMAND_IDS
from bot.runtime.settings import Settings
from bot.table.timers import Clock
from engine import queries
from tests.support.payloads import check_request, walk
from tests.support.real_discord import StrictLog

RADIO_GROUP = 21


def settings_for(database_url, **changes):
    return Settings(_env_file=None, database_url=database_url, **{"worker_processes": 0, **changes})


def plain(markdown):
    """What a reader sees: without the bot's own markup, and with escaped characters as themselves."""
    markdown = re.sub(r"(?<!\\)<(/[\w -]+):\d+>", r"\1", markdown)
    return re.sub(r"\\(.)|\*\*|`|^-# |^#+ ", lambda match: match[1] or "", markdown, flags=re.MULTILINE)


class _Env(simcord.Env):
    async def _settle_internal(self, **options):
        """simcord's own 50 ms between looks is most of a tap, and its 5 s too little for a slow start."""
        await super()._settle_internal(**{**options, "idle": 0.002, "timeout": self.settle_timeout})


class Room:
    """`gm`, four `players`, a `spectator` and a `moderator` in one `channel`.

    The bot's timers fire only when `wait` moves simcord's clock, however short they are.
    """

    def __init__(self, settings):
        self.settings = settings
        self.bots = []
        self.load = 0  # on the workers. It is not measured, so that a slow machine plays the same race
        self.env = None

    def new_bot(self):
        self.bots.append(
            Homestretch(self.settings, Clock(discord_clock().now, self._call_later), shard_count=1)
        )
        self.services.workers.load = lambda *_: self.load
        return self.bot

    def _call_later(self, delay, callback):
        async def fire():
            await self.env.external_wait(asyncio.sleep(delay), reason="a timer of the bot's")
            callback()

        return asyncio.create_task(fire())

    def furnish(self):
        self.requests = StrictLog(self.env)
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("races")
        self.gm, self.spectator = self.member("Gamemaster"), self.member("Spectator")
        self.players = self.wren, self.moss, self.tarn, self.fen = [
            self.member(name) for name in ("Wren", "Moss", "Tarn", "Fen")
        ]
        role = self.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
        self.moderator = self.member("Moderator", roles=[role])

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    @property
    def bot(self):
        return self.bots[-1]

    @property
    def services(self):
        return self.bot.services

    @property
    def table(self):
        return self.bot.services.table

    async def restart(self, downtime=0):
        """Replaces the bot with a new one on the same database, after `downtime` seconds."""
        old = self.bot
        if downtime:
            await self.env.restart_bot(
                discord.AutoShardedClient(intents=discord.Intents(guilds=True), shard_count=1)
            )
            await self.wait(downtime)
        await self.env.restart_bot(self.new_bot())
        await old.release()

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def race(self):
        """The channel's latest race, as stored."""
        store = self.services.store
        return await store.load(await store.latest_in_channel(self.guild.id, self.channel.id))

    # Acting. Each returns simcord's result, having checked that the bot answered.

    async def slash(self, member, command, /, **options):
        return _answered(await member.slash(self.channel, command, **options))

    async def tap(self, member, label, message=None):
        """Taps the button whose label starts with `label`, on the live board unless another is given."""
        message = message or self.board
        buttons = [each for each in self.controls(message) if each.get("label", "").startswith(label)]
        assert buttons, f"no {label} button among {self.labels(message)}"
        return _answered(await member.click(message, custom_id=buttons[0]["custom_id"]))

    async def pick(self, member, control, values, message=None):
        """Picks from the menu whose id starts with `control`."""
        message = message or self.board
        menus = [each for each in self.controls(message) if each["type"] == 3]
        custom_id = next(each["custom_id"] for each in menus if each["custom_id"].startswith(control))
        return await self.select(member, message, values, custom_id)

    async def pick_from(self, member, message, placeholder, *values):
        """Picks by label, or members, from the menu whose placeholder starts as given."""
        menu = next(
            each for each in self.controls(message) if each.get("placeholder", "").startswith(placeholder)
        )
        labelled = {each["label"]: each["value"] for each in menu.get("options", ())}
        picked = [next(v for k, v in labelled.items() if k.startswith(value)) for value in values if labelled]
        return await self.select(member, message, picked or list(values), menu["custom_id"])

    async def select(self, member, message, values, custom_id):
        """Discord sends nothing for a pick that the menu already shows, so it must have been drawn again."""
        earlier = len(self.requests.edited)
        result = _answered(await member.select(message, values, custom_id=custom_id))
        assert message.id in self.requests.edited[earlier:], "the menu was left showing the pick"
        return result

    async def submit(self, member, shown, **values):
        """Submits a form, leaving as they were the fields that are not given."""
        filled = {
            each["custom_id"]: each["value"] for each in walk(shown.modal["components"]) if "value" in each
        }
        for each in walk(shown.modal["components"]):
            if chosen := [option["value"] for option in each.get("options", ()) if option.get("default")]:
                filled[each["custom_id"]] = chosen[0] if each["type"] == RADIO_GROUP else chosen
        return _answered(await member.submit_modal(shown, filled | values))

    async def suggest(self, member, command, option, typed="", /, **filled):
        return await member.autocomplete(self.channel, command, option, typed, **filled)

    async def open(self, *players, command="race new", start=True, **options):
        """A foot race is the plain sprint, unless the options name another."""
        if command == "race new" and not options.keys() & {"preset", "course", "file"}:
            options["preset"] = "sprint"
        options = {name: value for name, value in options.items() if value is not None}
        await self.slash(self.gm, command, **options)
        for player in players:
            await self.tap(player, "Join")
        if start:
            await self.tap(self.gm, "Start")

    async def awaited(self):
        """Each person whose turn it is, with their decision."""
        race = await self.race()
        people = {each.id: each for each in (*self.players, self.gm, self.spectator, self.moderator)}
        return [
            (people[race.seats[d.runner]], d) for d in queries.due(race.game) if not race.standing_choice(d)
        ]

    async def take_turn(self, prefer=None):
        """Has whoever is awaited choose `prefer`, or their first option. With nobody awaited, time passes."""
        if not (awaited := await self.awaited()):
            return await self.wait(self.settings.round_seconds)
        member, decision = awaited[0]
        option = next((each for each in decision.options if each.id == prefer), decision.options[0])
        if option.label in self.labels():
            return await self.tap(member, option.label)
        return await self.pick(member, f"choose:{(await self.race()).id}:{decision.moment}", [option.id])

    async def play_until(self, reached, prefer="pass"):
        for _ in range(2000):
            if reached(race := await self.race()):
                return race
            assert not race.over, "the race ended first"
            await self.take_turn(prefer)
        raise AssertionError("the race did not get there")

    async def finish(self, prefer="pass"):
        return await self.play_until(lambda race: race.over, prefer)

    # Reading. A message is a discord.Message, or the response in a result.

    @property
    def messages(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def board(self):
        """The last public message that has controls, and is no ping."""
        return next(each for each in reversed(self.messages) if self.controls(each) and not each.content)

    @property
    def pings(self):
        """Those that are in the channel now."""
        return [message for message in self.messages if message.content and message.author.bot]

    def components(self, message):
        return list(walk(self.env.backend.get_message(self.channel.id, message.id).components))

    def controls(self, message=None):
        return [each for each in self.components(message or self.board) if "custom_id" in each]

    def labels(self, message=None):
        return [each["label"] for each in self.controls(message) if "label" in each]

    def markdown(self, message=None):
        message = message or self.board
        texts = [each["content"] for each in self.components(message) if "content" in each]
        return "\n".join(texts) or message.content

    def text(self, message=None):
        return plain(self.markdown(message))

    @property
    def everything_public(self):
        return "\n".join(map(self.text, self.messages))

    def said(self, result):
        """The text of a private answer."""
        assert result.response.ephemeral, f"not private: {self.text(result.response)}"
        return self.text(result.response)

    def files(self, message):
        stored = self.env.backend.get_message(self.channel.id, message.id)
        return {each["filename"]: self.env.backend.cdn.get(each["url"]) for each in stored.attachments}

    def pinged(self):
        """The users whom each of the bot's messages was allowed to ping."""
        bodies = (request.json for request in self.env.http_requests if isinstance(request.json, dict))
        allowed = ((body.get("data") or body).get("allowed_mentions", {}).get("users") for body in bodies)
        return [[int(user) for user in users] for users in allowed if users]


@asynccontextmanager
async def open_room(settings):
    """Afterwards, checks every request that the bot made."""
    room = Room(settings)
    room.env = _Env(room.new_bot(), settle_timeout=60)
    try:
        await room.env.start()
        room.furnish()
        yield room
    finally:
        await room.env.shutdown()
        await room.bot.release()
        COMMAND_IDS.clear()
    room.env.raise_errors()
    assert room.requests.breaches == []
    for request in room.env.http_requests:
        check_request(request)


def _answered(result):
    assert result.acknowledged
    return result
