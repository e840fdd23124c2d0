"""Names as people type them, made safe to show and to compare."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from engine.errors import BadInput

LONGEST_NAME = 80
LONGEST_DESCRIPTION = 200
_LONGEST_LINE = 5 * LONGEST_DESCRIPTION
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u17b4\u17b5\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff"
    "\ufff0-\ufffc\ud800-\udfff\U0001bca0-\U0001bca3\U0001d173-\U0001d17a]"
)
# Letters and symbols to Unicode, but drawn as a gap.
_BLANK = re.compile("[\\s\u115f\u1160\u2800\u3164\uffa0\U00013441\U00013442\U00016fe4\U0001d159]+")
# Unseen too, but emoji and several scripts are spelt with them.
_JOINERS = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]")
# A phone's keyboard curls quotes and lengthens dashes by itself.
_TYPED_ALIKE = str.maketrans(
    dict.fromkeys("‘’‚‛ʼʻ`´′", "'") | dict.fromkeys("“”„‟″", '"') | dict.fromkeys("‐‑‒–—−", "-")
)


def clean_name(text: str) -> str:
    """A name on one line, without the characters that could hide it or reorder the text around it."""
    name = _one_line(text)
    if len(name) > LONGEST_NAME or is_blank(name):
        raise BadInput(f"Give a name of 1 to {LONGEST_NAME} characters that can be seen.")
    return name


def clean_description(text: str) -> str:
    """A GM's words for an obstacle, cleaned as a name is. They may be empty."""
    if len(description := _one_line(text)) > LONGEST_DESCRIPTION:
        raise BadInput(f"A description is at most {LONGEST_DESCRIPTION} characters. Shorten this one.")
    return description


def _one_line(text: str) -> str:
    # Normalising takes quadratic time on a long run of accents, and no caller allows this much.
    seen = " ".join(_INVISIBLE.sub("", _BLANK.sub(" ", text)).split())[:_LONGEST_LINE]
    return unicodedata.normalize("NFC", seen)


def is_blank(text: str) -> bool:
    """Whether there is nothing to see in it."""
    seen = _JOINERS.sub("", _one_line(text))
    return all(unicodedata.category(each) in ("Zs", "Mn", "Me", "Cf") for each in seen)


@lru_cache(1024)
def name_key(name: str) -> str:
    """What two spellings of the same name share. Compare names by this alone."""
    straight = _JOINERS.sub("", _one_line(name)).translate(_TYPED_ALIKE)
    return " ".join(unicodedata.normalize("NFKC", straight).casefold().split())


Name = Annotated[str, AfterValidator(clean_name)]
Description = Annotated[str, AfterValidator(clean_description)]
