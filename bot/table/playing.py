"""What players do at the table."""

from typing import NamedTuple

from bot.records.notes import Resumed, Seated
from bot.records.race import Actor, Choice, Race, Rolls
from bot.table import access, bets, fitting, pace, pings
from bot.table.draft import Draft
from engine import games, queries, reducer
from engine.actions import Action, Start, Step, Substitute, Withdraw
from engine.characters import Character
from engine.decisions import Decision, Option, Orders
from engine.errors import Refusal
from engine.events import Entered
from engine.state import Events


class TurnOver(Refusal):
    """A click for a decision that is no longer open."""


class Chosen(NamedTuple):
    decision: Decision
    option: Option


def act(draft: Draft, action: Action) -> Events:
    """Any action but a turn: the GM's, or one that names the actor's own runner as its performer."""
    access.require_performer(draft.race, draft.actor, action)
    return carry_out(draft, action)


def carry_out(draft: Draft, action: Action) -> Events:
    """Applies an action that has been allowed, with what it means for bets and early choices."""
    if isinstance(action, Start):
        fitting.require_fit(draft)
    before = draft.race
    events = draft.apply(action)
    if not any(event.veiled() for event in events):
        return events  # a refund or a warning would give it away
    if action.adjusts or (before.game.phase == "lobby" and not isinstance(action, Start)):
        bets.refund_open(draft)
    if action.warns:
        changeable = {key for key, made in before.choices.items() if not made.fixed}
        if early := [
            d for d in queries.decisions(before.game) if d.id in changeable and d.runner in before.seats
        ]:
            pings.withdraw(draft, "course")
            pings.add(draft, "course", (before.seats[d.runner] for d in early), (d.id for d in early))
    return events


def join(draft: Draft, action: Action, user: int | None = None) -> str:
    """Applies an action that enters one member, and seats the actor on them, or the GM's `user`."""
    race = draft.race
    if user is not None:
        access.require_gm(race, draft.actor)
    elif action.adjusts and race.game.phase == "running":
        raise Refusal("The race has started. The GM can add you with /gm add or /gm substitute.")
    runner = next(event.runner for event in carry_out(draft, action) if isinstance(event, Entered))
    seat(draft, runner, user or draft.actor.id)
    return runner


def seat(draft: Draft, runner: str, user: int) -> None:
    require_one_entrant(draft, runner, user)
    draft.seat(runner, user)


def require_one_entrant(draft: Draft, runner: str, user: int) -> None:
    """One person plays for one entrant, so that they never choose against themselves."""
    members = queries.members(draft.race.game)
    for held in (members[each] for each in draft.race.runners_of(user) if each != runner):
        if None not in (held.entrant, members[runner].entrant) and held.entrant != members[runner].entrant:
            who = "You are" if user == draft.actor.id else "They are"
            raise Refusal(f"{who} already in this race as {held.name}.")


def leave(draft: Draft) -> None:
    """In the lobby the actor's own runner leaves with them. Any other runs on as an NPC."""
    race = draft.race
    access.require_live(race)
    members = queries.members(race.game)
    held = [members[runner] for runner in access.require_runners(race, draft.actor)]
    # Their own bystander stays theirs, or leaving would buy a fresh one with all its cheers.
    if not (leaving := [member for member in held if member.entrant or member.npc]):
        raise Refusal("You are only watching from the stands, so there is nothing to leave.")
    # Places and records go to whoever holds the seat at the end.
    if not (leaving := [member for member in leaving if not has_run(race, member.entrant)]):
        raise Refusal("Your race is run and your result stands, so there is nothing to leave.")
    for member in leaving:
        if race.game.phase == "lobby" and not member.npc:
            draft.set(seats={each: user for each, user in draft.race.seats.items() if each != member.id})
            carry_out(draft, Withdraw(member.id))
        else:
            draft.note(Seated(member.id, taken=False), undoable=True)
            draft.seat(member.id, None)


