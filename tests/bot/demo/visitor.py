"""The practice table as its own process, and a person using it in a browser."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE_MS = 60_000
IDLE = "() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction"
# Every run of a test has the same dice.
LAUNCH = """\
import itertools, bot.cli, bot.table.undo
numbers = itertools.count(1)
bot.table.undo.token_hex = lambda size: f"{next(numbers):0{2 * size}x}"
bot.cli.main()
"""


@contextmanager
def running(folder, *arguments, **settings):
    """`homestretch ARGUMENTS`, working in `folder`. The process gains its `address` and what it `said`."""
    temporary = dict.fromkeys(("TMPDIR", "TEMP"), str(folder))
    with subprocess.Popen(
        [sys.executable, "-c", LAUNCH, *arguments],
        cwd=folder,
        env={**os.environ, "DISCORD_TOKEN": "", **temporary, **settings},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            said = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+/#\S+", said)):
                line = process.stdout.readline()
                assert line, f"it stopped, saying: {said}"
                said += line
            process.address, process.said = address[0], said
            yield process
        finally:
            process.kill()


class Visitor:
    def __init__(self, page, address):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        page.goto(address)
        self.channel = page.locator("#channel-message-list")
        self.messages = self.channel.locator("article")
        self.wait()

    def wait(self):
        self.page.wait_for_function(IDLE)

    def button(self, label):
        return self.channel.get_by_role("button", name=label, exact=isinstance(label, str)).last

    def tap(self, label):
        self.button(label).click()
        self.wait()

    def become(self, name):
        self.page.get_by_label("Viewing as").select_option(label=name)
        self.wait()

    def command(self, name, **options):
        self.page.locator("#channel-composer-input").fill(f"/{name}")
        self.page.get_by_role("option").filter(has_text=f"/{name}").first.click()
        for option, value in options.items():
            self.page.locator(".command-ghost").click()
            self.page.locator(f".command-suggestion[data-value={option}]").click()
            self.page.keyboard.type(str(value))
        self.page.locator("#send-message").click()
        self.wait()

    def sees(self, text):
        expect(self.channel).to_contain_text(text, timeout=PATIENCE_MS)

    def sees_picture(self, description):
        picture = self.channel.get_by_alt_text(description).last.element_handle()
        self.page.wait_for_function("picture => picture.naturalWidth > 0", arg=picture)

    def play_to_the_end(self, *labels):
        """Taps any of these buttons whenever the board waits, never scrolling. Returns the number of taps."""
        board = self.messages.filter(has=self.page.locator(".component-button")).last
        for taps in range(100):
            expect(board).to_contain_text(re.compile("Waiting for|Rematch"), timeout=PATIENCE_MS)
            self.wait()
            if "Rematch" in board.inner_text():
                return taps
            choice = re.compile(f"^({'|'.join(labels)})")
            expect(self.button(choice)).to_be_in_viewport(timeout=PATIENCE_MS)
            self.tap(choice)
        raise AssertionError("the race did not end")
