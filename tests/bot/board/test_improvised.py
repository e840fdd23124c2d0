"""Stunts and rulings on the board, in the log and in the recap."""

import itertools
import logging
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from bot.board import layout
from bot.board.history import Moment
from bot.board.recap import recap
from bot.board.story import log_lines, tell
from bot.commands.game_commands import commands_for
from bot.records.log import Entry
from bot.records.race import Race
from bot.records.story import StoryEntry
from engine import games, queries, reducer, rulings, stunts
from engine.actions import End, Enter, Start, Step, Withdraw
from engine.dice import QueuedDice, Seed, SeededDice
from engine.errors import Refusal
from engine.odds import chances
from engine.rulings import Ruling
from engine.stunts import Stunt
from tests.bot.board.races import foot_race
from tests.bot.board.test_story import DICE, log_of
from tests.support.payloads import check_limits, walk

WORDS = "I cut the **awning's** rope, <@1> @everyone"


def after_a(action, die=20):
    dice = QueuedDice({("r1", "stunt"): (die,), ("r1", "ruling"): (die,)}, "manual", DICE)
    return log_of(foot_race(["Wren", "Moss"], stunts=True), Start(), action, End(), dice=dice)


@pytest.mark.parametrize(
    ("die", "outcome", "effect"),
    [(20, "It works!", "Moss is winded"), (1, "It backfires.", "Wren is winded")],
)
def test_a_stunt_is_told_in_the_players_words_with_its_roll_and_its_effect(die, outcome, effect):
    log = after_a(Stunt("r1", WORDS, "athletics", "hinder", "r2"), die)

    said, roll, then = tell(log[2], log[1].game)

    assert said == f"Wren tries a stunt: “{WORDS}.” {outcome}"
    assert roll.startswith(f"↳ d20 {die} (manual) + 9 Athletics = {die + 9} vs DC 18")
    assert then.startswith(effect)
    assert recap([Moment(each.game, each.events) for each in log[1:]])[-1].endswith(f"“{WORDS}.”")


def test_a_stunts_words_stay_text_on_the_board():
    _, before, entry, _ = after_a(Stunt("r1", WORDS, "athletics", "gain", "r1"))
    race = Race(id=1, guild_id=1, channel_id=1, gm=9, game=entry.game, seeds=(Seed("0" * 64),))
    story = [StoryEntry(entry.events, before.game, entry.game, own=True, tapped_by=("r1",))]

    text = "\n".join(each.get("content", "") for each in walk(layout.board(race, layout.Extras(story=story))))

    assert r"I cut the \*\*awning's\*\* rope, \<@1\>" in text and "**Wren** gains 7 yd." in text


def test_a_stunt_whose_words_were_deleted_still_reads():
    _, before, entry, _ = after_a(Stunt("r1", WORDS, "athletics", "gain", "r1"))
    erased = replace(entry, events=(replace(entry.events[0], words=""), *entry.events[1:]))
    assert tell(erased, before.game)[0] == "Wren tries a stunt. It works!"


def test_a_ruling_has_its_story_its_check_and_its_effect():
    log = after_a(Ruling(("r1",), "gain", 15, "A gust fills your cloak!", "acrobatics", 12))
    assert tell(log[2], log[1].game, brief=True) == [
        "The GM rules: “A gust fills your cloak!” Wren passes the check.",
        "Wren gains 15 yd.",
    ]


def any_action(state, pick):
    """Mostly turns. The rest are stunts, rulings and removals, which in time take out whole sides."""
    runner, roll = pick.choice(list(queries.members(state))), pick.random()
    if roll < 0.08:
        return Withdraw(pick.choice([each.id for each in queries.standings(state)] + [runner]))
    if roll < 0.2:
        aim = pick.choice(stunts.terms(state, runner).aims)
        return Stunt(runner, "x" * 200, "athletics", aim.kind, aim.target)
    if roll < 0.35:
        return Ruling(
            (runner,), pick.choice(list(rulings.effects(state))), skill=pick.choice(["", "athletics"])
        )
    return Step({each.runner: pick.choice(each.options).id for each in queries.due(state)})


@pytest.mark.parametrize("game", games.GAMES)
def test_every_state_of_random_play_can_be_shown_with_no_fault(game, caplog):
    for preset in commands_for(game).presets().values():
        lobby = preset
        for name in ("Wren", "Moss", "Tarn"):
            lobby, _ = reducer.apply(lobby, Enter(games.rules_for(game).ready_made(name), npc=False), DICE)
        lobby = reducer.apply(lobby, fit, DICE)[0] if (fit := chances.fit(lobby)) else lobby
        for seed in range(6):
            pick, dice = random.Random(seed), SeededDice(Seed(str(seed)))
            log = log_of(lobby, Start(), dice=dice)
            while (state := log[-1].game).phase != "over" and len(log) < 60:
                with suppress(Refusal):
                    after, events = reducer.apply(state, any_action(state, pick), dice)
                    log.append(Entry(number=len(log) + 1, kind="act", events=events, game=after))
            for before, entry in itertools.pairwise(log):
                seats = {member: n for n, member in enumerate(queries.members(entry.game), 1)}
                race = Race(
                    id=1, guild_id=1, channel_id=1, gm=9, game=entry.game, seeds=(Seed("0"),), seats=seats
                )
                story = [StoryEntry(entry.events, before.game, entry.game, own=True)]
                check_limits(layout.board(race, layout.Extras(story=story)))
            assert list(log_lines(log))
            recap([Moment(each.game, each.events) for each in log[1:]])
    assert [record.exc_info for record in caplog.records if record.levelno >= logging.ERROR] == []
