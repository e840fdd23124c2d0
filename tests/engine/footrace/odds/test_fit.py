import pickle

import pytest
from msgspec.structs import replace

from engine import games, queries
from engine.actions import COURSE, Adjust, Enter, Start, Withdraw
from engine.characters import Character5e
from engine.creatures import creature
from engine.footrace import file
from engine.footrace.fitting import AsWritten
from engine.footrace.hurdles import DropHurdle
from engine.footrace.odds import tailwind, work
from engine.footrace.ready_made import ready_mades
from engine.footrace.state import Hurdle
from engine.input.validation import changed
from engine.odds import chances, lobby
from tests.support.footrace import athlete
from tests.support.odds_races import after, footrace
from tests.support.parties import EVEN_THE_ODDS, fitted, lobby_of, party

WIZARD = Character5e(name="Wizard", abilities={"str": -1, "con": 1})


def npc(name):
    return Enter(athlete(name), matched=True)


def never_pushing(race, tailwind):
    runners = tuple(replace(runner.starting_at(0), push_within=0, trick="") for runner in race.runners)
    odds = chances.forecast(replace(race, tailwind=tailwind, runners=runners), precise=True)
    return {runner.id: odds.chances[runner.id].finish for runner in race.players or race.field}


def firsts(race):
    return {lane: chance.first for lane, chance in chances.forecast(race).chances.items()}


@pytest.mark.parametrize("preset", file.PRESETS)
@pytest.mark.parametrize("size", [1, 3, 8])
def test_the_tailwind_is_the_least_that_gets_every_player_home_and_the_lobby_does_not_warn(preset, size):
    race = lobby_of(party(size, size), preset)
    assert min(never_pushing(race, race.tailwind).values()) >= 0.95
    assert min(never_pushing(race, race.tailwind - 1).values()) < 0.95
    assert chances.fit(race) is None
    assert lobby.check_course(race).warning == ""


@pytest.mark.parametrize(
    ("goal", "numbers", "jog"),
    [(600, (-12, 40, 0), 0), (1000, (-5, 0, 0), 3), (20, (-19, 40, 0), 0), (400, (4, 2, 0), 1)],
)
def test_the_tailwind_gets_a_plodder_home_before_the_last_round(goal, numbers, jog):
    race = fitted(footrace(goal, numbers, jog=jog), Adjust(COURSE, "fit_tailwind", "yes"))
    assert never_pushing(race, race.tailwind)["r1"] >= 0.95 > never_pushing(race, race.tailwind - 1)["r1"]


def test_a_field_too_large_for_exact_chances_of_finishing_gets_about_the_same_tailwind(monkeypatch):
    exact = lobby_of(party(3, 3), "hurdles").tailwind
    monkeypatch.setattr(work, "of_one_pass", lambda *_: None)
    assert lobby_of(party(3, 3), "hurdles").tailwind == pytest.approx(exact, abs=1)
    spent = footrace(100, (-25, 0, 0))
    assert tailwind.finishing(spent, spent.runners[0], 0) == 0


def test_athletes_get_no_tailwind_and_it_follows_the_players_but_not_an_npc():
    race = lobby_of([athlete()])
    assert race.tailwind == fitted(race, Enter(WIZARD)).tailwind == 0
    joined = fitted(race, Enter(WIZARD, npc=False))
    assert joined.tailwind == 6
    assert fitted(joined, Withdraw("r2")).tailwind == 0
    assert fitted(race, Enter(WIZARD), Withdraw("r1")).tailwind == 6


def test_a_tailwind_that_the_gm_or_a_file_sets_stays_and_so_do_the_rules_as_written():
    race = fitted(lobby_of(party(1)), EVEN_THE_ODDS)
    assert fitted(race, Adjust(COURSE, "tailwind", "2")).tailwind == 2
    plain = fitted(race, AsWritten(), Enter(WIZARD, npc=False))
    assert (plain.tailwind, {runner.distance for runner in plain.runners}) == (0, {0})
    assert fitted(plain, Adjust(COURSE, "fit_tailwind", "yes")).tailwind >= 6
    assert chances.fit(footrace(100, (0, 0, 0))) is None
    assert chances.fit(footrace(100, (0, 0, 0), tailwind="Auto")).tailwind == 6


def test_a_hidden_hurdle_changes_nothing_that_is_fitted():
    race = fitted(lobby_of(party(2)), npc("Guard"), EVEN_THE_ODDS)
    assert queries.public(fitted(race, DropHurdle(Hurdle(90, dc=40, hidden=True)))) == race


def test_the_lobby_warns_when_no_tailwind_will_do_and_offers_a_course_on_which_one_will():
    race = lobby_of([athlete(athletics=-30, endurance=-24)])
    check = lobby.check_course(race)
    assert race.tailwind == 30
    assert min(race.fitted.finish.values()) < 0.95
    assert "strongest tailwind" in check.warning
    ((dial, goal),) = check.fixes[0].adjustables
    assert lobby.check_course(fitted(race, Adjust(COURSE, dial, str(goal)))).warning == ""


