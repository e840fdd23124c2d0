"""Connections to PostgreSQL, which may die or fall silent at any moment."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from engine.errors import BadInput

CONNECTIONS = 10
RECYCLE_SECONDS = 240  # before a router forgets an idle connection


def postgres_engine(url: URL, patience: float) -> AsyncEngine:
    if not find_spec("asyncpg"):
        raise BadInput(
            "DATABASE_URL names PostgreSQL, whose driver, asyncpg, is not installed. "
            f'In the project folder, run: {sys.executable} -m pip install -c constraints.txt -e ".[postgres]"'
        )
    limit = str(round(patience * 1000))
    # The server keeps time too, so that a process that has vanished holds no lock and no place in a queue.
    session = {"statement_timeout": limit, "idle_in_transaction_session_timeout": limit}

    async def connect() -> Any:
        import asyncpg  # type: ignore[import-untyped]

        try:  # asyncpg reads the URL itself, and so knows libpq's options, such as sslmode
            dsn = url.render_as_string(hide_password=False)
            return await asyncpg.connect(dsn, timeout=patience, server_settings=session)
        except FileNotFoundError:  # which does not say what it looked for
            raise ConnectionError("a certificate, key or socket that DATABASE_URL names is missing") from None
        except (asyncpg.PostgresError, asyncpg.InterfaceError, ValueError, OverflowError) as error:
            raise ConnectionError(str(error)) from None

    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=connect,
        hide_parameters=True,
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_timeout=patience,
        pool_recycle=RECYCLE_SECONDS,
    )
    event.listen(engine.sync_engine, "checkout", _replace_if_closed)
    return engine


@asynccontextmanager
async def cut_off_after(seconds: float, connection: AsyncConnection) -> AsyncIterator[None]:
    """Drops the socket. A polite cancellation would wait on the very server that has fallen silent."""
    driver: Any = (await connection.get_raw_connection()).driver_connection
    loop = asyncio.get_running_loop()
    timer = loop.call_later(seconds, driver.terminate)
    try:
        yield
    except DBAPIError as error:
        if loop.time() >= timer.when():
            raise TimeoutError from error
        raise
    finally:
        timer.cancel()


async def take_time(connection: AsyncConnection) -> None:
    """Lifts the server's limits for the rest of this transaction."""
    await connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
    await connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def _replace_if_closed(connection: Any, _record: object, _proxy: object) -> None:
    if connection.driver_connection.is_closed():
        raise DisconnectionError
