"""How much of a phone's screen some text takes, in rows of ordinary print, at 390 points wide."""

import re
from math import ceil

from bot.board import markdown as md
from bot.board.markdown import Text

# The characters in a row of each print, and the height of small print.
ROW, SMALL_ROW, SMALL_HEIGHT = 33, 40, 0.87
_MENTION_OR_TIME, _USUAL_MENTION = re.compile(r"<[@t][^<>]*>"), "@person"
_UNSEEN = re.compile(r"^-# |\*\*|[`\\]")


def rows_of(text: Text) -> float:
    rows = 0.0
    for line in md.source(text).split("\n"):
        seen = _UNSEEN.sub("", _MENTION_OR_TIME.sub(_USUAL_MENTION, line))
        rows += rows_in_small(seen) if line.startswith("-#") else rows_in_large(seen)
    return rows


def rows_in_large(plain: str) -> float:
    return ceil(len(plain) / ROW)


def rows_in_small(plain: str) -> float:
    return SMALL_HEIGHT * ceil(len(plain) / SMALL_ROW)
