"""The pages and forms of the GM's panel for a cup."""

from collections.abc import Sequence

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Component, Form, Item, Style, control_id
from bot.board.cups import words
from bot.board.cups.message import go_on_button, tap
from bot.board.text import counted, duration, listed
from bot.records.cup import CupAndRaces, HostedCup
from engine.cups import entries, knockout, progress, series
from engine.cups.naming import TEAM_NAMES, has_teams, heat_name, round_name
from engine.cups.state import SERIES_LENGTHS, Heat
from engine.input.names import LONGEST_NAME

_MINUTE, _HOUR, _DAY = 60, 60 * 60, 24 * 60 * 60
BREAKS = (2 * _MINUTE, 15 * _MINUTE, _HOUR, _DAY, 7 * _DAY, 14 * _DAY, 30 * _DAY)
PACES = {"live": "Live: minutes for a choice", "post": "By post: a day for a round"}


def home(now: CupAndRaces, news: str = "") -> list[Component]:
    hosted, cup, going = now.hosted, now.cup, now.champions is None
    summary = (
        counted(len(cup.active), "entrant") + f" · a break lasts {duration(hosted.break_seconds)} at most"
    )
    menus = (
        ("cup-race", "Change a race's course or teams…", _races_to_come(now) if going else []),
        ("cup-rerun", "Run a race again…", _races_to_rerun(now)),
        ("cup-readmit", "Let someone back in…", _removed(hosted) if entries.takes_entries(cup) else []),
    )
    buttons = [
        *go_on_button(now),
        *[tap(hosted, "Add NPCs", "cup-npcs")] * entries.takes_entries(cup),
        *[tap(hosted, "Remove an entrant", "cup-remove")] * bool(cup.active),
    ]
    more = (tap(hosted, "Name, prize and pace", "cup-settings"), tap(hosted, "End the cup", "cup-end"))
    return [
        ui.text(news, md.bold(cup.title), md.small(summary if going else "It is over.")),
        *(ui.menu(control_id(name, hosted.id), prompt, items) for name, prompt, items in menus if items),
        *([*ui.rows(*buttons), *ui.rows(*more)] if going else []),
    ]


def _removed(hosted: HostedCup) -> list[Item]:
    """Latest first, as a menu may not hold them all."""
    return [Item(str(user), name) for user, name in hosted.removed.items()][::-1]


def _races_to_come(now: CupAndRaces) -> list[Item]:
    cup, drawn = now.cup, len(now.cup.rounds)
    last = len(cup.courses)
    if cup.kind == "knockout" and drawn:  # only the next round is sure to be run
        last = drawn if knockout.is_final(cup, drawn - 1) else drawn + 1
    return [
        Item(str(index), round_name(cup, index), words.course(cup.course(index)))
        for index in range(drawn, last)
    ]


def _races_to_rerun(now: CupAndRaces) -> list[Item]:
    heats = (
        [] if now.cup.ended_early else [each for each in progress.changeable(now.cup) if each in now.races]
    )
    return [
        Item(str(now.races[heat].id), heat_name(now.cup, heat), "Under way" if heat in now.live else "Over")
        for heat in heats
    ]


def race_page(now: CupAndRaces, index: int, courses: Sequence[Item], news: str = "") -> list[Component]:
    """One race that is still to come, with the courses that it could be run on."""
    hosted, cup = now.hosted, now.cup
    teams = [tap(hosted, "Pick the teams", "cup-teams", index)] * has_teams(cup.course(index))
    return [
        ui.text(news, md.bold(round_name(cup, index)) + f" · {words.course(cup.course(index))}"),
        *(
            ui.menu(control_id("cup-course", hosted.id, index, first), "Run it on…", courses[first:])
            for first in range(0, len(courses), ui.MENU_OPTIONS)
        ),
        *ui.rows(*teams, tap(hosted, "Back", "cup-panel")),
    ]


def teams_page(now: CupAndRaces, index: int) -> list[Component]:
    hosted, names, picked = now.hosted, words.names_in(now.cup), index in now.cup.picked_teams
    teams = [] if Heat(index) in now.races else series.teams(now.cup, now.results, index)
    lines = [
        md.bold(name) + f": {listed(names[each] for each in team)}"
        for name, team in zip(TEAM_NAMES, teams, strict=False)
    ]
    note = "You have picked these." if picked else "Until you move someone, teams are dealt from the table."
    menus = [
        ui.menu(
            control_id("cup-team", hosted.id, index, number), f"Move to the {name}…", others, most=len(others)
        )
        for number, (name, team) in enumerate(zip(TEAM_NAMES, [*teams, ()], strict=False))
        if (others := [Item(each, names[each]) for each in now.cup.active if each not in team])
    ]
    buttons = [tap(hosted, "Deal from the table", "cup-deal", index)] * picked
    return [
        ui.text(md.bold(f"Teams for {round_name(now.cup, index).lower()}"), *lines, md.small(note)),
        *menus,
        *ui.rows(*buttons, tap(hosted, "Back", "cup-panel")),
    ]


def question(hosted: HostedCup, text: str, label: str, name: str, *args: object) -> list[Component]:
    """Asks before something that cannot be taken back."""
    yes = tap(hosted, label, name, *args, style=Style.DANGER)
    return [ui.text(text), *ui.rows(yes, tap(hosted, "Back", "cup-panel"))]


def npcs_form(hosted: HostedCup) -> Form:
    hint = "With commas between, such as: 3 wolves, Old Nan. Leave it empty and I name them"
    fields = [
        ui.field("names", "Names", hint=hint, required=False, longest=2000),
        ui.field("count", "How many", 1, "Or how many of each name"),
    ]
    return Form("Add NPCs", control_id("cup-npcs-typed", hosted.id), fields)


def removal_form(hosted: HostedCup) -> Form:
    name = ui.field(
        "name", "Entrant's name", hint="They stay out until you let them back in", longest=LONGEST_NAME
    )
    return Form("Remove an entrant", control_id("cup-remove-typed", hosted.id), [name])


def settings_form(hosted: HostedCup) -> Form:
    cup = hosted.cup
    breaks = (Item(str(each), duration(each), chosen=each == hosted.break_seconds) for each in BREAKS)
    paces = (Item(key, label, chosen=key == hosted.options.pace) for key, label in PACES.items())
    fields = [
        ui.field("title", "Name", cup.title, longest=LONGEST_NAME),
        ui.field("prize", "Prize", cup.prize, "Any words you like", required=False, longest=LONGEST_NAME),
        ui.labelled(
            "Longest break", ui.select("break", "Longest break", breaks), "Then the next race opens by itself"
        ),
        ui.labelled("Pace", ui.radio("pace", paces)),
    ]
    if cup.kind == "series":
        fields.append(ui.field("races", "Races", len(cup.courses), "From {} to {}".format(*SERIES_LENGTHS)))
    return Form("The cup's settings", control_id("cup-settings-typed", hosted.id), fields)
