"""A race as one Discord message: the lobby, the live board or the result.

A phone shows the foot of a message, so that is where the latest turn and the next choice go.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.board import components as ui
from bot.board import controls
from bot.board import markdown as md
from bot.board.bets import outcome_lines
from bot.board.choices import Choices, own_controls
from bot.board.components import Component
from bot.board.export import seed_lines
from bot.board.faults import unless_faulty
from bot.board.markdown import Text
from bot.board.news import news
from bot.board.phone import rows_of
from bot.board.standings import MOST_IN_LARGE_PRINT, field
from bot.board.story import short_names
from bot.board.text import Names, clip, duration, few
from bot.board.view import view_of
from bot.board.waiting import own_stakes, waiting
from bot.records.race import Race
from bot.records.story import StoryEntry
from engine import queries
from engine.decisions import Decision
from engine.odds.forecasts import CourseCheck, Forecast
from engine.state import Entrant, RaceState

TRACK_FILE = "track.png"
REPLAY_FILE = "replay.gif"
COLOURS = {"lobby": 0x5865F2, "running": 0x2E9E5B, "over": 0xE3B23C}
# In characters. The story has what these leave.
FIELD_TEXT, FOOT_TEXT, LONGEST_LINE = 2100, 1300, 200
# In rows of a phone: what the standings, the story and the foot share, and the story's least and most.
SCREEN_ROWS, FEWEST_STORY_ROWS, MOST_STORY_ROWS = 17, 4, 12
COURSE_ROWS = 6
MOST_NOTES, MOST_SEEDS = 5, 10


class Extras(NamedTuple):
    """What a board shows besides the race itself."""

    outlook: CourseCheck | None = None
    picture: str = ""  # its description, if the message has one
    notice: str = ""
    recap: Sequence[str] = ()
    replay: bool = False
    story: Sequence[StoryEntry] = ()


def board(race: Race, extras: Extras) -> list[Component]:
    state = queries.public(race.game)
    standings, names = queries.standings(state), short_names(state)
    forecast = extras.outlook.forecast if extras.outlook and extras.outlook.forecast.chances else None
    if state.phase == "lobby":
        foot = _lobby_foot(race, extras.outlook, _notes(state, forecast, names))
        buttons = controls.lobby_controls(race, state, standings, extras.outlook)
        notes: Text = ""
    else:
        foot, buttons = _foot(race, state, standings, names)
        notes = md.lines(*_notes(state, forecast if race.options.odds else None, names))
    title = md.heading(f"{state.title} · {_stage(state)}")
    heading = md.lines(title, _course(state), extras.notice and md.small(extras.notice))
    status = md.fit([line for line in foot if line], FOOT_TEXT)
    room = ui.MESSAGE_TEXT - md.size(heading) - md.size(status)
    entrants = field(race, state, standings, names, forecast, min(room, FIELD_TEXT))
    if md.size(entrants) + md.size(notes) < room:
        entrants = md.lines(entrants, notes)
    room -= md.size(entrants)
    recap = md.fit([md.small(line) for line in extras.recap], room // 2, "")
    # On a result, the replay is worth more of the screen than the stragglers' last turns.
    most = FEWEST_STORY_ROWS if race.over else MOST_STORY_ROWS
    rows = min(max(FEWEST_STORY_ROWS, SCREEN_ROWS - rows_of(entrants) - rows_of(status)), most)
    story = news(extras.story, rows, room - md.size(recap)) if state.phase != "lobby" else ""

    parts = [ui.text(heading)]
    if extras.picture:
        parts.append(ui.picture(TRACK_FILE, extras.picture))
    parts += [ui.text(recap)] * bool(recap)
    if extras.replay:
        parts.append(ui.picture(REPLAY_FILE, "A replay of the whole race."))
    parts.append(ui.text(entrants))
    for section in filter(None, (story, status)):
        parts += [ui.divider(), ui.text(section)]
    return [ui.card(parts, COLOURS[state.phase]), *buttons]


def record(race: Race) -> list[Component]:
    """What the lobby becomes at the start, when the board moves to a message of its own."""
    return [ui.card([ui.text(md.bold(race.game.title), md.small("The race has started."))])]


def moved(race: Race, story: Sequence[StoryEntry] = ()) -> list[Component]:
    """What a board becomes once it is posted afresh. It keeps the result of a tap that was made on it."""
    return [ui.text(own_news(story), md.small(f"The board for {race.game.title} is further down."))]


def own_news(story: Sequence[StoryEntry]) -> Text:
    """The result of the latest tap."""
    return news([entry for entry in story if entry.own], MOST_STORY_ROWS, FOOT_TEXT)


def own_choice(race: Race, decision: Decision) -> list[Component]:
    """A private page with one runner's stakes and buttons."""
    state = queries.public(race.game)
    return [ui.text(*own_stakes(state, decision, short_names(state))), *own_controls(race.id, decision)]


