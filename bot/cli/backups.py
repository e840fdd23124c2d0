"""homestretch backup, restore and move-to-postgres"""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.failure import fail
from engine.errors import BadInput

if TYPE_CHECKING:
    from bot.store.database import Database

BACKUPS = "backups"  # the folder beside the database


def backup(
    to: Annotated[
        str | None,
        typer.Argument(metavar="[FILE_OR_FOLDER]", help="By default, a dated file beside the database."),
    ] = None,
) -> None:
    """Copy the database to a new file. It is safe while the bot runs."""
    from bot.store.database.files import unused_name
    from bot.store.operations.backup import back_up

    _, file = _sqlite()
    target = _named_target(to, file) if to else unused_name(file.parent / BACKUPS / file.name, "backup")
    with _failing_with("No backup was made"):
        races = back_up(file, target)
    print(f"Backed up and checked {_races(races)}: {target.absolute()}")


def restore(
    backup_file: Annotated[Path, typer.Argument(metavar="BACKUP", help="A file from `homestretch backup`.")],
) -> None:
    """Go back to a backup. Stop the bot first. The present database is kept under another name."""
    from bot.store.operations import backup
    from bot.table.restoring import reseed

    database, file = _sqlite()
    if not backup_file.exists() and (usual := file.parent / BACKUPS / backup_file).exists():
        backup_file = usual
    if backup_file.resolve() == file:
        raise BadInput(f"{backup_file} is the database itself. Name a backup of it.")
    try:
        with _failing_with(f"Nothing was restored to {file}"):
            database.claim()
            races, aside = asyncio.run(backup.restore(backup_file, file, reseed))
    finally:
        asyncio.run(database.close())
    print(f"Restored {_races(races)} to {file}. Any that were under way have fresh dice.")
    if aside:
        print(f"The database that was there is now {aside}")


def move_to_postgres(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="The SQLite file, if not in the default place.")
    ] = None,
) -> None:
    """Copy a SQLite database, whole, into the empty PostgreSQL database that DATABASE_URL names."""
    from bot.runtime.settings import default_database_url, load_settings, sqlite_url
    from bot.store.database import Database
    from bot.store.operations.move import move

    source = Database(sqlite_url(file) if file else default_database_url())
    target = Database(load_settings().database_url)
    if target.file:
        raise BadInput("First set DATABASE_URL in .env to postgresql://user:password@host/name.")
    if not Path(source.place).is_file():
        raise BadInput(f"There is no database at {source.place}. Name the SQLite file to move.")

    async def move_and_close() -> dict[str, int]:
        try:
            return await move(source, target)
        finally:
            await source.close()
            await target.close()

    with _failing_with(f"Nothing was moved from {source.place} to {target.place}"):
        rows = asyncio.run(move_and_close())
    print(f"Copied and verified {_races(rows['races'])} ({sum(rows.values()):,} rows) into {target.place}")
    print(f"{source.place} is no longer used. Delete it once you are happy with the move.")


def _named_target(typed: str, file: Path) -> Path:
    """The file that was named, or a dated one in the folder that was."""
    from bot.store.database.files import unused_name

    target = Path(typed)
    if target.is_dir() or typed.endswith(("/", os.sep)) or not (target.suffix or target.exists()):
        target = unused_name(target / file.name, "backup")
    if not target.parent.is_dir():  # making it could hide a drive that is not plugged in
        raise BadInput(f"There is no folder {target.parent}. Create it, or name a file like today.sqlite3.")
    return target


def _sqlite() -> tuple["Database", Path]:
    from bot.runtime.settings import load_settings
    from bot.store.database import Database

    database = Database(load_settings().database_url)
    if not database.file:
        raise BadInput("This database is PostgreSQL. Use pg_dump and pg_restore, as docs/scaling.md shows.")
    return database, database.file


@contextmanager
def _failing_with(outcome: str) -> Iterator[None]:
    from bot.store.errors import StoreError, Uncertain

    try:
        yield
    except Uncertain as error:
        fail(f"The database failed while saving, so all or none of it is done: {error}. Try again.", error)
    except StoreError as error:
        fail(f"{outcome}: {error}.", error)


def _races(count: int) -> str:
    return f"{count:,} race{'' if count == 1 else 's'}"
