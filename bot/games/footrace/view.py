"""The foot race in words."""

from collections.abc import Sequence

from bot.board import markdown as md
from bot.board.components import Component
from bot.board.text import Names, dotted, few, signed
from bot.board.view import GameView, Line, Position, Stakes, Weight
from bot.games.footrace import commentary, lobby, words
from bot.games.footrace.stakes import stakes
from bot.records.story import StoryEntry
from engine.decisions import Decision
from engine.events import Adjusted, Event, Finished, Spent
from engine.footrace.events import Affected, HurdleChanged, Mounted, Ran
from engine.footrace.state import FootRace, Hurdle, R, Runner
from engine.odds.forecasts import Forecast
from engine.state import Entrant

RULES_PAGE = md.authored("""\
## The foot race
First to the goal wins. Each round the leader goes first, and on your turn you choose:
- **Pass:** run at a steady pace.
- **Push:** run 50% farther, but take −2 on this and every later roll. Not in round 1, after a trip or \
while winded.
- Your ✨ **trick**, once a race from round 2. **Burst** doubles your move. **Blink** counts your die as 20 \
and skips obstacles. **Second wind** sheds your tiredness and goes 50% farther. **Shortcut** is even \
odds of 25 more yards and skipping obstacles, or of half a move.

Then the dice are rolled for you:
1. **Move** d20 + Athletics yards, and 2 more for every 5 ft of speed over 30, or 2 less if under.
2. **Endurance**, DC 10: your CON save, or CON (Athletics) if better. Fail, and you **tire**: another −2. \
On 5 or under you are also **winded**, and your next move is halved.
3. Your better check for each **obstacle** that you pass. A plain hurdle is Acrobatics. Fail, and \
you **trip** there, even from past the goal.

**Stunt:** once a race, at any moment, say what you try and roll any skill, to gain ground or to leave a \
rival winded. Tiredness does not count against it. Fail, and you are winded yourself.

If several finish in one round, whoever began it ahead crosses first. If they began level, the longer \
move wins. You are **spent** when even a 20 would not move you. In the standings, ✓ marks who has moved \
this round, and ✨ who still has their trick.

The lobby adds a **tailwind** if the party needs one to finish, and **head starts** to even the odds. A \
**rider** moves on Animal Handling, with the mount's speed, Endurance and physical checks. **4e characters** \
use their Athletics, Endurance and Acrobatics, less half their level.
-# From the Encounter-a-Day blog's 4e foot race. The 5e rules, tricks, stunts and mounts are ours.""")
LABELS = {
    "goal": "goal in yards",
    "jog": "shortest move (jog)",
    "fit_tailwind": "the fitted tailwind",
    "even_odds": "head starts",
    "stunt_dc": "stunt DC",
    "distance": "distance in yards",
    "speed": "speed in squares",
    "athletics": "Athletics modifier",
    "endurance": "Endurance modifier",
    "acrobatics": "Acrobatics modifier",
}
MOST_HURDLES_LISTED, MOST_OBSTACLES_NAMED = 6, 3


class OnFootView(GameView[R]):
    """What the foot race and the chase say alike."""

    def course(self, state: R, *, secrets: bool = False) -> list[str]:
        plain = [hurdle for hurdle in state.hurdles if hurdle == Hurdle(hurdle.yard, dropped=hurdle.dropped)]
        named = [hurdle for hurdle in state.hurdles if hurdle not in plain]
        running = (runner.distance for runner in state.field if runner.status == "running")
        last = {"lobby": 0, "running": min(running, default=state.goal), "over": state.goal}[state.phase]
        yards = [hurdle.yard for hurdle in plain if hurdle.yard >= last]
        ahead = [hurdle for hurdle in named if hurdle.yard >= last]
        headline = (
            f"{state.goal:,} yd",
            _at_yards("hurdle", yards),
            _obstacles(ahead, by_name=state.phase == "lobby"),
            state.jog and f"every move is at least {state.jog} yd",
        )
        lines = [dotted(headline)]
        if len(plain) > min(len(yards), MOST_HURDLES_LISTED):
            lines.append(f"All hurdles: {', '.join(str(hurdle.yard) for hurdle in plain)}")
        return lines + [
            words.hurdle(hurdle, secrets=secrets) + f": {hurdle.description}" * bool(hurdle.description)
            for hurdle in named
        ]

    def narrate(self, event: Event, entry: StoryEntry, names: Names) -> Line | None:
        match event:
            case Spent():
                return commentary.spent(event, entry, names)
            case Affected(runner):
                return Line(f"{names[runner]} {_effect(event)}.", who=names[runner], weight=Weight.VITAL)
            case Mounted("", riding):
                return Line("The GM mounts the whole field." if riding else "The GM puts everyone on foot.")
            case Mounted(runner, riding):
                return Line(f"{names[runner]} {'mounts up' if riding else 'goes on foot'}.")
            case Adjusted(runner, "winded" | "tripped" as condition, _, now):
                return Line(f"The GM rules that {names[runner]} is {'' if now else 'no longer '}{condition}.")
            case HurdleChanged(Hurdle() as old, Hurdle() as new):
                return Line(f"The GM moves {words.the(old)} from {old.yard} yd to {new.yard} yd.")
            case HurdleChanged(Hurdle() as old, None):
                return Line(f"The GM clears {words.the(old)} at {old.yard} yd.")
            case HurdleChanged(None, Hurdle() as new):
                sentence = f"🚧 New on the course: {words.hurdle(new)}."
                return Line(sentence, description=new.description, weight=Weight.NEWS)
        return None

    def label(self, adjustable: str) -> str:
        return LABELS.get(adjustable, adjustable)

    def position(self, state: R, entrant: Entrant, names: Names) -> Position:
        runner = state.runner(entrant.id)
        if runner.status == "finished":
            return Position(f"finished in round {runner.last_round}")
        if runner.status == "spent":
            return Position(f"{runner.distance} yd · spent")
        moved = " ✓" * (state.phase == "running" and runner.last_round == state.round)
        in_hand = f" {words.TRICK_MARK}" * bool(runner.trick and not runner.trick_used)
        tired = [f"tired {signed(-runner.strain)}"] * (runner.strain > 0)
        conditions = ", ".join(tired + ["winded"] * runner.winded + ["tripped"] * runner.tripped)
        marks = moved + in_hand or "," * bool(conditions)
        return Position(f"{runner.distance} yd{marks} {conditions}".rstrip())


