"""The practice table's page, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.bot.demo.visitor import PATIENCE_MS


def test_a_newcomer_reaches_each_game_with_the_buttons_that_the_welcome_names(visit):
    visitor = visit(1280, 720, ROUND_SECONDS="0.2")
    page = visitor.page
    expect(page.get_by_role("complementary")).to_contain_text("Tap Join and Start, then Push or Pass")
    offered = page.locator("#toolbar").get_by_role("button").all_inner_texts()
    assert offered == ["foot race", "relay", "chase"]

    for game in offered:
        if game != offered[0]:
            visitor.open_lobby(game)
        visitor.tap("Join")
        visitor.tap("Start")
        awaited = "Wren" if game == "relay" else "Ash"  # Wren has the first leg
        expect(visitor.board).to_contain_text(f"(@{awaited})", timeout=PATIENCE_MS)
        assert visitor.name == awaited
        before = visitor.sees_picture().get_attribute("src")
        visitor.tap("Push")
        expect(visitor.board).to_contain_text("Push: d20")
        assert visitor.sees_picture().get_attribute("src") != before

    visitor.tap("Autopilot on")  # so that the rest appears with no tap to prompt it
    visitor.sees_picture("A replay")


def test_under_a_result_a_menu_opens_on_a_phone_and_in_a_rematch_the_others_are_on_autopilot(visit):
    visitor = visit(ROUND_SECONDS="0.05")
    visitor.tap("Join")
    visitor.tap("Start")
    visitor.command("race autopilot")
    visitor.sees_picture("A replay")
    visitor.command("course save", "Lane")
    for _ in range(2):  # so that the result's pictures are in view
        visitor.tap("Dismiss")
    visitor.command("course list")
    menu = visitor.menu("Open or change")
    place = menu.bounding_box()
    menu.click()
    visitor.wait()
    assert menu.bounding_box() == pytest.approx(place, abs=1)
    expect(visitor.page.locator(".is-open .select-option").first).to_be_in_viewport()
    visitor.page.keyboard.press("Escape")

    visitor.tap("Rematch")
    visitor.tap("Start")
    expect(visitor.board).to_contain_text("(@Ash)", timeout=PATIENCE_MS)
    visitor.command("race autopilot")
    visitor.sees_picture("A replay")  # with nobody else to wait for


def test_a_tap_out_of_turn_leaves_the_viewer_with_its_refusal(visit):
    visitor = visit(ROUND_SECONDS="0.05")
    visitor.open_lobby("relay")
    visitor.tap("Join")
    visitor.tap("Start")
    expect(visitor.board).to_contain_text("(@Wren)", timeout=PATIENCE_MS)
    visitor.become("Tarn")
    visitor.tap("Push")
    expect(visitor.messages.last).to_contain_text("Only you can see this")
    assert visitor.name == "Tarn"


def test_the_gm_runs_a_race_from_the_panel_with_its_forms_and_menus(visit):
    visitor = visit(ROUND_SECONDS="100")
    form, panel = visitor.form, visitor.messages.last
    visitor.tap("Start")  # which must not wait for the timer that it sets
    visitor.sees("runs on by itself")
    visitor.tap("GM")

    visitor.tap("Settings")
    form.get_by_text("No deadlines").click()
    form.get_by_text("Show the odds").click()
    form.locator(".select-trigger").click()
    form.get_by_role("option").filter(has_text="Moss").click()
    form.get_by_role("button", name="Apply").click()
    visitor.submit()
    visitor.tap("Settings")
    expect(form.get_by_role("radio", name="No deadlines")).to_be_checked()
    expect(form.get_by_role("checkbox", name="Show the odds")).not_to_be_checked()
    expect(form.locator(".select-trigger")).to_contain_text("Moss")
    form.get_by_role("button", name="Cancel").click()
    visitor.wait()

    visitor.tap("Runners")
    visitor.pick("Add a player", "Ash")
    expect(panel).to_contain_text("Ash is in as Kestrel")
    visitor.tap("Back")
    visitor.tap("Course")
    for _ in range(2):  # a menu that still showed the pick would send nothing
        visitor.pick("Change a number", "Goal")
        form.get_by_role("button", name="Cancel").click()
        visitor.wait()

    shown = visitor.messages.count()
    visitor.tap("Dismiss")
    assert visitor.messages.count() == shown - 1
    visitor.become("Wren")
    expect(visitor.channel).not_to_contain_text("Only you can see this")


def test_a_tap_counts_though_the_bot_has_posted_since_the_page_last_looked(visit):
    visitor = visit()
    other = type(visitor)(visitor.page.context.browser.new_page(), visitor.page.url)
    visitor.page.route("**/api/state", lambda route: route.abort())
    other.tap("Add rival")

    visitor.button("Join").click()

    other.sees("Kestrel")
