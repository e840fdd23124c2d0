import asyncio

import pytest

from tests.support.hosted import add_rival, answer_to, open_lobby, runners_in, until
from tests.support.postgres import needs_pg_ctl, pg_ctl

pytestmark = needs_pg_ctl


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_clicks_get_true_answers_while_postgresql_stops_and_starts(postgres_url, host, mode):
    host.settings["DATABASE_URL"] = postgres_url
    await host.start()
    race_id = await open_lobby(host.stub)
    answers = [await answer_to(await add_rival(host.stub))]

    stopping = asyncio.create_task(asyncio.to_thread(pg_ctl, "stop", "-m", mode))
    try:
        answers += [await answer_to(await add_rival(host.stub)) for _ in range(15)]
        await stopping
        assert "that did not count" in await answer_to(await add_rival(host.stub))
        await until(lambda: "Races wait until it is back" in host.log)
    finally:
        await stopping
        await asyncio.to_thread(pg_ctl, "start")

    answers.append(await answer_to(await add_rival(host.stub)))
    assert answers[0] == answers[-1] == "counted"
    await until(lambda: "The database is back" in host.log)
    counted, unknown = answers.count("counted"), sum("can't tell" in answer for answer in answers)
    assert counted <= await runners_in(postgres_url, race_id) <= counted + unknown
    assert "Traceback" not in host.log
