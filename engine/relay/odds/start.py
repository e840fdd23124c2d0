"""Where the odds of a relay begin: at the start line, or once the engine has settled any roll in hand."""

from itertools import cycle, islice

from msgspec.structs import replace

from engine.dice import D20, Dice, Die, Key, Seed, SeededDice
from engine.relay import arithmetic as rule
from engine.relay import boosts, members, turn
from engine.relay.play import Play
from engine.relay.state import Relay
from engine.skills import DCS

Starts = list[tuple[float, Relay]]  # each with its chance
_MOST_PATHS = 600
_DRAWS = 400
_LIKELY_DCS = 10


def lined_up(race: Relay) -> Relay:
    """A lobby as it will start, before any die of round 1."""
    if race.phase != "lobby":
        return race
    play = Play(race)
    members.line_up(play)
    members.regroup(play, race)
    return play.race


def starts_of(race: Relay, choice: str | None = None) -> tuple[Starts, bool]:
    """The races that can follow the roll in hand, and whether that is all of them or a sample.

    Its runner makes `choice` first, if one is given, and otherwise spends as an NPC would.
    """
    starts: Starts = []
    guesses = _with_each_likely_dc(race)
    paths: list[tuple[float, Relay, tuple[int, ...]]] = [(1 / len(guesses), each, ()) for each in guesses]
    while paths and len(starts) + len(paths) <= _MOST_PATHS:
        chance, guess, faces = paths.pop()
        try:
            starts.append((chance, _settled(guess, choice, _Faces(faces))))
        except _NoFaceLeftError as wanted:
            paths += [(chance / wanted.sides, guess, (*faces, face + 1)) for face in range(wanted.sides)]
    if not paths:
        return starts, True
    # These seeds are fixed, and nothing to do with the race's own.
    draws = enumerate(islice(cycle(guesses), _DRAWS))
    return [(1 / _DRAWS, _settled(guess, choice, SeededDice(Seed(str(n))))) for n, guess in draws], False


def _with_each_likely_dc(race: Relay) -> list[Relay]:
    """A secret DC is taken as the race's, unless the roll in hand has shown that it is not.

    Then it is equally likely to be any of the nearest DCs that would have given the roll its result.
    """
    seen = race.pending
    if seen is None or seen.dc is not None:
        return [race]
    dcs = sorted(range(DCS[0], DCS[1] + 1), key=lambda dc: abs(dc - race.dc))
    guesses = [replace(seen, dc=rule.check_dc(dc, pushed=seen.pushed)) for dc in dcs]
    possible = [each for each in guesses if boosts.judged(race, each, seen.roll).outcome == seen.outcome]
    likely = possible[: 1 if possible[0] == guesses[0] else _LIKELY_DCS]
    return [replace(race, pending=each) for each in likely]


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


def _settled(race: Relay, choice: str | None, dice: Dice) -> Relay:
    play = Play(race, dice)
    if choice:
        turn.settle_pending(play, choice)
    while attempt := play.race.pending:
        turn.settle_pending(play, boosts.usual_choice(attempt, boosts.offered(play.race, attempt)))
    play.dice = None  # so that the next round stays unopened
    turn.carry_on(play)
    return play.race
