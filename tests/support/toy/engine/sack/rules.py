"""Each round everyone hops 1 yard, or leaps 3 on a d20 of 11 or more. The first to the goal wins."""

from msgspec import Struct
from msgspec.structs import replace

from engine.actions import Enter, Start, Step, Withdraw
from engine.characters import Character5e
from engine.decisions import Decision, Option
from engine.dice import Claim, Die, Key
from engine.errors import Refusal
from engine.events import Entered, Event, RoundBegan, Started, Withdrew
from engine.rules import Rules
from engine.state import Entrant, Member, RaceState, free_id

OPTIONS = (Option("leap", "Leap"), Option("hop", "Hop"))


class Hopper(Struct, frozen=True):
    id: str
    character: Character5e
    npc: bool
    yards: int = 0


class SackRace(RaceState, frozen=True, kw_only=True, tag="sack"):
    goal: int = 6
    hoppers: tuple[Hopper, ...] = ()


class Ran(Event, frozen=True):
    """The foot race has an event of this name, with other fields."""

    hopper: str
    gained: int
    die: Die | None = None


def _ran(hopper, choice, round_number, dice):
    if choice == "hop":
        return Ran(hopper.id, 1)
    die = dice.roll(Key(hopper.id, round_number, "leap"))
    return Ran(hopper.id, 3 * (die.result >= 11), die)


class SackRules(Rules[SackRace]):
    key = "sack"
    name = "sack race"
    state = SackRace
    events = Ran
    systems = ("5e",)
    scripted_rolls = ("leap",)

    def read(self, data):
        return SackRace(title="Sack race")

    def apply(self, state, action, dice):
        match action:
            case Enter(character):
                new = Hopper(free_id("r", (h.id for h in state.hoppers)), character, action.npc)
                return replace(state, hoppers=(*state.hoppers, new)), (Entered(new.id),)
            case Withdraw(runner) if state.phase == "lobby":
                staying = tuple(h for h in state.hoppers if h.id != runner)
                return replace(state, hoppers=staying), (Withdrew(runner),)
            case Start():
                return replace(state, phase="running", round=1), (Started(), RoundBegan(1))
            case Step(choices):
                turns = [_ran(h, choices[h.id], state.round, dice) for h in state.hoppers]
                moved = tuple(
                    replace(h, yards=h.yards + t.gained) for h, t in zip(state.hoppers, turns, strict=True)
                )
                if any(h.yards >= state.goal for h in moved):
                    return replace(state, hoppers=moved, phase="over"), tuple(turns)
                return replace(state, hoppers=moved, round=state.round + 1), (
                    *turns,
                    RoundBegan(state.round + 1),
                )
        raise Refusal("That is no part of a sack race.")

    def decisions(self, state):
        return tuple(
            Decision(
                moment=str(state.round), runner=h.id, entrant=h.id, due=True, options=OPTIONS, default="hop"
            )
            for h in state.hoppers
        )

    def roster(self, state):
        return tuple(Member(h.id, h.character, h.id, npc=h.npc) for h in state.hoppers)

    def entrants(self, state):
        return tuple(
            Entrant(
                id=h.id,
                name=h.character.name,
                status="finished" if h.yards >= state.goal else "running",
                progress=h.yards,
                finish=(state.round, -h.yards),
            )
            for h in state.hoppers
        )

    def recast(self, state, runner, character):
        hoppers = (replace(h, character=character) if h.id == runner else h for h in state.hoppers)
        return replace(state, hoppers=tuple(hoppers))

    def ready_made(self, name):
        return Character5e(name=name)

    def rematch(self, state):
        return SackRace(
            title=state.title,
            goal=state.goal,
            scenery=state.scenery,
            hoppers=tuple(replace(h, yards=0) for h in state.hoppers),
        )

    def course_name(self, state):
        return f"{state.goal} yd"

    def claims(self, event):
        return [Claim(event.die, event.hopper, ("leap",))] if isinstance(event, Ran) and event.die else []

    def report(self, history):
        return {"runners": {h.character.name: h.yards for h in history[-1][0].hoppers}}


RULES = SackRules()
