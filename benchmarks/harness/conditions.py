"""How Discord behaves towards a bot: its delays, its faults and its rate limits."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Conditions:
    one_way: float = 0  # median seconds for an event, a request or a reply to cross
    upload: float = 0  # median seconds more for a request with files
    limits: bool = False
    throttled: float = 0  # share of requests that get a 429 although no limit was passed
    failing: float = 0  # share of requests that get a 5xx, of which a third take effect anyway


INSTANT = Conditions()
USUAL = Conditions(one_way=0.04, upload=0.15, limits=True, throttled=0.001, failing=0.001)


class Limit(NamedTuple):
    requests: int
    seconds: float


# Discord documents the first. The others are what its headers are commonly seen to say.
GLOBAL = Limit(50, 1)
PER_CHANNEL = Limit(5, 5)
PER_TOKEN = Limit(5, 2)


@dataclass(slots=True)
class Bucket:
    limit: Limit
    left: int = 0
    resets_at: float = 0

    def take(self, now: float) -> bool:
        if now >= self.resets_at:
            self.left, self.resets_at = self.limit.requests, now + self.limit.seconds
        if not self.left:
            return False
        self.left -= 1
        return True

    def headers(self, name: str, now: float) -> dict[str, str]:
        return {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(self.limit.requests),
            "X-RateLimit-Remaining": str(self.left),
            "X-RateLimit-Reset-After": f"{self.resets_at - now:.3f}",
        }
