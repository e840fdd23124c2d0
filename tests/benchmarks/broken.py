"""The real bot with one fault put in, which the BROKEN environment variable names."""

import asyncio
import itertools
import os

from bot import cli
from bot.discord import routing
from bot.runtime.workers.pool import Pool
from bot.store.database import sqlite_file
from bot.store.races import RaceStore
from engine.errors import Refusal


def saves_fail():
    async def save(*args, **kwargs):
        raise OSError("The disk is gone")

    RaceStore.save = save


def saves_are_skipped():
    async def save(*args, **kwargs):
        pass

    RaceStore.save = save


def choices_are_refused():
    async def refuse(*args):
        raise Refusal("Not now.")

    route = routing.route

    async def reroute(interaction):
        routing.CONTROLS["choose"] = refuse
        await route(interaction)

    routing.route = reroute


def results_of(job, spoil):
    """Passes what the workers make for jobs with that word in their name through `spoil`."""
    run = Pool.run

    async def spoilt(self, work, *args, **kwargs):
        made, seconds = await run(self, work, *args, **kwargs)
        return spoil(made) if job in work.func.__name__ else made, seconds

    Pool.run = spoilt


def pictures_are_stale():
    first = {}
    results_of(
        "picture", lambda made: made._replace(picture=made.picture and first.setdefault(0, made.picture))
    )


def half_refused_and_no_pictures():
    turns = itertools.cycle((True, False))
    route = routing.route

    async def reroute(interaction):
        if routing.CONTROLS["choose"] is not refuse_every_other:
            choose.append(routing.CONTROLS["choose"])
            routing.CONTROLS["choose"] = refuse_every_other
        await route(interaction)

    async def refuse_every_other(*args):
        if next(turns):
            raise Refusal("Not now.")
        await choose[0](*args)

    choose = []
    routing.route = reroute
    results_of("picture", lambda made: made._replace(picture=None))


def odds_are_stale():
    first = {}

    def stale(odds):
        return odds and first.setdefault(tuple(odds.forecast.chances), odds)

    results_of("odds", lambda made: made._replace(outlook=stale(made.outlook)))


def replays_are_shed():
    results_of("finale", lambda finale: finale._replace(replay=None))


def answers_before_it_commits():
    save, saving = RaceStore.save, set()

    async def save_later(*args, **kwargs):
        saving.add(asyncio.create_task(save(*args, **kwargs)))

    RaceStore.save = save_later


def commits_are_not_synced():
    make_durable = sqlite_file.make_durable

    def make_quick(connection):
        make_durable(connection)
        connection.execute("PRAGMA synchronous = OFF")

    sqlite_file.make_durable = make_quick


def main():
    globals()[os.environ["BROKEN"]]()
    cli.main()
