"""Fitting a lobby's DC and the length of its legs to the teams in it."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from engine.odds.budget import BOARD
from engine.odds.search import first_that
from engine.relay.lobby import ApplyFit
from engine.relay.odds.field_odds import FieldOdds, without_luck_or_zones
from engine.relay.odds.start import lined_up
from engine.relay.state import ExpectedRounds, Relay
from engine.relay.tables import FITTED_DCS, FITTED_LENGTHS

ROUNDS_PER_LEG = 3.5
MOST_ROUNDS, UP_TO_LEGS = 15, 6
_EFFORT = replace(BOARD, plans=BOARD.plans / 2, sampling=BOARD.sampling / 10)  # for each course that is tried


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
    def rounds(dc: int, length: int) -> float:
        odds = FieldOdds(ApplyFit(dc, length, None).applied(race), _EFFORT)
        return odds.winners_round(odds.best)

    length = first_that(lengths, now.length, lambda length: rounds(dcs[-1], length) <= limit)
    dc = first_that(dcs, now.dc, lambda dc: rounds(dc, length) <= limit)
    return ApplyFit(dc, length, ExpectedRounds(round(rounds(dc, length), 1), limit))
