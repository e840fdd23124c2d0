"""A race as one Discord message: the lobby, the live board, a finished round's record, or the result."""

from typing import NamedTuple

from bot.board import components as ui
from bot.board.bets import outcome_lines
from bot.board.components import Component
from bot.board.controls import controls
from bot.board.presenter import Names
from bot.board.story import PAUSED, announce_winners, narrate, presenter_of
from bot.board.text import clip, escape, fit, length, listed, mention, ordinal, percent
from bot.records.notes import LoggedEvent
from bot.records.race import Race
from engine import games
from engine.events import RoundBegan, Started
from engine.forecast import CourseCheck
from engine.games import State
from engine.race import Entrant

TRACK_FILE = "track.png"
COLOURS = {"lobby": 0x5865F2, "running": 0x2E9E5B, "over": 0xE3B23C}
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
PACES = {"live": "2 minutes a turn", "post": "24 hours a round", "manual": "no deadlines"}
IN_THE_LOG = "-# The rest is in /race log"
NAME_LENGTHS = (40, 20, 10)
FIELD_TEXT = 2300
COURSE_TEXT = 500


class Extras(NamedTuple):
    """What is worked out after the click has been answered."""

    outlook: CourseCheck | None = None
    picture: bool = False
    notice: str = ""


def board(race: Race, extras: Extras) -> list[Component]:
    state = games.public(race.game)
    standings = games.standings(state)
    names, field = _field(race, state, standings, extras.outlook)
    heading = _heading(state)
    status = "\n".join(_status(race, state, standings, names, extras))
    room = ui.MESSAGE_TEXT - length(heading) - length(field) - length(status)
    # A live board's heading already says which round it is.
    opening = race.story[:1] == (RoundBegan(state.round),)
    story = "" if state.phase == "lobby" else _story(state, race.story[opening:], names, room)
    parts = [ui.text(heading)]
    if extras.picture:
        parts.append(ui.picture(TRACK_FILE, "The track. The text below says all that it shows."))
    parts.append(ui.text(field))
    if story:
        parts += [ui.divider(), ui.text(story)]
    parts += [ui.divider(), ui.text(status)]
    return [ui.card(parts, COLOURS[state.phase]), *controls(race, state, extras.outlook)]


def record(race: Race) -> list[Component]:
    """What stays of the previous page once the race has moved on. It has no controls."""
    state = race.game
    lines = [f"-# {escape(state.title)}"]
    if Started() in race.last_story:
        lines.append(_commitment(race))
    names = _short_names(state, NAME_LENGTHS[0])
    story = _story(state, race.last_story, names, ui.MESSAGE_TEXT - length("\n".join(lines)) - 1)
    return [ui.card([ui.text("\n".join([*lines, story or "The race has moved on from here."]))])]


def moved(race: Race) -> list[Component]:
    return [ui.text(f"-# The board for {escape(race.game.title)} is further down.")]


def _short_names(state: State, longest: int) -> Names:
    return {key: clip(name, longest) for key, name in games.names(state).items()}


def _heading(state: State) -> str:
    stage = {"lobby": games.rules_of(state).name, "running": f"round {state.round}", "over": "result"}
    course = [f"-# {escape(clip(line, COURSE_TEXT // 2))}" for line in presenter_of(state).course(state)]
    more = "-# …and more: /race board shows the whole course"
    return f"### {escape(state.title)} · {stage[state.phase]}\n{fit(course, COURSE_TEXT, more)}"


