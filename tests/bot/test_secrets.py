"""The same random session is played twice, with secrets and with others. Onlookers must see no difference.

Each secret is kept through random looks, chat, restarts, time, stunts and rulings, and is taken back before a
turn can meet it. The session ends with the GM removing a whole side.
"""

import itertools
import json
import logging
import random
import re
from functools import partial

import pytest

from bot.board.history import with_chances
from bot.runtime.settings import sqlite_url
from bot.table.draft import Draft
from engine import games, queries
from tests.support.payloads import walk
from tests.support.room import open_room, settings_for

SECRETS = ("hidden_obstacle", "secret_dc", "early_choice")
OPENERS = {game: f"{game} new" for game in games.GAMES} | {"footrace": "race new"}
# Shorter than the default courses, as the odds are worked out afresh for each change to one.
COURSES = {game: {"goal": 100} for game in games.GAMES} | {"relay": {}}
OBSTACLES = {game: {"yard": 99} for game in games.GAMES} | {"relay": {"name": "Pit", "skill": "DEX save"}}
LOOKS = ("race log", "race odds", "race export", "race board", "race standings")


class Session:
    def __init__(self, room, game, pace, seed, secretive):
        self.room, self.game, self.pace, self.secretive = room, game, pace, secretive
        self.random = random.Random(seed)
        self.seen = []

    async def play(self, secrets):
        room = self.room
        await room.open(
            room.wren,
            room.moss,
            room.tarn,
            command=OPENERS[self.game],
            preset=None,
            pace=self.pace,
            start=False,
            **COURSES[self.game],
        )
        await room.tap(room.gm, "Add")
        self.known_ids = {
            str(each.id) for each in (*room.players, room.gm, room.spectator, await room.race())
        }
        await room.tap(room.gm, "Start")
        for secret in self.random.sample(secrets, len(secrets)):
            await room.play_until(lambda race: race.awaited())
            await room.spectator.send(room.channel, "Come on!")  # so that any news would move the board
            await getattr(self, secret)()
            await self.move_on()
        await self.remove_a_side()
        return self.seen

    async def hidden_obstacle(self):
        room = self.room
        if self.secretive:
            told = await room.slash(room.gm, "gm obstacle", hidden=True, **OBSTACLES[self.game])
            assert "hidden" in room.said(told)
        else:
            await room.slash(room.gm, "gm secrets")
        await self.look_on()
        await self.improvise()
        if self.secretive:
            await self.undo()

    async def secret_dc(self):
        room, dc = self.room, 24 if self.secretive else 6
        await room.slash(room.gm, "gm obstacle", secret_dc=True, dc=dc, **OBSTACLES[self.game])
        assert "secret DC" in room.text()
        await self.look_on()
        await self.improvise()
        await self.undo()
        await self.resume()

    async def early_choice(self):
        """In play by post the board shows who has yet to choose, but never what anyone chose."""
        room, race = self.room, await self.room.race()
        people = {each.id: each for each in room.players}
        open_ = (d for d in queries.decisions(race.game) if not d.due and len(d.options) > 1)
        early = [people[race.seats[d.runner]] for d in open_ if d.runner in race.seats]
        for player in early:
            if self.secretive:
                assert "noted" in room.said(await room.tap(player, "Push"))
            else:
                await room.tap(player, "Pass" if self.pace == "post" else "Log")
        await self.look_on()
        await room.slash(room.gm, "gm obstacle", **OBSTACLES[self.game])
        self.watch("the course changes")
        await self.undo()
        await self.resume()
        for player in early:
            await room.tap(player, "Pass")

    async def improvise(self):
        """A stunt and then a ruling, each of which is watched and taken back."""
        room, before = self.room, (await self.room.race()).game
        await room.slash(room.gm, "gm pause")
        player = self.random.choice(room.players[:3])
        form = await room.tap(player, "Stunt")
        if form.modal:
            self.seen.append(
                ("the stunt's form", [each.get("options") for each in walk(form.modal["components"])])
            )
            aim = self.random.choice(self.options(form, "aim"))
            await room.submit(player, form, words="I loose the geese", aim=[aim])
            assert "I loose the geese" in room.text()
            self.watch("a stunt")
            await self.undo()
        await self.make_a_ruling("lose", check="Athletics DC 15")
        await self.undo()
        assert (await room.race()).game == before
        await self.resume()

    async def make_a_ruling(self, effect, **more):
        room = self.room
        form = await room.tap(room.gm, "Ruling", (await room.tap(room.gm, "GM")).response)
        runner = self.random.choice(self.options(form, "runners"))
        await room.submit(room.gm, form, runners=[runner], effect=[effect], story="The ground shakes", **more)
        assert "The ground shakes" in room.text()
        self.watch("a ruling")

    async def remove_a_side(self):
        """That is the pursuers of a chase, or all of a race's entrants."""
        room = self.room
        standings = queries.standings((await room.race()).game)
        for entrant in standings:
            if entrant.group == standings[-1].group:
                await room.slash(room.gm, "gm remove", runner=entrant.name)
                self.watch("an entrant is removed")
        assert (await room.race()).over
        assert "Rematch" in room.labels()
        for look in LOOKS:
            await self.look(look)

    async def look_on(self):
        room = self.room
        self.watch("the secret")
        for step in self.random.sample([*LOOKS, "chat", "restart", "half time"], 5):
            if step == "chat":
                await room.spectator.send(room.channel, "Go on!")
            elif step == "restart":
                await room.restart()
            elif step == "half time":
                wait = (await room.race()).wait
                await room.wait(
                    0 if not wait or wait.reminded else wait.next_check + 1 - room.env.now().timestamp()
                )
            else:
                await self.look(step)
            self.watch(step)

    async def look(self, command):
        if (answer := (await self.room.slash(self.room.spectator, command)).response).ephemeral:
            self.seen.append((command, self.described(answer)))

    async def move_on(self):
        room = self.room
        self.watch("the secret is taken back")
        match self.random.choice(["taps", "next", "deadline"]):
            case "taps":
                for _ in range(2):
                    await room.take_turn(self.random.choice(["push", "pass"]))
            case "next":
                await room.slash(room.gm, "gm next")
            case "deadline":
                await room.wait((await room.race()).options.seconds + 7)
        self.watch("the race moves on")

    async def undo(self):
        room = self.room
        await room.tap(room.gm, "Undo", (await room.slash(room.gm, "gm undo")).response)

    async def resume(self):
        if (await self.room.race()).paused:
            await self.room.slash(self.room.gm, "gm resume")

    @staticmethod
    def options(form, key):
        menu = next(each for each in walk(form.modal["components"]) if each.get("custom_id") == key)
        return [each["value"] for each in menu["options"]]

    def watch(self, step):
        room = self.room
        edits = [room.requests.edited.count(message.id) for message in room.messages]
        self.seen.append((step, [self.described(each) for each in room.messages], edits, room.pinged()))

    def described(self, message):
        """All of a message but its ids, which count the private ones too."""
        stored = self.room.env.backend.get_message(self.room.channel.id, message.id)
        text = json.dumps([stored.content, stored.components, stored.interaction_metadata, stored.reference])
        text = re.sub(r"\d{17,}", lambda found: found[0] if found[0] in self.known_ids else "id", text)
        return text, self.room.files(message)


