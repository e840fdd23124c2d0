from engine import games


async def test_a_race_runs_from_the_lobby_through_a_hurdle_and_a_restart_to_a_winner(room):
    await room.slash(room.gm, "race new", title="Dash for the ferry")
    assert room.labels()[:3] == ["Join", "Add rival", "Start"]
    await room.tap(room.wren, "Join")
    await room.tap(room.moss, "Join")
    await room.tap(room.gm, "Add rival")
    await room.tap(room.gm, "Start")
    await room.take_turn("push")
    await room.slash(room.gm, "gm obstacle", yard=80, name="Cart")
    assert "Cart at 80 yd" in room.text()

    await room.restart()
    race = await room.finish()

    winner = games.standings(race.game)[0]
    assert f"🏆 {winner.name} wins!" in room.text()
    assert "pushes:" in room.everything_public
    assert "↳ Cart at 80: Acrobatics" in room.everything_public
    assert [message.id for message in room.messages if room.controls(message)] == [room.board.id]
