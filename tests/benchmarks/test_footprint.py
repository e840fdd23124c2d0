import sys

import pytest

from benchmarks.footprint import play_under_cap

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a proportional set size")


async def test_a_bot_over_the_cap_is_killed_and_gets_no_figure():
    figures = await play_under_cap(["footrace"], races=1, seconds=60, cap_mb=20)
    assert figures == {"megabytes": None, "plays_on_under_cap": False, "work_not_done": ["killed_at_the_cap"]}
