"""Looking at a race: its board, log, export and rules."""

from bot.board import components as ui
from bot.board import layout
from bot.board import markdown as md
from bot.board.export import as_files
from bot.board.log_pages import log_page
from bot.board.view import view_for, view_of
from bot.commands.game_commands import game_option
from bot.discord.call import Call
from bot.discord.routing import control, race_group, slash
from engine import games, queries
from engine.errors import Refusal


@slash(race_group, "board")
async def board(call: Call) -> None:
    """Post the board again, at the bottom of the channel."""
    race = await call.race()
    await call.post_board(race)
    state = queries.public(race.game)
    if not layout.course_fits(state):
        await call.reply.show([ui.text(md.fit(view_of(state).course(state), ui.MESSAGE_TEXT))])


@slash(race_group, "log")
@control("log")
async def show_log(call: Call, page: int | None = None) -> None:
    """Read every roll of this channel's race, privately.

    Args:
        page: The page to open at. The default is the last
    """
    race = await call.race()
    entries = await call.services.store.log(race.id)
    text, at, pages = await call.services.workers.for_person(
        call.actor, log_page, entries, None if page is None else int(page), secrets=race.is_gm(call.actor.id)
    )
    turns = [(label, to) for label, to in (("Earlier", at - 1), ("Later", at + 1)) if 1 <= to <= pages]
    buttons = [ui.button(label, ui.control_id("log", race.id, to)) for label, to in turns]
    buttons.append(ui.button("Course and dice", ui.control_id("details", race.id)))
    await call.reply.replace(
        [
            ui.text(text, md.small(f"{race.game.title} · page {at} of {pages}")),
            *ui.rows(*buttons),
        ]
    )


@control("details")
async def details(call: Call) -> None:
    await call.reply.show(layout.details(await call.race()))


@slash(race_group, "export")
@control("export")
async def export(call: Call) -> None:
    """Download this channel's race as a readable log, and as JSON whose dice can be checked."""
    race = await call.race()
    if not call.interaction.app_permissions.attach_files:
        raise Refusal(
            "I lack the Attach Files permission here. Ask a server manager for it, or use /race log."
        )
    entries = await call.services.store.log(race.id)
    files = await call.services.workers.for_person(call.actor, as_files, race.game, race.seeds, entries)
    if sum(map(len, files.values())) > call.interaction.filesize_limit:
        raise Refusal(
            "This race's export is over the server's upload limit. /race log still shows all of it."
        )
    note = (
        "Check the dice with " + md.code("homestretch verify race.json") + "."
        if race.over
        else "The seed is added at the end."
    )
    await call.reply.show([ui.text(note), *map(ui.attached, files)], files)


@slash(race_group, "rules", more_options=game_option("The default is this channel's game"))
@control("rules")
async def rules(call: Call, game: str | None = None) -> None:
    """Read the rules, privately."""
    try:
        game = game or games.rules_of((await call.race()).game).key
    except Refusal:
        game = games.GAMES[0]
    await call.reply.show([ui.text(view_for(game).rules_page)])
