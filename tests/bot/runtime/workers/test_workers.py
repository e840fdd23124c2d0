"""Jobs are functions of the standard library, which a worker's process can import."""

import asyncio
import operator
import os
import signal
import time
from pathlib import Path

import pytest

from bot.records.race import Actor
from bot.runtime.workers import MOST_PAUSES, Workers, limits, worker
from engine.errors import Refusal

GREEDY, MODEST = 1, 2


def race(number, server=MODEST):
    return Actor(number, server)


@pytest.fixture
async def workers():
    workers = Workers(2)
    yield workers
    await workers.close()


def begin(jobs):
    return [asyncio.create_task(job) for job in jobs]


async def test_an_error_comes_back_as_itself_with_the_workers_traceback(workers):
    with pytest.raises(FileNotFoundError) as raised:
        await workers.for_board(race(1), Path("/nowhere/at/all").read_bytes)
    assert "In a worker" in raised.value.__notes__[0]
    assert await workers.for_board(race(1), bytes, 3_000_000) == bytes(3_000_000)


async def test_a_job_that_prints_does_not_spoil_the_answers(workers):
    assert await workers.for_board(race(1), print, "noise", flush=True) is None


async def test_a_worker_that_was_killed_while_idle_fails_no_job(workers):
    first = await workers.for_board(race(1), os.getpid)
    os.kill(first, signal.SIGTERM)
    assert await workers.for_board(race(1), os.getpid) != first


async def test_a_job_that_ends_its_worker_or_never_ends_fails_alone(workers, monkeypatch):
    with pytest.raises(worker.WorkerDied, match="ended"):
        await workers.for_board(race(1), os._exit, 1)
    with monkeypatch.context() as patched, pytest.raises(worker.WorkerDied, match="took over"):
        patched.setattr(worker, "LONGEST_JOB_SECONDS", 0.1)
        await workers.for_board(race(1), time.sleep, 100)
    assert await workers.for_board(race(1), abs, -1) == 1


async def test_a_backlog_goes_to_the_workers_together_and_only_a_deadly_job_in_it_fails(workers):
    jobs = [workers.for_board(race(n, n), os._exit if n in (3, 4, 20) else abs, -n) for n in range(1, 41)]
    outcomes = await asyncio.gather(*jobs, return_exceptions=True)
    failed = [n for n, outcome in enumerate(outcomes, 1) if outcome != n]
    assert failed == [3, 4, 20]
    assert all(isinstance(outcomes[n - 1], worker.WorkerDied) for n in failed)


async def test_a_burst_that_one_worker_gets_through_in_time_starts_no_other(workers, monkeypatch):
    monkeypatch.setattr("bot.runtime.workers.pool.WAIT_BEFORE_STARTING", 1000)
    assert len(set(await asyncio.gather(*(workers.for_board(race(n, n), os.getpid) for n in (1, 2, 3))))) == 1


async def test_a_races_jobs_keep_to_one_worker(workers, monkeypatch):
    monkeypatch.setattr("bot.runtime.workers.pool.WAIT_BEFORE_STARTING", 0)
    monkeypatch.setattr(worker.ProcessWorker, "worth_waiting", 1000)
    races = race(1, GREEDY), race(2, MODEST)
    first = await asyncio.gather(*(workers.for_board(each, os.getpid) for each in races))
    assert len(set(first)) == 2
    assert [await workers.for_board(each, os.getpid) for each in races[::-1]] == first[::-1]


async def test_equal_jobs_are_done_once_even_if_the_first_to_ask_gives_up(workers):
    first, *others = begin(workers.for_board(race(1), os.urandom, 16) for _ in range(4))
    await asyncio.sleep(0)
    first.cancel()
    [shared] = set(await asyncio.gather(*others))
    assert await workers.for_board(race(1), os.urandom, 16) != shared


async def test_a_job_that_nobody_waits_for_any_more_is_not_done(workers, tmp_path):
    running, dropped = begin(workers.for_board(race(ord(name)), (tmp_path / name).touch) for name in "ab")
    await asyncio.sleep(0)
    dropped.cancel()
    await running
    await workers.for_board(race(1), os.getpid)
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


