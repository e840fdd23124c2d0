"""The private menus behind a relay's Teams and Spell/Cheer buttons, and the GM's for spells and pits."""

from collections.abc import Collection, Iterable

from bot.board import components as ui
from bot.board.components import Component, Form, Item, control_id
from bot.board.text import capitalised, clip, ordinal
from bot.games.relay import words
from bot.games.relay.editor import lines
from bot.games.relay.view import RelayView
from engine import queries
from engine.effects import Effect
from engine.relay.state import Pit, Relay, Team

SPELLS_SHOWN = 5
WINDFALLS = (*(Effect("progress", amount) for amount in (1, 2, 3, 5)), Effect("advantage"), Effect("skip"))


def teams_panel(
    race: Relay, race_id: int, runner: str | None, coachable: Collection[str], *, gm: bool
) -> list[Component]:
    """For moving `runner`, or with None for joining."""

    def control(name: str) -> str:
        return control_id(name, race_id, *filter(None, [runner]))

    names, own = queries.names(race), race.team_of(runner) if runner else None
    listing = [f"{team.name}: {RelayView().numbers(race, team.id, names)}" for team in race.field]
    panel = [lines(listing or ["Nobody has joined yet."], "Teams")]
    if others := _teams(team for team in race.field if team is not own):
        panel.append(
            ui.menu(control("relay-team"), f"Move {names[runner]} to…" if runner else "Join…", others)
        )
    if runner and own and len(own.squad) > 1:
        places = (Item(str(n), f"Run {ordinal(n + 1)}", f"Now {r.name}") for n, r in enumerate(own.squad))
        panel.append(ui.menu(control("relay-place"), f"{names[runner]}'s place in the running order", places))
    panel += _coach_menu(race, race_id, coachable)
    buttons = [ui.button("New team", control("relay-found"))]
    if gm:
        panel += _menu(control_id("relay-teams", race_id), "Move another runner (GM)", _runners(race))
        panel += _menu(
            control_id("relay-rename", race_id), "Rename a team, or change its side (GM)", _teams(race.field)
        )
    return [*panel, *ui.rows(*buttons)]


def new_team_form(race_id: int, runner: str | None) -> Form:
    control = control_id("relay-team", race_id, *filter(None, [runner]))
    return Form("New team", control, [ui.field("team", "The team's name", longest=80)])


def team_form(race_id: int, team: Team) -> Form:
    sides = (
        Item(side, label, chosen=side == team.side) for side, label in (("pc", "PCs"), ("rival", "Rivals"))
    )
    fields = [
        ui.field("name", "Name", team.name, longest=80),
        ui.labelled("Side", ui.select("side", "Side", sides)),
    ]
    return Form("Team", control_id("relay-rename-typed", race_id, team.id), fields)


def support_panel(race: Relay, race_id: int, coachable: Collection[str], bard: str | None) -> list[Component]:
    """`bard` is who would cheer: None for someone who cannot, and "" for one who is not in the race yet."""
    panel = _coach_menu(race, race_id, coachable)
    advice = ["Coach an NPC to make all their choices."] * bool(panel)
    inspired = [runner.id for runner in race.everyone if runner.inspiration]
    if bard is not None and (uninspired := _runners(race, but=[bard, *inspired])):
        advice.append("As a bard, you can cheer a runner on with an inspiration die.")
        panel += _menu(control_id("relay-cheer", race_id), "Cheer a runner", uninspired)
    if race.spells != "banned":
        advice.append(": ".join(words.SETTINGS["spells"][1][race.spells]) + ".")
        panel += _menu(control_id("relay-cast", race_id), "Cast a spell on…", _runners(race))
    return [lines(advice or ["There is nothing to do just now."], "From the sidelines"), *panel]


def spell_form(race_id: int, target: str, name: str) -> Form:
    fields = [
        ui.field("spell", "Spell", longest=80),
        ui.field("circle", "Circle, or level", 1, "0 is a cantrip"),
    ]
    return Form(f"A spell on {name}", control_id("relay-cast-typed", race_id, target), fields)


def spells_panel(race: Relay, race_id: int) -> list[Component]:
    names, panel = queries.names(race), []
    for spell in race.declared[:SPELLS_SHOWN]:
        panel.append(ui.text(clip(words.spell(spell, names), 190)))
        panel += ui.rows(
            ui.button("Approve", control_id("relay-approve", race_id, spell.id)),
            ui.button("Turn down", control_id("relay-turn-down", race_id, spell.id)),
        )
    return panel or [ui.text("No spell is waiting for a ruling.")]


def pit_panel(race: Relay, race_id: int, pit: Pit, *, gm: bool) -> list[Component]:
    unbacked = _teams(team for team in race.running() if all(g.team != team.id for g in pit.gladiators))
    terms = [words.pit(pit, queries.names(race)), f"The best of three: {words.checks(pit.checks)}."]
    panel = [
        lines(terms, "Fighting pit"),
        *_menu(control_id("relay-back", race_id, pit.id), "Fight for…", unbacked),
    ]
    if gm:
        panel += _menu(control_id("relay-send", race_id, pit.id), "Send in an NPC for… (GM)", unbacked)
    return panel


def pits_panel(race: Relay, race_id: int) -> list[Component]:
    windfalls = [Item(str(n), capitalised(words.effect(each))) for n, each in enumerate(WINDFALLS)]
    pits = [Item(str(pit.id), words.pit(pit, queries.names(race))) for pit in race.pits]
    note = "Two gladiators back a team each, and fight for a prize. Enter pit, on the board, sends in NPCs."
    return [
        lines([note, *(pit.label for pit in pits)], "Fighting pits"),
        ui.menu(control_id("relay-open", race_id), "Open a fighting pit, for…", windfalls),
        *_menu(control_id("relay-close", race_id), "Close a pit", pits),
        *ui.rows(ui.button("Back", control_id("panel", race_id))),
    ]


def _menu(control: str, placeholder: str, items: list[Item]) -> list[Component]:
    return [ui.menu(control, placeholder, items)] if items else []


def _teams(teams: Iterable[Team]) -> list[Item]:
    return [Item(team.id, team.name, ", ".join(runner.name for runner in team.squad)) for team in teams]


def _coach_menu(race: Relay, race_id: int, coachable: Collection[str]) -> list[Component]:
    npcs = [item for item in _runners(race) if item.value in coachable]
    return _menu(control_id("relay-coach", race_id), "Coach an NPC", npcs)


def _runners(race: Relay, but: Collection[str] = ()) -> list[Item]:
    """Those with a leg to run, or all in a lobby. The soonest come first, as a menu has only so much room."""
    lobby = race.phase == "lobby"
    turns = [
        (n, team, runner)
        for team in race.running()
        for n, runner in enumerate(team.squad if lobby else race.yet_to_run(team))
    ]
    holders = [] if lobby else [team.holder.id for team in race.running()]
    return [
        Item(runner.id, runner.name, team.name + ", holding the baton" * (runner.id in holders))
        for _, team, runner in sorted(turns, key=lambda turn: turn[0])
        if runner.id not in but
    ]
