"""The GM's hand in a running relay: zones, pits and spells."""

from typing import Literal

from discord.app_commands import Range

from bot.commands.panel import rulings
from bot.discord.call import Call
from bot.discord.routing import control, gm_group, slash
from bot.games.relay import panels
from bot.games.relay.commands.common import act_and_show, as_gm
from bot.games.relay.commands.game_commands import RelayCommands
from engine.checks import read_checks
from engine.effects import Effect
from engine.input.validation import checked
from engine.relay import tables
from engine.relay.course import leg_at
from engine.relay.file import ZoneKeys, zone_of
from engine.relay.pits import ClosePit, EnterPit, OpenPit
from engine.relay.support import TurnDownSpell, declared_spell
from engine.relay.zones import AddZone, ClearZones


@slash(gm_group, "zone")
async def zone(
    call: Call,
    kind: Literal["missile", "brawl", "clear"],
    leg: Range[int, 1, 20] | None = None,
    start: Range[int, 0, 99] | None = None,
    end: Range[int, 0, 100] | None = None,
    attack: int | None = None,
    damage: Range[str, 1, 40] | None = None,
) -> None:
    """Relay: make a stretch of a leg a combat zone, or clear one.

    Args:
        kind: A holder who ends a turn in it is attacked. In a brawl they can also strike each other
        leg: The default is the leader's
        start: The Progress at which it starts. The default is 0
        end: The Progress at which it ends. The default is the end of the leg
        attack: The attack bonus. The default is +4
        damage: The default is 1d6+2
    """
    relay, _ = await as_gm(call)
    number = leg - 1 if leg else max((team.leg for team in relay.running()), default=0)
    if kind == "clear":
        await call.act(ClearZones(number, start), f"Cleared from leg {number + 1}.")
        return
    given = {"kind": kind, "start": start, "end": end, "attack": attack, "damage": damage}
    keys = checked(ZoneKeys, {key: value for key, value in given.items() if value is not None})
    await call.act(AddZone(number, zone_of(keys, leg_at(relay, number))), f"The zone is on leg {number + 1}.")


async def _checks(call: Call) -> tuple[str, ...]:
    return RelayCommands.obstacle_skills


@slash(gm_group, "pit", check=_checks)
async def pit(
    call: Call,
    windfall: Literal["progress", "advantage", "skip"] = "progress",
    progress: Range[int, 1, 100] = 2,
    check: Range[str, 1, 200] | None = None,
) -> None:
    """Relay: open a fighting pit. Two gladiators back a team each, and fight the best of three.

    Args:
        windfall: What the winner's team gets: Progress (the default), advantage, or an obstacle skipped
        progress: How much, for a windfall of Progress. The default is 2
        check: What they contest. The default is STR (Athletics) or DEX (Acrobatics)
    """
    await as_gm(call)
    effect = Effect(windfall, progress if windfall == "progress" else 0)
    action = OpenPit(effect, read_checks(check) if check else tables.PIT_CHECKS)
    await call.act(action, "The pit is open. Tap Enter pit on the board to send in NPCs.")


@control("relay-tools")
async def show_pits(call: Call) -> None:
    await call.reply.replace(panels.pits_panel(*await as_gm(call)))


@control("relay-open")
async def open_pit(call: Call) -> None:
    await act_and_show(call, panels.pits_panel, OpenPit(panels.WINDFALLS[int(call.picked[0])]))


@control("relay-close")
async def close_pit(call: Call) -> None:
    await act_and_show(call, panels.pits_panel, ClosePit(int(call.picked[0])))


@control("relay-send")
async def send_npc(call: Call, pit_id: str) -> None:
    done = "An NPC steps in. Once the pit has two gladiators, your tap on Fight plays it out."
    await call.act(EnterPit(int(pit_id), call.picked[0]), done)


@control("relay-spells")
async def show_spells(call: Call) -> None:
    await call.reply.show(panels.spells_panel(*await as_gm(call)))


@control("relay-approve")
async def approve_spell(call: Call, spell_id: str) -> None:
    spell = declared_spell((await as_gm(call))[0], int(spell_id))
    await rulings.ask(call, [spell.target], "", answers=spell.id)


@control("relay-turn-down")
async def turn_down_spell(call: Call, spell_id: str) -> None:
    await act_and_show(call, panels.spells_panel, TurnDownSpell(int(spell_id)))
