"""Events as plain sentences, for the board, the log, the export and the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from bot.board import improvised, placings
from bot.board.faults import unless_faulty
from bot.board.text import Names, called_name, distinct_names, duration, listed, number
from bot.board.view import Line, Weight, view_of
from bot.records import notes
from bot.records.log import Entry
from bot.records.story import StoryEntry
from engine import events, queries
from engine.actions import COURSE
from engine.events import Event
from engine.state import RaceState

LONGEST_NAME_SHOWN = 32
PAUSED = {
    "gm": "The race is paused.",
    "idle": "The race is paused, as nobody has answered for two rounds.",
    "undo": "The race is paused, so that the GM can make changes before it replays.",
}
UNTOLD = Line("(One step could not be put into words. It still counts.)", log_only=True)
_OPTIONS = {"pace": "the pace", "deadline": "the deadline", "bets": "betting"}


def short_names(state: RaceState) -> Names:
    """What the board calls everyone: the name that people would use, unless two would then be alike."""
    names, members = queries.names(state), queries.members(state)
    called = {
        key: called_name(name, person=key in members and not members[key].npc) for key, name in names.items()
    }
    uses = Counter(name.casefold() for name in called.values())
    unique = {key: name if uses[name.casefold()] == 1 else names[key] for key, name in called.items()}
    return distinct_names(unique, LONGEST_NAME_SHOWN)


def narrate(entry: StoryEntry, names: Names) -> list[Line]:
    """An entry's lines. An event that cannot be put into words costs only its own."""
    lines = (unless_faulty(partial(_line, event, entry, names), UNTOLD) for event in entry.events)
    return [line for line in lines if line.sentence or line.working]


def _line(event: Event, entry: StoryEntry, names: Names) -> Line:
    own_words = view_of(entry.after).narrate(event, entry, names)
    return own_words or _shared(event, entry, names) or _note(event, names)


def public_events(entry: Entry) -> list[Event]:
    return [event for event in (each.veiled() for each in entry.events) if event]


def tell(entry: Entry, before: RaceState, *, secrets: bool = False, brief: bool = False) -> list[str]:
    """A log entry, given the race as it stood `before`. With `brief`, it has no arithmetic."""
    after = queries.public(entry.game)
    return _told(entry, queries.public(before), after, queries.names(after), secrets=secrets, brief=brief)


def _told(
    entry: Entry, before: RaceState, after: RaceState, names: Names, *, secrets: bool, brief: bool
) -> list[str]:
    happened = entry.events if secrets else tuple(public_events(entry))
    if brief:  # the next round's heading is no part of what happened
        happened = tuple(each for each in happened if not isinstance(each, events.RoundBegan)) or happened
    lines = []
    for line in narrate(StoryEntry(happened, before, after), names):
        lines += [line.sentence] * bool(line.sentence)
        if not brief:
            working = line.full_working() if line.full_working else line.working
            lines += [f"↳ {part}" for part in (line.description, working) if part]
    return lines


def adjusted(state: RaceState, happened: Iterable[Event], names: Names) -> str:
    """What a GM's Adjust did, given the race after it and its events."""
    lines = narrate(StoryEntry(tuple(happened), state, state), names)
    return "\n".join(line.sentence for line in lines if line.sentence and not line.log_only)


def log_lines(log: Iterable[Entry], *, secrets: bool = False) -> Iterator[str]:
    """A whole log, from the lobby's opening or the start."""
    before = None
    for entry in log:
        after = queries.public(entry.game)
        if not (before and entry.kind == "turn"):  # a turn changes no name
            names = queries.names(after)
        lines = _told(entry, before or after, after, names, secrets=secrets, brief=False)
        yield from (f"(undone) {line}" if entry.undone else line for line in lines)
        before = after


