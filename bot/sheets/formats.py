"""Telling a file's format from what is in it."""

import json
import re
from dataclasses import replace

from bot.sheets.beyond import is_beyond, read_beyond
from bot.sheets.builder import read_builder
from bot.sheets.foundry import is_foundry, read_foundry
from bot.sheets.party import read_party
from bot.sheets.pdf import read_pdf
from bot.sheets.sheet import Imported, Sheet, not_a_character
from bot.sheets.tree import TOO_MANY_ENTRIES, Node
from engine.errors import BadInput
from engine.input.files import Decoded, decode, is_crowded

LARGEST_SHEET = 8 * 1024 * 1024
OPENING = 2000
PDF_HEADER_WITHIN = 1024
WRAPPERS = ("actor", "character", "data")
SIGNATURES = {
    b"PK\x03\x04": "a spreadsheet workbook or a zip archive. Save a workbook as CSV, or unpack an archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file. Save a workbook as CSV",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"RIFF": "a picture or a recording",
    b"{\\rtf": "a rich text document. Save it as plain text",
}
LOOKALIKES = {
    r'^\{\s*"': "JSON with other text before it. Remove everything outside the curly brackets",
    r"^rules *=": "a race file, which starts a race",
}


def require_sheet_size(size: int) -> None:
    if size > LARGEST_SHEET:
        raise BadInput(
            f"A character file is at most {LARGEST_SHEET // 1024**2} MB, and this one is larger. "
            "Export one character on its own."
        )


def read_sheet(data: bytes) -> Sheet:
    require_sheet_size(len(data))
    for signature, what in SIGNATURES.items():
        if data.startswith(signature):
            raise not_a_character(what)
    if b"%PDF-" in data[:PDF_HEADER_WITHIN]:
        return read_pdf(data)
    try:
        decoded = decode(data)
    except BadInput:
        raise not_a_character("not a text file. If it is meant to be, save it as UTF-8") from None
    sheet = _read_text(decoded.text)
    return replace(sheet, characters=tuple(_name_checked(each, decoded) for each in sheet.characters))


def _name_checked(imported: Imported, decoded: Decoded) -> Imported:
    doubt = decoded.doubt(imported.character.name)
    return replace(imported, doubts=(f"Name: {doubt}", *imported.doubts)) if doubt else imported


def _read_text(text: str) -> Sheet:
    opening = text.lstrip()[:OPENING]
    if not opening:
        raise not_a_character("an empty file")
    if opening.startswith("<"):
        return read_builder(text.lstrip())
    if re.match(r"\{|\[\s*[^\sA-Za-z]", opening):
        return _read_json(text)
    for pattern, what in LOOKALIKES.items():
        if re.search(pattern, opening, re.MULTILINE | re.IGNORECASE):
            raise not_a_character(what)
    return read_party(text)


def _read_json(text: str) -> Sheet:
    if is_crowded(text, LARGEST_SHEET):
        raise not_a_character(TOO_MANY_ENTRIES)
    try:
        # Copying from a browser can break lines inside strings, which `strict` would refuse.
        value = json.loads(text, strict=False)
    except RecursionError:
        raise not_a_character("JSON that is nested too deeply to be a character") from None
    except ValueError as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise not_a_character(f"JSON that is cut short or damaged{where}. Export it again") from None
    return _read_document(Node(value))


def _read_document(document: Node) -> Sheet:
    for node in (document, *(document[wrapper] for wrapper in WRAPPERS)):
        if is_beyond(node):
            return read_beyond(node)
        if is_foundry(node):
            return read_foundry(node)
    if document["success"].value is False:
        raise not_a_character("an error from D&D Beyond. Make the character public and save its JSON again")
    raise not_a_character("JSON, but not a character that we know")
