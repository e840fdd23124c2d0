"""Time and memory to import a character file: at the usual size, ten times it, and the 8 MB limit.

The baseline is the standard library parsing the same bytes and doing nothing with them, or pypdf for a PDF.
A PDF is read in a process of its own, whose time is counted and whose memory is not.
"""

import io
import json
import os
import time
import tracemalloc
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from xml.etree import ElementTree

from pypdf import PdfReader, PdfWriter
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

from bot.sheets import LARGEST_SHEET, read_sheet, templates
from engine.checks import ABILITIES
from engine.errors import BadInput

USUAL = 400_000
SIZES = {"usual": USUAL, "ten_times": 10 * USUAL, "largest": LARGEST_SHEET - 10_000}
# About as much rules text and detail as a real item carries.
TEXT = "A long description, déjà vu. " * 50
DETAILS = {f"field{n}": {"value": n, "units": "ft"} for n in range(30)}


def foundry(items: int) -> bytes:
    effect = {"name": "Ward", "changes": [{"key": "system.attributes.ac.min", "mode": 4, "value": "@prof"}]}
    item = {"type": "equipment", "system": {"description": TEXT, **DETAILS}, "effects": [effect]}
    system = {"abilities": {ability: {"value": 14, "proficient": 0} for ability in ABILITIES}}
    return json.dumps(
        {"name": "Wren", "type": "character", "system": system, "items": [item] * items}
    ).encode()


def beyond(items: int) -> bytes:
    bonus = {"type": "set", "subType": "strength-score", "value": 19}
    item = {"equipped": True, "definition": {"description": TEXT, "grantedModifiers": [bonus], **DETAILS}}
    stats = [{"id": stat, "value": 14} for stat in range(1, 7)]
    character = {"name": "Wren", "stats": stats, "classes": [{"level": 5}], "modifiers": {}}
    return json.dumps(character | {"inventory": [item] * items}).encode()


def builder(items: int) -> bytes:
    names = ("Level", "Speed", "Athletics", "Endurance", "Acrobatics")
    stats = "".join(f'<Stat value="6"><alias name="{name}"/></Stat>' for name in names)
    rule = f'<RulesElement name="Power"><specific name="Text">{TEXT[:100]}</specific></RulesElement>'
    sheet = f"<CharacterSheet><StatBlock>{stats}</StatBlock>{rule * items}</CharacterSheet>"
    return f"<D20Character>{sheet}</D20Character>".encode()


def pdf(fields: int) -> bytes:
    writer = PdfWriter()
    writer.add_blank_page(612, 792)
    for name in ("STRmod", "ST Strength", *(f"Spell {n}" for n in range(fields))):
        entries = {
            "/Subtype": NameObject("/Widget"),
            "/T": TextStringObject(name),
            "/V": TextStringObject("+2"),
        }
        writer.add_annotation(0, DictionaryObject({NameObject(key): each for key, each in entries.items()}))
    writer.write(file := io.BytesIO())
    return file.getvalue()


def parse_pdf(data: bytes) -> object:
    return [widget.get_object() for widget in PdfReader(io.BytesIO(data)).pages[0].annotations or ()]


def pdf_bomb() -> bytes:
    """A megabyte that unpacks to over a gigabyte."""
    packed = zlib.compress(b"900 0 " + b" " * 7_000_000)
    stream = b"<</Type/ObjStm/N 1/First 6/Filter/FlateDecode/Length %d>>stream\n%s\nendstream"
    objects = (b"%d 0 obj %s endobj\n" % (n, stream % (len(packed), packed)) for n in range(1, 150))
    return b"%PDF-1.7\n" + b"".join(objects) + b"startxref\n3\n%%EOF"


def of_size(build: Callable[[int], bytes], size: int) -> bytes:
    return build((size - len(build(1))) // (len(build(2)) - len(build(1))))


def party(rows: int) -> bytes:
    headings, row, *_ = templates()["5e-party.csv"].splitlines()
    return b"\n".join([headings, *(b"%d %s" % (number, row) for number in range(rows))])


def processor_time() -> float:
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def milliseconds(job: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = processor_time()
        job()
        times.append(processor_time() - start)
    return round(min(times) * 1000, 2)


def measure(job: Callable[[], object], runs: int) -> dict[str, float]:
    ms = milliseconds(job, runs)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"cpu_ms": ms, "peak_mb": round(peak / 1e6, 1)}


def refuse(data: bytes) -> None:
    with suppress(BadInput):
        read_sheet(data)
        raise AssertionError("This file should be refused.")


def run(quick: bool) -> dict[str, object]:
    runs = 2 if quick else 7
    figures: dict[str, object] = {}
    for build, parse in ((foundry, json.loads), (beyond, json.loads), (builder, ElementTree.fromstring)):
        for label, size in SIZES.items():
            data = of_size(build, size)
            result = measure(partial(read_sheet, data), runs)
            ratio = result["cpu_ms"] / max(milliseconds(partial(parse, data), runs), 0.01)
            figures[f"{build.__name__}_{label}"] = {
                "bytes": len(data),
                **result,
                "ratio_to_parse": round(ratio, 1),
            }
    for fields in (200, 2000):
        data = pdf(fields)
        ms = milliseconds(partial(read_sheet, data), runs)
        ratio = ms / milliseconds(partial(parse_pdf, data), runs)
        figures[f"pdf_of_{fields}_fields"] = {
            "bytes": len(data),
            "cpu_ms": ms,
            "ratio_to_parse": round(ratio, 1),
        }
    for rows in (6, 60):
        figures[f"party_of_{rows}"] = measure(partial(read_sheet, party(rows)), runs)
    hostile = {
        "pdf_bomb": pdf_bomb(),
        "nested_json": b"[" * LARGEST_SHEET,
        "nested_xml": b"<D20Character>" + b"<a>" * (LARGEST_SHEET // 4),
        "entities": b'<!DOCTYPE a [<!ENTITY b "c">]><D20Character>' + b"&b;" * (LARGEST_SHEET // 4),
    }
    return figures | {
        f"refuse_{name}": measure(partial(refuse, data), runs) for name, data in hostile.items()
    }
