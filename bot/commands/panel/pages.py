"""What each page of the panel shows. Only the GM sees these, so they hold the course's secrets."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import MENU_OPTIONS, Component, Item, Style, control_id
from bot.board.text import capitalised, clip
from bot.board.view import view_of
from bot.commands.game_commands import commands_of
from bot.records.race import Race
from bot.table.playing import has_run
from engine import games, queries, reducer
from engine.actions import COURSE, Substitute, Withdraw
from engine.errors import Refusal
from engine.looks import FIGURES, SCENERIES
from engine.state import Member

COURSE_TEXT = 700
WHOLE_COURSE_TEXT = 3200
SCENERY_NAMES = {"green": "Village green"}


def tap(race: Race, label: str, name: str, *args: object, style: Style = Style.PLAIN) -> Component:
    return ui.button(label, control_id(name, race.id, *args), style)


def label(race: Race, adjustable: str) -> str:
    return capitalised(view_of(race.game).label(adjustable))


def home(race: Race) -> list[Component]:
    if race.over:
        text = ui.text(_heading(race, "GM"), "The race is over. Undo can reopen it.")
        return [text, *ui.rows(tap(race, "Undo", "undoing", 1), tap(race, "Keep for later", "panel-keep"))]
    commands = commands_of(race.game)
    building = [
        tap(race, "Obstacle", "panel-obstacle"),
        tap(race, "Add NPCs", "panel-npcs"),
        tap(race, "Runners", "panel-runners", 0),
        tap(race, "Course", "panel-course"),
    ]
    own = ui.rows(*commands.panel_buttons(race.game, race.id))
    if race.prepared:
        text = ui.text(_heading(race, "Preparing"), _field(race), _course(race, COURSE_TEXT))
        finishing = (
            tap(race, "Open it here", "course-open", style=Style.GO),
            tap(race, "Rename, share or delete", "course-manage"),
        )
        note = ui.text(md.small("Every change is saved. " + md.command("course list") + " brings you back."))
        return [text, *ui.rows(*building), *own, *ui.rows(*finishing), note]
    running = []
    if race.paused:
        running = [tap(race, "Resume", "panel-do", "resume", style=Style.GO)]
    elif race.game.phase == "running":
        running = [tap(race, "Next turn", "panel-do", "next"), tap(race, "Pause", "panel-do", "pause")]
    return [
        ui.text(_heading(race, "GM"), _course(race, COURSE_TEXT)),
        *ui.rows(*running, tap(race, "Undo", "undoing", 1)),
        *ui.rows(*building),
        *own,
        *ui.rows(
            tap(race, "Settings", "panel-settings"),
            tap(race, "Keep for later", "panel-keep"),
            tap(race, "End", "panel-end", style=Style.DANGER),
        ),
    ]


def moderator(race: Race) -> list[Component]:
    """For a member with Manage Server who is not the GM, and so sees no secret."""
    pause = [tap(race, "Pause", "panel-do", "pause")] * (race.game.phase == "running" and not race.paused)
    note = "You are not this race's GM. With Manage Server you can stop it, or take it over with a notice."
    take_over = tap(race, "Take over", "panel-do", "takeover")
    return [ui.text(note), *ui.rows(*pause, take_over, tap(race, "End", "panel-end", style=Style.DANGER))]


def course(race: Race) -> list[Component]:
    sceneries = (
        Item(key, SCENERY_NAMES.get(key, key.title()), chosen=key == race.game.scenery) for key in SCENERIES
    )
    return [
        ui.text(_heading(race, "Course"), _course(race, WHOLE_COURSE_TEXT)),
        *_menus(
            race,
            "panel-obstacle-page",
            "Move or clear an obstacle",
            commands_of(race.game).obstacles(race.game),
        ),
        *_adjustables(race, COURSE),
        ui.menu(control_id("panel-look", race.id, COURSE), "Scenery of the picture", sceneries),
        *ui.rows(tap(race, "Add an obstacle", "panel-obstacle"), tap(race, "Back", "panel")),
    ]


def obstacle(race: Race, chosen: Item) -> list[Component]:
    buttons = (
        *[tap(race, "Move", "panel-move", chosen.value)] * commands_of(race.game).is_movable(chosen.value),
        tap(race, "Clear", "panel-clear", chosen.value, style=Style.DANGER),
        tap(race, "Back", "panel-course"),
    )
    return [ui.text(md.bold(chosen.label)), *ui.rows(*buttons)]


def runners(race: Race, first: int = 0) -> list[Component]:
    members = list(queries.members(race.game).values())
    items = [Item(each.id, each.name, _role(race, each)) for each in members[first : first + MENU_OPTIONS]]
    later = [tap(race, "More", "panel-runners", first + MENU_OPTIONS)] * (len(members) > first + MENU_OPTIONS)
    return [
        ui.text(_heading(race, "Runners"), _field(race)),
        *_menus(race, "panel-runner", "Change a runner", items),
        *[ui.people_menu(control_id("panel-add", race.id), "Add a player")] * (not race.prepared),
        *ui.rows(tap(race, "Add NPCs", "panel-npcs"), *later, tap(race, "Back", "panel")),
    ]


def runner(race: Race, member_id: str) -> list[Component]:
    """Offers only what the rules would let the GM do to them."""
    member = queries.members(race.game).get(member_id)
    if member is None:
        return runners(race)
    decision = next((d for d in queries.decisions(race.game) if d.runner == member_id), None)
    options = (
        [Item(each.id, each.label) for each in decision.options]
        if decision and not decision.automatic
        else []
    )
    figure = race.game.figures.get(member_id)
    figures = (Item(key, key.title(), chosen=key == figure) for key in FIGURES)
    substitute = ui.people_menu(
        control_id("panel-substitute", race.id, member_id), "Hand their place to a player"
    )
    game = race.game
    newcomer = Substitute(member_id, games.rules_of(game).ready_made(member.name), npc=False)
    can_hand_over = not (race.prepared or has_run(race, member.entrant)) and reducer.allows(game, newcomer)
    edit = tap(
        race, "Name and numbers" if has_numbers(race, member) else "Rename", "panel-numbers", member_id
    )
    remove = tap(race, "Remove", "panel-remove", member_id, style=Style.DANGER)
    return [
        ui.text(md.heading(member.name), md.small(_role(race, member))),
        *_menus(race, "panel-act", "Make their next choice", options, member_id),
        *_adjustables(race, member_id),
        ui.menu(control_id("panel-look", race.id, member_id), "Figure in the picture", figures),
        *[substitute] * can_hand_over,
        *ui.rows(
            *[edit] * reducer.allows(game, Substitute(member_id, member.character)),
            *[remove] * reducer.allows(game, Withdraw(member_id)),
            tap(race, "Back", "panel-runners", 0),
        ),
    ]


def has_numbers(race: Race, member: Member) -> bool:
    """Whether the rules let them take other numbers, as a chase's hazard cannot."""
    return reducer.allows(race.game, Substitute(member.id, games.rules_of(race.game).ready_made(member.name)))


