import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.bot.demo.visitor import Visitor, running

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("the browser tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a practice table. Afterwards, checks that neither the bot nor the page reported an error."""
    processes, page_errors = [], []
    with ExitStack() as stack:

        def visit(width=390, height=844, **settings):
            processes.append(stack.enter_context(running(tmp_path, "demo", "--no-browser", **settings)))
            page = browser.new_page(viewport={"width": width, "height": height})
            page.on("pageerror", lambda error: page_errors.append(error))
            return Visitor(page, processes[-1].address)

        yield visit
        for process in processes:
            process.terminate()
            output = process.communicate(timeout=60)[0]
            assert "ERROR" not in output and "Traceback" not in output, output
    assert page_errors == []
