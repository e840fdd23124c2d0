"""Each claim in a sentence is checked against the states, without the code that picked it."""

import re
from functools import cache

import pytest

from bot.board.story import narrate
from bot.games.chase.commentary import PHRASES
from bot.records.story import StoryEntry
from engine import queries
from engine.actions import Enter
from engine.chase import file
from engine.chase.state import Advanced, Caught
from engine.dice import Seed, SeededDice
from engine.footrace.events import Ran
from engine.footrace.hurdles import DropHurdle
from engine.footrace.ready_made import ready_mades
from engine.footrace.state import Hurdle
from tests.support.chase import after, played

CHECKED = ("escape", "short", "cornered", "clear", "reaches", "close", "gaining", "trailing", "late")


@cache
def pattern(phrase):
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>[\\w ]+?)", re.escape(phrase)) + r"\.$")


def outcome_of(sentence):
    for key in CHECKED:
        for phrase in PHRASES.lists[f"outcome.{key}"]:
            if found := pattern(phrase).search(sentence):
                return key, phrase, found.groupdict()
    return None, None, {}


def holds(key, said, lane, before, now):
    at = {each.name: each.distance for each in now.field}
    own, front = now.runner(lane).distance, max(each.distance for each in now.on_side("pursuer"))
    rival, gap = at.get(said.get("rival")), int(said.get("gap", 0))
    left = [now.runner(each.id) for each in before.at_large() if now.runner(each.id).distance < now.goal]
    if lane in now.quarry:
        return {
            "escape": own >= now.goal,
            "short": gap == now.goal - own,
            "cornered": rival == front >= own,
            "clear": rival == front == own - gap < own,
        }[key]
    if key == "late":
        return not left
    was = {each.name: each.round_start for each in before.field}
    closed = gap < was[said["rival"]] - was[now.runner(lane).name]
    behind = rival == min(each.distance for each in left) == own + gap
    return {
        "reaches": own >= rival,
        "close": behind and gap <= 5,
        "gaining": behind and closed,
        "trailing": behind,
    }[key]


@pytest.mark.parametrize("preset", file.PRESETS)
def test_every_sentence_is_true_keeps_secrets_and_differs_from_the_last(preset):
    party = [
        ready_mades(name)[kind]
        for name, kind in (("Wren", "sprinter"), ("Moss", "stayer"), ("Fen", "acrobat"))
    ]
    trap = DropHurdle(Hurdle(80, "Tripwire", dc=19, hidden=True, secret_dc=True))
    lobby = after(
        file.preset(preset, {"tailwind": 6, "gap": 22}), *(Enter(each, npc=False) for each in party), trap
    )
    seen = set()
    for seed in range(70):
        last = None
        for before, events, now in played(lobby, SeededDice(Seed(str(seed)))):
            for event in (each for each in events if isinstance(each, Ran | Advanced | Caught)):
                shown = tuple(filter(None, (each.veiled() for each in events)))
                entry = StoryEntry(shown, queries.public(before), queries.public(now))
                lines = narrate(entry, queries.names(now))
                own = [line for line in lines if line.who == now.runner(event.runner).name]
                if isinstance(event, Caught):
                    assert f"{now.runner(event.runner).distance} yd" in own[-1].sentence
                    assert now.runner(event.by).name in own[-1].sentence
                    continue
                key, phrase, said = outcome_of(own[0].sentence)
                assert key is None or holds(key, said, event.runner, before, now), own[0].sentence
                assert phrase is None or phrase != last
                assert "DC 19" not in own[0].working
                assert "Tripwire" not in own[0].sentence or any(j.hurdle.yard == 80 for j in event.jumps)
                last = phrase
                seen.add(key)
    assert seen >= {"escape", "clear", "reaches", "gaining", "trailing"}
