"""Finding the party in a CSV file, as spreadsheets and people really save it."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.sheets.party.columns import COLUMNS_4E, COLUMNS_5E, REQUIRED_4E, Column, column, nearest_key
from bot.sheets.sheet import MOST_CHARACTERS, named, not_a_character, plain, require_party_size
from engine.checks import ABILITIES
from engine.errors import BadInput
from engine.input.numbers import whole_number
from engine.input.validation import blaming

SEPARATORS = ",;\t|"
MOST_TITLE_ROWS = 30
MOST_COLUMNS = 200
MOST_ROWS = 100_000
MOST_CELLS = 2_000_000
BLANKS = ("", "-", "–", "—", "n/a", "#n/a", "na", "no", "none", "null")
SUMMARIES = ("total", "totals", "sum", "average")

Line = tuple[int, list[str]]


class Cell(NamedTuple):
    heading: str
    unit: str
    text: str

    def whole(self, limits: tuple[int, int]) -> int:
        with blaming(self.heading):
            return whole_number(_unformatted(self.text), *limits)

    def refusal(self, cause: str) -> BadInput:
        return BadInput(f"{self.heading}: {cause}")


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[str, Cell]
    """By column, without the blank ones."""

    def text(self, key: str) -> str:
        return self.cells[key].text if key in self.cells else ""

    def required(self, key: str) -> Cell:
        if key not in self.cells:
            raise BadInput(f"{key.title()}: This cell is empty. Fill it in.")
        return self.cells[key]


@dataclass(frozen=True)
class PartySheet:
    is_4e: bool
    rows: list[Row]
    left_out: list[str]


def read_table(text: str) -> PartySheet:
    if sum(map(text.count, SEPARATORS)) > MOST_CELLS:
        raise BadInput(f"A party has at most {MOST_CELLS:,} cells, empty ones included.")
    headings, lines = _find_headings(text)
    found = {index: known for index, heading in enumerate(headings) if (known := column(heading))}
    is_4e = _is_4e({known.key for known in found.values()})
    columns = {
        index: known for index, known in found.items() if known.key in (COLUMNS_4E if is_4e else COLUMNS_5E)
    }
    left_out = _check_columns(headings, columns, is_4e)
    rows: list[Row] = []
    for number, texts in lines:
        if texts == headings:
            continue
        if len(texts) > len(headings):
            raise BadInput(f"Row {number} has more cells than there are headings. Put a list in quotes.")
        cells = {
            known.key: Cell(plain(headings[index]), known.unit, texts[index])
            for index, known in columns.items()
            if index < len(texts)
            and texts[index].casefold() not in (("",) if known.key == "name" else BLANKS)
        }
        label = next(filter(None, texts))
        if len(cells) < 2 or label.casefold().rstrip(":") in SUMMARIES:
            left_out.append(f"Row {number}, {named(label)}, is not a character.")
        else:
            rows.append(Row(number, cells))
        require_party_size(max(len(rows), len(left_out) - MOST_CHARACTERS))
    if not rows:
        raise BadInput("This party has headings but no characters. Give each character a row.")
    return PartySheet(is_4e, rows, left_out)


def _find_headings(text: str) -> tuple[list[str], Iterator[Line]]:
    for separator in SEPARATORS:
        lines = _lines(text, separator)
        try:
            for _, texts in itertools.islice(lines, MOST_TITLE_ROWS):
                if len({column(text) for text in texts} - {None}) >= 3:
                    return texts, lines
        except BadInput:
            continue
    raise not_a_character("text with no row of headings that we know, such as Name, Level and Athletics")


def _lines(text: str, separator: str) -> Iterator[Line]:
    """The rows that hold anything, each with its number in a spreadsheet."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, start=1):
            if number > MOST_ROWS:
                raise BadInput(f"A party has at most {MOST_ROWS:,} rows, empty ones included.")
            if any(cells[MOST_COLUMNS:]):
                raise BadInput(f"Row {number} has more than {MOST_COLUMNS} columns. Remove those not needed.")
            if any(cells) and any(texts := [_unguarded(cell.strip()) for cell in cells[:MOST_COLUMNS]]):
                last = max(index for index, cell in enumerate(texts) if cell)
                yield number, texts[: last + 1]
    except csv.Error:
        raise BadInput(
            f"The CSV is damaged near line {reader.line_num}. Look for an unclosed quote."
        ) from None


def _unguarded(text: str) -> str:
    """A spreadsheet keeps a plus sign only behind an apostrophe or in a formula."""
    guarded = re.fullmatch(r"""(?:'|="?)([+-]?\d+)"?""", text)
    return guarded[1] if guarded else text


def _unformatted(text: str) -> str | float:
    """A number as a spreadsheet's cell format may dress it: 4.00, 4E+00, or (1) and 1- for −1."""
    text = re.sub(r"^\((\d+)\)$|^(\d+)-$", r"-\1\2", text)
    is_decimal = re.fullmatch(r"[+-]?\d{1,4}([.,]\d{1,2})?(E[+-]\d\d)?", text, re.IGNORECASE)
    return float(text.replace(",", ".")) if is_decimal and not text.lstrip("+-").isdigit() else text


def _is_4e(keys: set[str]) -> bool:
    return "endurance" in keys or ("speed" in keys and not keys & {*ABILITIES, "con_save", "proficiency"})


def _check_columns(headings: list[str], columns: dict[int, Column], is_4e: bool) -> list[str]:
    """Refuses a missing, doubled or misspelt column, and says which others are left out."""
    keys = [known.key for known in columns.values()]
    wanted = COLUMNS_4E if is_4e else COLUMNS_5E
    others = [heading for index, heading in enumerate(headings) if heading and index not in columns]
    # A column of the user's own, such as "Class 1" or "Ally", may look like one that a race can do without.
    needed = set(wanted) - {"class", "fly"}
    for heading in others:
        if (key := nearest_key(heading)) in needed and key not in keys and column(heading) is None:
            raise BadInput(f'Unknown column {named(heading)}. Did you mean "{key}"? Rename it or remove it.')
    for key in keys:
        if keys.count(key) > 1:
            raise BadInput(f'The column "{key}" is given twice. Keep one.')
    required = REQUIRED_4E if is_4e else ("name",)
    if missing := [key.title() for key in required if key not in keys]:
        raise BadInput(
            f"This party has no column for {' or '.join(missing)}. Add it, as in our CSV template."
        )
    return [f"The column {named(heading)} is not used." for heading in others]
