"""A new GM runs a series from /cup new alone, on a phone's screen, tapping only what is in view."""

import re

from playwright.sync_api import expect

from tests.bot.demo.visitor import PATIENCE_MS


def test_cup_new_alone_leads_a_gm_to_a_champion(visit):
    gm = visit(ROUND_SECONDS="0")
    gm.command("gm end")  # the lobby that the practice table sets out
    gm.command("cup new")
    gm.sees_without_scrolling(["Tap Enter to run in it"], ["Enter", "Start the cup", "GM"])
    gm.tap("GM")
    gm.tap("Add NPCs")
    gm.form.get_by_label("How many").fill("3")
    gm.submit()
    gm.tap("Start the cup")
    for race in (1, 2, 3):
        gm.sees(f"Race {race} · The Festival Cup")
        gm.tap("Start")
        if race < 3:
            gm.sees(f"Next: Race {race + 1}")
            gm.sees_picture("The table")
            gm.sees_without_scrolling([f"Next: Race {race + 1}"], ["Next race"])
            gm.tap("Next race")
    expect(gm.board).to_contain_text(re.compile("is the champion!|share the cup!"), timeout=PATIENCE_MS)
