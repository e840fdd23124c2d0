"""homestretch sheet"""

import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import AsJson, load

SheetFile = Annotated[Path, typer.Argument(metavar="FILE", help="A character file.", show_default=False)]


def sheet(file: SheetFile, as_json: AsJson = False) -> None:
    """Show what an import reads from a character file."""
    from bot.sheets import LARGEST_SHEET, describe, read_sheet, runner_keys

    read = load(file, read_sheet, LARGEST_SHEET)
    if as_json:
        characters = [
            runner_keys(imported.character) | {"left_out": imported.left_out, "doubts": imported.doubts}
            for imported in read.characters
        ]
        print(json.dumps({"format": read.format, "characters": characters}))
        return
    print(read.format)
    for imported in read.characters:
        lines = [
            *describe(imported.character),
            *(f"Check: {doubt}" for doubt in imported.doubts),
            *(f"Left out: {note}" for note in imported.left_out),
        ]
        print(f"\n{imported.character.name}", *lines, sep="\n  ")