def _heading(race: Race, page: str) -> md.Markdown:
    return md.heading(f"{page} · {clip(race.game.title, 40)}")


def _course(race: Race, budget: int) -> md.Markdown:
    lines = view_of(race.game).course(race.game, secrets=True)
    return md.fit([md.small(md.shortened(line, budget // 2)) for line in lines], budget, md.small("…"))


def _field(race: Race) -> str:
    names = ", ".join(member.name for member in queries.members(race.game).values())
    return md.shortened(names, COURSE_TEXT) or "Nobody is in it yet."


def _role(race: Race, member: Member) -> str:
    who = "Player" if member.id in race.seats else "NPC"
    if member.entrant == member.id:
        return who
    return f"{who} · {queries.names(race.game)[member.entrant] if member.entrant else 'watching'}"


def _adjustables(race: Race, target: str) -> list[Component]:
    try:
        offered = queries.adjustables(race.game, target)
    except Refusal:  # a result stands
        return []
    items = [
        Item(name, label(race, name), f"Now {each.show(each.value)}")
        for name, (_, each) in offered.items()
        if not each.idle
    ]
    return _menus(race, "panel-adjust", "Change a number or condition", items, target)


def _menus(race: Race, name: str, placeholder: str, items: list[Item], *args: object) -> list[Component]:
    """Up to four menus, as one holds only so many. Each has an id of its own."""
    return [
        ui.menu(
            control_id(name, race.id, *args, first), placeholder + ", continued" * bool(first), items[first:]
        )
        for first in range(0, min(len(items), 4 * MENU_OPTIONS), MENU_OPTIONS)
    ]
