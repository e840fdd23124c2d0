"""Who may do what. Every change to a race passes through one of these checks."""

from bot.records.race import Actor, Race
from engine import queries, reducer
from engine.actions import Action, Start
from engine.errors import Refusal
from engine.state import Member


def require_gm(race: Race, actor: Actor) -> None:
    if not race.is_gm(actor.id):
        can_take_over = actor.moderator and not race.over
        way_out = "With Manage Server you can /gm takeover first." if can_take_over else "Ask them to."
        raise Refusal(f"Only this race's GM and co-hosts can do that. {way_out}")


def require_gm_or_moderator(race: Race, actor: Actor) -> None:
    if not (race.is_gm(actor.id) or actor.moderator):
        raise Refusal("Only this race's GM, its co-hosts and members with Manage Server can do that.")


def require_moderator(actor: Actor) -> None:
    if not actor.moderator:
        raise Refusal("Only members with the Manage Server permission can do that.")


def require_runners(race: Race, actor: Actor) -> list[str]:
    """The runners that the actor controls, of which there must be one."""
    if runners := race.runners_of(actor.id):
        return runners
    raise no_runner(race)


def no_runner(race: Race) -> Refusal:
    way_in = "Tap Enter on the cup's message." if race.cup else "Tap Join first."
    if race.game.phase != "lobby":
        way_in = "The GM can /gm add or /gm substitute you."
    return Refusal(f"You have no runner in this race. {way_in}")


def require_member(race: Race, runner: str) -> Member:
    if member := queries.members(race.game).get(runner):
        return member
    raise Refusal("That runner is not in this race.")


def require_performer(race: Race, actor: Actor, action: Action) -> None:
    """Allows the GM, and the player whose runner's action it is. In a lobby, NPCs are the GM's alone."""
    if isinstance(action, Start) and is_own_rematch_lobby(race, actor):
        return
    runner = action.performer()
    theirs = runner is not None and race.seats.get(runner) == actor.id
    if not theirs or (race.game.phase == "lobby" and queries.members(race.game)[str(runner)].npc):
        require_gm(race, actor)


def is_own_rematch_lobby(race: Race, actor: Actor) -> bool:
    """Whether the actor is the runner who opened this lobby, for whom its GM may have gone home."""
    return race.game.phase == "lobby" and race.rematch_by == actor.id and bool(race.own_runners(actor.id))


def require_host_or_runner(race: Race, actor: Actor) -> None:
    if not (race.is_gm(actor.id) or race.own_runners(actor.id)):
        raise Refusal("Only this race's hosts and runners can do that. /race new opens a race of your own.")


def require_live(race: Race) -> None:
    reducer.require_phase(race.game, Action)


def takes_part(race: Race, user: int) -> bool:
    return race.is_gm(user) or user in race.seats.values()
