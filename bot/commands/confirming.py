"""Asking before something is deleted or replaced."""

from bot.board import components as ui
from bot.board.markdown import Text
from bot.discord.call import Call
from bot.discord.routing import control


async def ask_first(call: Call, label: str, going_ahead: str, *question: Text) -> None:
    """`going_ahead` is the id of the control that does it."""
    buttons = ui.button(label, going_ahead, ui.Style.DANGER), ui.button("Keep it", "keep")
    await call.reply.show([ui.text(*question), *ui.rows(*buttons)])


@control("keep", race=False)
async def keep(call: Call) -> None:
    await call.reply.confirm("Nothing was deleted.")
