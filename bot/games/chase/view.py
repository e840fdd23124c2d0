"""The chase in words."""

from collections.abc import Sequence
from statistics import fmean

from bot.board import markdown as md
from bot.board.components import Component, button, control_id
from bot.board.placings import Odds
from bot.board.text import Names, counted, dotted, few, percent
from bot.board.view import Line
from bot.games.chase import commentary
from bot.games.footrace import lobby, words
from bot.games.footrace.view import FootRaceView
from bot.records.story import StoryEntry
from engine.chase.state import Advanced, Caught, Chase, Escaped, Outlasted
from engine.events import Adjusted, Event
from engine.footrace.events import Ran
from engine.footrace.state import Runner
from engine.odds.forecasts import Forecast
from engine.state import Entrant

RULES_PAGE = md.authored("""\
## The chase
The **quarry** start ahead, and **escape** by reaching the goal. At the end of each round, any who are \
level with or behind the farthest **pursuer** are **caught**. If every pursuer is spent, the rest get away.
Each round whoever is farthest goes first, and on your turn you choose:
- **Push:** go half as far again, but take −2 on every roll from now on. Not in round 1, after a trip or \
while winded.
- **Pass:** run at a steady pace.
Then the dice are rolled for you, as in the foot race:
1. **Move** d20 + Athletics yards, more or less for your speed.
2. **Endurance**, DC 10. Fail, and you **tire**: another −2. On 5 or under your next move is halved too.
3. A check for each **hurdle** that you pass. Fail, and you **trip** there.
A **hazard**, such as a boulder, moves the same distance every round. It never tires, and ignores hurdles.
The lobby fits a **tailwind** and the **gap** to the party. What being caught means is the GM's to say.""")
LABELS = {"gap": "gap in yards", "fit_gap": "the fitted gap", "pace": "pace in yards"}
FATES = {"escaped": "✅", "caught": "❌"}


