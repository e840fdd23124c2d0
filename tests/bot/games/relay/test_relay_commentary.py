"""Every sentence is read back into its phrases, and held against a tally kept from the events alone."""

import itertools
import random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.board.story import tell
from bot.games.relay.commentary import PHRASES
from bot.games.relay.scene import scene
from bot.games.relay.view import VIEW
from bot.records.story import StoryEntry
from engine import queries
from engine.events import RoundBegan
from engine.games import rules_for
from engine.names import NPC_NAMES
from engine.relay import events, tables
from tests.engine.relay.strategies import meddled, often
from tests.support.commentary import Reader, played, sums

RACES = 200
LEGS, LENGTH = 2, 7
READER = Reader(PHRASES)
OBSTACLES = [
    *tables.OBSTACLES,
    {"name": "Rope bridge", "check": "DEX (Acrobatics)", "dc": 12, "setback": 2},
    {"name": "Riddle", "check": "INT (Arcana)", "dc": 19, "secret_dc": True},
    {"name": "Pit trap", "check": "DEX save", "hidden": True},
]


def lobby(seed):
    pick = random.Random(seed)
    abilities = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 2)
    teams = [
        {
            "name": team,
            "runners": [{"name": name, "abilities": abilities} for name in NPC_NAMES[2 * n : 2 * n + 2]],
        }
        for n, team in enumerate(["Foxes", "Old Nan", "Herons"][: pick.randint(1, 3)])
    ]
    keys = {
        "dc": 11,
        "exchange_dc": 17,
        "push": seed % 4 > 0,
        "baton": pick.choice(["tube", "tube", "ribbon", "wand"]),
        "order": pick.choice(tables.ORDERS),
        "bad_exchange": pick.choice(["penalty", "penalty", "disqualify"]),
        "luck": seed % 3 == 0,
        "legs": [
            {"progress": LENGTH, "obstacles": pick.sample(OBSTACLES, pick.randint(0, 2))} for _ in range(LEGS)
        ],
    }
    race = rules_for("relay").read(keys | {"teams": teams})
    for runner in race.everyone:
        race = race.with_member(replace(runner, prone=pick.random() < 0.4))
    return replace(
        race, legs=tuple(replace(leg, track_key=pick.choice(["", *tables.TRACKS])) for leg in race.legs)
    )


@pytest.fixture(scope="module")
def logs():
    return [played(lobby(seed), seed) for seed in range(RACES)]


def turns(log):
    """The sentence of each check and exchange, with the facts of it."""
    names, legs = queries.names(log[0].game), log[0].game.legs
    totals, home, number = {team.name: 0 for team in log[0].game.teams}, {}, 0
    for earlier, entry in itertools.pairwise(log):
        sentences = [line for line in tell(entry, earlier.game, brief=True) if not line.endswith("so far.")]
        for event in entry.events:
            match event:
                case RoundBegan():
                    number = event.round
                case events.InitiativeRolled(team, false_start=True):
                    totals[names[team]] = -1
                case events.LegBegan(team, _, leg, progress):
                    totals[names[team]] = leg * LENGTH + progress
                case events.Disqualified(team):
                    del totals[names[team]]
                case events.Exchanged(_, passer, receiver, attempt):
                    facts = SimpleNamespace(name=names[receiver], passer=names[passer], attempt=attempt)
                    yield sentences[0], facts
                case events.Carried(attempt, gained, leg, progress):
                    team = names[attempt.team]
                    was, totals[team] = totals[team], leg * LENGTH + progress
                    if totals[team] >= LEGS * LENGTH:
                        home[team] = number
                    rivals = {other: total for other, total in totals.items() if other != team}
                    facts = {"team": team, "was": was, "now": totals[team], "rivals": rivals, "home": home}
                    facts |= {
                        "gained": gained,
                        "leg": leg + 1,
                        "track": legs[leg].track_key,
                        "prone": event.prone,
                    }
                    yield sentences[0], SimpleNamespace(name=names[attempt.runner], attempt=attempt, **facts)


