"""Events as plain sentences, for the board, the log, the export and the terminal."""

from collections.abc import Iterable, Iterator

from bot.board.text import clip, listed, number
from bot.board.view import Names, view_of
from bot.records import notes
from bot.records.log import Entry
from engine import events, queries
from engine.events import Event
from engine.state import RaceState

LONGEST_NAME_SHOWN = 40
PAUSED = {
    "gm": "The race is paused.",
    "idle": "The race is paused, as nobody has answered for two rounds.",
    "undo": "The race is paused, so that the GM can make changes before it replays.",
}


def short_names(state: RaceState) -> Names:
    return {key: clip(name, LONGEST_NAME_SHOWN) for key, name in queries.names(state).items()}


def narrate(state: RaceState, happened: Iterable[Event], names: Names, *, brief: bool = False) -> list[str]:
    lines = []
    for event in happened:
        line = _shared(state, event, names) or _note(event, names)
        lines += [line] if line else view_of(state).narrate(event, names, brief=brief)
    return lines


def public_events(entry: Entry) -> list[Event]:
    return [event for event in (each.veiled() for each in entry.events) if event]


def tell(entry: Entry, *, secrets: bool = False, brief: bool = False) -> list[str]:
    happened = entry.events if secrets else public_events(entry)
    return narrate(entry.game, happened, queries.names(entry.game), brief=brief)


def log_lines(log: Iterable[Entry], *, secrets: bool = False) -> Iterator[str]:
    for entry in log:
        yield from (f"(undone) {line}" if entry.undone else line for line in tell(entry, secrets=secrets))


def _shared(state: RaceState, event: Event, names: Names) -> str | None:
    match event:
        case events.Started():
            return "The race starts."
        case events.RoundBegan(round_number):
            return f"— Round {round_number} —"
        case events.Entered(runner):
            return f"{names[runner]} joins."
        case events.Withdrew(runner):
            return f"{names[runner]} left the race."
        case events.Substituted(runner):
            return f"{names[runner]} comes in as a substitute."
        case events.Adjusted(target, dial, old, new):
            return f"The GM adjusts {names[target]}: {dial} from {_value(old)} to {_value(new)}."
        case events.Finished(entrant):
            return f"🏁 {names[entrant]} {'cross' if view_of(state).plural else 'crosses'} the line."
        case events.Spent(entrant):
            return f"{names[entrant]} can go no farther."
        case events.Won(winners):
            return announce_winners(state, (names[entrant] for entrant in winners))
        case events.Ended(early):
            return "The race is ended here." if early else "The race is over."
    return None


def _value(value: bool | int | str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else number(value)


def announce_winners(state: RaceState, names: Iterable[str]) -> str:
    first, *others = names
    if others:
        return f"🏆 A dead heat: {listed([first, *others])} share first place!"
    return f"🏆 {first} {'win' if view_of(state).plural else 'wins'}!"


def _note(event: Event, names: Names) -> str | None:
    match event:
        case notes.Opened():
            return "The lobby opens."
        case notes.Paused(reason):
            return f"⏸️ {PAUSED[reason]}"
        case notes.Resumed():
            return "The race resumes."
        case notes.Undone(round_number, reopened, reseeded):
            back_to = f"round {round_number}" if round_number else "the lobby"
            choices = " The choices are open again, and their dice have been seen." if reopened else ""
            return (
                f"↩️ The GM undoes back to {back_to}.{choices}{' A fresh seed serves new rolls.' * reseeded}"
            )
        case notes.TimedOut(runners):
            return f"⏰ Time is up. Autopilot goes for {listed(names[runner] for runner in runners)}."
        case notes.Prompted(runners, by_autopilot):
            who = "has autopilot go" if by_autopilot else "chooses"
            return f"The GM {who} for {listed(names[runner] for runner in runners)}."
        case notes.Seated(runner, taken):
            return f"A player takes over {names[runner]}." if taken else f"{names[runner]} runs on as an NPC."
        case notes.Cohosted(added):
            return f"The GM {'adds' if added else 'removes'} a co-host."
        case notes.TookOver():
            return "A moderator takes over as GM."
        case notes.Configured(option, value):
            return f"The GM sets {option.replace('_', ' ')} to {value}."
        case notes.Abandoned():
            return "Nobody has played for two weeks, so this race makes way for another."
    return None
