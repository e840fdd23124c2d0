"""`homestretch doctor` and `homestretch run`, and all that can be wrong before the bot is up."""

from contextlib import asynccontextmanager
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from sqlalchemy import make_url, text

from benchmarks.harness import payloads
from bot.commands.tree import all_commands
from bot.runtime.settings import sqlite_url
from tests.support.postgres import new_database
from tests.support.stored import add_race, opened, race_ids

TOKEN = "made.up.token"
TOO_LONG = {"0": {"description": {"_errors": [{"code": "BASE_TYPE_MAX_LENGTH", "message": "Too long"}]}}}
BOTH = pytest.mark.parametrize("command", ["doctor", "run"])


@asynccontextmanager
async def portal(usual_status=200, commands=(), **application):
    """It has these commands, and refuses any others."""

    async def answer(request):
        status = usual_status
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return web.Response(status=401)
        about = payloads.application() | application if "applications" in request.path else payloads.BOT
        if request.method == "PUT":
            status, about = 400, {"code": 50035, "message": "Invalid Form Body", "errors": TOO_LONG}
        elif request.path.endswith("/commands"):
            about = payloads.registered(commands)
        body = web.json_response(about).body
        return web.Response(status=status, body=body, headers={"Content-Type": "application/json"})

    async with RawTestServer(answer, host="127.0.0.1") as server:
        yield server.port


async def test_the_doctor_makes_the_database_even_without_a_token(homestretch, file):
    status, output = await homestretch("doctor")
    assert status == 1
    assert f"ok      Database: {file}" in output
    assert "DISCORD_TOKEN is not set. To get one" in output
    assert file.exists()
    assert await race_ids(sqlite_url(file)) == []


async def test_the_doctor_finds_damage_that_starting_up_does_not_touch(homestretch, file):
    async with opened(sqlite_url(file)) as database:
        await add_race(database, 1)
    file.write_bytes(file.read_bytes().replace(b"ON people (user_id)", b"ON people (race_id)"))
    assert f"PROBLEM Database: {file} cannot be used: it is damaged" in (await homestretch("doctor")).output


@pytest.fixture
def latin_url():
    with new_database("LATIN1") as url:
        yield url


async def test_a_postgresql_database_that_cannot_hold_every_name_is_refused(homestretch, latin_url):
    status, output = await homestretch("run", DATABASE_URL=latin_url, DISCORD_TOKEN=TOKEN)
    assert status == 2
    assert "its encoding, LATIN1, cannot hold every name" in output


async def test_a_missing_certificate_is_named(homestretch, dead_port):
    url = f"postgresql://me@127.0.0.1:{dead_port}/races?sslmode=verify-full&sslrootcert=none.crt"
    assert "a certificate, key or socket" in (await homestretch("doctor", DATABASE_URL=url)).output


async def test_the_doctor_invites_with_just_the_permissions_needed(homestretch):
    async with portal() as port:
        status, output = await homestretch("doctor", port=port, DISCORD_TOKEN=f" Bot {TOKEN} ")
    assert status == 0
    assert TOKEN not in output
    link = parse_qs(urlsplit(output.split()[-1]).query)
    assert link["client_id"] == [str(payloads.APPLICATION)]
    assert link["scope"] == ["bot applications.commands"]
    granted = {name for name, on in discord.Permissions(int(link["permissions"][0])) if on}
    assert granted == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "attach_files",
        "create_public_threads",
    }


async def test_the_doctor_notices_an_application_whose_commands_would_go_elsewhere(homestretch):
    async with portal(interactions_endpoint_url="http://127.0.0.1/") as port:
        status, output = await homestretch("doctor", port=port, DISCORD_TOKEN=TOKEN)
    assert status == 1
    assert "Clear Interactions Endpoint URL" in output