class FootRaceView(OnFootView[FootRace]):
    rules_page = RULES_PAGE

    def narrate(self, event: Event, entry: StoryEntry, names: Names) -> Line | None:
        if isinstance(event, Ran):
            return commentary.line(event, entry, names, commentary.placing)._replace(topic="lead")
        # A finishing turn's own sentence has said so.
        return Line() if isinstance(event, Finished) else super().narrate(event, entry, names)

    def numbers(self, state: FootRace, entrant: str, names: Names) -> str:
        runner = state.runner(entrant)
        start = f"{runner.head_start} yd head start" * bool(runner.head_start)
        opening = ", ".join(filter(None, [words.introduction(runner), start]))
        return dotted([opening, words.numbers(state, runner)])

    def notes(self, state: FootRace, forecast: Forecast | None, names: Names) -> list[str]:
        if state.phase != "lobby":
            return []
        matched = state.players and few(names[runner.id] for runner in state.field if runner.matched)
        return [
            *lobby.head_starts(state, names),
            *lobby.tailwind(state),
            *([f"Matched to the party: {matched}."] if matched else []),
        ]

    def result(self, state: FootRace, standings: Sequence[Entrant], names: Names) -> list[str]:
        home = [state.runner(each.id) for each in standings if each.status == "finished"]
        why = []
        if len(home) > 1 and home[0].last_round == home[1].last_round:
            why = [_why_first(home[0], home[1], names)]
        return [*super().result(state, standings, names), *why]

    def stakes(self, state: FootRace, decision: Decision, names: Names) -> Stakes:
        runner = state.runner(decision.runner)
        return stakes(state, runner, self.situation(state, runner, names))

    def situation(self, state: FootRace, runner: Runner, names: Names) -> str:
        to_go = f"{state.goal - runner.distance} yd to go."
        rivals = [each for each in state.runners if each.status == "running" and each is not runner]
        if not rivals:
            return to_go
        best = max(rivals, key=lambda each: each.distance)
        gap = runner.distance - best.distance
        where = f"{gap} yd ahead of" if gap > 0 else f"{-gap} yd behind" if gap else "level with"
        return f"{where} {names[best.id]}, {to_go}"

    def buttons(self, state: FootRace, race_id: int) -> list[Component]:
        if state.phase != "lobby":
            return []
        evening = lobby.evening_button(state, race_id, can_be_evened=len(state.field) > 1)
        return [*lobby.trick_button(state, race_id), *evening, *lobby.as_written_button(state, race_id)]


def _at_yards(noun: str, yards: Sequence[int]) -> str:
    shown = ", ".join(map(str, yards[:MOST_HURDLES_LISTED])) + "…" * (len(yards) > MOST_HURDLES_LISTED)
    return f"{noun}{'s' * (len(yards) > 1)} at {shown}" if yards else ""


def _obstacles(named: Sequence[Hurdle], *, by_name: bool) -> str:
    if by_name:
        return few((f"{each.label} at {each.yard}" for each in named), MOST_OBSTACLES_NAMED)
    return _at_yards("obstacle", [each.yard for each in named])


def _effect(event: Affected) -> str:
    match event.effect:
        case "winded":
            return "is winded, so will move at half pace"
        case "rested":
            return "sheds all tiredness"
        case "trick-back":
            return "can use their trick again"
    if not event.yards:
        return "has no room to move"
    return f"{'gains' if event.yards > 0 else 'loses'} {abs(event.yards)} yd"


def _why_first(ahead: Runner, behind: Runner, names: Names) -> str:
    """Why one of two runners who finished in the same round has the better place."""
    one, other, began = names[ahead.id], names[behind.id], ahead.round_start
    when = f"round {ahead.last_round}"
    if (began, ahead.distance) == (behind.round_start, behind.distance):
        return f"{one} and {other} began {when} level, and both reached {ahead.distance} yd."
    if began == behind.round_start:
        margin = f"{ahead.distance} yd to {behind.distance}"
        why = f"{one} and {other} began {when} level, and {one} ran farther, {margin}"
    else:
        why = f"{one} began {when} ahead of {other}, {began} yd to {behind.round_start}, so ran first"
    return f"{'Photo finish: ' * commentary.is_photo_finish(ahead, behind)}{why}."


VIEW = FootRaceView()
