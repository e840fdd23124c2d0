"""homestretch play"""

import json
import secrets
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from bot.board import export
from bot.board.story import log_lines
from bot.board.text import listed, ordinal
from bot.board.view import view_of
from bot.cli.files import AsJson, RaceFile, load, load_race, naming
from bot.cli.script import LARGEST_SCRIPT, Script
from bot.records.log import Entry
from bot.records.race import Choice
from engine import games, queries, reducer
from engine.actions import Action, Start, Step
from engine.dice import Dice, Seed, SeededDice
from engine.errors import BadInput
from engine.odds import chances
from engine.state import RaceState


def play(
    race_file: RaceFile,
    seed: Annotated[str | None, typer.Option(help="Any text. The same seed gives the same race.")] = None,
    script_file: Annotated[Path | None, typer.Option("--script", help="A JSON file of d20 results.")] = None,
    export_file: Annotated[Path | None, typer.Option("--export", help="Write the race here as JSON.")] = None,
    as_json: AsJson = False,
) -> None:
    """Run a race in the terminal."""
    if export_file and export_file.resolve() in (race_file.resolve(), script_file and script_file.resolve()):
        raise BadInput(f"--export would overwrite {export_file}. Give another name, such as race.json.")
    lobby = load_race(race_file)
    secret = Seed(secrets.token_hex(32) if seed is None else seed)
    seeded = SeededDice(secret)
    script = (
        load(script_file, lambda data: Script(data, lobby, seeded), LARGEST_SCRIPT) if script_file else None
    )
    with naming(script_file) if script_file else nullcontext():
        log = run_race(lobby, script.dice if script else seeded, script)
    final = log[-1].game
    if export_file:
        opening = Entry(number=0, kind="act", events=(), game=lobby)
        with naming(export_file):
            export_file.write_bytes(export.as_json(final, [secret], [opening, *log]))
    if as_json:
        report = games.rules_of(final).report([(entry.game, entry.events) for entry in log])
        print(json.dumps({"places": export.place_names(final), **report, "seed": secret.secret}))
        return
    print(final.title, *log_lines(log), "", sep="\n")
    for place in queries.places(final):
        print(f"{ordinal(place[0].place or 0)}  {listed(entrant.name for entrant in place)}")
    if not queries.places(final):
        print(*view_of(final).result(final, queries.standings(final), queries.names(final)), sep="\n")
    print(f"Seed: {secret.secret}")


def run_race(state: RaceState, dice: Dice, script: Script | None = None) -> list[Entry]:
    log: list[Entry] = []
    action: Action = Start()
    choices: dict[str, Choice] = {}
    while state.phase != "over":
        state, events = reducer.apply(state, action, dice)
        log.append(Entry(number=len(log) + 1, kind="turn", events=events, game=state, choices=choices))
        options = _options(state, script)
        action = Step({decision.runner: options[decision.id] for decision in queries.due(state)})
        choices = {decision: Choice(option) for decision, option in options.items()}
    return log


def _options(state: RaceState, script: Script | None) -> dict[str, str]:
    """The script's option for each decision that is due, or else autopilot's, by the decision's id."""
    due = queries.due(state)
    scripted = {d.id: option for d in due if script and (option := script.choice(state, d))}
    if any(decision.advised and decision.id not in scripted for decision in due):
        return {**chances.choices(state), **scripted}
    return {decision.id: decision.default for decision in due} | scripted
