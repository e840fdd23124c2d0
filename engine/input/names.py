"""Names as people type them, made safe to show and to compare."""

import re
import unicodedata
from typing import Annotated

from pydantic import (
    AfterValidator,
)

from engine.errors import BadInput

LONGEST_NAME = 80
LONGEST_DESCRIPTION = 200
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
# A phone's keyboard curls quotes and lengthens dashes by itself.
_TYPED_ALIKE = str.maketrans(
    dict.fromkeys("‘’‚‛ʼʻ`´′", "'") | dict.fromkeys("“”„‟″", '"') | dict.fromkeys("‐‑‒–—−", "-")
)


def clean_name(text: str) -> str:
    """A name on one line, without the characters that could hide it or reorder the text around it."""
    name = _one_line(text)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadInput(f"Give a name of 1 to {LONGEST_NAME} characters.")
    return name


def clean_description(text: str) -> str:
    """A GM's words for an obstacle, cleaned as a name is. They may be empty."""
    if len(description := _one_line(text)) > LONGEST_DESCRIPTION:
        raise BadInput(f"A description is at most {LONGEST_DESCRIPTION} characters. Shorten this one.")
    return description


def _one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", " ".join(unicodedata.normalize("NFC", text).split())).split())


def name_key(name: str) -> str:
    """What two spellings of the same name share. Compare names by this alone."""
    straight = name.translate(_TYPED_ALIKE)
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", straight)).casefold().split())


Name = Annotated[str, AfterValidator(clean_name)]
Description = Annotated[str, AfterValidator(clean_description)]
