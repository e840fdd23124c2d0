import pytest

from bot.cli.files import load_race
from engine.odds import chances
from engine.racefile import read_race

RELAY = 'rules = "relay"\nfit = true\n[[teams]]\nname = "Foxes"\nrunners = [{ name = "Wren" }]'
FOOT_RACE = """rules = "footrace"
goal = 100
tailwind = "auto"
runners = [{ name = "Wren", abilities = { str = 0 } }]"""


@pytest.mark.parametrize("text", [RELAY, FOOT_RACE])
def test_a_file_that_asks_to_be_fitted_is_fitted_before_it_is_played(tmp_path, text):
    (path := tmp_path / "race.toml").write_text(text)
    assert chances.fit(read_race(text.encode())) is not None
    assert chances.fit(load_race(path)) is None
