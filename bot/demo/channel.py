"""The practice table's channel: who is in it, and the lobbies that are set out for a newcomer."""

import time
from collections import Counter

import discord
import simcord

from bot.commands.game_commands import commands_for
from bot.demo.party import CHARACTERS, GM
from bot.discord.services import Services
from bot.records.race import Race
from bot.store.characters import CharacterStore
from engine import queries


class PracticeChannel:
    def __init__(self, env: simcord.Env, services: Services) -> None:
        self._backend, self._services = env.backend, services
        self._guild = env.create_guild("Practice table")
        self.handle = self._guild.create_text_channel("races")
        role = self._guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
        self.people = {
            name: self._guild.add_member(env.create_user(name), roles=[role] * (name == GM))
            for name in CHARACTERS
        }
        self._set_up = 0  # the latest race in which the others have been put on autopilot

    async def save_characters(self) -> None:
        for name, person in self.people.items():
            await CharacterStore(self._services.database, person.id).save([CHARACTERS[name]], time.time())

    async def open_lobby(self, game: str) -> None:
        """Ends any race, and opens the game's default lobby, which lacks only the GM's Join and Start."""
        gm, channel = self.people[GM], self.handle
        players = [person for person in self.people.values() if person is not gm]
        await gm.slash(channel, "gm end")  # refused if there is no race
        await gm.slash(channel, commands_for(game).opens_with)
        for player in players:
            await player.slash(channel, "race join")
        if len(queries.standings((await self.race()).game)) == 1:
            await gm.click(channel.history(viewer=gm)[-1], label="Add rival")
        await self.set_up_others(gm)
        for message in list(self._backend.messages[channel.id]):
            self.dismiss(message)

    async def set_up_others(self, visitor: simcord.MemberActor) -> None:
        """In a lobby that is new, such as a rematch's, puts on autopilot those who are in it already.

        It leaves those who make up a team, which the visitor plays in turn.
        """
        race = await self.race()
        if race.id == self._set_up:
            return
        self._set_up = race.id
        members = queries.members(race.game)
        team_sizes = Counter(member.entrant for member in members.values())
        for person in self.people.values():
            runners = race.own_runners(person.id)
            if person is not visitor and any(team_sizes[each.entrant] == 1 for each in runners):
                answer = (await person.slash(self.handle, "race autopilot")).response
                assert answer
                self.dismiss(answer.id)

    async def awaited_teammate(self, person: simcord.MemberActor) -> simcord.MemberActor | None:
        """The one of this person's team whom the race is waiting for, who may be the person."""
        race = await self.race()
        members = queries.members(race.game)
        teams = {members[runner].entrant for runner in race.runners_of(person.id)}
        awaited = {
            race.seats[each.runner] for each in race.awaited() if members[each.runner].entrant in teams
        }
        return next((each for each in (person, *self.people.values()) if each.id in awaited), None)

    def dismiss(self, message: int) -> None:
        """Takes away a private answer, as Discord lets its reader do."""
        found = self._backend.messages[self.handle.id].get(message)
        if found and found.is_ephemeral:
            self._backend.delete_message(self.handle.id, message)

    async def race(self) -> Race:
        latest = await self._services.store.latest_in_channel(self._guild.id, self.handle.id)
        assert latest
        return await self._services.table.race(latest)
