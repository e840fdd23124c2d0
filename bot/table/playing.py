"""What players do at the table."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.records.notes import Resumed, Seated
from bot.records.race import Actor, Choice, Race, Rolls
from bot.table import access, bets, fitting, pace, pings
from bot.table.draft import Draft, TypedDice
from engine import games, queries, real_dice, reducer
from engine.actions import Action, Enter, Start, Step, Substitute, Withdraw
from engine.characters import Character
from engine.decisions import Decision, Option, Orders
from engine.errors import Refusal
from engine.events import Entered
from engine.real_dice import RealRoll
from engine.state import Events


class TurnOver(Refusal):
    """A click for a decision that is no longer open."""


class Chosen(NamedTuple):
    decision: Decision
    option: Option


def act(draft: Draft, action: Action, rolls: TypedDice | None = None) -> Events:
    """Any action but a turn: the GM's, or one that names the actor's own runner as its performer."""
    access.require_performer(draft.race, draft.actor, action)
    if rolls and not draft.race.options.real_dice:
        raise Refusal("This race does not use real dice any more. Leave the die out, and I roll it.")
    before = draft.race
    events = carry_out(draft, action, rolls)
    if before.cup and not before.is_gm(draft.actor.id) and _changed_teams(before, draft.race):
        raise Refusal("In a cup, only the GM can change the teams.")
    return events


def _changed_teams(before: Race, after: Race) -> bool:
    old, new = queries.members(before.game), queries.members(after.game)
    return any(old[each].entrant != new[each].entrant for each in old.keys() & new.keys())


def carry_out(draft: Draft, action: Action, rolls: TypedDice | None = None) -> Events:
    """Applies an action that has been allowed, with what it means for bets and early choices."""
    if isinstance(action, Start):
        fitting.require_fit(draft)
    in_lobby = draft.race.game.phase == "lobby"
    events = draft.apply(action, rolls)
    if not any(event.veiled() for event in events):
        if events:  # a fit that came later would be undone with it, and that would give it away
            fitting.require_fit(draft)
        return events  # so would a refund or a warning
    if action.adjusts or (in_lobby and not isinstance(action, Start)):
        bets.refund_open(draft)
    if action.warns:
        pings.warn_of_change(draft, events)
    return events


def join(draft: Draft, action: Action, user: int | None = None) -> str:
    """Applies an action that enters one member, and seats the actor on them, or the GM's `user`."""
    race = draft.race
    if user is not None:
        access.require_gm(race, draft.actor)
    elif race.cup and isinstance(action, Enter):
        raise Refusal("This race is part of a cup, which enters its runners. Tap Enter on the cup's message.")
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
    if race.cup and race.game.phase == "lobby" and not all(member.npc for member in leaving):
        raise Refusal(
            "You are in this race through its cup. Tap Withdraw on the cup's message to leave that, "
            "or do nothing and autopilot runs for you."
        )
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
    return any(each.id == entrant and each.outcome for each in queries.standings(race.game))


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
    made = replace(choice_to_change(draft.race, decision, option, typing=rolls is not None), option=option)
    chosen = Chosen(decision, decision.option(option))
    if rolls is not None:
        made = replace(
            made, rolls=real_dice.bind(real_rolls(draft.race, decision, option), rolls, made.rolls)
        )
    draft.set(choices={**draft.race.choices, decision.id: made})
    if draft.race.paused == "idle":
        resume(draft)
    return chosen


def real_rolls(race: Race, decision: Decision, option: str) -> Sequence[RealRoll]:
    """The dice that a player may type for an option. They give no secret away."""
    state = queries.public(race.game)
    return games.rules_of(state).real_rolls(state, decision, decision.option(option).id)


def choice_to_change(race: Race, decision: Decision, option: str, *, typing: bool) -> Choice:
    """What stands for a decision so far. Of a fixed choice, its player can only correct the real dice."""
    made = race.choices.get(decision.id, Choice())
    if not (made.fixed and made.fits(decision)):
        return Choice(rolls=made.rolls)
    # A kept turn's other dice came from the seed, and have been seen.
    can_type = race.options.real_dice and made.option is not None and bool(made.rolls or not made.kept)
    if can_type and typing and option == made.option:
        return made
    why = (
        "The undo kept the choice that was made for this turn. The GM can change it with /gm act."
        if made.kept
        else "The GM has made this turn's choice for you. Ask them if you want it changed."
    )
    dice = f" To change your dice, tap {decision.option(str(made.option)).label}." if can_type else ""
    raise Refusal(why + dice)


def set_autopilot(draft: Draft, on: bool) -> None:
    access.require_live(draft.race)
    access.require_runners(draft.race, draft.actor)
    draft.set_attendance(draft.actor.id, autopilot=on, orders={})


def set_orders(draft: Draft, orders: Orders) -> None:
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
    if race.paused == "idle" and pace.nobody_would_be_asked(race):
        pace.forgive_absences(draft)  # or the rest of the race would run at once, with nobody there
    draft.set(paused=None, silent_rounds=0)
    draft.note(Resumed())
