"""Every sentence is read back into its phrases, and held against a tally kept from the events alone."""

import itertools
import random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from bot.board.story import log_lines, tell
from bot.games.footrace.commentary import PHRASES
from bot.store.codec import pack
from bot.store.packed import unpack_log
from engine.events import RoundBegan, Spent
from engine.footrace.events import Ran
from engine.footrace.moves import TRICKS
from engine.games import rules_for
from engine.looks import SCENERIES
from engine.names import NPC_NAMES
from tests.support.commentary import Reader, played, sums

RACES = 240
GOAL = 60
USUAL_TURNS = 40
READER = Reader(PHRASES)
HURDLES = [
    20,
    52,
    {"yard": 30, "name": "Hay cart", "skill": "athletics", "dc": 12, "description": "It fills the lane."},
    {"yard": 40, "name": "Old Nan's goat", "dc": 17, "secret_dc": True},
    {"yard": 55, "name": "Tripwire", "dc": 13, "hidden": True},
]


def lobby(seed):
    pick = random.Random(seed)
    skill = pick.choice([0, 5, 8, 12])
    runners = [
        {"name": name, "level": 2, "athletics": skill, "endurance": skill, "acrobatics": skill}
        | {"head_start": pick.choice([0, 0, 0, 9])}
        | pick.choice(
            [
                {},
                {"trick": pick.choice(list(TRICKS))},
                {"trick": pick.choice(list(TRICKS)), "trick_name": "Zoom"},
            ]
        )
        | ({"mount": "mule"} if pick.random() < 0.15 else {})
        for name in NPC_NAMES[: pick.randint(1, 6)]
    ]
    keys = {"goal": GOAL, "tailwind": pick.choice([0, 3])}
    keys |= {"dealt": [22, 45]} if seed % 3 == 0 else {"hurdles": pick.sample(HURDLES, pick.randint(0, 3))}
    return replace(rules_for("footrace").read(keys | {"runners": runners}), scenery=pick.choice(SCENERIES))


@pytest.fixture(scope="module")
def logs():
    return [played(lobby(seed), seed) for seed in range(RACES)]


def turns(log):
    """Each turn's sentence, with the facts of it."""
    start = log[0].game
    names = {runner.id: runner.name for runner in start.runners}
    now = {runner.name: runner.distance for runner in start.runners}
    home, fallen, number = {}, set(), 0
    for earlier, entry in itertools.pairwise(log):
        was, runs = dict(now), [event for event in entry.events if isinstance(event, Ran)]
        now |= {names[ran.runner]: ran.distance for ran in runs}
        home |= {
            names[r.runner]: (number, -was[names[r.runner]], -r.distance) for r in runs if r.distance >= GOAL
        }
        sentences = tell(entry, earlier.game, brief=True)
        for ran in runs:
            name = names[ran.runner]
            rivals = {other: yard for other, yard in now.items() if other != name}
            facts = {"runner": start.runner(ran.runner), "fallen": fallen}
            facts |= {"was": was, "rivals": rivals, "home": home, "round": number, "rose": name in fallen}
            jump = ran.jumps[-1] if ran.jumps else None
            turn = SimpleNamespace(
                ran=ran, name=name, at=ran.distance, jump=jump, scenery=start.scenery, **facts
            )
            yield sentences.pop(0), turn
            fallen = fallen | {name} if jump and jump.tripped else fallen - {name}
        for event in entry.events:
            number = event.round if isinstance(event, RoundBegan) else number
            if isinstance(event, Spent):
                name = names[event.entrant]
                yield sentences.pop(0), SimpleNamespace(ran=None, name=name, at=now[name], home={}, rivals={})


def effort_is_true(turn, manner, how=""):
    ran, die = turn.ran, turn.ran.move.face
    manners = {
        "stuck": ran.yards == 0,
        "winded": ran.was_winded,
        "rising": turn.rose,
        "start": turn.round == 1,
        "push": ran.pushed,
        "pace": not ran.pushed,
        "mounted": turn.runner.athlete.mount
        and {"push": ran.pushed, "winded": ran.was_winded, "rising": turn.rose}.get(how, True),
        "scenery": not ran.pushed and how == turn.scenery,
    }
    quality = {"strong": die >= 15 and ran.yards >= 12, "weak": die <= 6, "plain": die > 6}
    return manners[manner] and quality.get(how, True) and (ran.yards > 0 or manner == "stuck")


def jump_is_true(turn, how, blanks):
    jump, named = turn.jump, blanks.get("obstacle", "").removeprefix("the ").lower()
    if how == "skipped":
        skipped = turn.ran.veiled().cleared
        told = skipped[0].label.lower() if len(skipped) == 1 else f"{len(skipped)} obstacles"
        return not jump and named == told and all(turn.was[turn.name] <= h.yard < turn.at for h in skipped)
    if how == "joined":
        rival = blanks["rival"]
        return jump.tripped and rival in turn.fallen and turn.rivals[rival] == turn.at == jump.hurdle.yard
    return (
        named == jump.hurdle.name.lower()
        and {
            "cleared": jump.roll.total >= jump.hurdle.dc,
            "scraped": not jump.hurdle.secret_dc and jump.roll.total - jump.hurdle.dc in (0, 1),
            "tripped": jump.roll.total < jump.hurdle.dc and turn.at == jump.hurdle.yard,
            "robbed": jump.roll.total < jump.hurdle.dc and turn.was[turn.name] + turn.ran.yards >= GOAL,
        }[how]
    )


