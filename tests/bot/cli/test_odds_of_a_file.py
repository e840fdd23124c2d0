import json

import pytest

RUNNER = '{ name = "%s", abilities = { str = 4, con = 4 }, push_within = 30 %s }'
HURDLE = "goal = 60\nhurdles = [{ yard = 40, dc = 22, SECRET }]\n"
FILES = {
    "footrace": f"{HURDLE}runners = [{RUNNER % ('Wren', '')}]",
    "chase": f"""{HURDLE}gap = 20
runners = [{RUNNER % ("Wren", ', role = "quarry"')}, {RUNNER % ("Moss", ', role = "pursuer"')}]""",
    "relay": """legs = [{ progress = 8, obstacles = [{ name = "slippery", dc = 22, SECRET }] }]
teams = [{ name = "Foxes", runners = [{ name = "Wren" }] }]""",
}


@pytest.mark.parametrize("secret", ["hidden", "secret_dc"])
@pytest.mark.parametrize("game", FILES)
def test_the_odds_of_a_file_count_its_secrets(homestretch, tmp_path, game, secret):
    def odds(value):
        text = FILES[game].replace("SECRET", f"{secret} = {value}")
        (path := tmp_path / "race.toml").write_text(f'rules = "{game}"\n{text}')
        return json.loads(homestretch("odds", path, "--json").out)

    assert odds("true") == odds("false")
