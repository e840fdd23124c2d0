import pytest

from tests.support.stored import opened


@pytest.fixture
async def database(database_url):
    async with opened(database_url) as database:
        yield database
