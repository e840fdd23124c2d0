"""Taking part without a baton: coaching, cheering, casting, and fighting in a pit."""

from collections.abc import Callable

from discord.app_commands import Range

from bot.commands import lookup
from bot.commands.entering import character_for, entry
from bot.discord.call import Call
from bot.discord.routing import control, slash
from bot.games.relay import panels
from bot.games.relay.commands.common import coachable, relay_group, relay_of
from bot.table import coaching, playing
from bot.table.draft import Draft
from bot.table.service import Change
from engine import queries, reducer
from engine.actions import Action, Step
from engine.characters import Character, Character5e
from engine.errors import Refusal
from engine.input.numbers import whole_number
from engine.input.validation import changed
from engine.relay.arithmetic import cheers_allowed
from engine.relay.members import Watch
from engine.relay.pits import EnterPit, Fight, open_pit
from engine.relay.ready_made import ready_made
from engine.relay.state import Relay, Runner
from engine.relay.support import CIRCLES, Cast, Cheer


async def _running(call: Call) -> tuple[Relay, int]:
    race = await call.race()
    reducer.require_phase(relay_of(race), Step)
    return queries.public(relay_of(race)), race.id


async def _found(call: Call, name: str) -> str:
    return lookup.find("runner", name, lookup.runner_ids(relay_of(await call.race())))


async def _runners(call: Call) -> list[str]:
    relay = relay_of(await call.race())
    return [runner.name for team in relay.running() for runner in relay.yet_to_run(team)]


async def _others(call: Call) -> list[str]:
    relay = relay_of(await call.race())
    bard = await _bard(call, relay)
    return [name for name in await _runners(call) if not bard or name != relay.member(bard).name]


async def _npcs(call: Call) -> list[str]:
    race = await call.race()
    offered = {queries.names(race.game)[each] for each in coachable(race, call.actor.id)}
    return [name for name in await _runners(call) if name in offered]


async def _take_part(
    call: Call,
    action: Callable[[str], Action],
    done: str,
    suits: Callable[[Relay, Runner], bool],
    named: str | None = None,
) -> None:
    """Acts as the member `named`, or the caller's who best `suits`. A caller with none joins the stands."""
    await _running(call)
    chosen = await _found(call, named) if named else None
    character = await _as_bystander(call)

    def act(draft: Draft) -> None:
        relay = relay_of(draft.race)
        own = [relay.member(each) for each in draft.race.runners_of(call.actor.id)]
        best = max(own, key=lambda member: (member.fit, suits(relay, member)), default=None)
        member = chosen or (best and best.id)
        if not member:
            newcomer = entry(draft.race, character, None).character
            assert isinstance(newcomer, Character5e)
            member = playing.join(draft, Watch(newcomer))
        playing.act(draft, action(member))

    await call.change(act, done)


async def _as_bystander(call: Call) -> Character:
    """The caller's character. Someone who has none can still use `/relay cheer`."""
    character = await character_for(call, await call.race(), call.interaction.user)
    return _stand_in(character.name) if character == ready_made(character.name) else character


def _stand_in(name: str) -> Character5e:
    return changed(ready_made(name), bard_level=1)


async def _bard(call: Call, relay: Relay) -> str | None:
    """The caller's bard who has a cheer left, or "" for one who has yet to join the stands.

    A spectator's stand-in is no bard of their own making, so they are offered no cheer.
    """
    own = [relay.member(each) for each in (await call.race()).runners_of(call.actor.id)]
    if not own:
        character = await character_for(call, await call.race(), call.interaction.user)
        return "" if isinstance(character, Character5e) and character.bard_level else None
    real = (each for each in own if relay.team_of(each.id) or each.character != _stand_in(each.name))
    bards = (each for each in real if each.character.bard_level and each.fit)
    return next((each.id for each in bards if each.cheers < cheers_allowed(each.character)), None)


def _holds_baton(relay: Relay, member: Runner) -> bool:
    return any(team.holder is member for team in relay.running())


@control("relay-support")
async def show_support(call: Call) -> None:
    relay, race_id = await _running(call)
    npcs = coachable(await call.race(), call.actor.id)
    await call.reply.show(panels.support_panel(relay, race_id, npcs, await _bard(call, relay)))


