"""A relay's course, teams and side-shows, as the board shows them."""

from bot.board import markdown as md
from bot.board.components import Component, Style, button, control_id, rows
from bot.board.text import counted, listed, number, signed
from bot.board.view import GameView, Names
from bot.games.relay import narration, words
from engine.events import Event
from engine.relay import arithmetic as rule
from engine.relay.state import Relay, Runner, Team

RULES_PAGE = md.authored("""\
## The relay (5e and Tales of the Valiant)
The first team to carry its baton through every leg wins. Once a round, each **holder** rolls a check: the \
next obstacle's, or STR (Athletics) on open track. The obstacle is behind you, pass or fail.

**Progress:** 1 for meeting the DC, 2 for beating it, 3 for 5 over, and 5 for 10 over or a natural 20. Under \
the DC or a natural 1 earns nothing, and costs any setback. A prone runner earns half.

**At the end of a leg** the next runner takes the baton **standing**, which is safe, or **running**, with \
WIS (Insight): start at +2 for 5 over the DC, +1 for meeting it, −1 for missing it, and a **drop** for 5 \
under.

**Batons.** The ribbon must be found on each leg. A dropped tube knocks those near it prone. The wand's \
charges pay for its holder's spells.

**Not holding the baton?** Tap **Take part** to coach an NPC, cheer as a bard or cast a spell, or step into \
a fighting pit when one opens.
-# From a Kobold Press article on fantasy relay races, with our own rulings where it is silent.""")


class RelayView(GameView[Relay]):
    plural = True
    rules_page = RULES_PAGE

    def course(self, state: Relay, *, secrets: bool = False) -> list[str]:
        follows = " (one per runner)" * (state.leg_each and state.phase == "lobby")
        parts = (
            counted(len(state.legs), "leg") + follows,
            f"DC {state.dc}",
            state.exchange_dc != state.dc and f"exchange DC {state.exchange_dc}",
            words.setting("baton", state.baton),
            words.setting("order", state.order)
            + f", target {state.barker_target}" * (state.order == "barker"),
            state.bad_exchange == "disqualify" and words.setting("bad_exchange", state.bad_exchange),
            state.spells != "allowed" and words.setting("spells", state.spells),
            state.luck and "Luck",
        )
        first = 0 if secrets else min((team.leg for team in state.running()), default=0)
        legs = (words.leg(index, leg) for index, leg in enumerate(state.legs) if index >= first)
        # A team's own line already names the next that it faces.
        dropped = (
            f"Dropped on {team.name}: {', '.join(map(words.short_obstacle, team.dropped))}"
            for team in state.running()
            if team.dropped and (secrets or len(team.dropped) > 1 or rule.is_searching(state, team))
        )
        return [words.dotted(parts), *dropped, *legs]

    def numbers(self, state: Relay, entrant: str, names: Names) -> str:
        team = state.team(entrant)
        order = [names[runner.id] for runner in team.squad]
        parts = (
            " → ".join(order[: len(state.legs)]),
            order[len(state.legs) :] and f"in reserve: {listed(order[len(state.legs) :])}",
            team.side == "rival" and "rivals",
            team.plan and f"{team.plan} exchanges",
        )
        return words.dotted(parts)

    def position(self, state: Relay, entrant: str, names: Names) -> list[str]:
        team = state.team(entrant)
        if team.status == "finished":
            return [f"finished in round {team.finish[0]}"]
        where = f"leg {team.leg + 1}, {number(team.progress)}/{state.legs[team.leg].progress}"
        if team.status != "running":
            return [f"{where} · {team.status}"]
        marks = _conditions(state, team.holder)
        zone = state.zone_of(team)
        parts = (
            names[team.holder.id] + f" ({', '.join(marks)})" * bool(marks),
            zone and f"in a {words.ZONES[zone.kind]}",
            state.baton == "wand" and counted(team.charges, "charge"),
            team.skips and f"{counted(team.skips, 'skip')} in hand",
            state.phase == "running" and f"next: {_next(state, team, names)}",
        )
        return [where, words.dotted(parts)]

    def narrate(self, event: Event, names: Names, *, brief: bool) -> list[str]:
        return narration.narrate(event, names, brief=brief)

    def pending(self, state: Relay, names: Names) -> list[str]:
        waiting = [names[team.id] for team in state.yet_to_go()]
        to_go = listed(waiting) if state.order == "popcorn" else " → ".join(waiting)
        holders = {team.holder.id for team in state.running()}
        ready = (
            f"{names[runner.id]} ({', '.join(marks)})"
            for team in state.running()
            for runner in team.squad
            if runner.id not in holders and (marks := _conditions(state, runner))
        )
        return [
            *_first_of([f"✨ Awaiting the GM: {narration.spell(spell, names)}" for spell in state.declared]),
            *_first_of([f"⚔️ {words.pit(pit, names)}" for pit in state.pits]),
            *([f"Yet to go: {to_go}"] if len(waiting) > 1 else []),
            *([f"Off the baton: {others}"] if (others := ", ".join(ready)) else []),
        ]

    def controls(self, state: Relay, race_id: int) -> list[Component]:
        def opens(label: str, name: str, *args: object, style: Style = Style.PLAIN) -> Component:
            return button(label, control_id(name, race_id, *args), style)

        if state.phase == "lobby":
            return rows(opens("Teams", "relay-teams"), opens("Course (GM)", "relay-course"))
        if state.phase == "over":
            return []
        buttons = [opens("Take part", "relay-support"), opens("GM tools", "relay-tools")]
        if state.declared:
            buttons.append(opens("Rule on a spell (GM)", "relay-spells", style=Style.PRIMARY))
        for place, pit in enumerate(state.pits, 1):
            which = f" {place}" * (len(state.pits) > 1)
            label, name = (
                ("Fight in pit", "relay-fight") if len(pit.gladiators) == 2 else ("Enter pit", "relay-pit")
            )
            buttons.append(opens(label + which, name, pit.id, style=Style.PRIMARY))
        return rows(*buttons)


def _next(race: Relay, team: Team, names: Names) -> str:
    if race.pending and race.pending.team == team.id:
        return "whether to keep that roll"
    if race.at_line(team):
        return f"the exchange with {names[team.runner_of(team.leg + 1).id]}"
    obstacle = rule.next_obstacle(race, team)
    check, modifier = rule.best_check(team.holder.character, obstacle.checks)
    return ", ".join([obstacle.name, f"{check} {signed(modifier)}", *words.terms(obstacle, race.dc)])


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
