"""Who is in a foot race: entering, withdrawing and substituting runners."""

from msgspec.structs import replace

from engine.actions import Temperament
from engine.characters import Character4e
from engine.errors import Refusal
from engine.events import Entered, Substituted, Withdrew
from engine.footrace.state import GOALS, MOST_RUNNERS, FootRace, Runner
from engine.footrace.turn import cannot_move
from engine.state import Events, free_id, require_unique

PLANS: dict[Temperament, int | None] = {"best": None, "cautious": 15, "reckless": GOALS[1]}
MOST_LANES = 3 * MOST_RUNNERS


def enter(race: FootRace, athlete: Character4e, push_within: int | None) -> tuple[FootRace, Events]:
    if len(race.field) >= MOST_RUNNERS:
        raise Refusal(f"The race is full: it holds at most {MOST_RUNNERS} runners.")
    require_unique(athlete.name, (runner.name for runner in race.field))
    if race.phase == "lobby":
        race = replace(race, runners=race.field)
    # A runner who was removed mid-race gets their own lane back, with its position and its dice.
    returning = next((r for r in race.runners if r.name.casefold() == athlete.name.casefold()), None)
    if returning:
        plan = returning.push_within if push_within is None else push_within
        runner = replace(returning, athlete=athlete, push_within=plan, status="running")
        return race.with_runner(runner), (Entered(runner.id),)
    if len(race.runners) >= MOST_LANES:
        raise Refusal(f"{MOST_LANES} runners have been through this race, which is the limit.")
    runner = Runner(free_id("r", (runner.id for runner in race.runners)), athlete, push_within)
    return replace(race, runners=(*race.runners, runner)), (Entered(runner.id),)


def withdraw(race: FootRace, runner_id: str) -> tuple[FootRace, Events]:
    runner = unfinished(race, runner_id)
    return race.with_runner(replace(runner, status="withdrawn")), (Withdrew(runner.id),)


def substitute(race: FootRace, runner_id: str, athlete: Character4e) -> tuple[FootRace, Events]:
    runner = unfinished(race, runner_id)
    require_unique(athlete.name, (other.name for other in race.field if other is not runner))
    return revive(race.with_runner(replace(runner, athlete=athlete))), (Substituted(runner.id),)


def unfinished(race: FootRace, runner_id: str) -> Runner:
    runner = race.runner(runner_id)
    if runner.status == "finished":
        raise Refusal(f"{runner.name} has finished, and that result stands. /gm undo can take it back.")
    return runner


def revive(race: FootRace) -> FootRace:
    """Puts back in the race any spent runner whom a change has got moving again."""
    for runner in race.runners:
        if runner.status == "spent" and not cannot_move(race, runner):
            race = race.with_runner(replace(runner, status="running"))
    return race