@slash(relay_group, "coach", runner=_npcs)
async def coach(call: Call, runner: str) -> None:
    """Coach an NPC runner: you make all their choices.

    Args:
        runner: Whom
    """
    await _coach(call, await _found(call, runner))


@control("relay-coach")
async def coach_picked(call: Call) -> None:
    await _coach(call, call.picked[0])


async def _coach(call: Call, found: str) -> None:
    def done(change: Change[bool]) -> str:
        name = queries.names(change.race.game)[found]
        if change.result:
            return f"You are coaching {name}. Their buttons are yours."
        return f"{name} is the GM's rival, so I have asked the GM. If they agree, the board will say so."

    await call.change(lambda draft: coaching.coach(draft, found), done)


@slash(relay_group, "cheer", runner=_others, bard=lookup.runners)
async def cheer(call: Call, runner: str, bard: str | None = None) -> None:
    """As a bard, give a runner an inspiration die.

    Args:
        runner: Whom to cheer
        bard: The GM can name an NPC who cheers. The default is you
    """
    await _cheer(call, await _found(call, runner), bard)


@control("relay-cheer")
async def cheer_picked(call: Call) -> None:
    await _cheer(call, call.picked[0])


async def _cheer(call: Call, found: str, bard: str | None = None) -> None:
    await _take_part(
        call,
        lambda member: Cheer(member, found),
        "They have your inspiration die.",
        lambda _, member: member.character.bard_level > 0 and member.id != found,
        bard,
    )


@slash(relay_group, "cast", target=_runners, caster=lookup.runners)
async def cast(
    call: Call, spell: Range[str, 1, 80], circle: Range[int, 0, 9], target: str, caster: str | None = None
) -> None:
    """Declare a spell, for the GM to approve. The race goes on meanwhile.

    Args:
        spell: Its name
        circle: Its circle, or level. 0 is a cantrip
        target: The runner to help or hinder
        caster: The GM can name an NPC who casts it. The default is you
    """
    await _declare(call, spell, circle, await _found(call, target), caster)


async def _declare(call: Call, spell: str, circle: int, target: str, caster: str | None = None) -> None:
    done = "Your spell is declared, and awaits the GM."
    await _take_part(call, lambda member: Cast(member, spell, circle, target), done, _holds_baton, caster)


@control("relay-cast")
async def ask_spell(call: Call) -> None:
    relay, race_id = await _running(call)
    target = relay.member(call.picked[0])
    await call.reply.ask(panels.spell_form(race_id, target.id, target.name))


@control("relay-cast-typed")
async def cast_typed(call: Call, target: str) -> None:
    typed = call.typed["circle"].strip().casefold()
    circle = 0 if typed == "cantrip" else whole_number(typed, *CIRCLES, "circle", "level")
    await _declare(call, call.typed["spell"], circle, target)


@control("relay-pit")
async def show_pit(call: Call, pit: str) -> None:
    relay, race_id = await _running(call)
    gm = (await call.race()).is_gm(call.actor.id)
    await call.reply.show(panels.pit_panel(relay, race_id, open_pit(relay, int(pit)), gm=gm))


@control("relay-back")
async def enter_pit(call: Call, pit: str) -> None:
    await _take_part(
        call,
        lambda member: EnterPit(int(pit), call.picked[0], member),
        "You are in the pit. Once it has two gladiators, tap Fight on the board for each bout.",
        lambda relay, member: not _holds_baton(relay, member),
    )


@control("relay-fight")
async def fight(call: Call, pit: str) -> None:
    """A gladiator's tap is one bout. The GM's is the whole fight."""

    def bout(draft: Draft) -> None:
        race, user = draft.race, call.actor.id
        gladiators = open_pit(relay_of(race), int(pit)).gladiators
        own = next((each.member for each in gladiators if race.seats.get(each.member) == user), None)
        if not (own or race.is_gm(user)):
            raise Refusal("Only the two gladiators, or the GM, can start a bout.")
        playing.act(draft, Fight(int(pit), own))

    await call.change(bout, "The bout is fought. See the board.")
