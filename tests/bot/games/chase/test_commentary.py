"""Each claim in a sentence is checked against the states, without the code that picked it."""

import random
import re

import pytest
from msgspec.structs import replace

from bot.board.history import Moment
from bot.board.recap import recap
from bot.board.story import narrate
from bot.board.view import view_of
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
from engine.odds.forecasts import Chance, Forecast
from tests.support.chase import after, chase, hazard, played, runner
from tests.support.commentary import Reader

READER = Reader(PHRASES)


def lobby_of(preset):
    kinds = (("Wren", "sprinter"), ("Moss", "stayer"), ("Fen", "acrobat"))
    party = (Enter(ready_mades(name)[kind], npc=False) for name, kind in kinds)
    trap = DropHurdle(Hurdle(80, "Tripwire", dc=19, hidden=True, secret_dc=True))
    return after(file.preset(preset, {"tailwind": 6, "gap": 22}, 1), *party, trap)


def holds(key, said, event, before, now):
    everyone = (*now.field, *now.hazards)
    at, lane = {each.name: each.distance for each in everyone}, event.runner
    own, front = event.distance, max(each.distance for each in now.pursuers())
    rival, gap = at.get(said.get("rival")), int(said.get("gap", 0))
    left = [now.runner(each.id) for each in before.at_large() if now.runner(each.id).distance < now.goal]
    if lane in now.quarry:
        numbers = int(said.get("yard", own)) == own and (not gap or gap == now.goal - own)
        return numbers and {"escape": own >= now.goal, "cornered": rival == front >= own}.get(
            key, own < now.goal
        )
    if key == "late":
        return not left
    was = {each.name: each.round_start for each in (*before.field, *before.hazards)}
    closed = gap < was[said["rival"]] - was[now.entrant(lane).name]
    behind = rival == min(each.distance for each in left) == own + gap
    claims = {"reaches": own >= rival, "close": behind and gap <= 5, "gaining": behind and closed}
    return claims.get(key, behind and not closed)


@pytest.mark.parametrize("preset", ["flee", "pursue", "boulder"])
def test_every_sentence_is_true_keeps_secrets_and_comes_once(preset):
    lobby, seen = lobby_of(preset), set()
    for seed in range(40):
        chooser, told = random.Random(seed), []
        for before, events, now in played(
            lobby,
            SeededDice(Seed(str(seed))),
            lambda _, decision: chooser.choice(decision.options).id,  # noqa: B023
        ):
            shown = tuple(filter(None, (each.veiled() for each in events)))
            names = queries.names(now)
            lines = narrate(StoryEntry(shown, queries.public(before), queries.public(now)), names)
            for event in (each for each in events if isinstance(each, Caught)):
                assert any(
                    names[event.runner] in each.who and names[event.by] in each.sentence for each in lines
                )
            for event in (each for each in events if isinstance(each, Ran | Advanced)):
                line = next(each for each in lines if each.who == names[event.runner])
                clauses = READER.clauses(line.sentence, line.who)
                for key, _, said in clauses:
                    kind, _, rest = key.partition(".")
                    assert kind != "outcome" or holds(rest, said, event, before, now), line.sentence
                    if key == "help.given":
                        assert (said["friend"], int(said["given"])) == (names[event.friend], event.given)
                    seen.add(rest)
                assert "DC 19" not in line.working + (line.full_working() if line.full_working else "")
                assert "Tripwire" not in line.sentence or not any(each.hidden for each in now.hurdles)
                told.append(line.sentence)
        assert len(set(told)) == len(told)
    assert seen >= {"escape", "onward", "reaches", "gaining", "trailing"}
    assert ("given" in seen) == (preset != "pursue")


def ended(players, *fates):
    """Two quarry and a guard, with the players on one side."""
    race = chase(runner("Wren", "quarry"), runner("Moss", "quarry"), runner("Guard", "pursuer"))
    runners = tuple(
        replace(each, npc=race.side_of(each) != players, status=fate)
        for each, fate in zip(race.runners, (*fates, "running"), strict=True)
    )
    return replace(race, phase="over", runners=runners)


@pytest.mark.parametrize(
    ("players", "fates", "verdict"),
    [
        ("pursuer", ("caught", "caught"), "🏆 The pursuers win!"),
        ("pursuer", ("escaped", "escaped"), "The quarry got away."),
        ("quarry", ("caught", "caught"), "Nobody got away."),
        ("quarry", ("escaped", "escaped"), "🏆 Everyone got away!"),
        ("quarry", ("escaped", "caught"), "1 got away, and 1 did not."),
    ],
)
def test_a_result_is_told_from_the_players_side(players, fates, verdict):
    final = ended(players, *fates)
    view, standings, names = view_of(final), queries.standings(final), queries.names(final)
    assert view.result(final, standings, names)[0] == verdict
    assert "❌" not in [view.position(final, each, names).mark for each in standings]


def test_a_board_names_who_is_in_danger_and_gives_the_whole_partys_chance():
    lobby = chase(*(runner(name, "quarry") for name in ("Wren", "Moss", "Fen")), hazard(15))
    race = replace(lobby, phase="running", round=2)
    chances = dict.fromkeys(queries.names(race), Chance(0.5, 0, 0.5))
    risks = {"r1": 0.2, "r2": 0.01, "r3": 0.6}
    forecast = Forecast(chances=chances, rounds=5, samples=1000, together=0.31, caught_now=risks)

    assert view_of(race).notes(race, forecast, queries.names(race)) == [
        "🎯 All escape: ~31% · ⚠️ Fen and Wren at risk"
    ]


def test_help_says_what_each_of_the_two_would_gain():
    lobby = chase(runner("Wren", "quarry", head_start=60), runner("Moss", "quarry"), hazard(15))
    race = replace(lobby, phase="running", round=2)
    stakes = view_of(race).stakes(race, queries.due(race)[0], queries.names(race))
    assert "🤝 Help: ~10 yd for Moss, ~10 for you." in stakes.numbers


def test_a_recap_tells_only_of_an_escape_that_was_narrow_and_a_catch_that_was_late():
    lobby, seen = lobby_of("boulder"), set()
    for seed in range(30):
        steps = list(played(lobby, SeededDice(Seed(str(seed))), lambda _, decision: decision.options[-1].id))
        final, told = steps[-1][2], "\n".join(recap([Moment(now, events) for _, events, now in steps]))
        status = {each.name: each for each in final.field}
        for name, lead in re.findall(r"Narrowest escape: (\w+) was (\d+) yd", told):
            assert status[name].status == "escaped" and 0 < int(lead) <= 10
            seen.add("narrow")
        for name, short in re.findall(r"(\w+) was caught only (\d+) yd", told):
            assert status[name].status == "caught" and final.goal - status[name].distance == int(short) <= 25
            seen.add("late")
        for name, yards in re.findall(r"(\w+) gave (\d+) yd", told):
            turns = (each for _, events, _ in steps for each in events if isinstance(each, Ran))
            assert sum(each.given for each in turns if each.runner == status[name].id) == int(yards)
            seen.add("help")
    assert seen == {"narrow", "late", "help"}
