"""What a board keeps of the story when it has no room for all of it."""

import itertools
import re

import pytest
from msgspec.structs import replace

from bot.board import markdown as md
from bot.board.news import news
from bot.games.footrace.commentary import PHRASES
from bot.records.story import StoryEntry
from engine import queries
from engine.chase.state import Caught
from engine.dice import QueuedDice, Seed, SeededDice
from engine.footrace.events import Ran
from engine.names import NPC_NAMES
from tests.bot.board.races import foot_race, play, story_of
from tests.support.chase import chase, played, runner
from tests.support.commentary import Reader
from tests.support.room import plain


def shown(story, rows=4):
    return plain(md.source(news(story, rows, 2000)))


def tapped(entry):
    return replace(entry, own=True, tapped_by=(entry.events[0].runner,))


def ends_of_rounds(seed):
    """Each round's story, from the last quarry's tap to the end of the pursuers' turns."""
    quarry = [runner(name, "quarry", 8, head_start=20 + n) for n, name in enumerate(("Wren", "Moss"))]
    guards = [runner(f"Guard {n}", "pursuer", head_start=n) for n in range(6)]
    steps = list(played(chase(*quarry, *guards, goal=200), SeededDice(Seed(str(seed)))))[1:]
    for _, turns in itertools.groupby(steps, key=lambda step: step[0].round):
        story = [StoryEntry(events, before, after) for before, events, after in turns]
        tap = max(
            n for n, entry in enumerate(story) if entry.events[0].runner in entry.before.quarry or not n
        )
        yield [*story[:tap], tapped(story[tap]), *story[tap + 1 :]]


def test_a_catch_and_the_nearest_pursuers_move_are_never_cut():
    catches = 0
    for story in itertools.chain.from_iterable(map(ends_of_rounds, range(12))):
        text, final = shown(story), story[-1].after
        after_the_tap = [
            e for entry in itertools.dropwhile(lambda each: not each.own, story) for e in entry.events
        ]
        for event in (each for each in after_the_tap if isinstance(each, Caught)):
            last = text.removesuffix("\n… more in the Log").splitlines()[-1]
            assert re.search(rf"{final.runner(event.runner).name}.* (caught|run down|falls) ", last), text
            catches += 1
        moved = {each.runner for each in after_the_tap if isinstance(each, Ran)}
        if final.front().id in moved and final.at_large():
            assert re.search(f"^{final.front().name} ", text, re.MULTILINE), text
    assert catches > 5


def test_quarry_claim_no_lead_that_the_pursuers_then_cut():
    for story in ends_of_rounds(1):
        assert not re.search(
            r"^(Wren|Moss) .*\d+ yd (clear|ahead|back|behind)", shown(story, 30), re.MULTILINE
        )


@pytest.mark.parametrize("seed", range(8))
def test_whoever_takes_the_lead_after_a_tap_is_shown(seed):
    history = play(foot_race(NPC_NAMES[:10], goal=200), str(seed))[1:12]
    story = story_of(history)
    first, second, *_ = queries.standings(history[-1].state)
    if first.progress > second.progress:
        assert re.search(f"^{first.name} ", shown([tapped(story[0]), *story[1:]]), re.MULTILINE)


def test_the_tappers_line_claims_no_gap_or_lead_that_later_turns_have_changed():
    reader, claims = Reader(PHRASES), set()
    for seed, turns in itertools.product(range(12), (1, 3)):
        history = play(foot_race(NPC_NAMES[:4], goal=200), str(seed))[1:20]
        steps = story_of(history)
        for tap, entry in enumerate(steps[:-turns]):
            story, ran = [tapped(entry), *steps[tap + 1 : tap + turns]], entry.events[0]
            name = entry.after.runner(ran.runner).name
            gaps = {r.name: r.distance - ran.distance for r in story[-1].after.runners if r.name != name}
            key, _, blanks = reader.clauses(shown(story).splitlines()[0], name)[-1]
            claims.add(key)
            assert key != "outcome.close" or 0 < gaps[blanks["rival"]] <= 5
            assert key != "outcome.level" or gaps[blanks["rival"]] == 0
            assert key != "outcome.lead.kept" or max(gaps.values()) < 0
    assert claims >= {"outcome.close", "outcome.level", "outcome.lead.kept"}


def test_a_turn_gives_way_to_the_same_runners_next():
    history = play(foot_race(["Wren"], goal=400))[:5]
    story = story_of(history)
    assert len(re.findall("^Wren ", shown(story, 30), re.MULTILINE)) == 1


def test_the_roll_that_tripped_a_runner_is_shown_to_its_end_however_many_came_before():
    rolls = {("r1", "athletics"): (20,), ("r1", "acrobatics"): (*[20] * 20, 1)}
    dice = QueuedDice(rolls, "manual", SeededDice(Seed("trip")))
    start, turn, *_ = play(foot_race(["Wren"], hurdles=list(range(1, 26))), dice=dice)

    text = shown([tapped(StoryEntry(turn.events, start.state, turn.state))])

    assert re.search(r" · d20 1 \(manual\) \+ 9 Acrobatics.* vs DC 15 ✗$", text)


def test_turns_from_before_the_tap_are_left_to_the_log():
    history = play(foot_race(["Wren", "Moss"], goal=400))[1:4]
    first, second = story_of(history)
    assert shown([first, tapped(second)], 30) == shown([tapped(second)], 30) != shown([first, second], 30)
