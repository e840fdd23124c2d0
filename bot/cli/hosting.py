"""homestretch and homestretch run"""

import asyncio
import logging

import typer

from bot.cli.demo import demo
from engine.errors import BadInput

NO_TOKEN = """\
DISCORD_TOKEN is not set. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Copy .env.example to .env in this folder, and paste the token after DISCORD_TOKEN=
  4. Run `homestretch doctor`, which checks it and prints the link that invites the bot."""


def default(context: typer.Context) -> None:
    """Races for tabletop groups, in Discord. With no command: run, or demo if there is no token."""
    if context.invoked_subcommand:
        return
    from bot.settings import load_settings

    if load_settings().discord_token:
        run()
    else:
        print(
            "DISCORD_TOKEN is not set, so this is the practice table. `homestretch run` says how to get one."
        )
        demo()


def run() -> None:
    """Connect to Discord."""
    from bot.settings import load_settings

    settings = load_settings()
    if not settings.discord_token:
        raise BadInput(NO_TOKEN)
    from bot.app import serve

    start_logging(settings.log_level)
    asyncio.run(serve(settings))


def start_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Below WARNING these print whole payloads, which hold tokens and seeds.
    for library in ("discord", "aiosqlite", "alembic", "sqlalchemy"):
        logging.getLogger(library).setLevel(max(logging.WARNING, logging.root.level))
