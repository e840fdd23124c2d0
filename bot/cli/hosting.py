"""homestretch and homestretch run"""

import typer

from bot.cli.demo import demo
from bot.cli.failure import fail
from bot.cli.logs import start_logging
from bot.store.errors import StoreError
from engine.errors import BadInput

NO_TOKEN = """\
DISCORD_TOKEN is not set. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Installation page, set Install Link to None. On its Bot page, turn off Public Bot.
  3. On the same page, choose Reset Token and copy the token.
  4. Copy .env.example to .env in this folder, and paste the token after DISCORD_TOKEN=
  5. Start again, and open the invite link that is printed."""


def default(context: typer.Context) -> None:
    """Races for tabletop groups, in Discord. With no command: run, or demo if there is no token."""
    if context.invoked_subcommand:
        return
    from bot.runtime.settings import load_settings

    if load_settings().token:
        run()
    else:
        print(
            "DISCORD_TOKEN is not set, so this is the practice table. `homestretch run` says how to get one."
        )
        demo()


def run() -> None:
    """Connect to Discord."""
    from bot.runtime.settings import load_settings

    settings = load_settings()
    if not settings.token:
        raise BadInput(NO_TOKEN)
    start_logging(settings.log_level, settings.token)
    from bot.app import serve
    from bot.cli import login
    from bot.runtime.event_loop import run_quickly
    from bot.store.database import place_of, read_url

    try:
        with login.explained(settings.token):
            run_quickly(serve(settings))
    except login.Unreachable as error:
        fail(str(error), error)
    except StoreError as error:
        fail(f"The database at {place_of(read_url(settings.database_url))} cannot be used: {error}.", error)
