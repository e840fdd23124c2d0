"""Uploaded bytes as text or JSON."""

import json
import re
from typing import Any, NamedTuple

from bs4.dammit import UnicodeDammit

from engine.errors import BadInput, quoted

MOST_WORDS_TO_CHECK = 5
HUGE_NUMBER = "It holds a number with hundreds of digits. Correct that."
# Text copied from a chat or a web page may bring its code fence along.
_FENCED = re.compile(r"\s*```\w*(?=[\r\n])(.*)```\s*", re.DOTALL)


class Decoded(NamedTuple):
    text: str
    is_unicode: bool

    def doubt(self, part: str) -> str | None:
        """A warning for a `part` of the text whose letters were guessed."""
        if self.is_unicode or part.isascii():
            return None
        words = dict.fromkeys(word for word in re.split(r"""[\s"=,]+""", part) if not word.isascii())
        shown = ("".join(filter(str.isprintable, word)) for word in list(words)[:MOST_WORDS_TO_CHECK])
        return (
            f"The file is not Unicode, so the letters of {', '.join(map(quoted, shown))} are a guess. "
            "If they are wrong, save the file as UTF-8 and try again."
        )


def decode(data: bytes) -> Decoded:
    """By its byte-order mark, or as UTF-8, or else as Western text: no detector is sure on a few names."""
    read = UnicodeDammit(data or b" ", user_encodings=["utf-8", "cp1252", "latin-1"])
    text = (read.unicode_markup or "").rstrip("\0")
    if "\0" in text:
        raise BadInput("This is not a text file. Save it as UTF-8 text and try again.")
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    return Decoded(text, read.original_encoding not in ("cp1252", "latin-1"))


def is_crowded(text: str, largest: int) -> bool:
    """Whether JSON has more entries than a real file of `largest` bytes, and would swell when parsed."""
    return 3 * (text.count("{") + text.count("[")) + text.count(",") > largest // 6


def read_json(data: bytes, largest: int) -> Any:
    if len(data) > largest:
        raise BadInput(f"This file is over the limit of {largest // 2**20} MB.")
    text = decode(data).text
    if is_crowded(text, largest):
        raise BadInput("It holds far more entries than any race needs.")
    try:
        return json.loads(text)
    except RecursionError:
        raise BadInput("Its brackets are nested too deeply.") from None
    except json.JSONDecodeError as error:
        raise BadInput(f"This is not valid JSON, or it is cut short: {error}.") from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise BadInput(HUGE_NUMBER) from None
