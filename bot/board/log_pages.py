"""A race's log, a page at a time. It runs in a worker."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.board import markdown as md
from bot.board.story import log_lines
from bot.records.log import Entry

LOG_PAGE = 2400
# The log opens at its last page, so one shorter than this joins the page before.
SHORTEST_PAGE = 1200


class LogPage(NamedTuple):
    text: md.Markdown
    number: int
    pages: int


def log_page(log: Sequence[Entry], wanted: int | None, *, secrets: bool) -> LogPage:
    """The last page, or the nearest to the one that is wanted."""
    pages: list[list[str]] = [[]]
    room = LOG_PAGE
    for line in log_lines(log, secrets=secrets):
        if (size := md.size(line)) >= room and pages[-1]:
            pages.append([])
            room = LOG_PAGE
        pages[-1].append(line)
        room -= size + 1
    if len(pages) > 1 and LOG_PAGE - room < SHORTEST_PAGE:
        pages[-2:] = [pages[-2] + pages[-1]]
    number = len(pages) if wanted is None else min(max(wanted, 1), len(pages))
    return LogPage(md.fit(pages[number - 1], LOG_PAGE + SHORTEST_PAGE), number, len(pages))
