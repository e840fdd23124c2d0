"""Character files, read into the few numbers that a race needs."""

from bot.sheets.formats import LARGEST_SHEET, read_sheet, require_sheet_size
from bot.sheets.party import templates
from bot.sheets.sheet import Imported, Sheet
from bot.sheets.summary import describe, runner_keys

__all__ = [
    "LARGEST_SHEET",
    "Imported",
    "Sheet",
    "describe",
    "read_sheet",
    "require_sheet_size",
    "runner_keys",
    "templates",
]
