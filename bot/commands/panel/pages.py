"""What each page of the panel shows. Only the GM sees these, so they hold the course's secrets."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import MENU_OPTIONS, Component, Item, Style, control_id
from bot.board.text import capitalised, clip, dotted, few
from bot.board.view import view_of
from bot.commands.game_commands import commands_of
from bot.discord.routing import mark
from bot.records.race import Race
from bot.table.playing import has_run
from engine import games, queries, reducer, rulings
from engine.actions import COURSE, Adjust, Enter, Start, Substitute, Withdraw
from engine.adjustable import Adjustable
from engine.errors import Refusal
from engine.looks import FIGURES, SCENERIES
from engine.names import free_name
from engine.state import Member, RaceState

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
        *[tap(race, "Ruling", "ruling")]
        * (race.game.phase == "running" and bool(rulings.effects(race.game))),
        tap(race, "Obstacle", "panel-obstacle"),
        *_add_npcs(race),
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
        running = [_next_turn(race), tap(race, "Pause", "panel-do", "pause")]
    elif reducer.allows(race.game, Start()):
        running = [tap(race, "Start", "panel-do", "start", style=Style.GO)]
    return [
        ui.text(_heading(race, "GM"), _course(race, COURSE_TEXT)),
        *ui.rows(*running, *[tap(race, "Undo", "undoing", 1)] * (race.logged > 1)),
        *ui.rows(*building),
        *own,
        *ui.rows(
            tap(race, "Settings", "panel-settings"),
            tap(race, "Keep for later", "panel-keep"),
            tap(race, "End", "panel-end", style=Style.DANGER),
        ),
    ]


def turn_mark(game: RaceState) -> str:
    """Tells this turn from every other, in few enough characters for a control's id."""
    return f"{game.round}.{mark(' '.join(each.id for each in queries.due(game)))}"


def _next_turn(race: Race) -> Component:
    names = queries.names(race.game)
    awaited = [names[each.runner] for each in queries.due(race.game) if not race.standing_choice(each)]
    label = f"Next turn: {clip(few(awaited, 2), 24)}" if awaited else "Next turn"
    return tap(race, label, "panel-next", turn_mark(race.game))


def _add_npcs(race: Race) -> list[Component]:
    """The button, while there is room for one."""
    game = race.game
    newcomer = games.rules_of(game).ready_made(free_name(queries.names(game).values()))
    teams = (None, *(each.value for each in commands_of(game).teams(game)))
    room = any(reducer.allows(game, Enter(newcomer, team=team)) for team in teams)
    return [tap(race, "Add NPCs", "panel-npcs")] * room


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
        ui.menu(control_id("panel-look", race.id, COURSE), "Scenery", sceneries),
        *ui.rows(tap(race, "Add an obstacle", "panel-obstacle"), tap(race, "Back", "panel")),
    ]


def obstacle(race: Race, chosen: Item) -> list[Component]:
    buttons = (
        *[tap(race, "Move", "panel-move", chosen.value)] * bool(chosen.description),
        tap(race, "Clear", "panel-clear", chosen.value, style=Style.DANGER),
        tap(race, "Back", "panel-course"),
    )
    return [ui.text(md.bold(chosen.label)), *ui.rows(*buttons)]


def runners(race: Race, first: int = 0) -> list[Component]:
    field = list(everyone(race.game).items())
    items = [Item(key, name, role(race, key)) for key, name in field[first : first + MENU_OPTIONS]]
    later = [tap(race, "More", "panel-runners", first + MENU_OPTIONS)] * (len(field) > first + MENU_OPTIONS)
    return [
        ui.text(_heading(race, "Runners"), _field(race)),
        *_menus(race, "panel-runner", "Change a runner", items),
        *[ui.people_menu(control_id("panel-add", race.id), "Add a player")] * (not race.prepared),
        *ui.rows(*_add_npcs(race), *later, tap(race, "Back", "panel")),
    ]


