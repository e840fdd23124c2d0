"""The chase in words."""

from collections.abc import Sequence
from statistics import fmean

from bot.board import markdown as md
from bot.board.components import Component, button, control_id
from bot.board.history import History
from bot.board.placings import Odds
from bot.board.text import Names, dotted, few, percent
from bot.board.view import Line, Position, Stakes, Weight
from bot.games.chase import commentary, lobby
from bot.games.chase.recap import recap
from bot.games.footrace import lobby as on_foot
from bot.games.footrace.stakes import stakes
from bot.games.footrace.view import OnFootView
from bot.records.story import StoryEntry
from engine.chase.state import Advanced, Caught, Chase, Escaped, Outlasted, is_caught
from engine.decisions import Decision
from engine.events import Adjusted, Event
from engine.footrace.events import Affected, Ran
from engine.footrace.moves import HELP, yards_given
from engine.footrace.places import reach
from engine.footrace.state import Runner
from engine.odds.forecasts import Forecast
from engine.state import Entrant

RULES_PAGE = md.authored("""\
## The chase
The **quarry** start ahead, and **escape** by reaching the goal. At the end of each round, any who are \
level with or behind the farthest **pursuer** are **caught**. ⚠️ says who is at risk this round. \
If every pursuer is spent, the rest get away.

Each round whoever is farthest goes first, and on your turn you choose:
- **Pass:** run at a steady pace.
- **Push:** run 50% farther, but take −2 on this and every later roll. Not in round 1, after a trip or \
while winded.
- Your ✨ **trick**, once a chase from round 2: **Burst**, **Blink**, **Second wind** or **Shortcut**.
- **Help**, from round 2: quarry give half their move to the friend farthest behind, who rolls for no \
obstacle on the way. It takes them no farther than where you began the round.

Then the dice are rolled for you, as in the foot race:
1. **Move** d20 + Athletics yards, more or less for your speed.
2. **Endurance**, DC 10. Fail, and you **tire**: another −2. On 5 or under your next move is halved too.
3. Your better check for each **obstacle** that you pass. Fail, and you **trip** there.

**Stunt:** once a chase, at any moment, say what you try and roll any skill, to move yourself or a friend \
on, or to leave a rival winded. Fail, and you are winded yourself.

A **hazard**, such as a boulder, moves the same distance every round, and ignores obstacles. The lobby \
fits a **tailwind** and the **gap** to the party. What being caught means is the GM's to say.""")
LABELS = {
    "gap": "gap in yards",
    "fit_gap": "the fitted gap",
    "pace": "pace in yards",
    "players_pursue": "pursuit by the players",
}
DANGER = 0.05  # of being caught in this round


class ChaseView(OnFootView[Chase]):
    rules_page = RULES_PAGE

    def course(self, state: Chase, *, secrets: bool = False) -> list[str]:
        first, *others = super().course(state, secrets=secrets)
        return [f"Safety at {first}", *others]

    def label(self, adjustable: str) -> str:
        return LABELS.get(adjustable) or super().label(adjustable)

    def narrate(self, event: Event, entry: StoryEntry, names: Names) -> Line | None:
        match event:
            case Ran():
                return commentary.turn(event, entry, names)
            case Advanced():
                return commentary.advance(event, entry, names)
            case Caught():
                return commentary.caught(event, entry, names)
            case Escaped(runner, ruled):  # otherwise the turn's own sentence has said so
                return Line(f"{names[runner]} escapes.", weight=Weight.VITAL) if ruled else Line()
            case Affected(runner, "freed"):
                return Line(f"{names[runner]} breaks free, and is on the run again.", weight=Weight.VITAL)
            case Outlasted(runners):
                who = few(names[runner] for runner in runners)
                return Line(f"The pursuit is at an end: a clean escape for {who}.", weight=Weight.VITAL)
            case Adjusted(runner, "side", _, side):
                return Line(f"{names[runner]} now {'flees' if side == 'quarry' else 'pursues'}.")
        return super().narrate(event, entry, names)

    def numbers(self, state: Chase, entrant: str, names: Names) -> str:
        return lobby.numbers(state, entrant)

    def notes(self, state: Chase, forecast: Forecast | None, names: Names) -> list[str]:
        whole_side = _whole_side(state, forecast) if forecast else ""
        if state.phase == "lobby":
            return [whole_side, *lobby.fitting(state)]
        return [dotted([whole_side, _danger(state, forecast, names)])] if forecast else []

    def position(self, state: Chase, entrant: Entrant, names: Names) -> Position:
        if hazard := state.hazard(entrant.id):
            return Position(f"{hazard.distance} yd · moves {hazard.pace} a round", mark="🪨")
        runner = state.runner(entrant.id)
        if runner.status == "escaped":
            return Position("escaped", mark="🏁")
        if runner.status == "caught":
            return Position(f"caught at {runner.distance} yd", mark="🔒")
        where = super().position(state, entrant, names).where
        if entrant.id not in state.quarry:
            return Position(_pursuing(state, runner, where), mark="👣")
        if (front := state.front()) and is_caught(runner.distance, front.distance):
            return Position(dotted([where, "within reach"]), mark="⚠️")
        return Position(where, mark="")

    def odds(
        self, state: Chase, standings: Sequence[Entrant], forecast: Forecast, *, in_full: bool = False
    ) -> Odds:
        quarry, at_large = state.on_side("quarry"), state.at_large()
        shown = {}
        for runner in quarry if in_full else at_large * bool(state.pursuers()):
            estimated = bool(forecast.samples) and runner in at_large
            shown[runner.id] = f"escape {percent(forecast.chances[runner.id].win, estimated=estimated)}"
        catching = "to make the catch" if len(quarry) == 1 else "of the quarry caught"
        return Odds(shown, aims={e.id: "to escape" if e.id in state.quarry else catching for e in standings})

    def result(self, state: Chase, standings: Sequence[Entrant], names: Names) -> list[str]:
        if state.phase != "over":
            return []
        quarry = state.on_side("quarry")
        away, held = ([names[r.id] for r in quarry if r.status == fate] for fate in ("escaped", "caught"))
        running = [names[runner.id] for runner in state.at_large()]
        lists = (("Escaped", away), ("Caught", held), ("Still on the run", running))
        return [_verdict(state, away, held), *(f"{fate}: {few(who, 8)}." for fate, who in lists if who)]

    def recap(self, history: History, names: Names) -> list[str]:
        return recap(history, names)

    def stakes(self, state: Chase, decision: Decision, names: Names) -> Stakes:
        runner = state.runner(decision.runner)
        return stakes(state, runner, _situation(state, runner, names), _help(state, runner, names))

    def buttons(self, state: Chase, race_id: int) -> list[Component]:
        if state.phase != "lobby":
            return []
        return [
            *on_foot.trick_button(state, race_id),
            *[button("Change side", control_id("chase-side", race_id))] * bool(state.players),
            *on_foot.evening_button(state, race_id, can_be_evened=len(state.on_side("quarry")) > 1),
        ]


