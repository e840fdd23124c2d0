"""The practice table as its own process, and a person using it in a browser."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from bot.board.pictures.scene import WIDTH

PATIENCE_MS = 30_000
OUT_OF_VIEW = Path(__file__).with_name("out_of_view.js").read_text(encoding="utf-8")
IDLE = "() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction"
# Every run of a test has the same dice and the same dealt course.
LAUNCH = """\
import itertools, bot.cli, bot.games.footrace.commands.new, bot.table.undo
numbers = itertools.count(1)
bot.table.undo.token_hex = lambda size: f"{next(numbers):0{2 * size}x}"
bot.games.footrace.commands.new.DEALS = 1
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
        self.board = self.messages.filter(has=page.locator(".component-container")).last
        self.form = page.locator(".modal-dialog")
        self.viewer = page.get_by_label("Viewing as")
        self.wait()

    @property
    def name(self):
        return self.viewer.locator("option:checked").inner_text()

    def wait(self):
        self.page.wait_for_function(IDLE)

    def button(self, label):
        return self.channel.get_by_role("button", name=label, exact=isinstance(label, str)).last

    def tap(self, label):
        self.button(label).click()
        self.wait()

    def become(self, name):
        if name != self.name:
            self.viewer.select_option(label=name)
            self.wait()

    def command(self, name, required=""):
        """`required` is typed into its first option, if it has one that must be given."""
        self.page.locator("#channel-composer-input").fill(f"/{name}")
        self.page.get_by_role("option").filter(has_text=f"/{name}").first.click()
        self.page.keyboard.type(required)
        self.page.locator("#send-message").click()
        self.wait()

    def sees(self, text):
        expect(self.channel).to_contain_text(text, timeout=PATIENCE_MS)

    def sees_picture(self, description=""):
        picture = self.board.locator("figure").get_by_alt_text(re.compile(f"^{description}")).last
        expect(picture).to_have_js_property("naturalWidth", WIDTH, timeout=PATIENCE_MS)
        self.wait()
        return picture

    def sees_without_scrolling(self, texts, buttons):
        """Every row of each text, and each button, is in the channel's window with nothing over it."""
        hidden = self.board.evaluate(OUT_OF_VIEW, {"texts": texts, "buttons": buttons})
        assert not hidden, f"{hidden} out of view in:\n{self.channel.inner_text()[-2000:]}"

    def open_lobby(self, name):
        self.page.get_by_role("navigation").get_by_role("button", name=name).click()
        self.wait()

    def menu(self, text):
        return self.page.locator(".select-trigger").filter(has_text=text).last

    def pick(self, menu, option):
        self.menu(menu).click()
        self.page.locator(".is-open .select-option").filter(has_text=option).first.click()
        self.wait()

    def submit(self):
        self.form.get_by_role("button", name="Submit").click()
        expect(self.form).to_be_hidden(timeout=PATIENCE_MS)
        self.wait()
