"""A relay's course, teams and side-shows, as the board shows them."""

from collections.abc import Sequence

from bot.board import markdown as md
from bot.board.components import Component, Style, button, control_id
from bot.board.text import Names, capitalised, counted, dotted, listed, number
from bot.board.view import GameView, Line, Position, Stakes
from bot.games.relay import lobby, narration, words
from bot.games.relay.stakes import stakes
from bot.records.story import StoryEntry
from engine.decisions import Decision
from engine.events import Event
from engine.odds.forecasts import Forecast
from engine.relay import arithmetic as rule
from engine.relay.labels import OPEN_TRACK
from engine.relay.state import USUAL_DC, Relay, Runner, Team
from engine.state import Entrant

RULES_PAGE = md.authored("""\
## The relay (5e and Tales of the Valiant)
The first team to carry its baton through every leg wins. Once a round, each **holder** rolls a check: the \
next obstacle's, or else the track's own. An obstacle is behind you, pass or fail.

**Progress:** 1 for meeting the DC, 2 for beating it, 3 for 5 over, and 5 for 10 over or a natural 20. A \
failure or a natural 1 earns nothing, and costs any setback. A prone runner earns half.
- **Push:** the DC is 5 higher, and the Progress is doubled.
- **Pass:** run at a steady pace, and keep the baton.

**At the end of a leg** the next runner takes the baton:
- **Standing:** safe, and the leg starts at 0.
- **Running:** WIS (Insight). Start at +2 for 5 over the DC, +1 for meeting it and −1 for missing it. \
Missing by 5 is a **drop**, for −2.

**Batons.** The ribbon must be found on each leg. A dropped tube knocks those near it prone. The wand's \
charges pay for its holder's spells.

**Not holding the baton?** Once a race, try a **Stunt** of your own: win 2 Progress, or give a rival team \
disadvantage. If it fails, your team has disadvantage. **Spell/Cheer** lets you cast a spell, cheer as a \
bard or, if you are not racing, coach an NPC.
-# From a Kobold Press article on fantasy relay races. Pushing and the rulings are ours.""")


