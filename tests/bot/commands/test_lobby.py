import pytest

from engine import queries
from tests.bot.commands.files import RACE_FILE


@pytest.mark.parametrize(
    ("options", "goal", "hurdles"),
    [
        ({"preset": "sprint"}, 100, []),
        ({"preset": "hurdles"}, 100, [25, 50, 75]),
        ({"preset": "hurdles", "goal": 60}, 60, [25, 50]),
        ({"preset": "200 yards"}, 200, []),
        ({"goal": 80, "hurdles": "60, 30; 45"}, 80, [30, 45, 60]),
        ({"file": ("race.toml", RACE_FILE)}, 60, [30]),
    ],
)
async def test_a_course_comes_from_a_preset_options_or_a_file(room, options, goal, hurdles):
    await room.slash(room.gm, "race new", **options)
    game = (await room.race()).game
    assert (game.goal, [hurdle.yard for hurdle in game.hurdles]) == (goal, hurdles)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hurdles": "thirty"}, 'hurdles: Give a whole number from 1 to 1,999, not "thirty"'),
        ({"goal": 100, "hurdles": "150"}, "from 1 to 99 yd"),
        (
            {"file": ("x.toml", RACE_FILE.replace(b"goal", b"gole"))},
            'x.toml: Unknown key "gole". Did you mean "goal"',
        ),
        ({"file": ("x.png", b"\x89PNG\r\n\x1a\n\x00\x81\x8d")}, "x.png: This is not"),
        ({"file": ("x.toml", b"#" * 70_000)}, "at most 64 KB"),
        ({"file": ("x.toml", RACE_FILE), "goal": 50}, "not both"),
        ({"bets": True, "odds": False}, "priced from the odds"),
    ],
)
async def test_a_wrong_option_or_file_is_refused_privately_and_opens_nothing(room, options, cause):
    assert cause in room.said(await room.slash(room.gm, "race new", **options))
    assert "no race in this channel" in room.said(await room.slash(room.gm, "race board"))


async def test_a_channel_holds_one_live_race_and_a_server_a_limited_number(room):
    room.settings.races_per_server = 2
    await room.open(start=False)
    assert "already has a race" in room.said(await room.slash(room.wren, "race new"))
    for name in ("second", "third"):
        room.channel = room.guild.create_text_channel(name)
        result = await room.slash(room.wren, "race new")
    assert "already has 2 races" in room.said(result)


async def test_an_abandoned_race_does_not_hold_its_channel_for_good(room):
    await room.open(room.wren, pace="manual")
    abandoned = await room.race()
    await room.restart(downtime=15 * 24 * 3600)
    await room.slash(room.moss, "race new")
    assert (await room.race()).gm == room.moss.id
    assert (await room.services.store.load(abandoned.id)).over
    assert "Nobody has played for two weeks" in room.everything_public


async def test_joining_twice_leaving_and_starting_alone(room):
    await room.open(room.wren, start=False)
    assert "Pick another here" in room.said(await room.tap(room.wren, "Join"))
    assert len((await room.race()).game.field) == 1
    await room.tap(room.wren, "Leave")
    assert "Leave" not in room.labels()
    assert "no runner in this race" in room.said(await room.slash(room.wren, "race leave"))
    assert "Nobody is in the race" in room.said(await room.tap(room.gm, "Start"))


async def test_two_players_with_one_name_both_get_in(room):
    await room.open(room.wren, room.member("wren"), start=False)
    assert [runner.name for runner in (await room.race()).game.field] == ["Wren", "wren 2"]


async def test_a_form_that_was_opened_before_a_restart_still_takes_a_players_numbers(room):
    await room.open(room.wren, start=False)
    form = await room.tap(room.wren, "My numbers")
    await room.restart()
    await room.submit(room.wren, form, abilities="+4 / 0 / −1 0 0 0", trained=[], speed="35")
    assert "Athletics +4" in room.text()
    assert "35 ft" in room.text()


async def test_wrong_numbers_are_refused_with_the_range(room):
    await room.open(room.wren, start=False)
    answer = await room.submit(room.wren, await room.tap(room.wren, "My numbers"), speed="300")
    assert "a speed from 5 to 100 feet" in room.said(answer)


async def test_leaving_mid_race_leaves_an_npc_and_joining_is_the_gms_to_allow(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.wren, "race leave")
    assert "GM can add you" in room.said(await room.slash(room.tarn, "race join"))
    race = await room.finish()
    assert (race.runners_of(room.wren.id), len(queries.places(race.game))) == ([], 2)


async def test_an_ordinary_party_is_warned_and_one_tap_makes_the_race_finishable(room):
    await room.open(start=False, tailwind=0)
    for name, net in zip("ABCD", (0, 1, 1, 2), strict=True):
        await room.slash(room.gm, "gm npc", names=name, level=1, athletics=net, endurance=net, acrobatics=net)
    assert "⚠️" in room.text()
    fix = room.labels()[0]
    assert "Only this race's GM" in room.said(await room.tap(room.wren, fix))
    await room.tap(room.gm, fix)
    forecast = room.services.advisor.known(await room.race()).forecast
    assert "⚠️" not in room.text()
    assert forecast.rounds <= 12
    assert min(chance.finish for chance in forecast.chances.values()) >= 0.9


async def test_a_rematch_is_one_tap_with_the_same_field_and_a_fresh_seed(room):
    await room.open(room.wren, room.moss, preset="hurdles")
    first = await room.finish()
    await room.tap(room.wren, "Rematch")
    second = await room.race()
    assert (second.gm, second.seats, second.game.hurdles) == (room.gm.id, first.seats, first.game.hurdles)
    assert second.seeds != first.seeds
    assert second.game.phase == "lobby"


@pytest.mark.parametrize("command", ["race help", "race rules"])
async def test_help_and_rules_need_no_race(room, command):
    assert "race" in room.said(await room.slash(room.spectator, command))