class ChaseView(FootRaceView[Chase]):
    rules_page = RULES_PAGE

    def course(self, state: Chase, *, secrets: bool = False) -> list[str]:
        first, *others = super().course(state, secrets=secrets)
        return [f"Safety at {first}", *others]

    def summary(self, state: Chase) -> str:
        return f"Safety at {super().summary(state)}"

    def label(self, adjustable: str) -> str:
        return LABELS.get(adjustable) or super().label(adjustable)

    def narrate(self, event: Event, entry: StoryEntry, names: Names) -> Line | None:
        match event:
            case Ran():
                return self.turn(event, entry, names, commentary.turn(event, entry, names))
            case Advanced(runner, yards, distance):
                working = f"A fixed {yards} yd a round, to {distance} yd"
                return Line(commentary.advance(event, entry, names), working, names[runner])
            case Caught(runner):
                return Line(commentary.caught(event, entry, names), who=names[runner])
            case Escaped():
                return Line()
            case Outlasted(runners):
                return Line(
                    f"The pursuit can go no farther: a clean escape for {few(names[r] for r in runners)}."
                )
            case Adjusted(runner, "side", _, side):
                return Line(f"{names[runner]} now {'flees' if side == 'quarry' else 'pursues'}.")
        return super().narrate(event, entry, names)

    def numbers(self, state: Chase, entrant: str, names: Names) -> str:
        runner = state.entrant(entrant)
        usual = state.gap if entrant in state.quarry and not state.even_odds else 0
        start = f" from {runner.distance} yd" * (runner.distance != usual or entrant in state.own_starts)
        if hazard := state.hazard(entrant):
            return f"Hazard{start} · {hazard.pace} yd every round"
        role = "Flees" if entrant in state.quarry else "Pursues"
        numbers = "matched to the party" if runner.matched else words.numbers(runner.starting_at(0))
        return dotted([role + start, numbers])

    def notes(self, state: Chase, forecast: Forecast | None, names: Names) -> list[str]:
        if state.phase != "lobby":
            return []
        if not state.players and state.fills_with:
            return [
                f"Join to {'flee' if state.players_side == 'quarry' else 'pursue'}. The gap will fit you."
            ]
        lines = [*lobby.tailwind(state, names), _gap(state, forecast)]
        if state.even_odds:
            lines.append("⚖️ Head starts even the odds.")
        if forecast and forecast.rounds:
            lines.append(f"Expect about {counted(max(round(forecast.rounds), 1), 'round')}.")
        return lines

    def marks(self, state: Chase, standings: Sequence[Entrant]) -> list[str]:
        return [
            FATES.get(each.status, "🏃")
            if each.id in state.quarry
            else "🪨"
            if state.hazard(each.id)
            else "👣"
            for each in standings
        ]

    def position(self, state: Chase, entrant: Entrant, names: Names) -> list[str]:
        runner, front = state.entrant(entrant.id), state.front()
        if runner.status in FATES:
            return ["escaped" if runner.status == "escaped" else f"caught at {runner.distance} yd"]
        (where,) = (
            [f"{runner.distance} yd"] if state.hazard(entrant.id) else super().position(state, entrant, names)
        )
        if entrant.id not in state.quarry:
            return [where]
        lead = runner.distance - front.distance if front else runner.distance
        return [dotted([where, f"{lead} yd clear" if lead > 0 else "about to be caught"])]

    def odds(
        self, state: Chase, standings: Sequence[Entrant], forecast: Forecast, *, in_full: bool = False
    ) -> Odds:
        at_large = state.at_large() if state.pursuers() else ()
        return Odds({runner.id: self.all_odds(state, runner.id, forecast) for runner in at_large})

    def all_odds(self, state: Chase, entrant: str, forecast: Forecast) -> str:
        open_question = bool(forecast.samples) and state.entrant(entrant).status not in FATES
        chance = percent(forecast.chances[entrant].win, estimated=open_question)
        return f"escape {chance}" if entrant in state.quarry else ""

    def aim(self, state: Chase, entrant: str) -> str:
        if entrant in state.quarry:
            return "to escape"
        return "to make the catch" if len(state.on_side("quarry")) == 1 else "of the quarry caught"

    def result(self, state: Chase, standings: Sequence[Entrant], names: Names) -> list[str]:
        if state.phase != "over":
            return []
        quarry = state.on_side("quarry")
        away, held = ([names[r.id] for r in quarry if r.status == fate] for fate in FATES)
        if state.ended_early:
            opening = "The chase was ended early."
        elif away and held:
            opening = f"{len(away)} got away, and {len(held)} did not."
        else:
            opening = "🏁 A clean getaway!" if away else "Nobody got away."
        lists = (
            ("Escaped", away),
            ("Caught", held),
            ("Still on the run", [names[r.id] for r in state.at_large()]),
        )
        return [opening, *(f"{fate}: {few(who, 8)}." for fate, who in lists if who)]

    def recap(self, rounds: Sequence[Chase], names: Names) -> list[str]:
        final, lines = rounds[-1], []
        fates = {runner.id: runner.status for runner in final.on_side("quarry")}
        leads = [
            (runner.distance - front.distance, chase.round - 1, runner.id)
            for chase in rounds[:-1]
            if (front := chase.front())
            for runner in chase.at_large()
            if fates.get(runner.id) == "escaped"
        ]
        if leads:
            lead, number, lane = min(leads)
            lines.append(f"Narrowest escape: {names[lane]} was {lead} yd clear after round {number}.")
        if caught := [runner for runner in final.on_side("quarry") if runner.status == "caught"]:
            nearest = max(caught, key=lambda runner: runner.distance)
            lines.append(f"{names[nearest.id]} was caught {final.goal - nearest.distance} yd from safety.")
        return lines

    def situation(self, state: Chase, runner: Runner, names: Names) -> str:
        if runner.id in state.quarry:
            front, to_go = state.front(), f"{state.goal - runner.distance} yd from safety."
            if front is None:
                return to_go
            lead = runner.distance - front.distance
            where = f"{lead} yd ahead of" if lead > 0 else "within reach of"
            to_move = ", who has yet to move" * (front in state.yet_to_run())
            return f"{where} {names[front.id]}{to_move}, and {to_go}"
        nearest = min(state.at_large(), key=lambda each: each.distance)
        gap = nearest.distance - runner.distance
        where = f"{gap} yd behind" if gap > 0 else "within reach of"
        return f"{where} {names[nearest.id]}, who is {state.goal - nearest.distance} yd from safety."

    def buttons(self, state: Chase, race_id: int) -> list[Component]:
        if state.phase != "lobby":
            return []
        change = [button("Change side", control_id("chase-side", race_id))] * bool(state.players)
        return [*change, *lobby.buttons(state, race_id, can_be_evened=len(state.on_side("quarry")) > 1)]


def _gap(chase: Chase, forecast: Forecast | None) -> str:
    quarry = chase.on_side("quarry")
    if not (quarry and chase.pursuers()):
        return f"Nobody is {'pursuing' if quarry else 'fleeing'} yet. Join, or add an NPC."
    if all(runner.id in chase.own_starts for runner in quarry):
        return ""
    starts = sorted({runner.distance for runner in quarry if runner.id not in chase.own_starts})
    gap = f"📏 Gap: {starts[0]}" + f" to {starts[-1]}" * (len(starts) > 1) + " yd"
    if not (chase.fit_gap and forecast):
        return f"{gap}."
    escape = fmean(forecast.chances[runner.id].win for runner in quarry)
    if chase.other_side == "quarry":
        return f"{gap}, fitted to catch {percent(1 - escape)} of the time."
    return f"{gap}, fitted to escape {percent(escape)} of the time."


VIEW = ChaseView()
