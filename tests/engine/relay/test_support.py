import pytest

from engine import queries
from engine.actions import Withdraw
from engine.characters import Character5e
from engine.effects import Effect
from engine.errors import Refusal
from engine.relay.arithmetic import inspiration_die
from engine.relay.events import Attacked, BoutFought
from engine.relay.members import Watch
from engine.relay.pits import EnterPit, Fight, OpenPit
from engine.relay.support import Cast, Cheer, TurnDownSpell
from engine.rulings import Ruling
from tests.engine.relay.track import Track, legs, team

PIPER = Character5e(name="Piper", bard_level=5)  # joins as r5


def enchant(track, effect, caster="r2", target="r1", circle=1, **dice):
    track.do(Cast(caster, "Gust", circle, target))
    key = ("gain" if effect.amount > 0 else "lose") if effect.kind == "progress" else effect.kind
    return track.do(Ruling((target,), key, effect.amount, answers=track.race.declared[-1].id), **dice)


def test_a_declared_spell_blocks_nothing_and_a_refused_one_costs_nothing():
    track = Track(baton="wand").do(Cast("r1", "Gust", 3, "r3")).step().step()
    assert track.race.round == 2
    track.do(TurnDownSpell(1))
    assert (track.race.declared, track.race.team("t1").charges) == ((), 10)


@pytest.mark.parametrize(
    ("effect", "progress"),
    [
        (Effect("advantage"), 5),
        (Effect("disadvantage"), 0),
        (Effect("bonus-die", 4), 3),
        (Effect("progress", 3), 5),
        (Effect("progress", -3), -1),
        (Effect("prone"), 1),
    ],
)
def test_each_effect_changes_a_turn_that_would_have_earned_2(effect, progress):
    assert enchant(Track(), effect).step(check=11, advantage=20, disadvantage=2, bonus=4).at() == (
        1,
        progress,
    )


def test_the_wand_pays_for_its_holders_spells_alone_and_cantrips_are_free():
    track = Track(baton="wand")
    for caster, circle in (("r1", 0), ("r2", 9), ("r1", 6)):
        enchant(track, Effect("advantage"), caster, circle=circle)
    assert track.race.team("t1").charges == 3
    with pytest.raises(Refusal, match="costs 4 charges, and the wand holds 3"):
        track.do(Cast("r1", "Gust", 3, "r1"))


def test_banned_spells_are_refused():
    with pytest.raises(Refusal, match="banned"):
        Track(spells="banned").do(Cast("r1", "Gust", 0, "r1"))


@pytest.mark.parametrize(
    ("caster", "target", "amount", "sleight", "after"),
    [
        ("r2", "r1", 3, 10, [3, 0]),
        ("r2", "r1", 3, 9, [1, 0]),
        ("r2", "r1", 9, 9, [7, 0]),
        ("r2", "r3", -1, 9, [-2, -1]),
        ("r5", "r1", -1, 9, [-1, -2]),
    ],
)
def test_a_caught_caster_costs_the_side_they_helped_2_progress(caster, target, amount, sleight, after):
    track = Track(spells="frowned-on").do(Watch(PIPER))
    enchant(track, Effect("progress", amount), caster, target, sleight=sleight)
    assert [each.progress for each in track.race.teams] == after


def test_a_gift_that_ends_a_leg_brings_the_exchange_at_once():
    track = enchant(Track(), Effect("progress", 9), target="r3")
    assert (track.due.runner, track.options) == ("r4", ["running", "standing"])


def test_progress_lost_at_a_line_comes_off_the_next_leg():
    assert enchant(Track().reach_line(), Effect("progress", -2)).step("standing").at() == (2, -2)


def test_a_spell_lapses_when_its_target_leaves():
    assert Track().do(Cast("r1", "Gust", 0, "r4")).do(Withdraw("r4")).race.declared == ()


def test_the_inspiration_die_grows_a_level_sooner_in_tales_of_the_valiant():
    levels = (4, 5, 9, 10, 14, 15)
    assert [inspiration_die(level, "5e") for level in levels] == [6, 8, 8, 10, 10, 12]
    assert [inspiration_die(level, "tov") for level in levels] == [6, 8, 10, 10, 12, 12]


def test_inspiration_is_added_after_seeing_the_roll():
    track = Track().do(Watch(PIPER)).do(Cheer("r5", "r1")).step(check=7)
    assert (track.at(), track.options) == ((1, 0), ["inspiration", "keep"])
    assert track.step("inspiration", inspiration=8).at() == (1, 3)
    assert track.race.member("r1").inspiration == 0


def test_cheers_are_limited_and_never_for_oneself_or_a_runner_who_holds_a_die():
    track = Track().do(Watch(PIPER)).adjust("r2", bard_level=1).do(Cheer("r5", "r1"))
    for bard, runner, why in [
        ("r5", "r2", "no cheers left"),
        ("r2", "r2", "themselves"),
        ("r2", "r1", "already holds"),
        ("r3", "r4", "not a bard"),
        ("r2", "r5", "only watching"),
    ]:
        with pytest.raises(Refusal, match=why):
            track.do(Cheer(bard, runner))


@pytest.mark.parametrize(
    ("luck", "die", "options"),
    [
        (2, 8, ["luck-2", "keep"]),
        (2, 9, ["luck-1", "luck-2", "keep"]),
        (3, 1, ["reroll", "keep"]),
        (2, 7, None),
        (2, 1, None),
        (5, 20, None),
    ],
)
def test_luck_is_offered_only_where_it_could_change_the_result(luck, die, options):
    track = Track(luck=True).adjust("r1", luck=luck).step(check=die)
    assert (track.options if track.race.pending else None) == options


