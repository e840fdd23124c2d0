"""Uploaded bytes as text or JSON."""

import json
from typing import Any

import charset_normalizer

from engine.errors import BadInput


def decode(data: bytes) -> str:
    readings = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    # Almost any bytes can be read as cp1252, so it never outranks a Unicode reading.
    best = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if best is None:
        raise BadInput("This is not a text file. Save it as UTF-8 text and try again.")
    return str(best)


def read_json(data: bytes, largest: int) -> Any:
    if len(data) > largest:
        raise BadInput(f"This file is over the limit of {largest // 2**20} MB.")
    text = decode(data)
    try:
        return json.loads(text)
    except RecursionError:
        raise BadInput("Its brackets are nested too deeply.") from None
    except ValueError as error:
        raise BadInput(f"This is not valid JSON, or it is cut short: {error}.") from None
