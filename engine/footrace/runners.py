"""Who is in a foot race: entering, withdrawing and substituting runners."""

from msgspec.structs import replace

from engine import creatures
from engine.actions import Enter, Temperament
from engine.characters import Character
from engine.errors import Refusal
from engine.events import Entered, Substituted, Withdrew
from engine.footrace.athletes import Athlete
from engine.footrace.matching import matches
from engine.footrace.mounts import from_the_stable, is_beast, riding
from engine.footrace.moves import TRICKS
from engine.footrace.state import GOALS, MOST_RUNNERS, OnFoot, R, Runner
from engine.input.names import name_key
from engine.input.validation import changed
from engine.state import Events, free_id, require_unique

PLANS: dict[Temperament, int | None] = {"best": None, "cautious": 15, "reckless": GOALS[1]}
MOST_LANES = 3 * MOST_RUNNERS


def enter_as(race: R, entry: Enter) -> tuple[R, Events]:
    return enter(race, entry.character, PLANS[entry.temperament], npc=entry.npc, matched=entry.matched)


def enter(
    race: R, character: Character, push_within: int | None, *, npc: bool = False, matched: bool = False
) -> tuple[R, Events]:
    """A `matched` runner takes only the character's name."""
    require_room(race, character.name)
    # A runner who was removed gets their own lane back, with its position, its dice and what the GM set.
    if returning := next((r for r in race.runners if name_key(r.name) == name_key(character.name)), None):
        if not matched:
            returning = equipped(race, replace(recast(returning, character), npc=npc, matched=False))
        plan = returning.push_within if push_within is None else push_within
        return race.with_runner(replace(returning, push_within=plan, status="running")), (
            Entered(returning.id),
        )
    if race.phase == "lobby":
        worth_keeping = (r for r in race.runners if r.status != "withdrawn" or r.npc or not r.eligible)
        race = replace(race, runners=tuple(worth_keeping) if len(race.runners) < MOST_LANES else race.field)
    lane = free_lane(race)
    runner = equipped(race, Runner(lane, Athlete.of(character), push_within, npc=npc, matched=matched))
    race = replace(race, runners=(*race.runners, runner))
    if matched:
        race = race.with_runner(replace(runner, athlete=matches(race, only=lane)[lane]))
    return race, (Entered(lane),)


def require_room(race: OnFoot, name: str) -> None:
    if race.is_full:
        raise Refusal(f"The race is full: it holds at most {MOST_RUNNERS} runners.")
    require_unique(name, filter(None, race.lanes().values()))


def free_lane(race: OnFoot) -> str:
    if len(race.lanes()) >= MOST_LANES:
        raise Refusal(f"{MOST_LANES} runners have been through this race, which is the limit.")
    return free_id("r", race.lanes())


def withdraw(race: R, runner_id: str) -> tuple[R, Events]:
    runner = unfinished(race, runner_id)
    return race.with_runner(replace(runner, status="withdrawn")), (Withdrew(runner.id),)


def substitute(race: R, runner_id: str, character: Character, npc: bool | None) -> tuple[R, Events]:
    runner = unfinished(race, runner_id)
    require_unique(
        character.name, (name for lane, name in race.lanes().items() if name and lane != runner.id)
    )
    # A 5e sheet does not show what the GM set, so an edit keeps each such number that it leaves alone.
    # A player who steps in brings all their own.
    old, new = Athlete.of(runner.athlete.character), Athlete.of(character)
    untouched = tuple(number for number in runner.set_by_gm if getattr(old, number) == getattr(new, number))
    runner = replace(
        recast(replace(runner, set_by_gm=() if npc is False else untouched), character),
        npc=runner.npc if npc is None else npc,
        matched=False,
        adjusted=runner.adjusted or runner.last_round > 0,
    )
    return revive(race.with_runner(equipped(race, runner))), (Substituted(runner.id),)


def with_tricks(lobby: R, on: bool) -> R:
    lobby = replace(lobby, tricks=on)
    return replace(lobby, runners=tuple(equipped(lobby, replace(r, trick="")) for r in lobby.runners))


def recast(runner: Runner, character: Character) -> Runner:
    """The runner with another character, but for the numbers that the GM set."""
    kept = {number: getattr(runner.athlete, number) for number in runner.set_by_gm}
    return replace(runner, athlete=replace(Athlete.of(character), mount=runner.athlete.mount, **kept))


def renamed(runner: Runner, character: Character) -> Runner:
    """The runner under a character that differs in its names, with no other name of their player's left."""
    runner = replace(recast(runner, character), trick_name=character.trick_name)
    mount = runner.athlete.mount
    if runner.own_mount and mount and mount.sheet_5e and not creatures.creature(mount.name):
        return riding(runner, changed(mount.sheet_5e, name="Mount", trick_name=""))
    return runner


def equipped(race: OnFoot, runner: Runner) -> Runner:
    """The runner with any mount, and the trick chosen for them or else their class's. An NPC's is dealt."""
    runner = from_the_stable(race, runner)
    if not (race.tricks or runner.trick):
        return runner
    chosen, name = runner.athlete.chosen_trick
    deck = [key for key in TRICKS if key != "blink" or not is_beast(runner)]  # a wolf casts no spell
    dealt = deck[int(runner.id.removeprefix("r")) % len(deck)]
    usual = dealt if runner.npc else runner.athlete.natural_trick
    return replace(runner, trick=chosen or usual, trick_name=name)


def afresh(runner: Runner) -> Runner:
    """The runner as they would enter a rematch."""
    return Runner(
        runner.id,
        runner.athlete,
        runner.push_within,
        npc=runner.npc,
        matched=runner.matched,
        set_by_gm=runner.set_by_gm,
        trick=runner.trick,
        trick_name=runner.trick_name,
        trick_within=runner.trick_within,
        own_mount=runner.own_mount,
    ).starting_at(runner.head_start)


def unfinished(race: OnFoot, runner_id: str) -> Runner:
    runner = race.runner(runner_id)
    if runner.status == "finished":
        raise Refusal(f"{runner.name} has finished, and that result stands. /gm undo can take it back.")
    return runner


def revive(race: R) -> R:
    """Puts back in the race any spent runner whom a change has got moving again."""
    for runner in race.runners:
        if runner.status == "spent" and not race.cannot_move(runner):
            race = race.with_runner(replace(runner, status="running"))
    return race
