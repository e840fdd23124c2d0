import pytest

from tests.support.cups import CupRoom


@pytest.fixture
def settings(settings):
    """Rounds that ask nobody are not held back, so autopilot finishes a race at once."""
    return settings.model_copy(update={"round_seconds": 0})


@pytest.fixture
def cup(room):
    return CupRoom(room)
