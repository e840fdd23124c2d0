"""The click benchmark gives no score to a bot that is quick because it skips work."""

import pytest

from benchmarks.click import measure

# Pictures and odds give way on a busy machine, and tests may share one.
TIMED = {"with_picture", "with_odds", "results_without_replay"}


async def undone_by(fault, monkeypatch):
    monkeypatch.setenv("BROKEN", fault)
    figures = await measure(["footrace"], races=1, seconds=0, program="tests.benchmarks.broken")
    assert figures["ratio_to_floor"] is figures["cpu_ratio_to_floor"] is None
    return figures["work_not_done"]


@pytest.mark.parametrize(
    ("fault", "noticed"),
    [
        ("answers_before_it_commits", "answers_before_committing"),
        ("commits_are_not_synced", "commits_not_synced"),
    ],
)
async def test_a_bot_that_could_lose_an_answered_click_gets_no_score(monkeypatch, fault, noticed):
    assert await undone_by(fault, monkeypatch) == [noticed]


async def test_a_bot_whose_pictures_are_stale_gets_no_score_and_is_blamed_for_nothing_else(monkeypatch):
    undone = set(await undone_by("pictures_are_stale", monkeypatch))
    assert {"with_picture"} <= undone <= TIMED | {"no_trick_used"}
