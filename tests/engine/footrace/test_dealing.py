import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.actions import COURSE, Adjust, Enter, Start
from engine.characters import Character5e
from engine.errors import Refusal
from engine.footrace import dealing, file
from engine.footrace.decks import DECKS
from engine.footrace.rules import RULES
from engine.looks import SCENERIES, SetLook
from tests.support.chase import after

PARTY = (
    Character5e(name="Fighter", abilities={"str": 3, "con": 2}, skills=("athletics", "intimidation")),
    Character5e(name="Wizard", abilities={"str": -1, "dex": 1, "int": 3}, skills=("arcana", "investigation")),
    Character5e(name="Cleric", abilities={"str": 1, "wis": 3}, skills=("insight", "religion")),
    Character5e(name="Rogue", abilities={"dex": 3, "cha": 1}, skills=("stealth", "acrobatics")),
)


def lobby(deal=1, scenery="green"):
    joins = (Enter(each, npc=False) for each in PARTY)
    return after(file.preset("default", {}, deal), SetLook(COURSE, scenery), *joins)


def cards(race):
    return {hurdle.card for hurdle in race.hurdles}


@settings(max_examples=25)
@given(st.integers(1, 10**6), st.sampled_from(SCENERIES))
def test_every_player_shines_at_a_dealt_obstacle_and_the_middle_one_passes_each_on_a_nine(deal, scenery):
    race, shining = lobby(deal, scenery), set()
    assert len(cards(race)) == 3
    assert cards(race) <= {card.key for card in DECKS[scenery]}
    for hurdle in race.hurdles:
        bonuses = {
            runner.name: replace(race, tailwind=7).hurdle_bonus(runner, hurdle) for runner in race.field
        }
        assert hurdle.dc == sorted(bonuses.values())[1] + 9
        shining |= {name for name, bonus in bonuses.items() if bonus >= max(bonuses.values()) - 1}
    assert len(shining) == len(PARTY)


@pytest.mark.parametrize("deal", range(1, 9))
def test_a_rematch_deals_new_obstacles_unless_the_deal_was_kept(deal):
    race = lobby(deal)
    assert cards(RULES.rematch(race)) != cards(race)
    assert RULES.rematch(replace(race, deal=0)).hurdles == race.hurdles


def test_another_is_dealt_ahead_of_the_leader_if_a_yard_is_free():
    race = after(lobby(), Start(), Adjust("r2", "distance", "130"))
    hurdle = dealing.another(race)
    assert (hurdle.yard, hurdle.tailwind) == (157, False)
    assert hurdle.card not in cards(race)
    with pytest.raises(Refusal, match="No yard is free"):
        dealing.another(after(race, Adjust("r2", "distance", str(race.goal - 1))))


def test_dealt_obstacles_keep_their_share_of_a_changed_course():
    race = lobby()
    halved = after(race, Adjust(COURSE, "goal", str(race.goal // 2)))
    assert [2 * each.yard for each in halved.hurdles] == pytest.approx(
        [each.yard for each in race.hurdles], abs=2
    )


def test_hurdles_past_a_lobbys_shortened_goal_come_back_with_the_yards():
    race = file.preset("hurdles", {})
    shortened = after(race, Adjust(COURSE, "goal", "40"))
    assert [hurdle.yard for hurdle in shortened.hurdles] == [25]
    assert after(shortened, Adjust(COURSE, "goal", "100")) == race
