"""A race as one Discord message: the lobby, the live board, a finished round's record, or the result."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.bets import outcome_lines
from bot.board.components import Component
from bot.board.controls import controls
from bot.board.markdown import Markdown, Text
from bot.board.standings import StandingsText
from bot.board.story import PAUSED, announce_winners, narrate, short_names
from bot.board.text import clip, listed
from bot.board.view import DETAIL, Names, view_of
from bot.records.notes import Paused
from bot.records.race import Race
from engine import queries
from engine.events import Ended, Event, RoundBegan, Started, Won
from engine.odds.forecasts import CourseCheck
from engine.state import Entrant, RaceState

TRACK_FILE = "track.png"
REPLAY_FILE = "replay.gif"
COLOURS = {"lobby": 0x5865F2, "running": 0x2E9E5B, "over": 0xE3B23C}
PACES = {"live": "2 minutes a turn", "post": "24 hours a round", "manual": "no deadlines"}
IN_THE_LOG = md.small("The rest is in /race log")
COURSE_TEXT = {"lobby": 500, "running": 350, "over": 200}
# Any more of the story, and on a phone the standings scroll out of sight of the buttons.
LIVE_STORY_LINES = 14


class Extras(NamedTuple):
    """What is worked out after the click has been answered."""

    outlook: CourseCheck | None = None
    picture: bool = False
    notice: str = ""
    recap: Sequence[str] = ()
    replay: bool = False


def board(race: Race, extras: Extras) -> list[Component]:
    state = queries.public(race.game)
    field = StandingsText(race, state, extras.outlook.forecast if extras.outlook else None)
    names = short_names(state)
    heading = _heading(state)
    status = md.lines(*_status(race, state, field.standings, names, extras))
    room = ui.MESSAGE_TEXT - md.size(heading) - md.size(status)
    entrants = field.fitted(names, room)
    room -= md.size(entrants)
    recap = md.fit(extras.recap, room // 2, "")
    story = _story(state, _news(race), names, room - md.size(recap), LIVE_STORY_LINES)

    parts = [ui.text(heading)]
    if extras.picture:
        parts.append(ui.picture(TRACK_FILE, "The track. The text below says all that it shows."))
    parts.append(ui.text(entrants))
    for section in filter(None, (story, recap)):
        parts += [ui.divider(), ui.text(section)]
    if extras.replay:
        parts.append(ui.picture(REPLAY_FILE, "A replay of the whole race."))
    parts += [ui.divider(), ui.text(status)]
    return [ui.card(parts, COLOURS[state.phase]), *controls(race, state, extras.outlook)]


def record(race: Race) -> list[Component]:
    """What stays of the previous page once the race has moved on. It has no controls."""
    state = race.game
    lines = [md.small(state.title)]
    if Started() in race.last_story:
        lines.append(_commitment(race))
    names = short_names(state)
    story = _story(state, race.last_story, names, ui.MESSAGE_TEXT - md.size(md.lines(*lines)) - 1)
    return [ui.card([ui.text(*lines, story or "The race has moved on from here.")])]


def moved(race: Race) -> list[Component]:
    return [ui.text(md.small(f"The board for {race.game.title} is further down."))]


def course_fits(state: RaceState) -> bool:
    return sum(md.size(md.small(line)) + 1 for line in _course(state)) <= COURSE_TEXT[state.phase]


def _course(state: RaceState) -> list[str]:
    return view_of(state).course(state)


def _heading(state: RaceState) -> Text:
    stage = {"lobby": "lobby", "running": f"round {state.round}", "over": "result"}[state.phase]
    first, *others = _course(state)
    room, more = COURSE_TEXT[state.phase], md.small("…/race board shows the whole course")
    course = md.fit(
        [md.small(line) for line in (md.shortened(first, room - md.size(more) - 4), *others)], room, more
    )
    return md.lines(md.heading(f"{state.title} · {stage}"), course)


def _news(race: Race) -> list[Event]:
    """The page's story, without what the heading and the status already say."""
    story = race.story if race.game.phase != "lobby" else ()
    ends = (*story[:1], *story[-1:])
    this_round = RoundBegan(race.game.round)
    said = (Won, Ended, Paused) if race.paused else (Won, Ended)
    return [e for e in story if not isinstance(e, said) and not (e == this_round and e in ends)]