def _field(
    race: Race, state: State, standings: tuple[Entrant, ...], outlook: CourseCheck | None
) -> tuple[Names, str]:
    """One line an entrant. Names shorten, and then lines, until all of them fit."""
    players: dict[str | None, list[str]] = {}
    for member in games.members(state).values():
        if member.id in race.seats:
            players.setdefault(member.entrant, []).append(member.id)
    for longest in NAME_LENGTHS:
        names = _short_names(state, longest)
        lines = [
            _line(race, state, standings, each, players.get(each.id, []), names, outlook)
            for each in standings
        ]
        if sum(map(length, lines)) + len(lines) <= FIELD_TEXT:
            return names, "\n".join(lines) or "Nobody has joined yet."
    return names, "\n".join(clip(line, FIELD_TEXT // len(lines) - 1) for line in lines)


def _line(
    race: Race,
    state: State,
    standings: tuple[Entrant, ...],
    entrant: Entrant,
    seated: list[str],
    names: Names,
    outlook: CourseCheck | None,
) -> str:
    presenter = presenter_of(state)
    name = f"**{escape(names[entrant.id])}**"
    odds = ""
    if outlook and race.options.odds and not standings[0].place:
        about = "~" if outlook.forecast.samples else ""
        odds = f" · win {escape(about + percent(outlook.forecast.chances[entrant.id].first))}"
    if state.phase == "lobby":
        who = " ".join(mention(user) for user in dict.fromkeys(race.seats[runner] for runner in seated))
        if outlook and race.options.odds:
            odds += f" · finish {escape(percent(outlook.forecast.chances[entrant.id].finish))}"
        return f"{name} {who or '(NPC)'}{odds}\n-# {escape(presenter.numbers(state, entrant.id, names))}"
    level_with = (
        n for n, other in enumerate(standings, 1) if other.progress == entrant.progress and not other.place
    )
    rank = (
        MEDALS.get(entrant.place or 0) or f"`{ordinal(entrant.place) if entrant.place else next(level_with)}`"
    )
    if entrant.status == "disqualified":
        rank = "`–`"
    away = seated and entrant.status == "running" and not any(map(race.player, seated))
    position = escape(presenter.position(state, entrant.id, names))
    return f"{rank} {name} · {position}{odds}{' · autopilot' * bool(away)}"


def _story(state: State, story: tuple[LoggedEvent, ...], names: Names, room: int) -> str:
    full = escape("\n".join(narrate(state, story, names)))
    if length(full) <= room:
        return full
    brief = [escape(line) for line in narrate(state, story, names, brief=True)]
    shown = fit(brief, room - length(IN_THE_LOG) - 1, "…", keep_last=True)
    return f"{shown}\n{IN_THE_LOG}" if room > 2 * length(IN_THE_LOG) else ""


def _status(
    race: Race, state: State, standings: tuple[Entrant, ...], names: Names, extras: Extras
) -> list[str]:
    winners = [names[entrant.id] for entrant in standings if entrant.place == 1]
    lines = [f"**{escape(clip(announce_winners(state, winners), 150))}**"] if winners else []
    lines += outcome_lines(race)
    if state.phase == "lobby":
        lines += _lobby_status(race, extras.outlook)
    elif state.phase == "over":
        lines += [] if winners else ["The race was ended before anyone finished."]
        lines.append(f"-# Dice seed `{race.seeds[-1].secret}` · Export lets anyone check every roll")
    else:
        lines += [escape(clip(line, 150)) for line in presenter_of(state).pending(state, names)[:3]]
        lines.append(_waiting(race, names))
        if len(race.seeds) > 1:
            lines.append(_commitment(race))
    return [*lines, f"-# {extras.notice}"] if extras.notice else lines


def _lobby_status(race: Race, outlook: CourseCheck | None) -> list[str]:
    lines = []
    if outlook:
        lines.append(f"Expect about {max(outlook.forecast.rounds, 1):.0f} rounds.")
        lines += [f"⚠️ **{escape(clip(outlook.warning, 400))}**"] if outlook.warning else []
    options = race.options
    terms = [f"GM {mention(race.gm)}", PACES[options.pace]]
    terms += (
        ["real dice"] * options.real_dice + ["bets open"] * options.bets + ["odds off"] * (not options.odds)
    )
    return [*lines, f"-# {' · '.join(terms)}", _commitment(race)]


def _commitment(race: Race) -> str:
    return f"-# Dice commitment `{race.seeds[-1].commitment}`"


def _waiting(race: Race, names: Names) -> str:
    if race.paused:
        return f"⏸️ {PAUSED[race.paused]}"
    awaited = race.awaited()
    if not awaited:
        return "The race runs on by itself…"
    who = clip(listed(dict.fromkeys(names[decision.runner] for decision in awaited)), 150)
    prompt = f": {escape(clip(awaited[0].prompt, 150))}" if awaited[0].prompt else ""
    deadline = f" · autopilot <t:{int(race.wait.deadline)}:R>" if race.wait else ""
    return f"Waiting for **{escape(who)}**{prompt}{deadline}"
