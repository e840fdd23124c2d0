import re

import pytest

from bot.board import finale
from engine import queries
from engine.odds import chances


async def test_the_board_shows_the_odds_for_the_race_as_it_stands_mid_round(room):
    await room.open(room.wren, room.moss, room.tarn)
    await room.take_turn("push")
    game = (await room.race()).game
    exact = chances.forecast(game, precise=True).chances
    for runner, chance in chances.forecast(game).chances.items():
        assert re.search(rf"{game.runner(runner).name} · .* win {chance.first:.0%}", room.text())
        assert chance.first == pytest.approx(exact[runner].first, abs=0.001)


async def test_a_player_and_an_npc_with_the_same_numbers_have_the_same_odds(room):
    await room.open(room.wren, start=False)
    await room.tap(room.gm, "Add rival")
    assert re.findall(r"win (\d+)%", room.text()) == ["50", "50"]


async def test_a_clicks_answer_never_shows_the_odds_from_before_it(room):
    await room.open(room.wren, room.moss)
    before = len(room.env.http_requests)
    await room.tap(room.wren, "Push")
    answer, refresh = room.env.http_requests[before:]
    assert " win " not in str(answer.json)
    assert " win " in str(refresh.json)


async def test_my_odds_privately_weighs_a_push_against_a_pass(room):
    await room.open(room.wren, room.moss)
    forecast = chances.forecast((await room.race()).game, frozenset({"r2"}))
    advice = forecast.advice["2/r2"]
    assert max(advice.values()) == pytest.approx(forecast.chances["r2"].first, abs=0.01)  # the board's
    said = room.said(await room.tap(room.moss, "My odds"))
    assert f"Push: {advice['push']:.1%} to win." in said
    assert f"Pass: {advice['pass']:.1%} to win." in said


async def test_race_odds_adds_the_chance_of_finishing_and_a_chart(room):
    await room.open(room.wren, room.moss)
    answer = await room.slash(room.spectator, "race odds")
    moss = chances.forecast((await room.race()).game).chances["r2"]
    assert f"Moss · win {moss.first:.0%} · finish {moss.finish:.0%}" in room.said(answer)
    assert room.files(answer.response)["odds.png"].startswith(b"\x89PNG")


async def test_when_the_workers_are_swamped_pictures_and_odds_give_way_and_npcs_still_run(room):
    await room.open(room.wren, start=False)
    await room.tap(room.gm, "Add rival")
    room.load = 100
    await room.tap(room.gm, "Start")
    assert "%" not in room.text()
    assert not room.files(room.board)
    assert "too busy" in room.said(await room.tap(room.wren, "My odds"))
    assert (await room.finish()).over


async def test_a_players_odds_are_the_same_with_and_without_a_rivals_secret_choice_or_order(room):
    async def seen_by_wren():
        room.services.advisor.forget((await room.race()).id)
        answers = [await room.tap(room.wren, "My odds"), await room.slash(room.wren, "race odds")]
        return [room.said(answer) for answer in answers], room.files(answers[1].response)

    await room.open(room.wren, room.moss)
    before = await seen_by_wren()
    for choice in ("Push", "Pass"):
        await room.tap(room.moss, choice)
        assert await seen_by_wren() == before
    await room.slash(room.moss, "race autopilot", push_within=100)
    assert await seen_by_wren() == before


async def test_a_runner_who_cannot_win_is_advised_on_the_place_that_is_left(room):
    await room.open(room.wren, room.moss, room.tarn, goal=200, tailwind=0)
    await room.slash(room.gm, "gm pause")
    await room.slash(room.gm, "gm adjust", target="Wren", what="distance", value="199")
    said = room.said(await room.tap(room.moss, "My odds"))
    assert "to come 2nd or better" in said
    assert "0.0%" not in said
    assert "all but out of reach" in said


async def test_advice_says_so_once_first_place_is_taken(room):
    await room.open(room.wren, room.moss, room.tarn, goal=200, tailwind=0)
    await room.slash(room.gm, "gm adjust", target="Wren", what="distance", value="199")
    await room.take_turn()
    await room.play_until(lambda race: queries.standings(race.game)[0].place == 1)
    assert "First place is taken." in room.said(await room.tap(room.moss, "My odds"))


async def test_my_odds_gives_quarry_their_own_escape_and_the_whole_partys_for_each_option(room):
    await room.open(room.wren, room.moss, command="chase new")
    (member, decision), *_ = await room.awaited()
    forecast = chances.forecast((await room.race()).game, frozenset({decision.entrant}))
    said = room.said(await room.tap(member, "My odds"))
    for option in decision.options:
        own, everyone = (each[decision.id][option.id] for each in (forecast.advice, forecast.advice_together))
        assert f"{option.label}: {own:.1%} to escape, {everyone:.1%} that all do." in said
    assert f": {decision.option(forecast.best[decision.id]).label}.\n" in said


async def test_a_fault_in_the_chart_costs_only_the_chart(room, monkeypatch, caplog):
    await room.open(room.wren, room.moss)
    monkeypatch.setattr(finale, "draw_chart", lambda history: 1 / 0)
    answer = await room.slash(room.spectator, "race odds")
    assert "Moss · win" in room.said(answer)
    assert not room.files(answer.response)
    caplog.clear()
