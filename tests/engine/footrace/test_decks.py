import pytest

from engine.checks import ABILITIES, checks_by_key
from engine.footrace.decks import DECKS, SHAPES, card
from engine.looks import SCENERIES
from engine.skills import read_skill

CARDS = [each for deck in DECKS.values() for each in deck]
# What fighters, rogues, wizards, clerics, rangers and bards are good at.
SPECIALITIES = {"athletics", "acrobatics", "stealth", "arcana", "religion", "survival", "persuasion"}


@pytest.mark.parametrize("scenery", SCENERIES)
def test_a_deck_has_ten_cards_that_call_on_every_ability_and_suit_every_class(scenery):
    skills = {skill for each in DECKS[scenery] for skill in each.skills}
    assert len(DECKS[scenery]) >= 10
    assert {checks_by_key()[skill].ability for skill in skills} == set(ABILITIES)
    assert skills >= SPECIALITIES


def test_every_card_is_found_by_its_own_key():
    assert [card(each.key) for each in CARDS] == CARDS


def test_a_card_offers_two_checks_and_a_shape_that_can_be_drawn():
    for each in CARDS:
        assert len(each.skills) == 2
        assert [read_skill(skill) for skill in each.skills] == list(each.skills)
        assert each.shape in SHAPES


def test_every_line_is_one_clause_of_its_own():
    lines = [line for each in CARDS for line in (*each.passing, each.failing)]
    assert len(set(lines)) == len(lines)
    assert not [line for line in lines if "," in line or line.endswith(".") or not line[0].islower()]
