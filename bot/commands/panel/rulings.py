"""The GM's ruling, in one form for any game: an effect on some runners, perhaps after a check."""

import re
from collections.abc import Sequence

from bot.board import components as ui
from bot.board.components import MENU_OPTIONS, Form, Item, control_id
from bot.board.story import adjusted
from bot.commands.panel import pages
from bot.commands.panel.showing import change_and_show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.table import playing
from engine import queries, reducer, rulings, stunts
from engine.effects import EffectOption
from engine.errors import BadInput, Refusal
from engine.input.names import LONGEST_DESCRIPTION
from engine.input.numbers import IN_YARDS, Units, whole_number
from engine.skills import DCS, read_skill

_DC = re.compile(r"(?:\b(?:vs\.?|against) ?)?(?:\bdc ?:? ?)?(\d+)", re.IGNORECASE)


@control("ruling")
async def ask_about(call: Call, *runners: str) -> None:
    await ask(call, runners)


async def ask(call: Call, runners: Sequence[str] = (), story: str = "", answers: int | None = None) -> None:
    """Opens the form with these filled in. `answers` is the id of what waits for it, such as a spell."""
    race = await call.race_as_gm()
    game = race.game
    reducer.require_phase(game, rulings.Ruling)
    # A menu holds only so many. Anyone else is ruled on from their own page.
    members = sorted(
        queries.members(game).values(), key=lambda m: (m.id not in runners, m.id not in race.seats)
    )
    effects = rulings.effects(game).values()
    shown = [
        each for each in members if any(pages.can_rule(game, each.id, effect.key) for effect in effects)
    ][:MENU_OPTIONS]
    offered = [
        effect for effect in effects if any(pages.can_rule(game, each.id, effect.key) for each in shown)
    ]
    if not offered:
        raise Refusal("There is nobody left to rule on.")
    who = (Item(each.id, each.name, pages.role(race, each.id), each.id in runners) for each in shown)
    check_hint = (
        f"Such as Stealth DC {stunts.difficulty(game)}. A good effect needs a pass, and a bad one a failure"
    )
    fields = [
        ui.labelled("Who?", ui.select("runners", "One runner or several", who, most=MENU_OPTIONS)),
        ui.labelled("What happens to them?", ui.select("effect", "Effect", map(_item, offered))),
        ui.field("amount", "How much?", "", "Only for an effect that has an amount", required=False),
        ui.field("check", "A check to roll first", "", check_hint, required=False),
        ui.field(
            "story", "The story", story, "Everyone reads this", required=False, longest=LONGEST_DESCRIPTION
        ),
    ]
    submit = control_id("ruling-typed", race.id, *[answers] * (answers is not None))
    await call.reply.ask(Form("Your ruling", submit, fields))


def _item(effect: EffectOption) -> Item:
    usual = f"{abs(effect.usual.amount)}, unless you say how much" if effect.amounts else ""
    return Item(effect.key, effect.label, usual)


@control("ruling-typed")
async def rule(call: Call, answers: str = "") -> None:
    game, typed = (await call.race_as_gm()).game, call.typed
    if not (effect := rulings.effects(game).get(typed["effect"][0])):
        raise Refusal("That effect is no longer on offer. Open the form again.")
    skill, dc = _read_check(typed.get("check", ""))
    ruling = rulings.Ruling(
        tuple(typed["runners"]),
        effect.key,
        _read_amount(effect, typed.get("amount", "").strip()),
        typed.get("story", ""),
        skill,
        dc,
        int(answers) if answers else None,
    )
    await change_and_show(
        call,
        lambda draft: playing.act(draft, ruling),
        lambda change: adjusted(change.race.game, change.result, queries.names(change.race.game)),
    )


def _read_amount(effect: EffectOption, typed: str) -> int | None:
    if not typed:
        return None
    if not effect.amounts:
        raise BadInput(f'"{effect.label}" has no amount. Leave "How much?" empty.')
    words = effect.label.split()
    units: list[Units] = ["d", *words, *[IN_YARDS] * ("yards" in words)]
    return whole_number(typed if effect.helps else typed.lstrip("-−–"), *effect.amounts, *units)


def _read_check(typed: str) -> tuple[str, int | None]:
    """Reads "Stealth", "Stealth 15" or "DC 15 DEX save" as a skill, which may be none, and a DC."""
    number = _DC.search(typed)
    named = _DC.sub("", typed, count=1).replace("()", "").strip(" ,:")
    if number and not named:
        raise BadInput(f"Say what they roll too, such as Stealth DC {number[1]}.")
    return named and read_skill(named), whole_number(number[1], *DCS) if number else None
