import pytest

from engine.relay.odds.field_odds import FieldOdds
from engine.relay.odds.policy import FOLLOWING_PLANS


@pytest.fixture
def by_plan(monkeypatch):
    """The odds take every team to make its decisions' default choices, as the engine's own steps do."""
    monkeypatch.setattr(FieldOdds, "best", FOLLOWING_PLANS)