def runner(race: Race, runner_id: str) -> list[Component]:
    """Offers only what the rules would let the GM do to them."""
    game = race.game
    if not (name := everyone(game).get(runner_id)):
        return runners(race)
    member = queries.members(game).get(runner_id)
    figures = (Item(key, key.title(), chosen=key == game.figures.get(runner_id)) for key in FIGURES)
    editable = member is not None and reducer.allows(game, Substitute(runner_id, member.character))
    rulable = any(can_rule(game, runner_id, effect) for effect in rulings.effects(game))
    remove = tap(race, "Remove", "panel-remove", runner_id, style=Style.DANGER)
    return [
        ui.text(md.heading(name), md.small(role(race, runner_id))),
        *_next_choice(race, runner_id),
        *_adjustables(race, runner_id),
        ui.menu(control_id("panel-look", race.id, runner_id), "Figure in the picture", figures),
        *(_hand_over(race, member) if member else ()),
        *ui.rows(
            *[tap(race, "Ruling", "ruling", runner_id)] * rulable,
            *commands_of(game).panel_buttons(game, race.id, runner_id),
            *[tap(race, "Name and numbers", "panel-numbers", runner_id)] * editable,
            *[remove] * reducer.allows(game, Withdraw(runner_id)),
            tap(race, "Back", "panel-runners", 0),
        ),
    ]


def can_rule(game: RaceState, runner_id: str, effect: str) -> bool:
    return reducer.allows(game, rulings.Ruling((runner_id,), effect))


def _next_choice(race: Race, runner_id: str) -> list[Component]:
    decision = next((each for each in queries.decisions(race.game) if each.runner == runner_id), None)
    if decision is None or decision.automatic:
        return []
    options = [Item(each.id, each.label) for each in decision.options]
    return _menus(race, "panel-act", "Make their next choice", options, runner_id, decision.moment)


def _hand_over(race: Race, member: Member) -> list[Component]:
    newcomer = Substitute(member.id, games.rules_of(race.game).ready_made(member.name), npc=False)
    if race.prepared or has_run(race, member.entrant) or not reducer.allows(race.game, newcomer):
        return []
    return [
        ui.people_menu(control_id("panel-substitute", race.id, member.id), "Hand their place to a player")
    ]


def everyone(game: RaceState) -> dict[str, str]:
    """The names, by id, of the members and of whatever races with none, as a boulder does."""
    members = queries.members(game).values()
    peopled = {each.entrant for each in members}
    others = (each for each in queries.standings(game) if each.id not in peopled)
    return {each.id: each.name for each in members} | {each.id: each.name for each in others}


def _heading(race: Race, page: str) -> md.Markdown:
    return md.heading(f"{page} · {clip(race.game.title, 40)}")


def _course(race: Race, budget: int) -> md.Markdown:
    lines = view_of(race.game).course(race.game, secrets=True)
    return md.fit([md.small(md.shortened(line, budget // 2)) for line in lines], budget, md.small("…"))


def _field(race: Race) -> md.Text:
    """Everyone's name, with a line for each team or side."""
    teams: dict[str, list[str]] = {}
    for key, name in everyone(race.game).items():
        teams.setdefault(_team(race, key), []).append(name)
    lines = [f"{team}: " * bool(team) + ", ".join(names) for team, names in teams.items()]
    fitted = md.fit(
        [md.shortened(line, COURSE_TEXT // min(len(lines), 4)) for line in lines], 2 * COURSE_TEXT
    )
    return fitted or "Nobody is in it yet."


def _team(race: Race, runner_id: str) -> str:
    if (member := queries.members(race.game).get(runner_id)) and not member.entrant:
        return "Watching"
    return next(
        (each.label for each in commands_of(race.game).teams(race.game, runner_id) if each.chosen), ""
    )


def role(race: Race, runner_id: str) -> str:
    return dotted(("Player" if runner_id in race.seats else "NPC", _team(race, runner_id)))


def open_to_change(game: RaceState, target: str) -> list[Adjustable]:
    """The numbers and conditions that do something, and that the rules would let the GM set now."""
    try:
        offered = queries.adjustables(game, target)
    except Refusal:  # a result stands
        return []
    useful = [each for _, each in offered.values() if not each.idle]
    if game.phase == "lobby":  # where nothing is settled yet, and each rehearsal would match the NPCs afresh
        return useful
    return [
        each for each in useful if reducer.allows(game, Adjust(target, each.name, str(each.another_value)))
    ]


def _adjustables(race: Race, target: str) -> list[Component]:
    items = [
        Item(each.name, label(race, each.name), f"Now {each.show(each.value)}")
        for each in open_to_change(race.game, target)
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