@pytest.mark.parametrize(("command", "expected"), [("doctor", 1), ("run", 2)])
@pytest.mark.parametrize("token", ["the.wrong.one", "broken.by\na.line"])
async def test_a_wrong_token_is_named_and_not_shown(homestretch, command, expected, token):
    async with portal() as port:
        status, output = await homestretch(command, port=port, DISCORD_TOKEN=token, LOG_LEVEL="debug")
    assert status == expected
    assert "Discord does not accept DISCORD_TOKEN" in output
    assert token[:9] not in output


@BOTH
async def test_without_a_network_it_says_so(homestretch, command):
    status, output = await homestretch(command, DISCORD_TOKEN=TOKEN)
    assert status == 1
    assert "Discord cannot be reached" in output


async def test_discords_own_trouble_is_not_blamed_on_the_token(homestretch):
    async with portal(503) as port:
        status, output = await homestretch("run", port=port, DISCORD_TOKEN=TOKEN)
    assert status == 1
    assert "error 503" in output


async def test_a_newer_database_is_refused_before_discord_is_tried(homestretch, database_url):
    async with opened(database_url) as database, database.transaction() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    status, output = await homestretch("run", DISCORD_TOKEN=TOKEN, DATABASE_URL=database_url)
    assert status == 2
    assert "newer release" in output


async def test_a_file_that_is_no_database_is_named_and_left_alone(homestretch, file):
    file.parent.mkdir()
    file.write_text("Dear diary, " * 100)
    status, output = await homestretch("run", DISCORD_TOKEN=TOKEN)
    assert status != 0
    assert f"{file} cannot be used: file is not a database" in output
    assert file.read_text() == "Dear diary, " * 100


@BOTH
async def test_a_server_that_is_not_there_is_named_without_its_password(homestretch, dead_port, command):
    url = f"postgresql://me:hunter2@127.0.0.1:{dead_port}/races"
    status, output = await homestretch(command, DISCORD_TOKEN=TOKEN, DATABASE_URL=url, LOG_LEVEL="DEBUG")
    assert status == 1
    assert f"postgresql://me@127.0.0.1:{dead_port}/races cannot be used" in output
    assert "hunter2" not in output


async def test_a_wrong_password_is_named_and_not_shown(homestretch, postgres_url):
    url = make_url(postgres_url).set(password="hunter2").render_as_string(hide_password=False)
    status, output = await homestretch("doctor", DATABASE_URL=url)
    assert status == 1
    assert "password authentication failed" in output
    assert "hunter2" not in output


async def test_a_second_bot_on_one_file_is_refused_until_the_first_is_dead(homestretch, host):
    await host.start()
    settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": sqlite_url(host.database)}
    status, output = await homestretch("run", **settings)
    assert status == 2
    assert "another Homestretch is running on it" in output
    assert "ok      Migrations" in (await homestretch("doctor", **settings)).output
    host.kill()
    await host.start()


async def test_a_refused_command_sync_is_named_and_not_retried(homestretch):
    async with portal() as port:
        status, output = await homestretch("run", port=port, DISCORD_TOKEN=TOKEN)
    assert status == 2
    assert "Discord refused the slash commands" in output
    assert "Too long" in output
    assert "discordstatus" not in output


async def test_the_doctor_names_the_commands_that_differ_and_a_public_bot(homestretch):
    tree = discord.app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    ours = {group.name: group.to_dict(tree) for group in all_commands()}
    async with portal(commands=list(ours.values()), bot_public=False) as port:
        output = (await homestretch("doctor", port=port, DISCORD_TOKEN=TOKEN)).output
    assert "ok      Commands" in output
    assert "Public Bot" not in output

    ours["gm"]["options"].pop()
    ours["old"] = ours.pop("data") | {"name": "old"}
    async with portal(commands=list(ours.values()), bot_public=True) as port:
        output = (await homestretch("doctor", port=port, DISCORD_TOKEN=TOKEN)).output
    assert "Commands: /data, /gm, /old differ on Discord" in output
    assert "Public Bot is on" in output