def outcome_is_true(turn, what, blanks):
    rival, place = blanks.get("rival"), len(turn.home)
    truth = {"team": turn.team, "gain": turn.gained, "loss": -turn.gained, "leg": turn.leg}
    truth["place"] = ["", "1st", "2nd", "3rd"][place]
    if any(blanks[blank] != str(truth[blank]) for blank in blanks.keys() & truth):
        return False
    return (
        what.startswith("finish") == (turn.team in turn.home)
        and {
            "gains": lambda: turn.now - turn.was == turn.gained > 0,
            "surges": lambda: turn.now - turn.was == turn.gained >= 5,
            "nothing": lambda: turn.now == turn.was,
            "setback": lambda: turn.now - turn.was == turn.gained < 0,
            "prone": lambda: turn.prone and turn.now == turn.was,
            "passes": lambda: turn.was < turn.rivals[rival] < turn.now,
            "leads": lambda: turn.was <= max(turn.rivals.values()) < turn.now and not turn.home,
            "line": lambda: turn.now == turn.leg * LENGTH,
            "finish.first": lambda: place == 1,
            "finish.photo": lambda: list(turn.home)[-2] == rival and turn.home[rival] == turn.home[turn.team],
            "finish.placed": lambda: place > 1,
        }[what]()
    )


def is_true(turn, key, blanks):
    kind, _, rest = key.partition(".")
    attempt = turn.attempt
    if kind == "exchange":
        start = {"standing": None, "perfect": 2, "clean": 1, "fumbled": -1, "dropped": -2}[rest]
        return blanks["passer"] == turn.passer and start == (attempt and attempt.outcome)
    if kind == "push":
        return attempt.pushed
    if kind == "outcome":
        return outcome_is_true(turn, rest, blanks)
    met, how = rest.split(".")
    die = attempt.roll.die.result
    if (how == "good") != (die == 20 or (die > 1 and attempt.roll.total >= attempt.dc)):
        return False
    if kind == "track":
        return attempt.obstacle.key == "open-track" and met == (turn.track or "other")
    return (
        blanks["obstacle"] == f"the {attempt.obstacle.name}"
        if met == "other"
        else met == attempt.obstacle.key
    )


def test_every_sentence_is_true_and_new_and_no_phrase_comes_twice_running(logs):
    heard = set()
    for log in logs:
        previous, said = set(), set()
        for sentence, turn in turns(log):
            clauses = READER.clauses(sentence, turn.name)
            assert all(is_true(turn, key, blanks) for key, _, blanks in clauses), (sentence, turn)
            phrases = {phrase for _, phrase, _ in clauses}
            assert not phrases & previous and sentence not in said, sentence
            said.add(sentence)
            previous, heard = phrases, heard | {key for key, _, _ in clauses}
    assert heard == PHRASES.lists.keys()


def test_no_secret_is_told_and_every_sum_adds_up(logs):
    for log in logs:
        met = False
        for earlier, entry in itertools.pairwise(log):
            checks = [
                event.attempt
                for event in entry.events
                if isinstance(event, events.Carried | events.Hesitated)
            ]
            met |= any(each.obstacle and each.obstacle.name == "Pit trap" for each in checks)
            text = "\n".join(tell(entry, earlier.game))
            assert "DC 19" not in text and "DC 24" not in text
            assert met or "Pit trap" not in text
            found = list(sums(text))
            assert all(added == claimed for added, claimed in found) and len(found) >= len(checks), text


@often
@given(st.data())
def test_every_step_can_be_told_whoever_is_removed_and_whatever_the_gm_does(data):
    for (before, _), (race, happened) in itertools.pairwise(itertools.islice(meddled(data), 60)):
        known, names = queries.public(race), queries.names(race)
        for event in happened:
            VIEW.narrate(event, StoryEntry(happened, before, race), names)
        assert all(VIEW.position(known, each, names) for each in queries.standings(known))
        assert all(VIEW.stakes(known, each, names).situation for each in queries.decisions(known))
        assert len(scene(known, whole=False).lanes) == len(race.field)
