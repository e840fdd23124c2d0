"""homestretch verify"""

import re
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from bot.board.export import EXPORT_FORMAT
from bot.cli.files import load
from bot.records.log import dice_in
from bot.records.notes import Undone
from bot.records.per_game import logged_events
from engine.actions import COURSE
from engine.dice import MOST_SIDES, Claim, Die, Seed
from engine.errors import BadInput
from engine.events import Event, RoundBegan
from engine.games import GAMES, rules_for
from engine.input.files import read_json
from engine.input.words import known_word
from engine.rules import Rules

LARGEST_EXPORT = 64 * 1024 * 1024


class _Seed(msgspec.Struct):
    commitment: str
    seed: str | None


class _Entry(msgspec.Struct):
    events: list[Any]


class _Export(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(le=EXPORT_FORMAT)]
    rules: str
    names: dict[str, str]
    seeds: Annotated[list[_Seed], msgspec.Meta(min_length=1)]
    log: list[_Entry]


class Mismatch(Exception):
    pass


def verify(
    export_file: Annotated[Path, typer.Argument(metavar="EXPORT.json", help="A file from /race export.")],
    commitment: Annotated[str | None, typer.Option(help="The hash that the lobby showed.")] = None,
) -> None:
    """Check a finished race's dice against its seed, and the seed against its commitment."""
    if commitment is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", commitment := commitment.strip()):
        raise BadInput("--commitment: Give all 64 letters and digits of the hash that the lobby showed.")
    try:
        print(*load(export_file, lambda data: check_export(data, commitment), LARGEST_EXPORT), sep="\n")
    except Mismatch as mismatch:
        print(f"MISMATCH: {mismatch}")
        raise typer.Exit(1) from None


def check_export(data: bytes, commitment: str | None) -> list[str]:
    """What was found to be right. Raises a Mismatch for the first thing that is not."""
    try:
        export = msgspec.convert(read_json(data, LARGEST_EXPORT), _Export)
        rules = rules_for(known_word("game", export.rules, GAMES))
        events = [msgspec.convert(e, logged_events(rules)) for entry in export.log for e in entry.events]
    except msgspec.ValidationError as error:
        raise BadInput(
            f"This is not a race export that this release can read: {error}. Use the .json from /race export."
        ) from None
    seeds = _checked_seeds(export, commitment)
    audit = _Audit(rules, export.names, seeds)
    for event in events:
        audit.check(event)
    against = "the commitment that you gave" if commitment else f"the commitment {seeds[0].commitment}"
    return [
        f"All {audit.drawn:,} drawn rolls match the seed, and the seed matches {against}.",
        *([] if commitment else ["Compare that with the hash that the lobby showed, or pass --commitment."]),
        *(f"An undo reopened the race under a further commitment: {seed.commitment}" for seed in seeds[1:]),
        *(f"Unverifiable: {line}" for line in audit.unverifiable),
    ]


def _checked_seeds(export: _Export, commitment: str | None) -> list[Seed]:
    seeds = []
    for given in export.seeds:
        if given.seed is None:
            raise BadInput("The race had not ended, so its seed is still secret. Export it again at the end.")
        seeds.append(Seed(given.seed))
        if seeds[-1].commitment != given.commitment:
            raise Mismatch(f"the seed does not hash to its commitment {given.commitment}.")
    if commitment is not None and commitment.lower() != seeds[0].commitment:
        raise Mismatch(f"the seed hashes to {seeds[0].commitment}, not to {commitment}.")
    return seeds


class _Audit:
    """Follows a log. Each die must be the one that its place calls for, and what its seed gives."""

    def __init__(self, rules: Rules[Any], names: dict[str, str], seeds: list[Seed]) -> None:
        self.drawn = 0
        self.unverifiable: list[str] = []
        self._rules, self._names, self._seeds = rules, names, seeds
        self._round = 0
        self._committed = 1  # how many of the seeds, by this point in the log
        self._seed_of: dict[str, int] = {}
        self._rolled: dict[str, int] = defaultdict(int)  # by lane, round and purpose

    def check(self, event: Event) -> None:
        if isinstance(event, RoundBegan | Undone):
            self._round = event.round
        if isinstance(event, Undone) and event.reseeded:
            self._committed = min(self._committed + 1, len(self._seeds))
        claims = list(self._rules.claims(event))
        if len({claim.die.key for claim in claims}) != len(list(dice_in([event]))):
            raise Mismatch(f"in round {self._round}, a die is recorded twice or where none is rolled.")
        for claim in sorted(claims, key=lambda claim: (len(claim.die.key), claim.die.key)):
            self._check_claim(claim)

    def _check_claim(self, claim: Claim) -> None:
        die, name = claim.die, self._names.get(claim.lane, claim.lane)
        said = f"{name}'s {claim.purposes[0]} d{die.sides} in round {self._round} is recorded as {die.result}"
        if not self._fits(claim):
            raise Mismatch(f"{said}, on a die that is not the one for that roll [{die.key}].")
        if die.source == "seed":
            self._check_draw(die, said)
        else:
            self.unverifiable.append(f"{said} ({'typed' if die.source == 'manual' else 'scripted'}).")

    def _fits(self, claim: Claim) -> bool:
        die = claim.die
        slot, _, nth = die.key.rpartition("|")
        slots = (f"{claim.lane}|{self._round}|{purpose}" for purpose in claim.purposes)
        if not (slot in slots and re.fullmatch(r"0|[1-9]\d{0,5}", nth) and 1 <= die.sides <= MOST_SIDES):
            return False
        # Rolls for hidden obstacles are left out, so only the course's count can skip.
        in_turn = int(nth) <= self._rolled[slot] or claim.lane == COURSE
        self._rolled[slot] = max(self._rolled[slot], int(nth) + 1)
        return in_turn and claim.sides in (None, die.sides)

    def _check_draw(self, die: Die, said: str) -> None:
        if not 0 <= die.seed < self._committed or self._seed_of.setdefault(die.key, die.seed) != die.seed:
            raise Mismatch(f"{said}, from a seed that could not have drawn it.")
        if (expected := self._seeds[die.seed].draw(die.key, die.sides)) != die.result:
            raise Mismatch(f"{said}, but the seed gives {expected}.")
        self.drawn += 1
