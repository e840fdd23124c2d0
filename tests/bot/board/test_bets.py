from bot.board import layout
from bot.records.race import Bet, Race
from bot.table.bets import LARGEST_STAKE, MOST_BETS
from engine.dice import Seed
from engine.footrace.athletes import Athlete
from engine.footrace.state import MOST_HURDLES, MOST_RUNNERS, FootRace, Hurdle, Runner
from tests.support.payloads import check_limits


def test_the_fullest_result_with_the_most_bets_fits_a_message():
    def finisher(n):
        athlete = Athlete(speed=6, name=f"{n}{'*' * 78}", level=1, athletics=1, endurance=1, acrobatics=1)
        return Runner(f"r{n}", athlete, status="finished", distance=2000, last_round=300)

    hurdles = tuple(Hurdle(yard, "*" * 80) for yard in range(1, MOST_HURDLES + 1))
    runners = tuple(map(finisher, range(MOST_RUNNERS)))
    game = FootRace(title="*" * 80, phase="over", round=300, goal=2000, hurdles=hurdles, runners=runners)
    bets = tuple(Bet(2**62 + n, "r1", LARGEST_STAKE, LARGEST_STAKE, 1, "lost") for n in range(MOST_BETS))
    race = Race(id=1, guild_id=1, channel_id=1, game=game, seeds=(Seed("0" * 64),), gm=1, bets=bets)

    board = layout.board(race, layout.Extras(notice="No picture: I lack the Attach Files permission here."))

    check_limits(board)
    assert "/race bet shows yours" in str(board)
