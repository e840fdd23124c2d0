"""Keeps a race moving: takes every turn that can be taken, and runs the clock on the rest."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from bot.records.notes import Paused, PlayedOut, TimedOut
from bot.records.race import AUTOPILOT, USUAL_SECONDS, Choice, Race, Wait
from bot.table import pings
from bot.table.access import takes_part
from bot.table.draft import Draft
from engine import queries
from engine.decisions import Decision

SILENT_ROUNDS_TO_PAUSE = 2
# A timer that fires this late was held up by a fault, during which players may not have got through.
LATE_SECONDS = 30
# With a longer deadline people are not watching the board, so they are pinged when their choice comes up.
WATCHED_SECONDS = 10 * 60
# A race that is played out goes on in another change after this many, so that other races get their turn.
MOST_TURNS_AT_ONCE = 40

# Autopilot's option for a decision, or None while that is still being worked out.
Autopilot = Callable[[Race, Decision], str | None]


def note_presence(draft: Draft, users: Iterable[int]) -> None:
    """These people have used a control since the last change, be it only to look."""
    for user in users:
        draft.set(used_this_round=True)
        if takes_part(draft.race, user):
            draft.set(active_at=draft.now)
        if draft.race.attendance_of(user).missed:
            draft.set_attendance(user, missed=0, missed_round=0)


def forgive_absences(draft: Draft) -> None:
    """Everyone who missed a deadline is asked again."""
    draft.set(
        attendance={
            user: replace(each, missed=0, missed_round=0) for user, each in draft.race.attendance.items()
        }
    )


def nobody_would_be_asked(race: Race) -> bool:
    """Whether every player who is still running is on autopilot."""
    running = {entrant.id for entrant in queries.standings(race.game) if not entrant.outcome}
    members = queries.members(race.game).values()
    return not any(race.player(member.id) for member in members if member.entrant in running)


def advance(draft: Draft, autopilot: Autopilot, round_seconds: float) -> None:
    """Takes turns until one needs a person or a wait, and sets when to look at the race again."""
    wake_at: float | None = None
    wait: Wait | None = None
    round_seen, turns = draft.before.game.round, 0
    while draft.race.game.phase == "running" and not draft.race.paused:
        playing_out = draft.race.playing_out
        if draft.race.game.round != round_seen:
            round_seen = draft.race.game.round
            if not playing_out:
                _open_round(draft, round_seconds)
            if draft.race.paused:
                break
        race = draft.race
        due = [(decision, race.standing_choice(decision)) for decision in queries.due(race.game)]
        if not all(made for _, made in due):
            wait = _wait_for_people(draft, race.awaited())
            wake_at = wait.next_check if wait else None
            break
        settled = [(d, _settle(race, d, made, autopilot)) for d, made in due if made]
        held = race.hold_until > draft.now and not playing_out
        if held or turns == MOST_TURNS_AT_ONCE or any(made.option is None for _, made in settled):
            wake_at = race.hold_until if held else draft.now
            # In play by post, the clock runs on for those further down the round.
            wait = _wait_for_people(draft, race.awaited())
            break
        if playing_out:
            _note_played_out(draft, (decision for decision, made in due if made == AUTOPILOT))
        draft.take_turn(settled)
        turns += 1
    if draft.race.game.phase != "running" or draft.race.paused:
        draft.set(hold_until=0)
    draft.set(wait=wait, wake_at=wake_at)


def would_move(race: Race) -> bool:
    return race.game.phase == "running" and all(map(race.standing_choice, queries.due(race.game)))


def check_clock(draft: Draft, reachable_since: float) -> None:
    """Pings whoever is awaited at half time, and hands their choices to autopilot at the deadline."""
    race, wait = draft.race, draft.race.wait
    if wait is None or draft.now < wait.next_check or not (awaited := race.awaited()):
        return
    back_since = draft.now if draft.now - wait.next_check > LATE_SECONDS else reachable_since
    users = tuple(dict.fromkeys(race.seats[decision.runner] for decision in awaited))
    if wait.since < back_since and wait.deadline < back_since + USUAL_SECONDS["live"]:
        draft.set(wait=None)  # the bot was away for the end of their time, so they get it again
    elif not wait.reminded:
        # However late this is, they have time to act on it.
        shortest = min(USUAL_SECONDS["live"], wait.deadline - wait.since) / 4
        draft.set(wait=replace(wait, reminded=True, deadline=max(wait.deadline, draft.now + shortest)))
        pings.withdraw(draft, "turn", "reminder")
        pings.add(draft, "reminder", users, (decision.id for decision in awaited))
    else:
        draft.set(wait=None, missed_this_round=True)
        for user in users:
            draft.set_attendance(
                user, missed=race.attendance_of(user).missed + 1, missed_round=race.game.round
            )
        draft.note(TimedOut(tuple(decision.runner for decision in awaited)))


def _settle(race: Race, decision: Decision, made: Choice, autopilot: Autopilot) -> Choice:
    if made.option is not None:
        return made
    return Choice(autopilot(race, decision) if decision.advised else decision.default)


def _note_played_out(draft: Draft, decisions: Iterable[Decision]) -> None:
    """Says, once for each, that autopilot is choosing for a player who would have been asked."""
    race = draft.race
    unasked = tuple(
        decision.runner
        for decision in decisions
        if race.player(decision.runner) and not decision.automatic and decision.runner not in race.played_out
    )
    if unasked:
        draft.set(played_out=(*race.played_out, *unasked))
        draft.note(PlayedOut(unasked))


def _most_are_absent(race: Race) -> bool:
    """Silence says nothing of those who had no turn to answer with, such as a relay holder's teammates."""
    members = queries.members(race.game)
    players = {user for runner, user in race.seats.items() if members[runner].entrant}
    return 2 * sum(bool(race.attendance_of(user).missed) for user in players) > len(players)


def _open_round(draft: Draft, round_seconds: float) -> None:
    """Pauses a race that nobody is playing, and holds back a round that asks nobody anything."""
    race = draft.race
    silent = 0 if race.used_this_round else race.silent_rounds + race.missed_this_round
    draft.set(silent_rounds=silent, used_this_round=False, missed_this_round=False, hold_until=0)
    if silent >= SILENT_ROUNDS_TO_PAUSE and _most_are_absent(race):
        draft.set(paused="idle")
        draft.note(Paused("idle"))
    elif race.game.round > 1 and all(map(race.standing_choice, queries.decisions(race.game))):
        draft.set(hold_until=draft.now + round_seconds)


def _wait_for_people(draft: Draft, awaited: Sequence[Decision]) -> Wait | None:
    """The clock starts again for each choice that comes up, so that everyone has the whole time."""
    race, seconds = draft.race, draft.race.options.seconds
    if not (seconds and awaited):
        return None
    asked = race.wait.asked if race.wait else ()
    if not (new := [each for each in awaited if each.id not in asked or _has_just_lapsed(draft, each)]):
        return race.wait
    if not race.wait:
        pings.withdraw(draft, "turn", "reminder")
    if race.options.pace == "post" or seconds > WATCHED_SECONDS:
        pings.add(draft, "turn", (race.seats[d.runner] for d in new), (d.id for d in new))
    still_open = (d.id for d in queries.decisions(race.game) if d.id in asked or d in new)
    return Wait(tuple(still_open), draft.now, draft.now + seconds)


def _has_just_lapsed(draft: Draft, awaited: Decision) -> bool:
    """Whether this change has ruled out what was chosen early, as a stunt that winds a runner does a push."""
    return awaited.id in draft.race.choices and all(each.id != awaited.id for each in draft.before.awaited())