def _shared(event: Event, entry: StoryEntry, names: Names) -> Line | None:
    """The board's heading and foot already say what is `log_only` here."""
    under_way = entry.before.phase != "lobby"
    match event:
        case events.Started():
            return Line("The race starts.", log_only=True)
        case events.RoundBegan(round_number):
            return Line(f"— Round {round_number} —", log_only=True)
        case events.Entered(runner) if not _is_running(entry.after, runner):
            return Line(f"{names[runner]} takes a seat in the stands.", log_only=True)
        case events.Entered(runner) if under_way:
            return Line(f"The GM adds {names[runner]} to the race.")
        case events.Entered(runner):
            return Line(f"{names[runner]} joins the field.", log_only=True)
        case events.Withdrew(runner) if not _is_running(entry.before, runner):
            return Line(f"{names[runner]} is no longer in the stands.", log_only=True)
        case events.Withdrew(runner) if under_way:
            return Line(f"The GM takes {names[runner]} out of the race.")
        case events.Withdrew(runner):
            return Line(f"{names[runner]} is off the start list.")
        case events.Substituted(runner):
            was, now = (queries.names(state)[runner] for state in (entry.before, entry.after))
            return Line(f"{now} has new numbers." if was == now else f"{now} takes over from {was}.")
        case events.Adjusted():
            return Line(_adjustment(event, entry.after, names))
        case events.Stunted():
            return improvised.stunt(event, names)
        case events.Ruled():
            return improvised.ruling(event, names)
        case events.Finished(entrant):
            return Line(f"🏁 The finish line, for {names[entrant]}.", weight=Weight.NEWS)
        case events.Spent(entrant):
            return Line(f"The race is over for {names[entrant]}, who can go no farther.", weight=Weight.NEWS)
        case events.Won(winners):
            first = [each for each in queries.standings(entry.after) if each.id in winners]
            return Line(placings.victory(first, names), log_only=True)
        case events.Ended(early):
            return Line("The race is ended here." if early else "The race is over.", log_only=True)
    return None


def _is_running(state: RaceState, member: str) -> bool:
    """False only of a bystander."""
    found = queries.members(state).get(member)
    return found is None or found.entrant is not None


def _adjustment(event: events.Adjusted, state: RaceState, names: Names) -> str:
    label = view_of(state).label(event.dial)
    whose = "" if event.target == COURSE else f" for {names[event.target]}"
    if isinstance(event.new, bool):
        return f"The GM turns {label} {'on' if event.new else 'off'}{whose}."
    old, new = (value if isinstance(value, str) else number(value) for value in (event.old, event.new))
    if event.dial == "stunt_dc":  # 0 stands for the one that fits the players
        old, new = "", new if event.new else "fit the players"
    if old in ("", new):
        return f"The GM sets the {label}{whose} to {new}."
    return f"The GM changes the {label}{whose} from {old} to {new}."


def _note(event: Event, names: Names) -> Line:
    match event:
        case notes.Opened():
            return Line("The lobby opens.", log_only=True)
        case notes.Paused(reason):
            return Line(f"⏸️ {PAUSED[reason]}", log_only=True)
        case notes.Resumed():
            return Line("The race resumes.")
        case notes.Undone(round_number, reopened, reseeded):
            back_to = f"round {round_number}" if round_number else "the lobby"
            choices = " The choices are open again, and their dice have been seen." if reopened else ""
            seed = " A fresh seed serves new rolls." * reseeded
            return Line(f"↩️ The GM takes the race back to {back_to}.{choices}{seed}")
        case notes.TimedOut(runners):
            return Line(f"⏰ Time is up, so autopilot chooses for {listed(names[each] for each in runners)}.")
        case notes.PlayedOut(runners):
            who = listed(names[runner] for runner in runners)
            return Line(f"Nothing is left to decide, so autopilot runs the rest for {who}.", log_only=True)
        case notes.Prompted(runners, by_autopilot):
            who = "has autopilot choose" if by_autopilot else "chooses"
            return Line(f"The GM {who} for {listed(names[runner] for runner in runners)}.")
        case notes.Seated(runner, taken):
            name = names[runner]
            return Line(f"A player now chooses for {name}." if taken else f"{name} runs on as an NPC.")
        case notes.Cohosted(added):
            return Line(f"The GM {'adds' if added else 'removes'} a co-host.")
        case notes.TookOver():
            return Line("A moderator takes over as GM.")
        case notes.Configured(option, value):
            label = _OPTIONS.get(option, option.replace("_", " "))
            if isinstance(value, bool):
                return Line(f"The GM turns {label} {'on' if value else 'off'}.")
            return Line(f"The GM sets {label} to {duration(value) if isinstance(value, int) else value}.")
        case notes.Restored():
            return Line("The race is restored from a backup. A fresh seed serves new rolls.")
        case notes.Abandoned():
            return Line("Nobody has played for two weeks, so this race makes way for another.")
    raise TypeError(event)
