"""homestretch verify"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from bot.board.export import EXPORT_FORMAT
from bot.cli.files import load
from engine.dice import MOST_SIDES, Die, Seed
from engine.errors import BadInput
from engine.reading import read_json

LARGEST_EXPORT = 64 * 1024 * 1024


class _Seed(msgspec.Struct):
    commitment: str
    seed: str | None


class _Entry(msgspec.Struct):
    events: list[dict[str, Any]]


class _Export(msgspec.Struct):
    format: int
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
    try:
        print(*load(export_file, lambda data: check_export(data, commitment), LARGEST_EXPORT), sep="\n")
    except Mismatch as mismatch:
        print(f"MISMATCH: {mismatch}")
        raise typer.Exit(1) from None


def check_export(data: bytes, commitment: str | None) -> list[str]:
    """What was found to be right. Raises a Mismatch for the first thing that is not."""
    try:
        export = msgspec.convert(read_json(data, LARGEST_EXPORT), _Export)
        if export.format > EXPORT_FORMAT:
            raise BadInput("This export comes from a newer release. Upgrade Homestretch to check it.")
        seeds = _checked_seeds(export, commitment)
        drawn, unverifiable = _checked_dice(export, seeds)
    except (msgspec.ValidationError, RecursionError) as error:
        raise BadInput(f"This is not a race export: {error}. Use the .json file from /race export.") from None
    against = "the commitment that you gave" if commitment else f"the commitment {seeds[0].commitment}"
    return [
        f"All {drawn:,} drawn rolls match the seed, and the seed matches {against}.",
        *([] if commitment else ["Compare that with the hash that the lobby showed, or pass --commitment."]),
        *(f"An undo reopened the race under a further commitment: {seed.commitment}" for seed in seeds[1:]),
        *(f"Unverifiable: {line}" for line in unverifiable),
    ]


def _checked_seeds(export: _Export, commitment: str | None) -> list[Seed]:
    seeds = []
    for given in export.seeds:
        if given.seed is None:
            raise BadInput("The race had not ended, so its seed is still secret. Export it again at the end.")
        seeds.append(Seed(given.seed))
        if seeds[-1].commitment != given.commitment:
            raise Mismatch(f"the seed does not hash to its commitment {given.commitment}.")
    if commitment is not None and commitment.strip().lower() != seeds[0].commitment:
        raise Mismatch(f"the seed hashes to {seeds[0].commitment}, not to {commitment}.")
    return seeds


def _checked_dice(export: _Export, seeds: list[Seed]) -> tuple[int, list[str]]:
    drawn, unverifiable = 0, []
    committed = 1  # how many seeds had been committed to by this point in the log
    first_drawn_by: dict[str, int] = {}
    for event in (event for entry in export.log for event in entry.events):
        committed = min(committed + bool(event.get("reseeded")), len(seeds))
        for die in _dice(event):
            said = f"{_describe(die, export.names)} is recorded as {die.result}"
            if die.source != "seed":
                unverifiable.append(f"{said} ({'typed' if die.source == 'manual' else 'scripted'}).")
                continue
            if not 0 <= die.seed < committed or first_drawn_by.setdefault(die.key, die.seed) != die.seed:
                raise Mismatch(f"{said}, from a seed that could not have drawn it.")
            if not 1 <= die.sides <= MOST_SIDES:
                raise Mismatch(f"{said}, on a die that does not exist.")
            if (expected := seeds[die.seed].draw(die.key, die.sides)) != die.result:
                raise Mismatch(f"{said}, but the seed gives {expected}.")
            drawn += 1
    return drawn, unverifiable


def _dice(value: object) -> Iterator[Die]:
    if isinstance(value, dict) and "sides" in value and "result" in value:
        yield msgspec.convert(value, Die)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _dice(inner)


def _describe(die: Die, names: dict[str, str]) -> str:
    lane, round_number, purpose, *_ = (*die.key.split("|"), "?", "?")
    return f"{names.get(lane, lane)}'s {purpose} d{die.sides} in round {round_number} [{die.key}]"
