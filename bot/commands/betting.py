"""/race bet: a private menu of prices, then a stake."""

from collections.abc import Callable

from discord.app_commands import Range

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.bets import describe
from bot.board.components import Form, Item, Style, control_id
from bot.board.text import clip, counted
from bot.commands import lookup
from bot.discord.call import Call
from bot.discord.routing import control, mark, race_group, slash
from bot.table import bets
from bot.table.bets import LARGEST_STAKE, PRICED_STAKE, Quote
from bot.table.bookmaker import PriceMoved
from engine import queries
from engine.errors import BadInput, Refusal
from engine.input.numbers import whole_number

TERMS = "Play points only. A payout includes the stake, and a dead heat divides it."
LOBBY_TERMS = "If the field or the course changes before the start, it is refunded."


@slash(race_group, "bet", on=lookup.entrants)
@control("bets")
async def bet(call: Call, on: str | None = None, stake: Range[int, 1, LARGEST_STAKE] | None = None) -> None:
    """Bet play points on this channel's race, or see your points and bets.

    Args:
        on: Who will win. Leave it out to see the prices first
        stake: How many points, at the price of that moment
    """
    if on and stake:
        await _take(call, lookup.find("entrant", on, lookup.entrant_ids((await call.race()).game)), stake)
    elif on or stake:
        raise BadInput("Give both who will win and a stake, or neither to see the prices.")
    else:
        await _show_prices(call)


async def _show_prices(call: Call) -> None:
    balance = await call.services.bookmaker.balance(call.actor.guild_id, call.actor.id)
    lines = [f"You have {counted(balance, 'point')} on this server."]
    quotes = []
    try:
        race = await call.race()
        names = queries.names(race.game)
        lines += [describe(each, names) for each in reversed(race.bets) if each.user == call.actor.id]
        call.services.workers.require_time(call.actor)
        priced = await call.services.bookmaker.quotes(race, call.actor.id)
        quotes = [quote for quote in priced if quote.can_gain]
        sure = (f"{quote.name} is all but sure to win, and takes no bets." for quote in priced)
        footer = TERMS if quotes == priced else f"{next(sure)} {TERMS}"
    except Refusal as refusal:
        footer = str(refusal)
    parts = [ui.text(md.fit(lines, 3000), md.small(call.reply.linked(footer)))]
    if quotes:
        items = (Item(_offer(quote), f"{clip(quote.name, 80)} · {_times(quote.price)}") for quote in quotes)
        parts.append(ui.menu(control_id("back", race.id), "Who will win?", items))
    await call.reply.replace(parts)


@control("back")
async def ask_stake(call: Call) -> None:
    race = await call.race()
    bets.require_open(race, call.actor.id)
    entrant, _, price = (offer := call.picked[0]).split(":")
    balance = await call.services.bookmaker.balance(race.guild_id, call.actor.id)
    hint = f"You have {counted(balance, 'point')}. A win pays {_times(int(price))}."
    title = f"Back {queries.names(race.game).get(entrant, 'them')}"
    await call.reply.ask(
        Form(title, control_id("stake", race.id, offer), [ui.field("stake", "Stake", "", hint)])
    )


@control("stake")
async def take_stake(call: Call, entrant: str, name_mark: str, price: str, stake: str | None = None) -> None:
    """Takes the bet at the price that was shown or a better one, and otherwise asks again."""
    points = whole_number(stake or call.typed["stake"], 1, LARGEST_STAKE, "point", "pt")
    try:
        await _take(
            call, entrant, points, lambda now: mark(now.name) == name_mark and now.price >= int(price)
        )
    except PriceMoved as moved:
        quote = moved.quote
        text = (
            f"{moved} {quote.name} is now {_times(quote.price)}, so {points:,} pays {quote.pays(points):,}."
        )
        accept = ui.button(
            f"Bet {points:,}", control_id("stake", call.race_id, _offer(quote), points), Style.GO
        )
        others = ui.button("All prices", control_id("bets", call.race_id))
        await call.reply.replace([ui.text(text), *ui.rows(accept, others)])


async def _take(call: Call, entrant: str, stake: int, agreed: Callable[[Quote], bool] | None = None) -> None:
    call.services.workers.require_time(call.actor)
    change = await call.services.bookmaker.take((await call.race()).id, call.actor, entrant, stake, agreed)
    call.changed_race = True
    game = change.race.game
    balance = await call.services.bookmaker.balance(call.actor.guild_id, call.actor.id)
    said = f"Your bet is on. {describe(change.result, queries.names(game))}. "
    said += f"You have {counted(balance, 'point')} left."
    await call.announce(
        change, lambda: call.reply.confirm(f"{said} {LOBBY_TERMS}" if game.phase == "lobby" else said)
    )


def _offer(quote: Quote) -> str:
    """It holds the name too, as a lane can pass to someone else while a menu is open."""
    return control_id(quote.entrant, mark(quote.name), quote.price)


def _times(price: int) -> str:
    return f"×{price / PRICED_STAKE:.2f}"
