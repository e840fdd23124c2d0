"""The foot race in words."""

from bot.board import markdown as md
from bot.board.text import number, signed, working
from bot.board.view import GameView, Names
from engine.events import Event
from engine.footrace import arithmetic as rule
from engine.footrace.athletes import skill_name
from engine.footrace.events import HurdleChanged, Jump, Ran, Roll
from engine.footrace.state import FootRace, Hurdle

RULES_PAGE = md.authored("""\
## The foot race (D&D 4e)
First to the goal wins. Your **penalty** starts at half your level, comes off every check, and never shrinks.

Each round the leader goes first. Level runners go together. On your turn:
1. **Push or pass.** A push adds 2 to your penalty for good. You can't push in round 1, after a trip, or \
while winded. To pass is to run at a steady pace, not to skip the turn.
2. **Move** d20 + Athletics − penalty yards, plus 2 for each square of speed over 6. A push makes it ×1.5, \
and being winded ×0.5.
3. **Endurance.** Under 10 adds 2 to your penalty. At 5 or under you are also **winded** next turn.
4. **Hurdles.** Roll Acrobatics against DC 15 for each one that you passed. A failure is a **trip**: you go \
back to that hurdle, even from past the goal.

Finishers rank by round, then by who began that round ahead, then by who ran farther. You are **spent** when \
even a 20 would not move you.
-# From the Encounter-a-Day blog's foot race, with our own rulings where it is silent.""")


class FootRaceView(GameView[FootRace]):
    rules_page = RULES_PAGE

    def course(self, state: FootRace, *, secrets: bool = False) -> list[str]:
        goal = f"{state.goal:,} yd" + (f" · every move is at least {state.jog} yd" if state.jog else "")
        plain = [hurdle for hurdle in state.hurdles if hurdle == Hurdle(hurdle.yard, dropped=hurdle.dropped)]
        if plain:
            goal += f" · hurdle{'s' * (len(plain) > 1)} at {', '.join(str(hurdle.yard) for hurdle in plain)}"
        return [goal, *(_hurdle(hurdle, secrets=secrets) for hurdle in state.hurdles if hurdle not in plain)]

    def numbers(self, state: FootRace, entrant: str, names: Names) -> str:
        runner = state.runner(entrant)
        athlete, head_start = runner.athlete, f" · starts at {runner.distance} yd" * bool(runner.distance)
        totals = {"Ath": athlete.athletics, "End": athlete.endurance, "Acr": athlete.acrobatics}
        skills = " ".join(f"{skill} {signed(total)}" for skill, total in totals.items())
        level = "" if athlete.sheet_5e else f"level {athlete.level} · "
        return f"{level}speed {athlete.speed} · {skills}{head_start}"

    def position(self, state: FootRace, entrant: str, names: Names) -> list[str]:
        runner = state.runner(entrant)
        if runner.status == "finished":
            return [f"{runner.distance} yd in round {runner.last_round}"]
        parts = [f"{runner.distance} yd"]
        if runner.penalty:
            parts.append(f"pen {runner.penalty}")
        if runner.status == "spent":
            parts.append("spent")
        else:
            parts += ["winded"] * runner.winded + ["tripped"] * runner.tripped
        return [" · ".join(parts)]

    def narrate(self, event: Event, names: Names, *, brief: bool) -> list[str]:
        match event:
            case Ran():
                return _brief_turn(event, names) if brief else _turn(event, names)
            case HurdleChanged(Hurdle() as old, Hurdle() as new):
                return [f"The GM moves {old.label} from {old.yard} to {new.yard} yd."]
            case HurdleChanged(Hurdle() as old, None):
                return [f"The GM clears {old.label} at {old.yard} yd."]
            case HurdleChanged(None, Hurdle() as new):
                return [f"🚧 The GM drops {_hurdle(new)}."]
        raise TypeError(event)


def _hurdle(hurdle: Hurdle, *, secrets: bool = False) -> str:
    dc = "secret DC" + f" {hurdle.dc}" * secrets if hurdle.secret_dc else f"DC {hurdle.dc}"
    return (
        f"{hurdle.label} at {hurdle.yard} yd ({skill_name(hurdle.skill)}, {dc}{', hidden' * hurdle.hidden})"
    )


def _sum(roll: Roll) -> str:
    optional = (term for term in (-roll.penalty, roll.speed_bonus, roll.tailwind) if term)
    return f"{working(roll.die, roll.modifier, *optional)} = {number(roll.total)}"


def _verb(ran: Ran) -> str:
    return "pushes" if ran.pushed else "runs winded" if ran.was_winded else "runs"


def _turn(ran: Ran, names: Names) -> list[str]:
    factor = ", ×1.5" if ran.pushed else ", ×0.5" if ran.was_winded else ""
    jogged = ran.yards > rule.yards_moved(ran.move.total, pushing=ran.pushed, winded=ran.was_winded, jog=0)
    yards = f"{factor} → {'jogs ' * jogged}{ran.yards}" if factor or ran.yards != ran.move.total else ""
    stamina = "✓"
    if rule.tires(ran.endurance.total):
        stamina = f"✗ penalty now {ran.penalty}" + ", winded" * rule.is_winded(ran.endurance.total)
    name = names[ran.runner]
    return [
        f"{name} {_verb(ran)}: {_sum(ran.move)}{yards} yd",
        f"↳ Endurance {_sum(ran.endurance)} {stamina}",
        *map(_jump, ran.jumps),
        *(f"{name} trips, and is back at {ran.distance} yd" for jump in ran.jumps if jump.tripped),
    ]


def _jump(jump: Jump) -> str:
    hurdle = jump.hurdle
    against = "" if hurdle.secret_dc else f" vs {hurdle.dc}"
    outcome = "✗" if jump.tripped else "✓"
    return (
        f"↳ {hurdle.label} at {hurdle.yard}: {skill_name(hurdle.skill)} {_sum(jump.roll)}{against} {outcome}"
    )


def _brief_turn(ran: Ran, names: Names) -> list[str]:
    tripped = any(jump.tripped for jump in ran.jumps)
    return [f"{names[ran.runner]} {_verb(ran)} {'and trips at' if tripped else 'to'} {ran.distance} yd"]


VIEW = FootRaceView()
