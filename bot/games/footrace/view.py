"""The foot race in words."""

import itertools
from collections.abc import Sequence

from bot.board import markdown as md
from bot.board.components import Component
from bot.board.text import Names, dotted, few, signed, with_article
from bot.board.view import GameView, Line, Stakes
from bot.games.footrace import commentary, lobby, words
from bot.games.footrace.stakes import stakes
from bot.records.story import StoryEntry
from engine.decisions import Decision
from engine.events import Adjusted, Event, Finished, Spent
from engine.footrace.events import HurdleChanged, Ran
from engine.footrace.state import Hurdle, OnFoot, R, Runner
from engine.odds.forecasts import Forecast
from engine.state import Entrant

RULES_PAGE = md.authored("""\
## The foot race
First to the goal wins. Each round the leader goes first, and on your turn you choose:
- **Push:** go half as far again, but take −2 on every roll from now on. Not in round 1, after a trip or \
while winded.
- **Pass:** run at a steady pace.

Then the dice are rolled for you:
1. **Move** d20 + Athletics yards, and 2 more for every 5 ft of speed over 30, or 2 less if under.
2. **Endurance**, DC 10: your CON save, or CON (Athletics) if better. Fail, and you **tire**: another −2. \
On 5 or under you are also **winded**, and your next move is halved.
3. **Acrobatics**, DC 15, for each hurdle that you pass. Fail, and you **trip** there, even from \
past the goal.

If several finish in one round, whoever began it ahead crosses first. If they began level, the longer \
move wins. You are **spent** when even a 20 would not move you.

The lobby adds a **tailwind** to every roll if the party needs one to finish. **Even the odds** gives head \
starts.

**4e characters** use their Athletics, Endurance and Acrobatics, less half their level.
-# From the Encounter-a-Day blog's 4e foot race. The 5e rules and the rulings are ours.""")
LABELS = {
    "goal": "goal in yards",
    "jog": "shortest move (jog)",
    "fit_tailwind": "the fitted tailwind",
    "even_odds": "head starts",
    "distance": "distance in yards",
    "speed": "speed in squares",
    "athletics": "Athletics modifier",
    "endurance": "Endurance modifier",
    "acrobatics": "Acrobatics modifier",
}
PHOTO_FINISHES_EXPLAINED = 2


