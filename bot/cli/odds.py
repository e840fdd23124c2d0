"""homestretch odds"""

import json

from bot.cli.files import AsJson, RaceFile, load_race
from engine import games


def odds(race_file: RaceFile, as_json: AsJson = False) -> None:
    """Show each entrant's chances from the start."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from engine.odds.chances import forecast
    from engine.odds.lobby import check_course

    state = load_race(race_file)
    entrants = games.rules_of(state).entrants(state)
    everyone = frozenset(entrant.id for entrant in entrants)
    result = forecast(state, everyone, precise=True)
    chances = {entrant.name: result.chances[entrant.id] for entrant in entrants}
    kind = f"{games.rules_of(state).entrant_noun}s"
    if as_json:
        figures = {name: {"win": c.win, "tie": c.tie, "finish": c.finish} for name, c in chances.items()}
        sampled = {"samples": result.samples} if result.samples else {}
        print(json.dumps({kind: figures, "rounds": result.rounds, **sampled}))
        return
    headings = (Column(heading, justify="right") for heading in ("Wins", "Shares first", "Finishes"))
    table = Table(kind.title(), *headings, title=Text(state.title))
    for name, chance in sorted(chances.items(), key=lambda item: -item[1].first):
        table.add_row(Text(name), *(f"{abs(each):.2%}" for each in (chance.win, chance.tie, chance.finish)))
    Console().print(table)
    method = f"Estimated from {result.samples:,} races" if result.samples else "Exact"
    print(f"{method}. Expect about {result.rounds:.0f} rounds.")
    check = check_course(state, everyone)
    if check.warning:
        print(check.warning, *(f"  Try: {fix.label}" for fix in check.fixes), sep="\n")
