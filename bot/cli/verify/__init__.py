"""homestretch verify"""

import re
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import load
from bot.cli.verify.checking import LARGEST_EXPORT, examine
from bot.records.proof.replay import Mismatch
from engine.errors import BadInput

__all__ = ["Mismatch", "check_export", "verify"]


def verify(
    export_file: Annotated[Path, typer.Argument(metavar="EXPORT.json", help="A file from /race export.")],
    commitment: Annotated[str | None, typer.Option(help="The hash that the lobby showed.")] = None,
) -> None:
    """Check a finished race against the rules and its seed, and the seed against its commitment."""
    if commitment is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", commitment := commitment.strip()):
        raise BadInput("--commitment: Give all 64 letters and digits of the hash that the lobby showed.")
    try:
        print(*load(export_file, lambda data: check_export(data, commitment), LARGEST_EXPORT), sep="\n")
    except Mismatch as mismatch:
        print(f"MISMATCH: {mismatch}")
        raise typer.Exit(1) from None


def check_export(data: bytes, commitment: str | None) -> list[str]:
    """What was found to be right, and what was not checked. Raises a Mismatch for the first fault."""
    report = examine(data, commitment)
    return [*report.checked, *dict.fromkeys(each.text for each in report.unchecked)]
