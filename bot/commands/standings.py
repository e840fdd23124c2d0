"""/race standings."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.markdown import Markdown, Text
from bot.board.text import clip, counted
from bot.commands.game_commands import game_option, how_to_open
from bot.discord.call import Call
from bot.discord.routing import race_group, slash
from bot.records.race import Race
from bot.store.points import best_nets
from bot.store.races import RaceStore
from bot.store.standings import Record, Tally, cups_won, records, tallies
from bot.table.bets import ALLOWANCE
from engine import games
from engine.errors import Refusal

PLAYERS_SHOWN = 10
RECORDS_SHOWN = 8
CHAMPIONS_SHOWN = 5
BETTORS_SHOWN = 5
RECORD_TEXT = 2200


@slash(race_group, "standings", more_options=game_option("Count only this game. The default is all"))
async def standings(call: Call, game: str | None = None) -> None:
    """See this server's wins, podiums, cups and course records."""
    counted_games = [each.key for each in games.all_rules() if each.has_places and game in (None, each.key)]
    if game and not counted_games:
        raise Refusal(f"A {games.rules_for(game).name} has no places, so it has no standings.")
    database, guild_id = call.services.database, call.actor.guild_id
    players = _player_lines(await tallies(database, guild_id, game), call.actor.id)
    fastest = [
        _record_line(record, race)
        for record in await records(database, guild_id, RECORDS_SHOWN, game)
        if (race := await RaceStore(database).load(record.race_id))
    ]
    champions = [
        md.mention(user) + f" · {counted(count, 'cup')}"
        for position, (user, count) in enumerate((await cups_won(database, guild_id)).items())
        if not game and (position < CHAMPIONS_SHOWN or user == call.actor.id)
    ]
    if not (players or fastest or champions):
        raise Refusal(f"There are no results here yet. Start a race with {how_to_open(counted_games)}.")
    nets = await best_nets(database, guild_id, BETTORS_SHOWN)
    sections = {
        "Standings": md.lines(*players),
        "Cups won": md.lines(*champions),
        "Course records": md.fit(fastest, RECORD_TEXT),
        "Play points": md.lines(
            *(md.mention(user) + f" · {ALLOWANCE + net:,}" for user, net in nets.items())
        ),
    }
    await call.reply.show(
        [ui.card(ui.text(md.heading(title), text) for title, text in sections.items() if text)]
    )


def _player_lines(ranked: list[Tally], viewer: int) -> list[Markdown]:
    """The leaders, and the viewer wherever they stand. Those level on wins and podiums share a rank."""
    ranks: dict[tuple[int, int], int] = {}
    lines = []
    for position, tally in enumerate(ranked, 1):
        rank = ranks.setdefault((tally.wins, tally.podiums), position)
        if position <= PLAYERS_SHOWN or tally.user == viewer:
            counts = (
                counted(tally.wins, "win"),
                counted(tally.podiums, "podium"),
                counted(tally.races, "race"),
            )
            lines.append(md.code(str(rank)) + " " + md.join(" · ", [md.mention(tally.user), *counts]))
    return lines


def _record_line(record: Record, race: Race) -> Text:
    who = md.join(" ", map(md.mention, record.users[:10])) or "(NPC)"
    rules = games.rules_of(race.game)
    course = f"{rules.name} · {clip(rules.course_name(race.game), 100)}"
    return md.lines(
        md.bold(counted(record.rounds, "round")) + f" · {clip(record.name, 40)} " + who, md.small(course)
    )
