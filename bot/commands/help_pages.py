"""/race help: how to begin, and a page of commands for each role, made from the commands themselves."""

import inspect

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import control_id
from bot.commands.game_commands import commands_for
from bot.discord.call import Call
from bot.discord.routing import GROUPS, control, race_group, slash
from engine import games

ROLES = {"player": "Players' commands", "gm": "GM's commands"}
HOW_IT_GOES = md.authored("""\
Whoever opens a race is its GM. Players tap **Join**, and the GM taps **Start**. Everything else is a button:
- **Players** tap their choice on the board. You can choose early, in secret, and change it until your turn. \
**My odds** says which choice is better, and **Autopilot** covers for you.
- **Once a race** you can try anything with **Stunt**. On foot you have one trick too: pick and name it \
with **Trick and mount** in the lobby.
- **The GM** taps **GM** for rulings, obstacles, creatures, mounts, undo and settings.""")


@slash(race_group, "help")
async def show_help(call: Call) -> None:
    """How to start a race, and what every command does."""
    await show_page(call)


@control("help", race=False)
async def show_page(call: Call, role: str = "") -> None:
    text = _commands(role) if role else _introduction()
    pages = {"": "How to play", **ROLES}
    buttons = (ui.button(label, control_id("help", key)) for key, label in pages.items() if key != role)
    await call.reply.replace(
        [ui.text(*text), *ui.rows(*buttons, ui.button("Privacy", control_id("privacy")))]
    )


def _introduction() -> list[md.Text]:
    openers = (
        md.command(commands_for(rules.key).opens_with) + f" opens a {rules.name}."
        for rules in games.all_rules()
    )
    return [
        md.heading("Homestretch"),
        *openers,
        md.command("cup new") + " runs several races with one champion: a series, or a knockout.",
        md.command("course prepare") + " builds one in private, for another day.",
        md.command("character import") + " reads your character sheet, for Join to use.",
        HOW_IT_GOES,
    ]


def _commands(role: str) -> list[md.Text]:
    lines = (
        md.command(f"{group.name} {command.name}")
        + " "
        + (inspect.getdoc(command.handler) or "").partition("\n")[0]
        for group in GROUPS
        for command in group.commands
        if command.for_gm == (role == "gm")
    )
    return [md.heading(ROLES[role]), *lines]
