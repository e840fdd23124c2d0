"""A runner's choices: by button, with real dice, or left to autopilot."""

from collections.abc import Callable
from typing import Any, Literal

from bot.board import components as ui
from bot.board import layout
from bot.board.components import Form, control_id
from bot.commands.game_commands import options_of_all_games, own_options
from bot.discord.call import Call
from bot.discord.routing import control, gm_group, race_group, slash
from bot.records.race import Rolls
from bot.table import coaching, pace, playing
from bot.table.draft import Draft
from engine import queries
from engine.dice import D20
from engine.errors import BadInput, Refusal
from engine.input.numbers import whole_number
from engine.real_dice import RealRoll

NOTED = "noted. Only you can see this, and you can change it until your turn comes."
NEXT = "noted. Your turn follows on the board in a moment."
DIE_HINT = "As it fell, with no modifier. Leave it empty to have me roll."
AUTOPILOT = {
    True: "Autopilot is on, and makes your best play each turn.",
    False: "Autopilot is off. Your turns are yours again.",
}


@control("choose")
async def choose(call: Call, moment: str | None, *option_parts: str) -> None:
    option = ":".join(option_parts) or call.picked[0]
    race = await call.race()
    try:
        decision = playing.open_decision(race, call.actor, moment) if race.options.real_dice else None
        if decision and (rolls := playing.real_rolls(race, decision, option)):
            typed = playing.choice_to_change(race, decision, option, typing=True).rolls
            submit = control_id("rolled", race.id, decision.moment, option)
            fields = [_dice_field(roll, typed) for roll in rolls]
            await call.reply.ask(Form(decision.option(option).label, submit, fields))
        else:
            await _choose(call, moment, option)
    except playing.TurnOver:
        call.services.boards.refresh(race.id)  # the board that they tapped may have missed an update
        raise


@control("own-choice")
async def own_choice(call: Call, moment: str | None = None, option: str = "", runner: str = "") -> None:
    """Answers a button that is labelled for `runner`. Anyone whose option differs is shown their own."""
    race = await call.race()
    decision = playing.open_decision(race, call.actor, moment)
    shown = (d for d in queries.decisions(race.game) if (d.moment, d.runner) == (moment, runner))
    if any(each.id == option and each in decision.options for d in shown for each in d.options):
        await choose(call, moment, option)
    else:
        await call.reply.show(layout.own_choice(race, decision))


@control("rolled")
async def choose_with_rolls(call: Call, moment: str, *option_parts: str) -> None:
    race, option = await call.race(), ":".join(option_parts)
    asked = playing.real_rolls(race, playing.open_decision(race, call.actor, moment), option)
    names = {roll.purpose: roll.name for roll in asked}
    rolls = {use: _d20s(names.get(use, use), text) for use, text in call.typed.items() if text.strip()}
    await _choose(call, moment, option, rolls)


async def _choose(call: Call, moment: str | None, option: str, rolls: Rolls | None = None) -> None:
    change = await call.save(lambda draft: playing.choose(draft, moment, option, rolls))
    decision, chosen = change.result

    async def answer_privately() -> None:
        if decision.id in change.race.choices:
            follows = decision.due and not change.race.paused and pace.would_move(change.race)
            await call.reply.confirm(f"{chosen.label}: {NEXT if follows else NOTED}")
        else:
            result = layout.own_news(await call.table.story(change.race))
            await call.reply.replace([ui.text(f"{chosen.label}: your turn is taken.", result)])

    await call.announce(change, answer_privately)
    if decision.id in change.race.choices:
        await call.reply.replace_choice_note()


def _dice_field(roll: RealRoll, typed: Rolls) -> ui.Component:
    """It holds any dice that were typed with an earlier choice."""
    hint = DIE_HINT
    if len(roll.places) > 1:
        hint = "One for each that you may pass, nearest first, like 14 9. I roll any that you leave out."
    earlier = " ".join(map(str, roll.typed_in(typed)))
    return ui.field(roll.purpose, f"{roll.name} d20", earlier, hint, required=False)


def _d20s(name: str, text: str) -> tuple[int, ...]:
    try:
        return tuple(whole_number(word, 1, D20) for word in text.replace(",", " ").split())
    except BadInput as error:
        raise BadInput(f"{name}: {error} Type the die itself, without modifiers.") from None


@control("autopilot")
async def switch_autopilot(call: Call, mode: str = "on") -> None:
    """Everyone shares the board's buttons, so each one switches one way only."""
    on = mode == "on"
    await _hand_over(call, lambda draft: playing.set_autopilot(draft, on), AUTOPILOT[on], on=on)


async def _hand_over(call: Call, edit: Callable[[Draft], None], done: str, *, on: bool) -> None:
    """Saves who takes a player's turns, and answers with the button that switches the other way."""
    change = await call.save(edit)
    label, mode = ("Autopilot off", "off") if on else ("Autopilot on", "on")
    switch = ui.button(label, control_id("autopilot", change.race.id, mode))
    await call.announce(change, lambda: call.reply.replace([ui.text(done), *ui.rows(switch)]))


@slash(race_group, "autopilot", more_options=options_of_all_games("race autopilot"))
async def autopilot(call: Call, mode: Literal["on", "off"] | None = None, **given: Any) -> None:
    """Have your turns taken for you: by best play, or by a private standing order.

    Args:
        mode: on: best play (the default). off: cancels autopilot and standing orders
    """
    orders = own_options((await call.race()).game, "race autopilot", given)
    if not orders:
        await switch_autopilot(call, mode or "on")
        return
    if mode == "off":
        raise Refusal("Give a standing order, or mode:off to cancel one, but not both.")

    done = "Your standing order is set, and is private."
    await _hand_over(call, lambda draft: playing.set_orders(draft, orders), done, on=True)


@control("coaching")
async def answer_request_to_coach(call: Call, runner: str, user: str, answer: str) -> None:
    agreed = answer == "yes"
    done = "They are coaching your rival now." if agreed else "Your rival stays yours."
    await call.change(lambda draft: coaching.answer(draft, runner, int(user), agreed=agreed), done)


@slash(gm_group, "resume")
@control("resume")
async def resume(call: Call) -> None:
    """Carry on after a pause."""
    await call.change(playing.resume, "The race carries on.")
