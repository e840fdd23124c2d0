"""Each process keeps the chain of a recent course, as one serves every moment of an ordinary race over it.

Finding the chain is most of a forecast's work, and a relay needs two forecasts for each turn of a player.
"""

import msgspec
from cachetools import LRUCache, cached

from engine.odds.budget import Budget, OverBudgetError
from engine.relay.odds.chain import WORK_PER_LINK, Chain
from engine.relay.odds.model import Model
from engine.relay.state import Relay, RelayCourse, Runner, Team

_WORK = 6e7
_BYTES_KEPT = 50_000_000


def chain_from_the_start(race: Relay) -> Chain | None:
    """The chain of this race's teams with no help or hindrance, unless it is a large one."""
    teams = tuple(
        Team(
            team.id,
            "",
            plan=team.plan,
            runners=tuple(
                Runner(r.id, r.character, withdrawn=r.withdrawn, down=r.down) for r in team.runners
            ),
            dropped=team.dropped,
            push_from=team.push_from,
        )
        for team in race.field
    )
    course = {name: getattr(race, name) for name in RelayCourse.__struct_fields__}
    return _chain(msgspec.json.encode(Relay(**course, teams=teams).afresh()))


# The key is all that the chain is made from, so an answer is the same whether or not it was kept.
@cached(LRUCache(_BYTES_KEPT, lambda chain: 20_000 + (50 * chain.links if chain else 0)), key=bytes)
def _chain(start_line: bytes) -> Chain | None:
    model = Model(msgspec.json.decode(start_line, type=Relay))
    try:
        return Chain(model, model.seeds([model.race]), Budget(_WORK), WORK_PER_LINK)
    except OverBudgetError:
        return None
