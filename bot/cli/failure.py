"""Ends a command with a sentence, and a status that tells a supervisor whether to try again."""

import sys
from typing import NoReturn

import typer

from bot.store.errors import Unsuitable
from engine.errors import BadInput

MAY_PASS = 1


def fail(message: str, cause: Exception) -> NoReturn:
    if isinstance(cause, Unsuitable):
        raise BadInput(message) from None
    print(message, file=sys.stderr)
    raise typer.Exit(MAY_PASS) from None
