"""A program that reads a PDF on its standard input, and prints its form's fields as JSON.

A small PDF can keep a parser busy for minutes or unpack to gigabytes. In a process of its own it can be
stopped. This imports nothing of ours, so that it starts quickly.
"""

import io
import json
import os
import sys
import threading
import time
from typing import Any

import psutil

MOST_SECONDS = 3  # of the processor, so that waiting for a busy one does not count
MOST_MEMORY = 64 * 1024 * 1024  # beyond what the program and the file take
LARGEST_STREAM = 8 * 1024 * 1024
MOST_PAGES = 12
# Later pages hold only spells and story, in thousands of fields, or another character.
ON_THE_MAIN_PAGE = ("strmod", "text92")
MOST_PARENTS = 8
LONGEST_TEXT = 200
TOO_MUCH, ENCRYPTED = 3, 4  # exit statuses; any other failure means a damaged file


def _stop_at_the_limits(process: psutil.Process, most_memory: int) -> None:
    """Watches the parser from another thread, by figures that the system keeps anyway."""
    began = time.process_time()
    while time.process_time() - began - time.thread_time() < MOST_SECONDS:  # less this thread's own
        if process.memory_info().rss > most_memory:
            break
        time.sleep(0.005)
    os._exit(TOO_MUCH)


def _inherited(widget: Any, key: str) -> str | None:
    for _ in range(MOST_PARENTS):
        if not isinstance(widget, dict):
            break
        if key in widget:
            value = widget[key]
            return str(value)[:LONGEST_TEXT] if isinstance(value, str | int | float) else None
        widget = widget["/Parent"] if "/Parent" in widget else None  # noqa: SIM401 (`get` follows no reference)
    return None


def _fields(reader: Any) -> list[tuple[str, str]]:
    """From each page's widgets, as D&D Beyond's files list few or none in their AcroForm."""
    fields: list[tuple[str, str]] = []
    for page in reader.pages[:MOST_PAGES]:
        widgets = (each.get_object() for each in page.annotations or ())
        fields += [
            (name, _inherited(widget, "/V") or "")
            for widget in widgets
            if _inherited(widget, "/Subtype") == "/Widget" and (name := _inherited(widget, "/T"))
        ]
        if any(name.strip().casefold() in ON_THE_MAIN_PAGE for name, _ in fields):
            break
    return fields


def main() -> None:
    import pypdf
    from pypdf import errors

    data = sys.stdin.buffer.read()
    limits = {
        f"{kind}_maximum_output_length": LARGEST_STREAM for kind in ("zlib", "lzw", "run_length", "brotli")
    }
    process = psutil.Process()
    most_memory = process.memory_info().rss + MOST_MEMORY
    threading.Thread(target=_stop_at_the_limits, args=(process, most_memory), daemon=True).start()
    try:
        with pypdf.apply_configuration(None, jbig2dec_binary=None, **limits):
            print(json.dumps(_fields(pypdf.PdfReader(io.BytesIO(data)))))
    except (errors.FileNotDecryptedError, errors.DependencyError):
        sys.exit(ENCRYPTED)
    except (errors.LimitReachedError, RecursionError, MemoryError):
        sys.exit(TOO_MUCH)


if __name__ == "__main__":
    main()