def test_luck_is_not_offered_for_progress_that_would_be_spare():
    assert Track(luck=True).adjust("r1", luck=5).adjust("t1", progress=7).step(check=10).race.pending is None


def test_luck_adds_1_a_point_and_3_reroll():
    track = Track(luck=True).adjust("r1", luck=5).step(check=2).step("reroll", reroll=9).step("luck-2")
    assert (track.at(), track.race.member("r1").luck) == ((1, 2), 0)


def test_luck_can_save_an_exchange_and_a_save_against_the_tube():
    track = Track(luck=True, baton="tube").adjust("r2", luck=1).reach_line().step("running", exchange=5)
    assert track.step("luck-1").at() == (2, -1)
    track = Track(luck=True, baton="tube").adjust("r2", luck=1).reach_line()
    track.step("running", exchange=1, save=[14, 14])
    assert not track.step("luck-1").race.member("r2").prone


def test_the_offers_against_a_secret_dc_do_not_depend_on_the_margin():
    def offers(dc):
        course = legs(8, obstacles=[{"name": "slippery", "dc": dc, "secret_dc": True}])
        track = Track(luck=True, legs=course).adjust("r1", luck=2).step(check=9)
        return track.due, queries.public(track.race)

    assert offers(10) == offers(30)


@pytest.mark.parametrize(("before", "after"), [(0, 1), (5, 2)])
def test_a_failed_save_earns_luck_and_a_sixth_resets_it(before, after):
    track = Track(system="tov", legs=legs(8, obstacles=["high-altitude"])).adjust("r1", luck=before)
    track.step(check=1, luck=2)
    if track.race.pending:
        track.step("keep", luck=2)
    assert track.race.member("r1").luck == after


def zoned(kind, **keys):
    return Track(legs=legs(8, 8, zones=[{"kind": kind, "start": 2, "end": 4, "damage": "2d10"}]), **keys)


def test_a_holder_who_ends_a_turn_in_a_zone_is_attacked():
    assert zoned("missile").step(check=11, attack=9, damage=[3, 4]).race.member("r1").hp == 13
    assert zoned("missile").step(check=11, attack=8).race.member("r1").hp == 20
    assert zoned("missile").step(check=20).told(Attacked) == []


def test_the_next_runner_takes_over_from_a_fallen_holder_at_a_cost_of_2():
    track = zoned("missile").step(check=15, attack=20, damage=[10, 10])
    assert (track.at(), track.race.team("t1").holder.name) == ((1, 1), "Moss")


def test_a_team_with_nobody_standing_is_spent_until_someone_is_healed():
    track = zoned("missile", teams=[team("Foxes", "Wren"), team("Bears", "Tarn")])
    assert track.step(check=15, attack=20, damage=[10, 10]).race.team("t1").status == "spent"
    assert track.adjust("r1", hp=1).race.team("t1").status == "running"


def test_in_a_brawl_a_holder_may_strike_a_rival_there_instead_of_running():
    assert zoned("missile").adjust("t1", progress=2).adjust("t2", progress=4).options == ["roll"]
    track = zoned("brawl").adjust("t1", progress=2)
    assert track.options == ["roll"]
    track.adjust("t2", progress=4).step("strike-t2", check=11, attack=1, **{"strike-damage": [10, 10]})
    assert (track.at(), track.at("t2"), track.due.runner) == ((1, 2), (1, 2), "r4")


def pit(windfall, **keys):
    return Track(**keys).do(OpenPit(windfall)).do(EnterPit(1, "t1", "r2")).do(EnterPit(1, "t2", "r4"))


def test_a_pit_is_the_best_of_three_and_a_tie_is_fought_again():
    track = pit(Effect("progress", 3)).do(Fight(1, "r2"), pit=[5, 5, 9, 8])
    assert [bout.winner for bout in track.told(BoutFought)] == [None, "r2"]
    track.do(Fight(1), pit=[1, 2, 3, 4])
    assert (track.at(), track.at("t2"), track.race.pits) == ((1, 0), (1, 3), ())


def test_a_skip_with_no_obstacle_ahead_is_kept_for_the_next():
    course = [{"progress": 8}, {"progress": 8, "obstacles": ["slippery"]}]
    track = pit(Effect("skip"), legs=course).do(Fight(1), pit=[9, 1, 9, 1])
    assert track.race.team("t1").skips == 1
    foxes = track.reach_line().step("standing").race.team("t1")
    assert (foxes.skips, foxes.met) == (0, 1)


def test_a_pit_takes_two_gladiators_for_different_teams_and_only_they_start_a_bout():
    track = Track().do(OpenPit(Effect("advantage"))).do(EnterPit(1, "t1"))
    for action, why in [(Fight(1), "two gladiators first"), (EnterPit(1, "t1", "r2"), "already has")]:
        with pytest.raises(Refusal, match=why):
            track.do(action)
    with pytest.raises(Refusal, match="Only the two"):
        track.do(EnterPit(1, "t2")).do(Fight(1, "r1"))


def test_a_cheer_is_not_wasted_on_a_runner_who_has_run_their_leg():
    with pytest.raises(Refusal, match="Wren has no leg left to run"):
        Track().do(Watch(PIPER)).reach_line().do(Cheer("r5", "r1"))
