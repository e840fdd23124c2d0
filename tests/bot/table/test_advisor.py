from msgspec.structs import replace

from bot.records.race import Race
from bot.runtime.workers import Workers
from bot.table.advisor import Advisor
from engine import queries
from engine.actions import Start
from engine.dice import Seed
from tests.support.odds_races import after, footrace


async def test_a_hopeless_npcs_table_outlives_the_boards_odds_for_a_round_but_not_a_change_by_the_gm():
    game = after(footrace(200, (30, 30, 0), (8, 30, 0)), Start(), 1, 1)
    race = Race(id=1, guild_id=1, channel_id=1, game=game, seeds=(Seed("0"),), gm=1)
    advisor = Advisor(Workers(0))
    await advisor.outlook(race)
    assert [due.entrant for due in queries.due(game)] == ["r2"]
    assert advisor.best(race, *queries.due(game)) is None
    await advisor.prepare(race)

    def chosen(race):
        return advisor.best(race, *queries.due(race.game))

    next_round, later = (replace(race, game=after(game, *[1] * turns)) for turns in (2, 4))
    await advisor.outlook(next_round)
    assert chosen(next_round) in ("push", "pass")
    assert chosen(replace(next_round, last_act=9)) is None
    assert chosen(later) is None
