"""What the shared code relies on, checked for every game in the list and for the toy."""

import itertools

import pytest
from msgspec.structs import replace

from bot.board.pictures import draw_track
from bot.board.story import tell
from bot.board.view import view_for
from bot.commands.game_commands import commands_for
from bot.commands.tree import all_commands
from bot.records.log import Entry, dice_in
from bot.store.codec import pack
from bot.store.packed import unpack_log
from engine import games, queries, reducer
from engine.actions import COURSE, Action, Enter, Start, Step
from engine.dice import Seed, SeededDice
from engine.errors import Refusal
from engine.looks import SetLook
from engine.odds import chances
from tests.support.toy import plugged_in

DICE = SeededDice(Seed("contract"))
TOY = "sack"


@pytest.fixture(params=[*games.GAMES, TOY])
def rules(request):
    with plugged_in():
        yield games.rules_for(request.param)


def fitted(lobby):
    action = chances.fit(lobby)
    return reducer.apply(lobby, action, DICE)[0] if action else lobby


@pytest.fixture
def lobby(rules):
    state = next(iter(commands_for(rules.key).presets().values()))
    for name, npc in (("Wren", False), ("Moss", False), ("Imp", True)):
        state, _ = reducer.apply(state, Enter(rules.ready_made(name), npc=npc, matched=npc), DICE)
    return fitted(reducer.apply(state, SetLook(COURSE, "cavern"), DICE)[0])


@pytest.fixture
def log(lobby):
    state, events = reducer.apply(lobby, Start(), DICE)
    entries = [Entry(number=1, kind="act", events=events, game=state)]
    while state.phase != "over":
        number = len(entries) + 1
        choices = {d.runner: d.options[number % len(d.options)].id for d in queries.due(state)}
        state, events = reducer.apply(state, Step(choices), DICE)
        entries.append(Entry(number=number, kind="turn", events=events, game=state))
    return entries


def test_its_parts_are_found_by_its_key(rules, lobby):
    assert type(lobby) is rules.state
    assert games.rules_of(lobby) is rules
    assert view_for(rules.key).rules_page
    commands = {command.qualified_name for group in all_commands() for command in group.walk_commands()}
    assert commands_for(rules.key).opens_with in commands


def test_its_ready_made_characters_are_of_a_system_that_it_takes(rules, lobby):
    menu = commands_for(rules.key).ready_mades(lobby, "Wren")
    offered = [rules.ready_made("Wren"), *(each.character for each in menu.values())]
    assert {each.system for each in offered} <= set(rules.systems)


def test_a_fitted_lobby_needs_no_second_fit(lobby):
    assert chances.fit(lobby) is None


def test_an_action_that_it_does_not_know_is_refused(lobby):
    with pytest.raises(Refusal):
        reducer.apply(lobby, Action(), DICE)


def test_every_entry_comes_back_from_storage_and_can_be_told(log):
    for entry in log:
        assert unpack_log([pack(entry)]) == [entry]
    assert all(tell(entry, earlier.game) for earlier, entry in itertools.pairwise(log))


def test_every_die_is_claimed_once(rules, log):
    events = [event for entry in log for event in entry.events]
    claimed = [claim.die.key for event in events for claim in rules.claims(event)]
    assert sorted(claimed) == sorted(die.key for die in dice_in(events))
    assert len(set(claimed)) == len(claimed) > 0


def test_a_decision_has_a_short_id_that_never_comes_round_again_and_a_default_on_offer(log):
    due = [decision for entry in log for decision in queries.due(entry.game)]
    assert len({decision.id for decision in due}) == len(due)
    for decision in due:
        assert ":" not in decision.moment and len(decision.moment) < 10
        assert decision.option(decision.default)


def test_every_entrant_has_odds_and_a_picture_at_every_stage(lobby, log):
    for state in (lobby, log[len(log) // 2].game, log[-1].game):
        forecast = chances.forecast(state)
        assert forecast.chances.keys() == {entrant.id for entrant in queries.standings(state)}
        assert all(0 <= chance.first <= 1 + 1e-6 for chance in forecast.chances.values())
        assert draw_track(state)


def test_a_rematch_keeps_the_field_and_the_look_and_nothing_of_the_race(rules, log):
    first, last = log[0].game, log[-1].game
    again = rules.rematch(last)
    assert (again.phase, again.round, again.scenery) == ("lobby", 0, "cavern")
    assert queries.members(again).keys() == queries.members(last).keys()
    assert again == rules.rematch(first)
    assert rules.course_key(first) == rules.course_key(replace(last, title="Another"))
