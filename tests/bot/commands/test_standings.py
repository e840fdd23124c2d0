from bot.sheets import templates
from engine import queries


async def standings(room, **options):
    return room.said(await room.slash(room.spectator, "race standings", **options))


async def test_import_join_race_replay_rematch_and_standings(room):
    preview = await room.slash(room.fen, "character import", file=("party.csv", templates()["4e-party.csv"]))
    await room.tap(room.fen, "Save all", preview.response)
    await room.open(room.fen, room.tarn, start=False)
    assert f"Wren <@{room.fen.id}>" in room.text()
    assert "Athletics +11 · Endurance +9 · Acrobatics +7 · speed 6 (30 ft) · −2 for level 4" in room.text()

    await room.tap(room.gm, "Start")
    first = await room.finish()
    assert room.files(room.messages[-1])["replay.gif"].startswith(b"GIF89a")

    await room.tap(room.gm, "Rematch")
    await room.tap(room.gm, "Start")
    second = await room.finish()
    assert (second.seats, second.id > first.id) == (first.seats, True)

    shown = await standings(room)
    winners = [(queries.standings(race.game)[0], race) for race in (first, second)]
    for member in (room.fen, room.tarn):
        wins = sum(race.seats[winner.id] == member.id for winner, race in winners)
        assert f"<@{member.id}> · {wins} win{'s' * (wins != 1)} · 2 podiums · 2 races" in shown
    fastest, race = min(winners, key=lambda pair: pair[0].finish[0])
    assert (
        f"{fastest.finish[0]} rounds · {fastest.name} <@{race.seats[fastest.id]}>\nfoot race · 100 yd"
        in shown
    )


async def test_an_undo_takes_a_result_out_of_the_standings_at_once(room):
    await room.open(room.wren, room.moss, goal=300, jog=100)
    await room.finish()
    both = await standings(room)
    for member in (room.wren, room.moss):
        assert f"1 <@{member.id}> · 1 win · 1 podium · 1 race" in both
    assert "3 rounds · Wren and Moss" in both
    assert "no results" in await standings(room, game="relay")

    await room.tap(room.gm, "Undo and reopen", (await room.slash(room.gm, "gm undo")).response)
    assert "no results" in await standings(room)
    await room.slash(room.gm, "gm adjust", target="Moss", what="distance", value="0")
    await room.finish()
    assert f"2 <@{room.moss.id}> · 0 wins · 1 podium · 1 race" in await standings(room)


async def test_every_player_of_a_winning_relay_team_has_the_win(room):
    await room.open(room.wren, room.moss, command="relay new", start=False)
    await room.tap(room.gm, "Add rival")
    await room.tap(room.gm, "Start")
    race = await room.finish()
    won = queries.members(race.game)[race.runners_of(room.wren.id)[0]].entrant in queries.winners(race.game)
    shown = await standings(room, game="relay")
    for member in (room.wren, room.moss):
        assert f"<@{member.id}> · {'1 win' if won else '0 wins'} · 1 podium · 1 race" in shown


async def test_a_hidden_hurdle_neither_shows_in_a_record_nor_makes_another_course(room):
    for hidden in (True, False):
        await room.open(room.wren, room.moss, goal=60, tailwind=0, start=False)
        if hidden:
            await room.slash(room.gm, "gm obstacle", yard=37, hidden=True)
        await room.tap(room.gm, "Start")
        await room.finish()
        shown = await standings(room)
        assert "37" not in shown.partition("foot race")[2]
        assert shown.count("60 yd") == 1


async def test_a_runner_whom_the_gm_moved_up_wins_but_sets_no_record(room):
    await room.open(room.wren, room.moss, goal=300, jog=100, pace="manual")
    await room.slash(room.gm, "gm adjust", target="Wren", what="distance", value="250")
    await room.finish()
    shown = await standings(room)
    assert f"<@{room.wren.id}> · 1 win" in shown
    assert "3 rounds · Moss" in shown
