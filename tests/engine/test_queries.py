import pytest

from engine import queries
from engine.actions import Start
from tests.support.odds_races import after, footrace, relay

HIDDEN = [{"yard": 50, "hidden": True}]


@pytest.mark.parametrize(
    "lobby", [footrace(100, (5, 5, 0)), footrace(100, (5, 5, 0), hurdles=HIDDEN), relay([8, 8], {}, {})]
)
def test_a_race_has_one_public_state_so_that_what_is_remembered_of_it_serves(lobby):
    race = after(lobby, Start(), 1)
    assert queries.public(race) is queries.public(race) is queries.public(queries.public(race))