class FootRaceView(GameView[R]):
    rules_page = RULES_PAGE

    def course(self, state: R, *, secrets: bool = False) -> list[str]:
        plain = [hurdle for hurdle in state.hurdles if hurdle == Hurdle(hurdle.yard, dropped=hurdle.dropped)]
        yards = ", ".join(str(hurdle.yard) for hurdle in plain)
        parts = (
            f"{state.goal:,} yd",
            plain and f"hurdle{'s' * (len(plain) > 1)} at {yards}",
            state.jog and f"every move is at least {state.jog} yd",
        )
        named = (
            words.hurdle(hurdle, secrets=secrets) + f": {hurdle.description}" * bool(hurdle.description)
            for hurdle in state.hurdles
            if hurdle not in plain
        )
        return [dotted(parts), *named]

    def narrate(self, event: Event, entry: StoryEntry, names: Names) -> Line | None:
        match event:
            case Ran():
                return self.turn(
                    event, entry, names, commentary.sentence(event, entry, names, commentary.placing)
                )
            case Finished():
                return Line()  # the turn's own sentence has said so
            case Spent(runner):
                return Line(commentary.spent(event, entry, names), who=names[runner])
            case Adjusted(runner, "winded" | "tripped" as condition, _, now):
                return Line(f"The GM rules that {names[runner]} is {'' if now else 'no longer '}{condition}.")
            case HurdleChanged(Hurdle() as old, Hurdle() as new):
                return Line(f"The GM moves {_the(old)} from {old.yard} yd to {new.yard} yd.")
            case HurdleChanged(Hurdle() as old, None):
                return Line(f"The GM clears {_the(old)} at {old.yard} yd.")
            case HurdleChanged(None, Hurdle() as new):
                return Line(f"🚧 New on the course: {words.hurdle(new)}.", description=new.description)
        return None

    def turn(self, ran: Ran, entry: StoryEntry, names: Names, sentence: str) -> Line:
        race = entry.before
        assert isinstance(race, OnFoot)
        working = words.arithmetic(ran, race.runner(ran.runner).athlete, race.jog)
        return Line(
            sentence, working, names[ran.runner], ran.jumps[-1].hurdle.description if ran.jumps else ""
        )

    def label(self, adjustable: str) -> str:
        return LABELS.get(adjustable, adjustable)

    def summary(self, state: R) -> str:
        running = (runner.distance for runner in state.field if runner.status == "running")
        last = state.goal if state.phase == "over" else min(running, default=state.goal)
        yards = [str(hurdle.yard) for hurdle in state.hurdles if hurdle.yard >= last]
        hurdles = yards and f"hurdle{'s' * (len(yards) > 1)} at {few(yards, 6)}"
        return dotted([f"{state.goal:,} yd", hurdles, state.tailwind and f"tailwind +{state.tailwind}"])

    def numbers(self, state: R, entrant: str, names: Names) -> str:
        return words.numbers(state.runner(entrant))

    def notes(self, state: R, forecast: Forecast | None, names: Names) -> list[str]:
        if state.phase != "lobby":
            return []
        matched = state.players and few(names[runner.id] for runner in state.field if runner.matched)
        return [
            *lobby.tailwind(state, names),
            *lobby.head_starts(state, names),
            *([f"Matched to the party: {matched}."] if matched else []),
            *super().notes(state, forecast, names),
        ]

    def position(self, state: R, entrant: Entrant, names: Names) -> list[str]:
        runner = state.runner(entrant.id)
        if runner.status == "finished":
            return [f"finished in round {runner.last_round}"]
        if runner.status == "spent":
            return [f"{runner.distance} yd · spent"]
        tired = runner.strain > 0 and f"tired {signed(-runner.strain)}"
        return [
            dotted([f"{runner.distance} yd", tired, runner.winded and "winded", runner.tripped and "tripped"])
        ]

    def result(self, state: R, standings: Sequence[Entrant], names: Names) -> list[str]:
        home = [state.runner(each.id) for each in standings if each.status == "finished"]
        close = [pair for pair in itertools.pairwise(home) if pair[0].last_round == pair[1].last_round]
        why = [_photo_finish(*pair, names) for pair in close[:PHOTO_FINISHES_EXPLAINED]]
        if home and state.phase == "over" and not (close and close[0][0] is home[0]):
            why.insert(
                0, f"{names[home[0].id]} was first to {state.goal:,} yd, in round {home[0].last_round}."
            )
        return [*super().result(state, standings, names), *why]

    def stakes(self, state: R, decision: Decision, names: Names) -> Stakes:
        runner = state.runner(decision.runner)
        return stakes(state, runner, self.situation(state, runner, names))

    def situation(self, state: R, runner: Runner, names: Names) -> str:
        to_go = f"{state.goal - runner.distance} yd to go."
        rivals = [each for each in state.runners if each.status == "running" and each is not runner]
        if not rivals:
            return to_go
        best = max(rivals, key=lambda each: each.distance)
        gap = runner.distance - best.distance
        where = f"{gap} yd ahead of" if gap > 0 else f"{-gap} yd behind" if gap else "level with"
        return f"{where} {names[best.id]}, with {to_go}"

    def buttons(self, state: R, race_id: int) -> list[Component]:
        return (
            lobby.buttons(state, race_id, can_be_evened=len(state.field) > 1)
            if state.phase == "lobby"
            else []
        )


def _the(hurdle: Hurdle) -> str:
    return with_article(hurdle.name or "hurdle")


def _photo_finish(ahead: Runner, behind: Runner, names: Names) -> str:
    """Why one of two runners who finished in the same round has the better place."""
    one, other, began = names[ahead.id], names[behind.id], ahead.round_start
    when = f"round {ahead.last_round}"
    if began != behind.round_start:
        lead = f"{one} began {when} ahead of {other}, {began} yd to {behind.round_start}"
        return f"Photo finish: {lead}, so ran first and beat them to the line."
    level = f"{one} and {other} began {when} level"
    if ahead.distance == behind.distance:
        return f"{level}, and both reached {ahead.distance} yd."
    return f"Photo finish: {level}, and {one} ran farther, {ahead.distance} yd to {behind.distance}."


VIEW = FootRaceView[OnFoot]()
