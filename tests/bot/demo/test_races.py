"""Whole races at the practice table, in a real browser."""


def test_a_newcomer_plays_a_foot_race_to_its_replay_with_the_buttons_that_the_welcome_names(visit):
    visitor = visit(ROUND_SECONDS="0.2")
    visitor.sees("Tap Join, Add rival and Start")
    for label in ("Join", "Add rival", "Start"):
        visitor.tap(label)
    visitor.sees_picture("The track")

    assert visitor.play_to_the_end("Push") > 0

    visitor.sees("Ash pushes")
    visitor.sees("🏆")
    visitor.sees_picture("A replay")


def test_a_relay_is_played_to_its_end(visit):
    visitor = visit(ROUND_SECONDS="0.2")
    visitor.command("gm end")
    visitor.command("relay new", title="Tourney")
    for label in ("Join", "Add rival", "Start"):
        visitor.tap(label)
    visitor.sees_picture("The track")

    assert visitor.play_to_the_end("Roll", "Running exchange") > 2

    visitor.sees("Tourney · result")
    visitor.sees("🏆")
    visitor.sees_picture("A replay")


def test_rounds_that_run_by_themselves_appear_with_no_refresh(visit):
    visitor = visit(ROUND_SECONDS="0.5")
    for label in ("Add rival", "Add rival", "Start"):
        visitor.tap(label)

    visitor.sees("🏆")
    visitor.sees_picture("A replay")


def test_a_tap_does_not_wait_for_the_timer_that_it_sets(visit):
    visitor = visit(ROUND_SECONDS="100")
    for label in ("Add rival", "Start"):
        visitor.tap(label)

    visitor.sees("runs on by itself")
    visitor.command("gm pause")
    visitor.sees("The race is paused")


def test_one_person_can_be_several_players_each_with_private_answers(visit):
    visitor = visit()
    visitor.become("Wren")
    visitor.tap("Join")
    visitor.sees("@Wren")
    before = visitor.messages.count()

    visitor.tap("Start")  # which only the GM may do
    assert visitor.messages.count() == before + 1

    visitor.become("Ash")
    assert visitor.messages.count() == before
    visitor.tap("Start")
    visitor.sees("Waiting for Wren")
