"""The GM's private menus for building a course. They show its secrets."""

from collections.abc import Iterable

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Component, Item, Style, control_id
from bot.board.text import clip, counted, dotted
from bot.games.relay import words
from bot.games.relay.view import RelayView
from engine.relay import tables
from engine.relay.labels import TRACK_LABELS
from engine.relay.state import MOST_LEGS, Relay

ROLL, OWN, LEG_EACH, DEALT = "roll", "own", "each", "dealt"


def lines(text: Iterable[str], heading: str) -> Component:
    shown = md.fit([clip(line, 600) for line in text], ui.MESSAGE_TEXT - 200)
    return ui.text(md.heading(heading), shown)


def course_panel(race: Relay, race_id: int) -> list[Component]:
    lobby = race.phase == "lobby"
    counts = [
        Item(str(n), counted(n, "leg"), chosen=n == len(race.legs) and not (race.leg_each and lobby))
        for n in range(1, MOST_LEGS + 1)
    ]
    if lobby:
        counts[:0] = [Item(LEG_EACH, "One leg per runner", chosen=race.leg_each), _roll_it()]
    legs = (
        Item(str(n), f"Leg {n + 1}", dotted((f"{leg.progress} Progress", leg.track)))
        for n, leg in enumerate(race.legs)
        if n in race.legs_ahead()
    )
    buttons = [ui.button("Roll the whole course", control_id("relay-roll", race_id))] * lobby
    return [
        lines(RelayView().course(race, secrets=True), "The course"),
        ui.menu(control_id("relay-leg", race_id), "Edit a leg: track, obstacles, zones", legs),
        ui.menu(control_id("relay-legs", race_id), "Number of legs", counts),
        *(_setting(race, race_id, name, rolls=lobby) for name in ("scheme", "order", "baton")),
        *ui.rows(
            *buttons,
            ui.button("DCs", control_id("relay-dcs", race_id)),
            ui.button("More rules", control_id("relay-rules", race_id)),
            ui.button("Back", control_id("panel", race_id)),
        ),
    ]


def confirmation(race_id: int, question: str, loss: str, label: str, control: str) -> list[Component]:
    """Asks before an edit that throws the GM's work away."""
    keep = ui.button("Keep it as it is", control_id("relay-course", race_id))
    return [lines([loss], question), *ui.rows(ui.button(label, control, Style.DANGER), keep)]


def rules_panel(race: Relay, race_id: int) -> list[Component]:
    switches = {"push": "Push or Pass", "luck": "Luck", "fill": "NPCs fill empty places"}
    if race.phase == "lobby":
        switches["everyone_runs"] = "Long last leg, dealt teams"
    buttons = (
        ui.button(
            f"{label}: {'on' if on else 'off'}", control_id("relay-switch", race_id, setting, int(not on))
        )
        for setting, label in switches.items()
        for on in (getattr(race, setting),)
    )
    return [
        ui.text(md.heading("More rules")),
        *(_setting(race, race_id, name, rolls=False) for name in ("bad_exchange", "spells", "system")),
        *ui.rows(*buttons, ui.button("Back", control_id("relay-course", race_id))),
    ]


def _setting(race: Relay, race_id: int, name: str, *, rolls: bool) -> Component:
    title, values = words.SETTINGS[name]
    # Legs can be changed one by one, so no scheme is shown as the current one.
    current = None if name == "scheme" else getattr(race, name)
    items = [Item(value, label, meaning, value == current) for value, (label, meaning) in values.items()]
    return ui.menu(control_id("relay-set", race_id, name), title, items + [_roll_it()] * rolls)


def _roll_it() -> Item:
    return Item(ROLL, "Roll it", "On the table's die")


def obstacle_items() -> list[Item]:
    return [
        *(Item(key, row.name, words.checks(row.checks)) for key, row in tables.OBSTACLES.items()),
        _roll_it(),
    ]


def leg_panel(race: Relay, race_id: int, number: int) -> list[Component]:
    def control(name: str) -> str:
        return control_id(name, race_id, number)

    leg = race.legs[number]
    tracks = [
        Item(key, TRACK_LABELS[key], words.checks(track.checks), key == leg.track_key and not leg.deal_track)
        for key, track in tables.TRACKS.items()
    ]
    if race.phase == "lobby":
        tracks.insert(0, Item(DEALT, "Dealt to suit the players", leg.track * leg.deal_track, leg.deal_track))
    listed = [Item(str(n), f"{n + 1}. {words.short_obstacle(o)}") for n, o in enumerate(leg.obstacles)]
    described = (f"{each.name}: {each.description}" for each in leg.obstacles if each.description)
    menus = [
        ui.menu(control("relay-track"), "Track", tracks),
        ui.menu(control("relay-list"), "Add an obstacle", [*obstacle_items(), Item(OWN, "Make one up")]),
    ]
    if listed:
        menus.append(ui.menu(control("relay-obstacle"), "Change an obstacle: DC, setback, secrecy", listed))
        menus.append(ui.menu(control("relay-describe"), "Describe an obstacle, for the commentary", listed))
        menus.append(ui.menu(control("relay-unlist"), "Remove obstacles", listed, most=len(listed)))
    return [
        lines([words.leg(number, leg), *described], "Edit a leg"),
        *menus,
        *ui.rows(
            ui.button("Length, name and check", control("relay-length")),
            ui.button("Add a zone", control("relay-zone")),
            *[ui.button("Clear zones", control("relay-unzone"))] * bool(leg.zones),
            ui.button("Back", control_id("relay-course", race_id)),
        ),
    ]
