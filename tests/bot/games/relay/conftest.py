from collections import defaultdict, deque

import pytest

from engine.dice import Seed


@pytest.fixture
def dice(monkeypatch):
    """`dice(check=[20, 3])` sets the seed's next results for a purpose."""
    queues, draw = defaultdict(deque), Seed.draw

    def loaded(seed, key, sides):
        queue = queues[key.split("|")[2]]
        return queue.popleft() if queue else draw(seed, key, sides)

    def load(**results):
        for purpose, given in results.items():
            queues[purpose].extend(given)

    monkeypatch.setattr(Seed, "draw", loaded)
    return load
