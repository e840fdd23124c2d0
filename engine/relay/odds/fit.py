"""Fitting a lobby's DC and the length of its legs to the teams in it."""

from collections.abc import Sequence
from functools import cache
from math import floor, log

from msgspec.structs import replace

from engine.odds.budget import BOARD
from engine.odds.search import first_that
from engine.relay.lobby import ApplyFit
from engine.relay.odds.courses import WORK_FOR_A_COURSE
from engine.relay.odds.field_odds import FieldOdds, without_luck_or_zones
from engine.relay.odds.start import lined_up
from engine.relay.state import ExpectedRounds, Relay
from engine.relay.tables import FITTED_DCS, FITTED_LENGTHS
from engine.state import LAST_ROUND

ROUNDS_PER_LEG = 3.5
MOST_ROUNDS, UP_TO_LEGS = 15, 6
_LONGER_A_POINT = 1.1  # about what a point of DC does to the rounds
_EFFORT = replace(BOARD, plans=WORK_FOR_A_COURSE, sampling=1e7)  # for each course that is tried


def limit_of(legs: int) -> float:
    """The round by which the winner should be expected."""
    return min(ROUNDS_PER_LEG * legs, MOST_ROUNDS) if legs <= UP_TO_LEGS else ROUNDS_PER_LEG * legs


def fit(lobby: Relay) -> ApplyFit | None:
    """The longest legs that any DC brings within the limit, and then the highest DC that does."""
    fitted = [leg.progress for leg in lobby.legs if leg.fit_length]
    length = min([FITTED_LENGTHS[0], *fitted])
    action = ApplyFit(lobby.dc, length, None)
    if lobby.field and (fitted or lobby.fit_dc):
        dcs = FITTED_DCS if lobby.fit_dc else [lobby.dc]
        action = _search(
            without_luck_or_zones(lined_up(lobby)), dcs, FITTED_LENGTHS if fitted else [length], action
        )
    return None if action.applied(lobby) == lobby else action


def _search(race: Relay, dcs: Sequence[int], lengths: Sequence[int], now: ApplyFit) -> ApplyFit:
    limit = limit_of(len(race.legs))

    @cache
    def rounds(dc: int, length: int, last_round: int = int(1.5 * limit)) -> float:
        odds = FieldOdds(ApplyFit(dc, length, None).applied(race), _EFFORT)
        return odds.winners_round(odds.best, last_round)

    def likely_dc(length: int) -> int:
        tried = now.dc if now.dc in dcs and length == now.length else dcs[-1]
        harder = floor(log(limit / max(rounds(tried, length), 1), _LONGER_A_POINT))
        return min(max(tried + harder, dcs[-1]), dcs[0])

    def will_do(length: int) -> bool:
        likely = likely_dc(length)
        return any(rounds(dc, length) <= limit for dc in (likely, max(likely - 1, dcs[-1]), dcs[-1]))

    length = first_that(lengths, now.length, will_do)
    dc = first_that(dcs, likely_dc(length), lambda dc: rounds(dc, length) <= limit)
    expected = rounds(dc, length) if rounds(dc, length) <= limit else rounds(dc, length, LAST_ROUND)
    return ApplyFit(dc, length, ExpectedRounds(round(expected, 1), limit))
