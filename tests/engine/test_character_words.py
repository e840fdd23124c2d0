import pytest

from engine.characters import Character5e, speed_text
from engine.errors import BadInput
from engine.footrace.moves import MOVES
from engine.input.validation import checked


@pytest.mark.parametrize("label", [move.name for move in MOVES.values() if not move.is_trick])
def test_a_trick_cannot_take_the_name_of_a_button_beside_it(label):
    with pytest.raises(BadInput, match="another button"):
        checked(Character5e, {"name": "Pip", "trick_name": label.upper()})
    assert checked(Character5e, {"name": "Pip", "trick_name": f"{label} on"}).trick_name == f"{label} on"


def test_the_remarks_on_a_speed_share_one_pair_of_brackets():
    assert speed_text(Character5e(name="Pip", fly_feet=50)) == "speed 30 ft (assumed; can fly 50 ft)"