def details(race: Race) -> list[Component]:
    """A private page with what a board leaves out: the whole course, the numbers and the dice's proof."""
    state = queries.public(race.game)
    why = (
        "Every roll came from the seed, which was fixed when the commitment was first shown."
        if race.over
        else "The dice are already fixed. Keep this commitment, and you can check them once the race is over."
    )
    dice = md.lines(why, *map(md.small, seed_lines(state, race.seeds[-MOST_SEEDS:])))
    view, names = view_of(state), short_names(state)
    room = ui.MESSAGE_TEXT - md.size(dice)
    course = md.fit([md.shortened(line, room // 2) for line in view.course(state)], room)
    numbers = [
        md.small(md.bold(names[each.id]) + f" · {view.numbers(state, each.id, names)}")
        for each in queries.standings(state)
        if state.phase == "lobby"
    ]
    field_numbers = md.fit(numbers, room - md.size(course) - 1, "")
    return [ui.text(course, field_numbers), ui.divider(), ui.text(dice)]


def course_fits(state: RaceState) -> bool:
    """Whether the board shows the whole course. Only a small lobby has room for more than its first line."""
    lines = view_of(state).course(state)
    has_room = state.phase == "lobby" and len(queries.standings(state)) <= MOST_IN_LARGE_PRINT
    if len(lines) > 1 and not has_room:
        return False
    return len(lines[0]) <= LONGEST_LINE and rows_of(md.lines(*map(md.small, lines))) <= COURSE_ROWS


def _stage(state: RaceState) -> str:
    return {"lobby": "lobby", "running": f"round {state.round}", "over": "result"}[state.phase]


def _course(state: RaceState) -> Text:
    lines = view_of(state).course(state)
    shown = lines if state.phase == "lobby" and course_fits(state) else lines[:1]
    return md.lines(*(md.small(clip(line, LONGEST_LINE)) for line in shown))


def _notes(state: RaceState, forecast: Forecast | None, names: Names) -> list[Text]:
    notes = unless_faulty(lambda: view_of(state).notes(state, forecast, names), ())
    return [md.small(clip(line, LONGEST_LINE)) for line in notes[:MOST_NOTES] if line]


def _foot(
    race: Race, state: RaceState, standings: Sequence[Entrant], names: Names
) -> tuple[list[Text], list[Component]]:
    """The text and the buttons at the foot of a race that has started."""
    result = unless_faulty(lambda: view_of(state).result(state, standings, names), ())
    clipped = [clip(line, LONGEST_LINE) for line in result]
    foot = [*map(md.bold, clipped[:1]), *map(md.small, clipped[1:]), *outcome_lines(race)]
    if played_out := [names[runner] for runner in race.played_out if runner in names]:
        foot.append(md.small(f"With nothing left to decide, autopilot ran the rest for {few(played_out)}."))
    if race.over:
        return foot, controls.result_controls(race)
    choices = Choices(race, state)
    foot += waiting(race, state, choices, names)
    return foot, controls.live_controls(race, state, standings, choices)


def _lobby_foot(race: Race, outlook: CourseCheck | None, notes: Sequence[Text]) -> list[Text]:
    options, lines = race.options, [*notes]
    if outlook and outlook.warning:
        lines.insert(0, "⚠️ " + md.bold(clip(outlook.warning, 300)))
    each = "a round" if options.pace == "post" else "a turn"
    clock = f"{duration(options.seconds)} {each}" if options.seconds else "no deadlines"
    terms = ["GM " + md.mention(race.gm), clock]
    terms += (
        ["real dice"] * options.real_dice
        + ["bets open"] * race.takes_bets
        + ["odds off"] * (not options.odds)
    )
    return [md.fit(lines, FOOT_TEXT - 300), md.small(md.join(" · ", terms))]
