"""Default races of four players in a real browser, on a phone's screen.

What a tap should show is worked out from the table's database, not read off the board.
"""

import re
import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from bot.board.story import narrate, public_events, short_names
from bot.board.view import view_of
from bot.commands.game_commands import commands_for
from bot.demo.party import CHARACTERS, GM
from bot.records.story import StoryEntry
from bot.store.packed import unpack_log
from engine import games, queries
from tests.bot.demo.visitor import PATIENCE_MS

PLAYED_BY = {character.name: person for person, character in CHARACTERS.items()}


def read_log(folder):
    """The latest race's."""
    (path,) = folder.rglob("practice.sqlite3")
    latest = "SELECT race_id FROM entries ORDER BY rowid DESC LIMIT 1"
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        rows = database.execute(f"SELECT body FROM entries WHERE race_id = ({latest}) ORDER BY number")
        return unpack_log(body for (body,) in rows)


def result_of(decision, log):
    """The runner's first sentence in the turn that used this decision, and its arithmetic."""
    for before, entry in pairwise(log):
        if decision.id in entry.choices:
            told = StoryEntry(
                tuple(public_events(entry)),
                queries.public(before.game),
                queries.public(entry.game),
                latest=queries.public(log[-1].game),
            )
            lines = [line for line in narrate(told, short_names(entry.game)) if not line.log_only]
            own = [line for line in lines if line.who == queries.names(entry.game)[decision.runner]]
            return [own[0].sentence, *[own[0].working] * bool(own[0].working)]
    return []


def awaited(entry, chosen):
    return [
        decision
        for decision in queries.due(queries.public(entry.game))
        if decision.runner in entry.seats and not decision.automatic and decision.id not in chosen
    ]


def next_choice(game, decisions):
    """The stakes and the buttons that should be showing."""
    if not decisions:
        return [], ["Rematch"]
    state = queries.public(game)
    stakes = view_of(state).stakes(state, decisions[0], short_names(state))
    assert stakes.numbers
    alone = len(decisions) == 1
    texts = [
        *stakes.terms,
        *(stakes.numbers if alone else [stakes.brief or stakes.numbers[0]]),
        *[stakes.situation] * alone,
    ]
    return list(filter(None, texts)), [option.label for option in decisions[0].options]


@pytest.mark.parametrize("game", games.GAMES)
def test_every_tap_of_a_whole_race_shows_its_result_and_the_next_choice_without_scrolling(
    game, visit, tmp_path
):
    visitor = visit(ROUND_SECONDS="0.2")
    visitor.command("gm end")
    visitor.command(commands_for(game).opens_with)
    for person in reversed(CHARACTERS):
        visitor.become(person)
        visitor.tap("Join")
    assert visitor.name == GM
    if len(queries.standings(read_log(tmp_path)[-1].game)) == 1:
        visitor.tap("Add rival")
    assert visitor.board.bounding_box()["height"] <= visitor.page.viewport_size["height"]
    visitor.tap("Start")

    chosen, tapped, results = set(), None, 0
    while True:
        expect(visitor.board).to_contain_text(re.compile("Waiting for|Rematch"), timeout=PATIENCE_MS)
        log = read_log(tmp_path)
        decisions = awaited(log[-1], chosen)
        visitor.sees_picture("" if decisions else "A replay")
        result = result_of(tapped, log) if tapped else []
        stakes, buttons = next_choice(log[-1].game, decisions)
        visitor.sees_without_scrolling(result + stakes, buttons)
        if tapped and not result:  # they are level with someone who has yet to choose
            expect(visitor.messages.last).to_contain_text("noted")
            expect(visitor.messages.last).to_be_in_viewport(ratio=1)
        results += bool(result)
        if not decisions:
            break
        tapped = decisions[0]
        chosen.add(tapped.id)
        visitor.become(PLAYED_BY[queries.names(log[-1].game)[tapped.runner]])
        visitor.tap(tapped.options[len(chosen) % len(tapped.options)].label)

    assert log[-1].game.phase == "over" and not log[-1].game.ended_early
    assert results >= 10