@pytest.fixture
def seen_in(tmp_path, monkeypatch, caplog):
    # How many points a chart gets depends on the processor's speed. With no time, it has those of the log.
    monkeypatch.setattr("bot.board.finale.with_chances", partial(with_chances, seconds=0))

    async def play(game, pace, seed, secretive, secrets=SECRETS):
        numbers = itertools.count(seed)
        monkeypatch.setattr("bot.table.undo.token_hex", lambda size: f"{next(numbers):0{2 * size}x}")
        async with open_room(settings_for(sqlite_url(tmp_path / f"{secretive}.sqlite3"))) as room:
            seen = await Session(room, game, pace, seed, secretive).play(secrets)
        assert [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR] == []
        return seen

    return play


@pytest.mark.parametrize(("pace", "seed"), [("live", 1), ("post", 2)])
@pytest.mark.parametrize("game", games.GAMES)
async def test_nothing_that_an_onlooker_sees_depends_on_a_secret(seen_in, game, pace, seed):
    one, other = [await seen_in(game, pace, seed, secretive) for secretive in (True, False)]
    for with_secrets, without in zip(one, other, strict=True):
        assert with_secrets == without


async def test_a_board_that_moved_for_a_hidden_step_would_be_noticed(seen_in, monkeypatch):
    monkeypatch.setattr(Draft, "public", property(lambda draft: bool(draft.entries)))
    one, other = [await seen_in("footrace", "live", 1, each, ["hidden_obstacle"]) for each in (True, False)]
    assert one != other