def leave_the_stands(draft: Draft, user: int) -> None:
    """For the GM to bring in a person who has been taking part as a bystander, under their own name."""
    members = queries.members(draft.race.game)
    for member in (members[runner] for runner in draft.race.runners_of(user)):
        if not (member.entrant or member.npc):
            act(draft, Withdraw(member.id))


def change_character(draft: Draft, runner: str, character: Character) -> None:
    if draft.race.game.phase == "running":
        raise Refusal("The race has started, so only the GM can change your numbers, with /gm adjust.")
    carry_out(draft, Substitute(runner, character))


def has_run(race: Race, entrant: str | None) -> bool:
    return any(each.id == entrant and each.status != "running" for each in queries.standings(race.game))


def open_decision(race: Race, actor: Actor, moment: str | None = None) -> Decision:
    """The actor's decision at `moment`, or their next one."""
    reducer.require_phase(race.game, Step)
    runners = access.require_runners(race, actor)
    decisions = queries.decisions(race.game)
    own = [d for d in decisions if d.runner in runners and moment in (None, d.moment)]
    if own:
        return own[0]
    if has_run(race, queries.members(race.game)[runners[0]].entrant):
        raise Refusal("Your race is run, so you have no turn to take.")
    if moment is None or any(decision.moment == moment for decision in decisions):
        names = queries.names(race.game)
        next_up = [f"{names[decision.runner]} is up next." for decision in queries.due(race.game)]
        raise TurnOver(" ".join(["You have nothing to choose right now.", *next_up[:1]]))
    raise TurnOver("That turn is over, and this click changed nothing. Use the latest board.")


def choose(draft: Draft, moment: str | None, option: str, rolls: Rolls | None = None) -> Chosen:
    """Stores a choice, in secret. It can be changed until the turn, and without `rolls` keeps any typed."""
    decision = open_decision(draft.race, draft.actor, moment)
    if rolls and not draft.race.options.real_dice:
        raise Refusal("This race does not use real dice any more. Tap your choice again.")
    if rolls:
        games.rules_of(draft.race.game).check_typed_dice(queries.public(draft.race.game), decision, rolls)
    earlier = draft.race.choices.get(decision.id)
    if earlier and earlier.kept and earlier.fits(decision):
        raise Refusal(
            "The undo kept the choice that was made for this turn. The GM can change it with /gm act."
        )
    if earlier and earlier.by_gm and earlier.fits(decision):
        raise Refusal("The GM has made this turn's choice for you. Ask them if you want it changed.")
    chosen = Chosen(decision, decision.option(option))
    if rolls is None:
        rolls = earlier.rolls if earlier else {}
    draft.set(choices={**draft.race.choices, decision.id: Choice(option, rolls)})
    if draft.race.paused == "idle":
        resume(draft)
    return chosen


def set_autopilot(draft: Draft, on: bool) -> None:
    access.require_live(draft.race)
    access.require_runners(draft.race, draft.actor)
    draft.set_attendance(draft.actor.id, autopilot=on, orders={})


def set_orders(draft: Draft, orders: Orders) -> None:
    rules = games.rules_of(draft.race.game)
    if not orders.keys() <= set(rules.orders):
        raise Refusal(f"That order is for another game, and this is a {rules.name}.")
    set_autopilot(draft, on=False)
    draft.set_attendance(draft.actor.id, orders=orders)


def resume(draft: Draft) -> None:
    """Anyone who takes part can end a pause for silence. Any other is the GM's to end."""
    race = draft.race
    if not (race.paused == "idle" and access.takes_part(race, draft.actor.id)):
        access.require_gm(race, draft.actor)
    access.require_live(race)
    if not race.paused:
        raise Refusal("The race is not paused.")
    if race.paused == "idle":  # or the rest of the race would run at once, with nobody there
        pace.forgive_absences(draft)
    draft.set(paused=None, silent_rounds=0)
    draft.note(Resumed())
