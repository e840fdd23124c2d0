import pytest

from bot.board import log_pages
from bot.board import markdown as md
from bot.board.components import MESSAGE_TEXT


@pytest.mark.parametrize("count", range(20, 80, 3))
def test_the_log_opens_on_more_than_a_scrap_and_loses_no_line(monkeypatch, count):
    lines = [f"{n:0100}" for n in range(count)]
    monkeypatch.setattr(log_pages, "log_lines", lambda log, secrets: lines)
    last = log_pages.log_page([], None, secrets=False)
    assert log_pages.SHORTEST_PAGE <= md.size(last.text) < MESSAGE_TEXT
    pages = (log_pages.log_page([], n + 1, secrets=False).text for n in range(last.pages))
    assert [line for page in pages for line in md.source(page).split("\n")] == lines
