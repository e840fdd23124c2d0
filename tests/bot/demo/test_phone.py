"""Default races of four players, in a browser the size of a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.bot.demo.visitor import PATIENCE_MS

PLAYERS = ("Wren", "Moss", "Tarn", "Ash")


def in_view(locator):
    expect(locator).to_be_in_viewport(ratio=0.98, timeout=PATIENCE_MS)


@pytest.mark.parametrize("game", ["race", "relay"])
def test_after_every_tap_its_result_and_the_next_choice_with_its_stakes_are_in_view(visit, game):
    visitor = visit(ROUND_SECONDS="0.2")
    if game == "relay":
        visitor.command("gm end")
        visitor.command("relay new")
    for player in PLAYERS:
        visitor.become(player)
        visitor.tap("Join")
    visitor.tap("Add rival")
    visitor.tap("Start")
    visitor.page.set_viewport_size({"width": 390, "height": 844})
    board = visitor.messages.filter(has=visitor.page.get_by_role("button", name="Log", exact=True)).last
    story, foot = board.locator(".text-display").nth(-2), board.locator(".text-display").last

    for taps in range(100):
        expect(board).to_contain_text(re.compile("Waiting for|Rematch"), timeout=PATIENCE_MS)
        if "Rematch" in board.inner_text():
            break
        runner = re.split(", | and ", foot.locator("strong").last.inner_text())[0]
        visitor.become(foot.locator(".mention").first.inner_text().removeprefix("@"))
        choices = board.get_by_role("button", name=re.compile("^(Push|Pass|Running|Standing)"))
        in_view(foot)
        in_view(choices.first)
        expect(foot).to_contain_text(re.compile("Push: half|Push doubles|Standing is safe"))
        alone = foot.locator(".mention").count() == 1
        if alone:
            expect(foot).to_contain_text(re.compile(r"[+−]\d+ vs DC \d+"))

        choices.nth(int(taps % 4 > 0)).click()
        visitor.wait()

        if alone:  # runners who are level wait for each other
            in_view(foot)
            in_view(story.locator("strong").filter(has_text=runner).first)
    assert 8 < taps < 99
    in_view(foot)
    expect(foot).to_contain_text("🏆")
