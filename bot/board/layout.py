"""A race as one Discord message: the lobby, the live board or the result.

A phone shows the foot of a message, so that is where the latest turn and the next choice go.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.board import components as ui
from bot.board import controls
from bot.board import markdown as md
from bot.board.bets import outcome_lines
from bot.board.components import Component
from bot.board.markdown import Markdown, Text
from bot.board.news import news, rows_of
from bot.board.standings import field
from bot.board.story import short_names
from bot.board.text import Names, clip, duration
from bot.board.view import view_of
from bot.board.waiting import waiting
from bot.records.race import Race
from bot.records.story import StoryEntry
from engine import queries
from engine.memo import by_identity
from engine.odds.forecasts import CourseCheck
from engine.state import RaceState

TRACK_FILE = "track.png"
REPLAY_FILE = "replay.gif"
COLOURS = {"lobby": 0x5865F2, "running": 0x2E9E5B, "over": 0xE3B23C}
# In characters. The story has what these leave.
COURSE_TEXT, FIELD_TEXT, FOOT_TEXT, LONGEST_LINE = 700, 2100, 1300, 200
# In rows of a phone: what the story and the foot share, and the least and the most that the story gets.
SCREEN_ROWS, FEWEST_STORY_ROWS, MOST_STORY_ROWS = 21, 7, 12


class Extras(NamedTuple):
    """What a board shows besides the race itself."""

    outlook: CourseCheck | None = None
    picture: str = ""  # its description, if the message has one
    notice: str = ""
    recap: Sequence[str] = ()
    replay: bool = False
    story: Sequence[StoryEntry] = ()


class _Frame(NamedTuple):
    """What stands above and below the standings and the story."""

    top: Text
    status: Text
    buttons: list[Component]


def board(race: Race, extras: Extras) -> list[Component]:
    state = queries.public(race.game)
    standings, names = queries.standings(state), short_names(state)
    top, status, buttons = _lobby_frame(race, extras.outlook) if state.phase == "lobby" else _frame(race)
    heading = md.lines(top, extras.notice and md.small(extras.notice))
    room = ui.MESSAGE_TEXT - md.size(heading) - md.size(status)
    forecast = extras.outlook.forecast if extras.outlook else None
    entrants = field(race, state, standings, names, forecast, min(room, FIELD_TEXT))
    room -= md.size(entrants)
    recap = md.fit([md.small(line) for line in extras.recap], room // 2, "")
    # On a result, the replay is worth more of the screen than the stragglers' last turns.
    most = FEWEST_STORY_ROWS if race.over else MOST_STORY_ROWS
    rows = min(max(FEWEST_STORY_ROWS, SCREEN_ROWS - rows_of(status)), most)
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


@by_identity  # as a board is drawn again once it has its odds
def _frame(race: Race) -> _Frame:
    state = queries.public(race.game)
    standings, names, view = queries.standings(state), short_names(state), view_of(state)
    foot = [*_outcome(view.result(state, standings, names)), *outcome_lines(race)]
    if race.over:
        buttons = controls.result_controls(race)
    else:
        offered = controls.offered(race, state)
        foot += [md.small(clip(line, LONGEST_LINE)) for line in view.pending(state, names)[:3]]
        foot += waiting(race, state, offered, names)
        buttons = controls.live_controls(race, state, standings, offered)
    summary = view.summary(state)
    return _framed(race, summary and md.small(clip(summary, LONGEST_LINE)), foot, buttons)


def _lobby_frame(race: Race, outlook: CourseCheck | None) -> _Frame:
    state = queries.public(race.game)
    foot = _lobby_foot(race, state, short_names(state), outlook)
    return _framed(race, _course(state), foot, controls.lobby_controls(race, state, outlook))


def _framed(race: Race, course: Text, foot: Sequence[Text], buttons: list[Component]) -> _Frame:
    state = queries.public(race.game)
    top = md.lines(md.heading(f"{state.title} · {view_of(state).headline(state)}"), course, _dice(race))
    return _Frame(top, md.fit([line for line in foot if line], FOOT_TEXT), buttons)


def record(race: Race) -> list[Component]:
    """What the lobby becomes at the start. It keeps the course and the commitment in the channel."""
    state = queries.public(race.game)
    return [ui.card([ui.text(md.bold(state.title), _course(state), _commitment(race))])]


def moved(race: Race, story: Sequence[StoryEntry] = ()) -> list[Component]:
    """What a board becomes once it is posted afresh. It keeps the result of a tap that was made on it."""
    return [ui.text(own_news(story), md.small(f"The board for {race.game.title} is further down."))]


def own_news(story: Sequence[StoryEntry]) -> Text:
    """The result of the latest tap."""
    return news([entry for entry in story if entry.own], MOST_STORY_ROWS, FOOT_TEXT)


def course_fits(state: RaceState) -> bool:
    """Whether the board shows the whole course, as only a lobby does."""
    lines = view_of(state).course(state)
    if state.phase != "lobby":
        return lines == [view_of(state).summary(state)]
    return sum(md.size(md.small(line)) + 1 for line in lines) <= COURSE_TEXT


def _course(state: RaceState) -> Text:
    first, *others = view_of(state).course(state)
    more = md.small("…" + md.join(" ", [md.command("race board"), "shows the whole course"]))
    lines = (md.shortened(first, COURSE_TEXT - md.size(more) - 4), *others)
    return md.fit([md.small(line) for line in lines], COURSE_TEXT, more)


def _dice(race: Race) -> Text:
    """The first commitment stays in the lobby's record, so a live board shows only a later one."""
    if race.over:
        return md.small(f"Dice seed {race.seeds[-1].secret}")
    return _commitment(race) if race.game.phase == "lobby" or len(race.seeds) > 1 else ""


def _commitment(race: Race) -> Markdown:
    return md.small(f"Dice commitment {race.seeds[-1].commitment}")


def _outcome(lines: Sequence[str]) -> list[Text]:
    clipped = [clip(line, LONGEST_LINE) for line in lines]
    return [*map(md.bold, clipped[:1]), *map(md.small, clipped[1:])]


def _lobby_foot(race: Race, state: RaceState, names: Names, outlook: CourseCheck | None) -> list[Text]:
    options = race.options
    forecast = outlook.forecast if outlook and outlook.forecast.chances else None
    lines: list[Text] = [clip(line, LONGEST_LINE) for line in view_of(state).fitting(state, forecast, names)]
    if outlook and outlook.warning:
        lines.append("⚠️ " + md.bold(clip(outlook.warning, 300)))
    each = "a round" if options.pace == "post" else "a turn"
    clock = f"{duration(options.seconds)} {each}" if options.seconds else "no deadlines"
    terms = ["GM " + md.mention(race.gm), clock]
    terms += (
        ["real dice"] * options.real_dice + ["bets open"] * options.bets + ["odds off"] * (not options.odds)
    )
    return [md.fit(lines, FOOT_TEXT - 300), md.small(md.join(" · ", terms))]
