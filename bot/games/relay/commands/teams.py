"""Choosing a team and a place in its running order."""

from bot.board.components import Component
from bot.commands.entering import character_for, entry
from bot.discord.call import Call
from bot.discord.routing import control
from bot.games.relay import panels
from bot.games.relay.commands.common import as_gm, change_and_show, coachable, relay_of
from bot.records.race import Race
from bot.table import playing
from bot.table.draft import Draft
from engine import reducer
from engine.actions import Start
from engine.relay.teams import SetTeam, TakePlace


def _own(race: Race, user: int) -> list[str]:
    return [member.id for member in race.own_runners(user)]


def _panel(call: Call, race: Race, runner: str | None = None) -> list[Component]:
    runner = runner or next(iter(_own(race, call.actor.id)), None)
    npcs = coachable(race, call.actor.id)
    return panels.teams_panel(relay_of(race), race.id, runner, npcs, gm=race.is_gm(call.actor.id))


@control("relay-teams")
async def show_teams(call: Call) -> None:
    race = await call.race()
    reducer.require_phase(race.game, Start)
    runner = relay_of(race).member(call.picked[0]).id if call.picked else None
    await call.reply.replace(_panel(call, race, runner))


@control("relay-found")
async def ask_team_name(call: Call, runner: str | None = None) -> None:
    race = await call.race()
    reducer.require_phase(race.game, Start)
    await call.reply.ask(panels.new_team_form(race.id, runner))


@control("relay-team")
async def change_team(call: Call, runner: str | None = None) -> None:
    """Moves a runner to the team that was picked or named, or has the caller join it."""
    team = call.picked[0] if call.picked else call.typed["team"]
    character = await character_for(call, await call.race(), call.interaction.user)

    def move(draft: Draft) -> None:
        own = _own(draft.race, call.actor.id)
        if not (runner or own):
            playing.join(draft, entry(draft.race, character, team))
            return
        moved = runner or own[0]
        playing.act(draft, TakePlace(moved, team=team))
        if player := draft.race.seats.get(moved):
            playing.seat(draft, moved, player)  # refuses if they coach someone on the old team

    await change_and_show(call, move, lambda race: _panel(call, race, runner))


@control("relay-place")
async def change_place(call: Call, runner: str) -> None:
    action = TakePlace(runner, int(call.picked[0]))
    await change_and_show(
        call, lambda draft: playing.act(draft, action), lambda race: _panel(call, race, runner)
    )


@control("relay-rename")
async def ask_team(call: Call) -> None:
    relay, race_id = await as_gm(call)
    await call.reply.ask(panels.team_form(race_id, relay.team(call.picked[0])))


@control("relay-rename-typed")
async def set_team(call: Call, team: str) -> None:
    action = SetTeam(team, call.typed["name"], call.typed["side"][0])
    await change_and_show(call, lambda draft: playing.act(draft, action), lambda race: _panel(call, race))
