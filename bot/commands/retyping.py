"""Reopens a form that was refused, with all that was typed in it."""

from bot.discord.call import Call
from bot.discord.routing import RETYPE, control
from engine.errors import Refusal


@control(RETYPE, race=False)
async def retype(call: Call, submission: str) -> None:
    form = call.services.forms.kept(int(submission), call.actor.id)
    if form is None:
        raise Refusal("I no longer have that form. Open it afresh, and copy what you typed from above.")
    await call.reply.ask(form)
