"""Files named on the command line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from engine import games, reducer
from engine.actions import Start
from engine.dice import SeededDice
from engine.errors import BadInput, Refusal
from engine.odds.chances import fit
from engine.queries import standings
from engine.racefile import LARGEST_RACE_FILE, read_race, spelling_doubt
from engine.state import RaceState

T = TypeVar("T")

RaceFile = Annotated[Path, typer.Argument(metavar="RACE.toml", help="A race file.", show_default=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file's name on whatever goes wrong with it."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Check the path.") from None
    except Refusal as refusal:
        raise BadInput(f"{path}: {refusal}") from None


def load(path: Path, reader: Callable[[bytes], T], largest: int) -> T:
    """Hands `reader` at most one byte over `largest`, which is enough for it to refuse the size."""
    with naming(path), path.open("rb") as file:
        return reader(file.read(largest + 1))


def load_race(path: Path) -> RaceState:
    """Its lobby, with whatever the file leaves to the field fitted."""
    state, doubt = load(path, lambda data: (read_race(data), spelling_doubt(data)), LARGEST_RACE_FILE)
    if doubt:
        typer.echo(f"{path}: {doubt}", err=True)
    if not standings(state):
        raise BadInput(f"{path}: Nobody is in this race. Add [[{games.rules_of(state).entrant_noun}s]].")
    try:
        reducer.rehearse(state, Start())
    except Refusal as refusal:
        raise BadInput(f"{path}: {refusal}") from None
    action = fit(state)
    return reducer.apply(state, action, SeededDice())[0] if action else state