def _story(
    state: RaceState, story: Sequence[Event], names: Names, room: int, most_lines: int | None = None
) -> Text:
    """With the arithmetic if there is room for it, and otherwise in brief. The latest lines stay."""
    for brief in (False, True):
        lines = narrate(state, story, names, brief=brief)
        latest = [_styled(line, names) for line in lines[-(most_lines or len(lines)) :]]
        if not brief and len(latest) == len(lines) and md.size(whole := md.lines(*latest)) <= room:
            return whole
        if md.size(shown := md.lines(IN_THE_LOG, *latest)) <= room:
            return shown
    return md.fit(latest, room, IN_THE_LOG, keep_last=True) if room > md.size(IN_THE_LOG) else ""


def _styled(line: str, names: Names) -> Text:
    """Details are small, and whoever a line opens with is bold."""
    if line.startswith(DETAIL):
        return md.small(line)
    opening = (name for name in names.values() if line.startswith(name) and line[len(name) :][:1] in " ,")
    name = max(opening, key=len, default="")
    return md.bold(name) + line[len(name) :] if name else line


def _status(
    race: Race, state: RaceState, standings: tuple[Entrant, ...], names: Names, extras: Extras
) -> list[Text]:
    winners = [names[entrant.id] for entrant in standings if entrant.place == 1]
    lines: list[Text] = [md.bold(clip(announce_winners(state, winners), 150))] if winners else []
    lines += outcome_lines(race)
    if state.phase == "lobby":
        lines += _lobby_status(race, extras.outlook)
    elif state.phase == "over":
        lines += [] if winners else ["The race was ended before anyone finished."]
        lines.append(
            md.small("Dice seed " + md.code(race.seeds[-1].secret) + " · Export lets anyone check every roll")
        )
    else:
        lines += [clip(line, 150) for line in view_of(state).pending(state, names)[:3]]
        lines.append(_waiting(race, names))
        if len(race.seeds) > 1:
            lines.append(_commitment(race))
    return [*lines, md.small(extras.notice)] if extras.notice else lines


def _lobby_status(race: Race, outlook: CourseCheck | None) -> list[Text]:
    lines: list[Text] = []
    if outlook:
        lines.append(f"Expect about {max(outlook.forecast.rounds, 1):.0f} rounds.")
        lines += ["⚠️ " + md.bold(clip(outlook.warning, 400))] if outlook.warning else []
    options = race.options
    terms = ["GM " + md.mention(race.gm), PACES[options.pace]]
    terms += (
        ["real dice"] * options.real_dice + ["bets open"] * options.bets + ["odds off"] * (not options.odds)
    )
    return [*lines, md.small(md.join(" · ", terms)), _commitment(race)]


def _commitment(race: Race) -> Markdown:
    return md.small("Dice commitment " + md.code(race.seeds[-1].commitment))


def _waiting(race: Race, names: Names) -> Text:
    if race.paused:
        return f"⏸️ {PAUSED[race.paused]}"
    awaited = race.awaited()
    if not awaited:
        return "The race runs on by itself…"
    who = clip(listed(dict.fromkeys(names[decision.runner] for decision in awaited)), 150)
    prompt = f": {clip(awaited[0].prompt, 150)}" if awaited[0].prompt else ""
    deadline = md.small("Autopilot takes over " + md.relative_time(race.wait.deadline)) if race.wait else ""
    return md.lines("Waiting for " + md.bold(who) + prompt, deadline)
