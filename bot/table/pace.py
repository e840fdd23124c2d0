"""Keeps a race moving: takes every turn that can be taken, and runs the clock on the rest."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.records.notes import Paused, TimedOut
from bot.records.race import Choice, Race, Wait
from bot.table.access import takes_part
from bot.table.draft import Draft, Ping
from engine import queries
from engine.decisions import Decision

SECONDS = {"live": 2 * 60, "post": 24 * 60 * 60}
SILENT_ROUNDS_TO_PAUSE = 2
# A bell that rings this late was held up by a fault, during which players may not have got through.
LATE_BELL = 30

# Autopilot's option for a decision, or None while its table is still being worked out.
Pilot = Callable[[Race, Decision], str | None]


def note_presence(draft: Draft, users: Iterable[int]) -> None:
    """These people have used a control since the last change, be it only to look."""
    for user in users:
        draft.set(used_this_round=True)
        if takes_part(draft.race, user):
            draft.set(active_at=draft.now)
        if draft.race.habit(user).missed:
            draft.set_habit(user, missed=0, missed_round=0)


def forgive_absences(draft: Draft) -> None:
    """Everyone who missed a deadline is asked again."""
    draft.set(
        habits={user: replace(each, missed=0, missed_round=0) for user, each in draft.race.habits.items()}
    )


def advance(draft: Draft, pilot: Pilot, round_seconds: float) -> None:
    """Takes turns until one needs a person or a wait, and sets when to look at the race again."""
    wake_at = None
    round_seen = draft.before.game.round
    while draft.race.game.phase == "running" and not draft.race.paused:
        _drop_stale_wait(draft)
        if draft.race.game.round != round_seen:
            round_seen = draft.race.game.round
            if not _open_round(draft, round_seconds):
                wake_at = None if draft.race.paused else draft.race.hold_until
                break
        race = draft.race
        due = [(decision, race.standing_choice(decision)) for decision in queries.due(race.game)]
        if not all(made for _, made in due):
            wake_at = _wait_for_people(draft)
            break
        settled = [(d, _settle(race, d, made, pilot)) for d, made in due if made]
        if race.hold_until > draft.now or any(made.option is None for _, made in settled):
            wake_at = max(race.hold_until, draft.now)
            break
        draft.take_turn(settled)
    if draft.race.game.phase != "running" or draft.race.paused:
        draft.set(wait=None, hold_until=0)
    draft.set(wake_at=wake_at)


def would_move(race: Race) -> bool:
    return race.game.phase == "running" and all(map(race.standing_choice, queries.due(race.game)))


def ring(draft: Draft, up_since: float) -> None:
    """Acts on the clock: a reminder at half time, and autopilot at the deadline."""
    race, wait = draft.race, draft.race.wait
    if wait is None or wait.expired or draft.now < wait.next_bell or not (awaited := race.awaited()):
        return
    back_since = draft.now if draft.now - wait.next_bell > LATE_BELL else up_since
    users = tuple(dict.fromkeys(race.seats[decision.runner] for decision in awaited))
    if wait.since < back_since and wait.deadline < back_since + SECONDS["live"]:
        draft.set(wait=None)  # the bot was away for the end of their time, so they get it again
    elif draft.now < wait.deadline:
        draft.set(wait=replace(wait, reminded=True))
        draft.pings.append(Ping("reminder", users))
    else:
        draft.set(wait=replace(wait, expired=True), missed_this_round=True)
        for user in users:
            draft.set_habit(user, missed=race.habit(user).missed + 1, missed_round=race.game.round)
        draft.note(TimedOut(tuple(decision.runner for decision in awaited)))


def _settle(race: Race, decision: Decision, made: Choice, pilot: Pilot) -> Choice:
    if made.option is not None:
        return made
    return Choice(pilot(race, decision) if decision.advised else decision.default)


def _open_round(draft: Draft, round_seconds: float) -> bool:
    """Closes the books on the last round. Returns whether the new one may begin at once."""
    race = draft.race
    silent = 0 if race.used_this_round else race.silent_rounds + race.missed_this_round
    draft.set(silent_rounds=silent, used_this_round=False, missed_this_round=False, hold_until=0)
    if silent >= SILENT_ROUNDS_TO_PAUSE:
        draft.set(paused="idle")
        draft.note(Paused("idle"))
        return False
    if race.game.round > 1 and all(map(race.standing_choice, queries.decisions(race.game))):
        draft.set(hold_until=draft.now + round_seconds)
        return False
    return True


def _wait_key(race: Race) -> str:
    if race.options.pace == "post":
        return f"round {race.game.round}"
    return " ".join(decision.id for decision in queries.due(race.game))


def _drop_stale_wait(draft: Draft) -> None:
    if draft.race.wait and draft.race.wait.key != _wait_key(draft.race):
        draft.set(wait=None)


def _wait_for_people(draft: Draft) -> float | None:
    race = draft.race
    seconds = SECONDS.get(race.options.pace)
    wait = (race.wait or Wait(_wait_key(race), draft.now, draft.now + seconds)) if seconds else None
    draft.set(wait=wait, page_asked=True)
    return wait.next_bell if wait else None
