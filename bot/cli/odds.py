"""homestretch odds"""

import json

from bot.board.text import counted
from bot.cli.files import AsJson, RaceFile, load_race
from engine import games

HEADINGS = {"win": "Wins", "tie": "Shares first", "finish": "Finishes"}


def odds(race_file: RaceFile, as_json: AsJson = False) -> None:
    """Show each entrant's chances from the start."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from engine.odds.budget import PRECISE
    from engine.odds.chances import oddsmaker_of
    from engine.odds.lobby import check_course

    state = load_race(race_file)
    rules = games.rules_of(state)
    # Whoever holds the file knows its secrets, so these odds count them.
    result = oddsmaker_of(state).forecast(state, (), PRECISE)
    figures = {e.name: rules.odds_figures(state, e.id, result.chances[e.id]) for e in rules.entrants(state)}
    kind = f"{rules.entrant_noun}s"
    if as_json:
        sampled = {"samples": result.samples} if result.samples else {}
        together = {} if result.together is None else {"all_escape": result.together}
        print(json.dumps({kind: figures, **together, "rounds": result.rounds, **sampled}))
        return
    rows = sorted(
        ((name, each) for name, each in figures.items() if each),
        key=lambda row: [-n for n in row[1].values()],
    )
    headings = (Column(HEADINGS.get(key, key.title()), justify="right") for key in rows[0][1])
    table = Table(kind.title(), *headings, title=Text(state.title))
    for name, each in rows:
        table.add_row(Text(name), *(f"{abs(chance):.2%}" for chance in each.values()))
    Console().print(table)
    if result.together is not None:
        print(f"All escape: {result.together:.2%}.")
    method = f"Estimated from {result.samples:,} races" if result.samples else "Exact"
    print(f"{method}. Expect about {counted(round(result.rounds), 'round')}.")
    check = check_course(state)
    if check.warning:
        print(check.warning, *(f"  Try: {fix.label}" for fix in check.fixes), sep="\n")