class RelayView(GameView[Relay]):
    rules_page = RULES_PAGE

    def course(self, state: Relay, *, secrets: bool = False) -> list[str]:
        headline = (
            counted(len(state.legs), "leg"),
            f"DC {state.dc}",
            state.baton != "stick" and f"baton: {words.setting('baton', state.baton)}",
        )
        unusual = (
            state.exchange_dc != USUAL_DC and f"exchange DC {state.exchange_dc}",
            not state.push and "no pushing",
            state.order != "round-based" and words.setting("order", state.order),
            state.order == "barker" and f"target {state.barker_target}",
            state.bad_exchange == "disqualify" and words.setting("bad_exchange", state.bad_exchange),
            state.spells != "allowed" and words.setting("spells", state.spells),
            state.luck and "Luck",
        )
        first = 0 if secrets else min((team.leg for team in state.running()), default=0)
        legs = (words.leg(index, leg) for index, leg in enumerate(state.legs) if index >= first)
        dropped = (
            f"In the path of {team.name}: {', '.join(map(words.short_obstacle, team.dropped))}"
            for team in state.running()
            if team.dropped
        )
        return [dotted(headline), *filter(None, [capitalised(dotted(unusual))]), *dropped, *legs]

    def narrate(self, event: Event, entry: StoryEntry, names: Names) -> Line | None:
        return narration.narrate(event, entry, names)

    def label(self, adjustable: str) -> str:
        return words.label(adjustable)

    def numbers(self, state: Relay, entrant: str, names: Names) -> str:
        return lobby.team(state, state.team(entrant), names)

    def position(self, state: Relay, entrant: Entrant, names: Names) -> Position:
        team = state.team(entrant.id)
        if team.status == "finished":
            return Position(f"finished in round {team.finish[0]}")
        where = f"leg {team.leg + 1}, {number(team.progress)}/{state.legs[team.leg].progress}"
        if team.status != "running":
            return Position(f"{where} · {team.status}")
        marks = _conditions(state, team.holder)
        zone = state.zone_of(team)
        parts = (
            names[team.holder.id] + f" ({', '.join(marks)})" * bool(marks),
            zone and f"in a {words.ZONES[zone.kind]}",
            state.baton == "wand" and counted(team.charges, "charge"),
            team.skips and f"{counted(team.skips, 'skip')} in hand",
            state.phase == "running" and _next(state, team, names),
        )
        return Position(where, dotted(parts))

    def result(self, state: Relay, standings: Sequence[Entrant], names: Names) -> list[str]:
        home = [state.team(each.id) for each in standings if each.status == "finished"]
        why = []
        if home and state.phase == "over":
            first = home[0]
            why.append(f"{names[first.holder.id]} brought the baton home in round {first.finish[0]}.")
            if home[1:] and home[1].finish[0] == first.finish[0]:
                why.append(f"The baton of {names[home[1].id]} came in later in the same round.")
        return [*super().result(state, standings, names), *why]

    def stakes(self, state: Relay, decision: Decision, names: Names) -> Stakes:
        return stakes(state, decision, names)

    def notes(self, state: Relay, forecast: Forecast | None, names: Names) -> list[str]:
        if state.phase == "lobby":
            length = [f"Expect about {counted(max(round(forecast.rounds), 1), 'round')}."] if forecast else []
            return (lobby.fitting(state) or length) + lobby.rivalry(state)
        waiting = [names[team.id] for team in state.yet_to_go()]
        to_go = listed(waiting) if state.order == "popcorn" else " → ".join(waiting)
        ready = (
            f"{names[runner.id]} ({', '.join(marks)})"
            for team in state.running()
            for runner in team.squad
            if runner is not team.holder and (marks := _conditions(state, runner))
        )
        return [
            *_first_of([f"✨ Awaiting the GM: {words.spell(spell, names)}" for spell in state.declared]),
            *_first_of([f"⚔️ {words.pit(pit, names)}" for pit in state.pits]),
            *([f"Yet to go: {to_go}"] if len(waiting) > 2 else []),
            *([f"Off the baton: {others}"] if (others := ", ".join(ready)) else []),
        ]

    def buttons(self, state: Relay, race_id: int) -> list[Component]:
        def opens(label: str, name: str, *args: object, style: Style = Style.PLAIN) -> Component:
            return button(label, control_id(name, race_id, *args), style)

        if state.phase == "lobby":
            return [opens("Teams", "relay-teams")]
        buttons = [opens("Spell/Cheer", "relay-support")]
        if state.declared:
            buttons.append(opens("Rule on a spell (GM)", "relay-spells", style=Style.GO))
        for place, pit in enumerate(state.pits, 1):
            which = f" {place}" * (len(state.pits) > 1)
            label, name = (
                ("Fight in pit", "relay-fight") if len(pit.gladiators) == 2 else ("Enter pit", "relay-pit")
            )
            buttons.append(opens(label + which, name, pit.id, style=Style.GO))
        return buttons


def _next(race: Relay, team: Team, names: Names) -> str:
    if race.at_line(team):
        return f"handing to {names[team.runner_of(team.leg + 1).id]}"
    obstacle = rule.next_obstacle(race, team)
    return (
        race.legs[team.leg].track if obstacle.key == OPEN_TRACK else f"next: {words.short_obstacle(obstacle)}"
    )


def _conditions(race: Relay, runner: Runner) -> list[str]:
    marks = (
        "down" if runner.down else runner.wounds > 0 and f"{runner.hp}/{runner.character.hp} hp",
        runner.prone and "prone",
        runner.advantage and "advantage",
        runner.disadvantage and "disadvantage",
        runner.bonus_die and f"+d{runner.bonus_die}",
        runner.inspiration and f"inspiration d{runner.inspiration}",
        race.luck and runner.luck and f"Luck {runner.luck}",
    )
    return [str(mark) for mark in marks if mark]


def _first_of(lines: list[str]) -> list[str]:
    return [f"{lines[0]} (and {len(lines) - 1} more)"] if len(lines) > 1 else lines


VIEW = RelayView()
