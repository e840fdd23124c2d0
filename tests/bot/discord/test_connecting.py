import shutil
import ssl
import subprocess
import sys

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.cli import login
from bot.discord.connecting import connector, delay
from engine.errors import BadInput

DAY = 24 * 60 * 60


def limits(remaining, seconds_left):
    return discord.SessionStartLimits(
        total=1000, remaining=remaining, reset_after=seconds_left * 1000, max_concurrency=1
    )


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system checks certificates itself")
async def test_on_linux_all_connections_share_one_plain_context_that_checks_certificates():
    async with connector() as connections:
        assert type(connections._ssl) is ssl.SSLContext
        assert connections._ssl.check_hostname and connections._ssl.verify_mode is ssl.CERT_REQUIRED


def test_an_ordinary_start_does_not_wait():
    assert delay(limits(900, DAY), 1) == 0


@pytest.mark.parametrize("shards", [1, 16])
def test_a_bot_that_crashes_all_day_never_uses_up_its_sessions(shards):
    now, remaining = 0, 1000
    while (now := now + 1 + delay(limits(remaining, DAY - now), shards)) < DAY:
        remaining -= shards
    assert 50 < remaining < 200


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("openssl"), reason="sets OpenSSL's trust")
async def test_the_systems_trust_decides_and_a_certificate_is_not_blamed_on_the_firewall(
    tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)  # noqa: ASYNC221
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    async def refuse(_):
        return web.Response(status=401)

    server = RawTestServer(refuse, host="127.0.0.1")
    await server.start_server(ssl=context)
    monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{server.port}")
    try:
        with pytest.raises(login.Unreachable, match="does not trust the certificate"):
            await login.look_up("made.up.token")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        with pytest.raises(BadInput, match="does not accept DISCORD_TOKEN"):
            await login.look_up("made.up.token")
    finally:
        await server.close()
