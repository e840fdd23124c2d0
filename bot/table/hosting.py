"""What the GM does at the table, besides the game's own actions."""

from typing import Any

from msgspec.structs import replace

from bot.records.notes import Abandoned, Cohosted, Configured, Paused, Prompted, TookOver
from bot.records.race import Choice
from bot.table import access, bets, pings, playing
from bot.table.draft import Draft
from engine import queries, reducer
from engine.actions import End, Step, Substitute
from engine.characters import Character
from engine.decisions import Option, runner_of
from engine.errors import Refusal
from engine.input.words import fold

MOST_COHOSTS = 10


def choose_for(draft: Draft, runner: str, option: str) -> Option:
    race = draft.race
    access.require_gm(race, draft.actor)
    reducer.require_phase(race.game, Step)
    decision = next((d for d in queries.decisions(race.game) if d.runner == runner), None)
    if decision is None:
        raise Refusal(f"{queries.names(race.game)[runner]} has nothing to choose right now.")
    named = (each.id for each in decision.options if fold(option) in (fold(each.id), fold(each.label)))
    if (found := next(named, None)) is None:
        offered = " or ".join(each.label for each in decision.options)
        raise Refusal(f"{queries.names(race.game)[runner]} cannot do that this turn. Choose {offered}.")
    chosen = decision.option(found)
    typed = race.choices.get(decision.id, Choice()).rolls
    draft.set(choices={**race.choices, decision.id: Choice(chosen.id, typed, by_gm=True)})
    draft.note(Prompted((runner,)))
    return chosen


def hurry(draft: Draft) -> None:
    """Has autopilot settle whatever the next turn is waiting for."""
    race = draft.race
    access.require_gm(race, draft.actor)
    reducer.require_phase(race.game, Step)
    if race.paused:
        raise Refusal("The race is paused. /gm resume carries on.")
    waiting = [decision for decision in queries.due(race.game) if not race.standing_choice(decision)]
    draft.set(
        choices={**race.choices, **{decision.id: Choice(by_gm=True) for decision in waiting}}, hold_until=0
    )
    if waiting:
        draft.note(Prompted(tuple(decision.runner for decision in waiting), by_autopilot=True))


def substitute(draft: Draft, runner: str, character: Character, user: int | None) -> None:
    """Puts another character in a lane, played by `user` or else by autopilot."""
    access.require_gm(draft.race, draft.actor)
    member = queries.members(draft.race.game).get(runner)
    if member and playing.has_run(draft.race, member.entrant) and user != draft.race.seats.get(runner):
        raise Refusal(f"{member.name} has run their race, and the result is theirs. Add a runner instead.")
    playing.act(draft, Substitute(runner, character, npc=user is None))
    if user != draft.race.seats.get(runner):  # a newcomer is bound by nothing that was chosen for another
        draft.set(choices={key: made for key, made in draft.race.choices.items() if runner_of(key) != runner})
    if user is None:
        draft.seat(runner, None)
    else:
        playing.seat(draft, runner, user)


def pause(draft: Draft) -> None:
    access.require_gm_or_moderator(draft.race, draft.actor)
    reducer.require_phase(draft.race.game, Step)
    if draft.race.paused == "gm":
        raise Refusal("The race is already paused.")
    draft.set(paused="gm")
    draft.note(Paused("gm"))


def end(draft: Draft) -> None:
    if not access.is_own_rematch_lobby(draft.race, draft.actor):
        access.require_gm_or_moderator(draft.race, draft.actor)
    draft.apply(End())


def abandon(draft: Draft) -> None:
    access.require_live(draft.race)
    draft.set(abandoned=True)
    draft.note(Abandoned())
    draft.apply(End())


def cohost(draft: Draft, user: int, *, added: bool) -> None:
    race = draft.race
    access.require_gm(race, draft.actor)
    access.require_live(race)
    if user == race.gm:
        raise Refusal("They are this race's GM.")
    if added == (user in race.cohosts):
        raise Refusal("They are already a co-host." if added else "They are not a co-host.")
    if added and len(race.cohosts) >= MOST_COHOSTS:
        raise Refusal(f"A race has at most {MOST_COHOSTS} co-hosts. Remove one first.")
    draft.set(
        cohosts=(*race.cohosts, user) if added else tuple(each for each in race.cohosts if each != user)
    )
    draft.admit(user, insider=True)
    draft.note(Cohosted(added))


def take_over(draft: Draft) -> None:
    race, user = draft.race, draft.actor.id
    access.require_moderator(draft.actor)
    access.require_live(race)
    if user == race.gm:
        raise Refusal("You are already this race's GM.")
    draft.set(gm=user, cohosts=tuple(each for each in race.cohosts if each != user))
    draft.admit(user, insider=True)
    draft.note(TookOver())
    pings.add(draft, "takeover", (race.gm,))


def configure(draft: Draft, **changes: Any) -> None:
    race = draft.race
    access.require_gm(race, draft.actor)
    access.require_live(race)
    if changes.get("pace", race.options.pace) != race.options.pace:
        changes = {
            "deadline": 0
        } | changes  # a day is no deadline for live play, nor a minute for play by post
    options = replace(race.options, **changes)
    bets.require_possible(race.game, options)
    if options.deadline and not options.seconds:
        raise Refusal("The manual pace has no deadline. Choose live or post as the pace too.")
    same_clock = (options.pace, options.seconds) == (race.options.pace, race.options.seconds)
    draft.set(options=options, wait=race.wait if same_clock else None)
    for option in options.__struct_fields__:
        if (value := getattr(options, option)) != getattr(race.options, option):
            if option != "deadline":
                draft.note(Configured(option, value))
            elif options.seconds:
                draft.note(Configured(option, options.seconds))