async def test_one_servers_worst_leaves_anothers_jobs_running_and_only_its_own_boards_bare(
    workers, monkeypatch
):
    monkeypatch.setattr("bot.runtime.workers.BOARD_WAIT_SECONDS", 0.01)
    monkeypatch.setattr("bot.runtime.event_loop.LoopLag.level", lambda _: 0)
    await workers.for_board(race(100), os.getpid)  # on the worker that is about to be taken
    kinds = workers.for_board, workers.for_person, workers.when_free
    worst = begin(run(race(n, GREEDY), time.sleep, 100 + n) for n in range(1, 20) for run in kinds)
    await asyncio.sleep(0.02)
    async with asyncio.timeout(30):
        assert [await run(race(100), abs, -1) for run in kinds] == [1] * 3
    assert workers.busy(GREEDY) and not workers.busy(MODEST)
    assert not any(job.done() for job in worst)


async def test_servers_take_turns_and_a_request_goes_before_a_replay():
    workers, order = Workers(1), []

    async def note(name, job):
        await job
        order.append(name)

    jobs = [(f"replay {n}", workers.when_free(race(n, 3), abs, n)) for n in (1, 2)]
    jobs += [(f"greedy {n}", workers.for_person(race(n, GREEDY), abs, n)) for n in (1, 2, 3)]
    jobs += [("modest", workers.for_person(race(9), abs, 9))]
    await asyncio.gather(*(note(*job) for job in jobs))
    await workers.close()
    assert order == ["greedy 1", "modest", "greedy 2", "greedy 3", "replay 1", "replay 2"]


async def test_a_person_has_two_requests_under_way_at_most():
    workers = Workers(0)
    asked = [workers.for_person(race(user), abs, -1) for user in (1, 1, 1, 2)]
    *allowed, refused, another = await asyncio.gather(*asked, return_exceptions=True)
    assert [*allowed, another] == [1, 1, 1]
    assert "still working on what you last asked for" in str(refused)
    assert await workers.for_person(race(1), abs, -1) == 1


def test_a_person_who_has_used_their_time_is_told_how_long_to_wait(monkeypatch):
    now = 1000
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    people = limits.PersonLimits()
    people.charge(1, 7)
    with pytest.raises(Refusal, match="Try again in 21 seconds"):
        people.admit(1)
    people.admit(2)
    now += 21
    people.admit(1)


async def test_a_job_that_an_answer_waits_for_goes_before_other_servers_boards():
    workers = Workers(1)
    boards = begin(workers.for_board(race(n, n), time.monotonic_ns) for n in range(1, 41))
    answer, *others = await asyncio.gather(workers.for_answer(race(50, 50), time.monotonic_ns), *boards)
    await workers.close()
    assert answer < min(others)


async def test_a_job_that_an_answer_waits_for_goes_before_its_own_servers_boards():
    workers = Workers(1)
    boards = begin(workers.for_board(race(n, n), time.monotonic_ns) for n in range(1, 41))
    another_job = workers.for_answer(race(40, 40), operator.call, time.monotonic_ns)
    answer, *others = await asyncio.gather(another_job, *boards)
    await workers.close()
    assert answer < min(others)


async def test_a_waiting_job_goes_first_once_an_answer_waits_for_it_too():
    workers = Workers(1)
    boards = begin(workers.for_board(race(n, n), time.monotonic_ns) for n in range(1, 41))
    answer, *others = await asyncio.gather(workers.for_answer(race(40, 40), time.monotonic_ns), *boards)
    await workers.close()
    assert answer == others[-1] == min(others)


async def test_a_replay_sits_out_a_rush_of_boards_but_not_one_that_lasts(monkeypatch):
    workers = Workers(0)
    monkeypatch.setattr("bot.runtime.workers.PAUSE_SECONDS", 0)
    for busy_looks, expected in ((0, 1), (3, 4), (1000, MOST_PAUSES)):
        looks = []
        monkeypatch.setattr(
            workers, "load", lambda seen=looks, n=busy_looks: seen.append(1) or len(seen) <= n
        )
        assert await workers.when_free(race(1), abs, -1) == 1
        assert len(looks) == expected
