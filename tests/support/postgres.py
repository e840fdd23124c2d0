"""The PostgreSQL server that .ci/postgres starts for the tests."""

import asyncio
import os
import shlex
import subprocess
from contextlib import contextmanager
from uuid import uuid4

import asyncpg
import pytest
from sqlalchemy import make_url

SERVER = os.environ.get("TEST_POSTGRES_URL")
PG_CTL = os.environ.get("TEST_POSTGRES_CTL")  # set only while no other test is using the server

needs_pg_ctl = pytest.mark.skipif(not PG_CTL, reason="stops PostgreSQL, so only .ci/postgres runs it")


@contextmanager
def new_database(encoding="UTF8"):
    if not SERVER:
        pytest.skip("needs PostgreSQL: run .ci/postgres, or set TEST_POSTGRES_URL")
    name = f"homestretch_test_{uuid4().hex}"
    _execute(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        _execute(f"DROP DATABASE {name} WITH (FORCE)")


def pg_ctl(*arguments):
    subprocess.run([*shlex.split(PG_CTL), *arguments], check=True, cwd="/", stdout=subprocess.DEVNULL)


def _execute(statement):
    async def execute():
        connection = await asyncpg.connect(SERVER)
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:  # leaves pytest's own loop alone
        runner.run(execute())
