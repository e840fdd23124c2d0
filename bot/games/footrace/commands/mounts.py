"""Mounting the whole field in one step, and the beasts that the forms and options offer."""

from collections.abc import Iterable

from bot.board import components as ui
from bot.board.components import Component, Form, Item, control_id
from bot.board.text import few
from bot.commands.panel.showing import act_and_show
from bot.discord.call import Call
from bot.discord.routing import control
from engine import creatures, reducer
from engine.characters import speed_text
from engine.errors import BadInput
from engine.footrace.mounts import MountField, read_stable

ON_FOOT = "on foot"
# A menu holds 25, and any other creature can be typed.
USUAL_MOUNTS = (
    "Riding Horse", "Warhorse", "Pony", "Camel", "Elk", "Giant Goat", "Dire Wolf", "Mastiff", "Giant Boar",
    "Giant Lizard", "Elephant", "Axe Beak", "Allosaurus", "Triceratops", "Ankylosaurus", "Tyrannosaurus Rex",
    "Griffon", "Hippogriff", "Pegasus", "Giant Eagle",
)  # fmt: skip


def mount_fields(label: str, first: Iterable[Item]) -> list[Component]:
    """A menu of these and then the usual beasts, and a box for any other. `picked_mount` reads them."""
    beasts = (Item(name, name, speed_text(creatures.known_creature(name))) for name in USUAL_MOUNTS)
    return [
        ui.labelled(label, ui.optional(ui.select("mount", "No change", (*first, *beasts)))),
        ui.field("creature", "Or another creature", "", "Such as owlbear or giant spider", required=False),
    ]


def picked_mount(call: Call) -> str:
    typed = call.typed
    return str(typed.get("creature", "").strip() or "".join(typed.get("mount", ())))


async def suggestions(call: Call) -> list[Item | str]:
    """Completes the `mount` option of a `new` command."""
    return [*_groups(), *creatures.suggestions(call.interaction.namespace.mount or "")]


def _groups() -> list[Item]:
    return [
        Item(group, f"{group.capitalize()}, dealt", few((each.name for each in creatures.mounts(group)), 3))
        for group in creatures.MOUNT_GROUPS
    ]


@control("mounts")
async def ask(call: Call) -> None:
    race = await call.race_as_gm()
    reducer.require_phase(race.game, MountField)
    fields = mount_fields("Everyone rides", [*_groups(), Item(ON_FOOT, "Nothing: all go on foot")])
    await call.reply.ask(Form("Mounts", control_id("mounts-typed", race.id), fields))


@control("mounts-typed")
async def mount_field(call: Call) -> None:
    await call.race_as_gm()
    if not (picked := picked_mount(call)):
        raise BadInput("Pick what everyone rides, or type a creature's name.")
    if picked == ON_FOOT:
        await act_and_show(call, MountField(()), "Everyone goes on foot.")
        return
    stable = read_stable(picked)
    await act_and_show(
        call, MountField(stable), f"Everyone is mounted, and so is anyone who joins: {few(stable)}."
    )
