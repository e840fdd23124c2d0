"""homestretch doctor"""

import asyncio
from typing import TYPE_CHECKING

import typer

from bot.cli.hosting import NO_TOKEN
from bot.cli.logs import start_logging
from engine.errors import Refusal

if TYPE_CHECKING:
    from bot.runtime.settings import Settings

PUBLIC = "Public Bot is on, so anyone can add it to a server. You can turn that off on its Bot page."
THREADS = (
    "The link below asks for Create Public Threads, so that a knockout's heats can run side by side. "
    "A server that lacks it runs them one after another: open the link again to grant it."
)


def doctor() -> None:
    """Check the token, the commands, the database and its migrations, and print the invite link."""
    from importlib.metadata import version

    from bot.runtime.settings import load_settings

    print(f"Homestretch {version('homestretch')}")
    settings = load_settings()
    start_logging("CRITICAL")
    if not all([asyncio.run(_check_database(settings)), asyncio.run(_check_token(settings))]):
        raise typer.Exit(1)


async def _check_database(settings: "Settings") -> bool:
    from bot.store.database import Database, StoreError
    from bot.store.database.files import require_sound
    from bot.store.operations.migrate import migrate

    try:
        database = Database(settings.database_url)
    except Refusal as refusal:
        return _report("Database", str(refusal), ok=False)
    try:
        revision = await migrate(database)
        if database.file:
            require_sound(database.file)
    except StoreError as error:
        return _report("Database", f"{database.place} cannot be used: {error}.", ok=False)
    finally:
        await database.close()
    _report("Database", database.place)
    return _report("Migrations", f"up to date (schema {revision})")


async def _check_token(settings: "Settings") -> bool:
    if not settings.token:
        return _report("Token", NO_TOKEN, ok=False)
    from bot.cli import login
    from bot.discord.invite import invite_link

    try:
        application, differing = await login.look_up(settings.token)
    except (Refusal, login.Unreachable) as error:
        return _report("Token", str(error), ok=False)
    _report("Token", f"belongs to {application.name}")
    obstacles = list(login.obstacles(application))
    for obstacle in obstacles:
        _report("Application", obstacle, ok=False)
    if application.bot_public:
        print(f"note    Application: {PUBLIC}")
    named = ", ".join(f"/{name}" for name in differing)
    if not differing:
        _report("Commands", "Discord has the same as this release")
    else:  # as before any first start, so it is no fault
        print(f"note    Commands: {named} differ on Discord. Starting the bot sends ours.")
    print(f"note    Permissions: {THREADS}")
    print(f"\nOpen this link to add the bot to your server:\n{invite_link(application.id)}")
    return not obstacles


def _report(subject: str, finding: str, *, ok: bool = True) -> bool:
    print(f"{'ok     ' if ok else 'PROBLEM'} {subject}: {finding}")
    return ok
