"""Where the odds of a relay begin: at the start line, or once the engine has settled any roll in hand."""

import numpy as np

from engine.dice import D20, Die, Key
from engine.odds.budget import SAMPLING_SEED
from engine.relay import boosts, members, turn
from engine.relay.play import Play
from engine.relay.state import Relay

Starts = list[tuple[float, Relay]]  # each with its chance
_MOST_PATHS = 600
_DRAWS = 400


def lined_up(race: Relay) -> Relay:
    """A lobby as it will start, before any die of round 1."""
    if race.phase != "lobby":
        return race
    play = Play(race)
    members.line_up(play)
    members.regroup(play, race)
    return play.race


def starts_of(race: Relay) -> tuple[Starts, bool]:
    """The races that can follow the roll in hand, and whether that is all of them or a sample."""
    starts: Starts = []
    paths: list[tuple[float, tuple[int, ...]]] = [(1, ())]
    while paths and len(starts) + len(paths) <= _MOST_PATHS:
        chance, faces = paths.pop()
        try:
            starts.append((chance, _settled(race, _Faces(faces))))
        except _NoFaceLeftError as wanted:
            paths += [(chance / wanted.sides, (*faces, face + 1)) for face in range(wanted.sides)]
    if not paths:
        return starts, True
    dice = _Drawn()
    return [(1 / _DRAWS, _settled(race, dice)) for _ in range(_DRAWS)], False


class _NoFaceLeftError(Exception):
    def __init__(self, sides: int) -> None:
        self.sides = sides


class _Faces:
    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces = iter(faces)

    def roll(self, key: Key, sides: int = D20) -> Die:
        if (face := next(self._faces, None)) is None:
            raise _NoFaceLeftError(sides)
        return Die(sides, face, "")


class _Drawn:
    def __init__(self) -> None:
        self._dice = np.random.default_rng(SAMPLING_SEED)

    def roll(self, key: Key, sides: int = D20) -> Die:
        return Die(sides, int(self._dice.integers(sides)) + 1, "")


def _settled(race: Relay, dice: _Faces | _Drawn) -> Relay:
    play = Play(race, dice)
    while attempt := play.race.pending:
        turn.settle_pending(play, boosts.usual_choice(attempt, boosts.offered(play.race, attempt)))
    play.dice = None  # so that the next round stays unopened
    turn.carry_on(play)
    return play.race