def card_is_true(turn, key, how):
    jump = turn.jump
    return jump.hurdle.card == key and how == ("failing" if jump.tripped else jump.skill or jump.hurdle.skill)


def trick_is_true(turn, trick, blanks):
    missed = bool(turn.ran.gamble) and turn.ran.gamble.result < 11
    return (
        trick == ("missed" if missed else turn.ran.choice)
        and blanks.get("trick", "") == turn.runner.trick_name
    )


def is_close(one, other):
    """Each is a finisher's round, the yard that they began it on, and the yard that they reached."""
    return one[0] == other[0] and abs(one[1] - other[1] or one[2] - other[2]) <= 5


def outcome_is_true(turn, what, blanks):
    rival, start, rank = blanks.get("rival"), turn.was[turn.name], turn.home.get(turn.name)
    if what.startswith("finish") != bool(rank):
        return False
    leads = bool(turn.rivals) and turn.at > max(turn.rivals.values()) and not turn.home
    led = all(turn.was[other] < start for other in turn.rivals)
    passed = rival and turn.was[rival] > start and turn.rivals[rival] < turn.at
    won = rank and all(rank < theirs for other, theirs in turn.home.items() if other != turn.name)
    return {
        "winded": lambda: turn.ran.endurance.total <= 5,
        "tired": lambda: turn.ran.endurance.total < 10,
        "short": lambda: GOAL - turn.at <= 3,
        "onward": lambda: turn.at > start,
        "still": lambda: turn.at == start,
        "level": lambda: turn.rivals[rival] == turn.at,
        "close": lambda: 0 < turn.rivals[rival] - turn.at <= 5 and rival not in turn.home,
        "passes": lambda: passed,
        "lead.taken": lambda: leads and passed,
        "lead.opened": lambda: leads and not led,
        "lead.kept": lambda: leads and led,
        "finish.first": lambda: won,
        "finish.gasp": lambda: won and turn.at - GOAL <= 2,
        "finish.photo": lambda: turn.home[rival] < rank and is_close(turn.home[rival], rank),
        "finish.tied": lambda: turn.home[rival] == rank,
        "finish.placed": lambda: not won,
    }[what]()


def numbers_are_true(turn, key, blanks):
    if rank := turn.home.get(turn.name):
        place = 1 + sum(theirs < rank for theirs in turn.home.values())
    else:
        place = 1 + sum(yard >= turn.at for yard in turn.rivals.values())
    gap = (turn.rivals[blanks["rival"]] if key == "outcome.close" else GOAL) - turn.at
    truth = {"yard": turn.at, "gap": gap, "place": place}
    return all(blanks[blank].rstrip("stndrh") == str(truth[blank]) for blank in blanks.keys() & truth)


def is_true(turn, key, blanks):
    kind, _, rest = key.partition(".")
    if not numbers_are_true(turn, key, blanks) or (kind == "spent") != (turn.ran is None):
        return False
    if kind == "effort":
        return effort_is_true(turn, *rest.split("."))
    if kind == "trick":
        return trick_is_true(turn, rest.partition(".")[0], blanks)
    if kind == "card":
        return card_is_true(turn, *rest.split("."))
    if kind == "outcome":
        return outcome_is_true(turn, rest, blanks)
    return kind == "spent" or jump_is_true(turn, rest, blanks)


def test_every_sentence_is_true_and_no_phrase_comes_twice_running(logs):
    heard = set()
    for log in logs:
        previous = set()
        for sentence, turn in turns(log):
            clauses = READER.clauses(sentence, turn.name)
            assert all(is_true(turn, key, blanks) for key, _, blanks in clauses), (sentence, turn)
            keys, phrases = {key for key, _, _ in clauses}, {phrase for _, phrase, _ in clauses}
            assert not phrases & previous, sentence
            if turn.ran and turn.jump and turn.jump.tripped:
                assert any(key.endswith(("tripped", "robbed", "joined", "failing")) for key in keys), sentence
            previous, heard = phrases, heard | keys
    assert heard > PHRASES.lists.keys()


def test_no_sentence_and_no_line_of_a_card_comes_twice_in_a_race(logs):
    for log in logs:
        told = [READER.clauses(sentence, turn.name) for sentence, turn in turns(log)][:USUAL_TURNS]
        sentences = [tuple(phrase for _, phrase, _ in clauses) for clauses in told]
        cards = [key for clauses in told for key, _, _ in clauses if key.startswith("card.")]
        assert [each for each in sentences if sentences.count(each) > 1] == []
        assert len(set(cards)) == len(cards)


def test_no_secret_is_told_and_every_sum_adds_up(logs):
    for log in logs:
        met = False
        for earlier, entry in itertools.pairwise(log):
            met |= any(j.hurdle.name == "Tripwire" for e in entry.events for j in getattr(e, "jumps", ()))
            text = "\n".join(tell(entry, earlier.game))
            assert "DC 17" not in text
            assert met or "Tripwire" not in text
            found = list(sums(text))
            assert all(added == claimed for added, claimed in found), text
            assert len(found) == sum(2 + len(e.jumps) for e in entry.events if isinstance(e, Ran))


def test_it_reads_the_same_from_storage_and_uses_the_gms_description(logs):
    told = [list(log_lines(log)) for log in logs[:10]]
    assert [list(log_lines(unpack_log(map(pack, log)))) for log in logs[:10]] == told
    assert "↳ It fills the lane." in itertools.chain(*told)
