from engine.odds.forecasts import Chance, Forecast
from engine.odds.oddsmaker import Oddsmaker


class SackOdds(Oddsmaker):
    """If everyone hops, whoever leads now wins."""

    def forecast(self, race, advise, effort):
        lead = max(h.yards for h in race.hoppers)
        leaders = [h.id for h in race.hoppers if h.yards == lead]
        alone = len(leaders) == 1
        first = {h.id: float(h.id in leaders) for h in race.hoppers}
        chances = {key: Chance(each * alone, each * (not alone), each) for key, each in first.items()}
        return Forecast(chances=chances, rounds=race.round + race.goal - lead)


ODDSMAKER = SackOdds()