@pytest.mark.parametrize("preset", file.PRESETS)
@pytest.mark.parametrize(("seed", "size"), [(0, 2), (4, 6)])
def test_evened_odds_are_within_three_points_of_an_equal_share(preset, seed, size):
    uneven = lobby_of(party(seed, size), preset, even_odds=False)
    race = fitted(uneven, EVEN_THE_ODDS)
    assert firsts(race) == pytest.approx(dict.fromkeys(firsts(race), 1 / size), abs=0.03)
    assert race.fitted.first_unaided == pytest.approx(firsts(uneven), abs=0.001)
    assert chances.fit(race) is None


@pytest.mark.parametrize("preset", ["default", "mounted"])
@pytest.mark.parametrize(
    "counts", [{"rat": 12, "griffon": 2, "wolf": 2}, {"rat": 4, "griffon": 2, "guard": 3}]
)
def test_runners_who_would_tire_long_before_the_goal_are_not_handed_the_race(preset, counts):
    npcs = [
        Enter(changed(creature(kind), name=f"{kind} {number}"))
        for kind, count in counts.items()
        for number in range(count)
    ]
    race = after(lobby_of(party(0, 3), preset), *npcs)
    race = after(race, chances.fit(race))
    assert firsts(race) == pytest.approx(dict.fromkeys(firsts(race), 1 / len(race.field)), abs=0.03)


def test_head_starts_follow_the_field_into_a_rematch_until_a_second_tap():
    race = fitted(lobby_of([athlete()]), EVEN_THE_ODDS, Enter(WIZARD, npc=False))
    assert [runner.distance > 0 for runner in race.runners] == [False, True]
    rematch = games.rules_of(race).rematch(after(race, Start(), 3))
    assert after(rematch, pickle.loads(pickle.dumps(chances.fit(rematch)))) == race
    assert fitted(rematch, Withdraw("r1")).runner("r2").distance == 0
    assert fitted(race, Adjust(COURSE, "goal", "20")).runner("r2").distance < 20
    assert fitted(race, Adjust(COURSE, "even_odds", "no")) == lobby_of([athlete(), WIZARD])


def test_a_head_start_set_by_hand_is_kept():
    race = fitted(lobby_of(party(1)), EVEN_THE_ODDS, Adjust("r1", "distance", "70"), npc("Guard"))
    assert race.runner("r1").head_start == 70


@pytest.mark.parametrize("preset", ["sprint", "hurdles"])
@pytest.mark.parametrize("middle", [WIZARD, athlete("Middle", level=9, athletics=8, endurance=6)])
def test_npcs_differ_and_each_is_an_even_match_for_the_middle_player(preset, middle):
    players = [
        athlete("Best", athletics=20),
        middle,
        athlete("Worst", athletics=-5, endurance=0, acrobatics=0),
    ]
    race = fitted(lobby_of([], preset), *(npc(f"Guard {n}") for n in range(6)))
    race = fitted(race, *(Enter(each, npc=False) for each in players))
    guards, player = race.runners[:6], race.runner("r8")
    assert len({repr(replace(guard.athlete, name="", sheet_5e=None)) for guard in guards}) == 6
    for guard in guards:
        assert guard.athlete.character.system == middle.system
        assert firsts(replace(race, runners=(guard, player)))[guard.id] == pytest.approx(0.5, abs=0.08)


def test_npcs_alone_are_sure_to_finish_and_one_whom_the_gm_adjusts_is_matched_no_more():
    race = fitted(lobby_of([]), *(npc(f"Guard {n}") for n in range(4)))
    assert min(never_pushing(race, race.tailwind).values()) >= 0.95
    assert chances.fit(race) is None
    race = fitted(race, Adjust("r1", "athletics", "15"), Enter(WIZARD, npc=False))
    assert [runner.athlete.athletics > 5 for runner in race.runners[:4]] == [True, False, False, False]


def test_the_ready_made_runners_are_close_on_the_flat_and_the_acrobat_is_best_over_hurdles():
    runners = [ready_mades(key)[key] for key in ready_mades("Anyone")]
    assert list(firsts(lobby_of(runners)).values()) == pytest.approx([0.25] * 4, abs=0.07)
    over_hurdles = firsts(lobby_of(runners, "hurdles"))
    assert max(over_hurdles, key=over_hurdles.get) == "r4"


def test_a_race_too_large_to_work_out_is_still_fitted_once():
    runners = ((n % 5, n % 7, 0) for n in range(12))
    race = fitted(footrace(1500, *runners, hurdles=list(range(50, 1500, 50)), tailwind="auto"), EVEN_THE_ODDS)
    assert 9 <= race.tailwind <= 20
    assert max(firsts(race).values()) < max(race.fitted.first_unaided.values()) / 2
    assert chances.fit(race) is None