def _party_pursues(chase: Chase) -> bool:
    return bool(chase.players) and not any(player.id in chase.quarry for player in chase.players)


def _whole_side(chase: Chase, forecast: Forecast) -> str:
    """The chance that the players' side wholly gets its way, while it still can."""
    quarry, estimated = chase.on_side("quarry"), bool(forecast.samples)
    fates = {runner.status for runner in quarry}
    if not (chase.at_large() and chase.pursuers()):
        return ""
    if _party_pursues(chase):
        if forecast.none_escape is None or "escaped" in fates:
            return ""
        aim = "All caught" if len(quarry) > 1 else "A catch"
        return f"🎯 {aim}: {percent(forecast.none_escape, estimated=estimated)}"
    if forecast.together is None or len(quarry) == 1 or "caught" in fates:
        return ""
    return f"🎯 All escape: {percent(forecast.together, estimated=estimated)}"


def _pursuing(chase: Chase, pursuer: Runner, where: str) -> str:
    """Only the farthest pursuer catches anyone, so the farthest NPC's line stands for all of theirs."""
    npcs = sorted((each for each in chase.on_side("pursuer") if each.npc), key=lambda each: -each.distance)
    if pursuer not in npcs or len(npcs) == 1:
        return where
    others = ", ".join(str(each.distance) for each in npcs[1:])
    return f"{pursuer.distance} yd · others at {others}" if pursuer == npcs[0] else ""


def _danger(chase: Chase, forecast: Forecast, names: Names) -> str:
    """Who may well be caught in this round, the likeliest first."""
    risks = sorted(((forecast.caught_now.get(r.id, 0), r.id) for r in chase.at_large()), reverse=True)
    told = [names[lane] for risk, lane in risks if risk >= DANGER]
    return f"⚠️ {few(told)} at risk" if told else ""


def _verdict(chase: Chase, away: Sequence[str], held: Sequence[str]) -> str:
    """How the chase ended, as the players' side sees it."""
    if chase.ended_early:
        return "The chase was ended early."
    if away and held:
        return f"{len(away)} got away, and {len(held)} did not."
    if not (away or held):
        return "Nobody is left to chase."
    if away:
        who = "Everyone" if len(away) > 1 else away[0]
        return "The quarry got away." if _party_pursues(chase) else f"🏆 {who} got away!"
    return "🏆 The pursuers win!" if _party_pursues(chase) else "Nobody got away."


def _situation(chase: Chase, runner: Runner, names: Names) -> str:
    if runner.id in chase.quarry:
        front, to_go = chase.front(), f"{chase.goal - runner.distance} yd to go."
        if front is None:
            return to_go
        lead = runner.distance - front.distance
        return f"{lead} yd clear, {to_go}" if lead > 0 else f"within reach of {names[front.id]}, {to_go}"
    nearest = min(chase.at_large(), key=lambda each: each.distance)
    gap = nearest.distance - runner.distance
    where = f"{gap} yd behind" if gap > 0 else "within reach of"
    return f"{where} {names[nearest.id]}, who has {chase.goal - nearest.distance} to go."


def _help(chase: Chase, runner: Runner, names: Names) -> tuple[str, str] | None:
    friend = chase.friend_of(runner)
    if not (friend and HELP in chase.open_moves(runner)):
        return None
    moves, room = reach(chase, runner, HELP, HELP.stride), runner.round_start - friend.distance
    given = round(fmean(yards_given(yards, room) for yards in moves))
    name, kept = names[friend.id], round(fmean(moves)) - given
    return f"🤝 Help: ~{given} yd for {name}, ~{kept} for you.", f"Help gives {name} ~{given}"


VIEW = ChaseView()
