"""The stored balances against a model that moves points between purses by the written rules."""

import asyncio
import itertools
from collections import Counter
from dataclasses import dataclass, field

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from bot.store.points import best_nets
from bot.table import hosting, playing
from engine import queries
from engine.actions import Adjust
from engine.errors import Refusal
from engine.odds import chances
from tests.support.bookies import GM, RUNNERS, Bookies

SPECTATORS = (31, 32, 33)
BANK = "bank"
ON_THE_TRACK = 6  # steps: the opening, three entries, the start and round 1


@dataclass
class Ticket:
    user: int
    entrant: str
    stake: int
    pays: int
    steps: int  # how many stood when it was bought
    paid: int | None = None


@dataclass
class Book:
    race_id: int
    tickets: list = field(default_factory=list)
    insiders: set = field(default_factory=lambda: {GM, *RUNNERS})
    closed: bool = False


def fair_return(game, entrant, stake):
    shares = {key: each.win + each.tie / 2 for key, each in chances.forecast(game).chances.items()}
    times = min(min(sum(shares.values()), 1) / shares[entrant], 100) if shares[entrant] else 0
    return stake * int(100 * times + 1e-6) // 100


class Model:
    def __init__(self, bookies, seen):
        self.bookies, self.seen = bookies, seen
        self.purses = Counter(dict.fromkeys((*SPECTATORS, GM, *RUNNERS), 1000))

    def pay(self, user, points):
        self.purses[user] += points
        self.purses[BANK] -= points

    def refund(self, book, why, void=lambda ticket: True):
        for ticket in [each for each in book.tickets if each.paid is None and void(each)]:
            self.pay(ticket.user, ticket.stake)
            book.tickets.remove(ticket)
            self.seen[f"refunded by {why}"] += 1

    async def steps(self, book):
        return len(await self.bookies.services.store.steps(book.race_id))

    async def bet(self, book, user, entrant, stake):
        game = (await self.bookies.race(book.race_id)).game
        allowed = (
            game.phase == "running"
            and not (queries.winners(game) or book.closed or user in book.insiders)
            and stake <= self.purses[user]
            and sum(ticket.user == user for ticket in book.tickets) < 10
            and (fair := fair_return(game, entrant, stake)) > stake
        )
        if not allowed:
            with pytest.raises(Refusal):
                await self.bookies.bet(book.race_id, user, entrant, stake)
            return
        pays = (await self.bookies.bet(book.race_id, user, entrant, stake)).pays
        assert pays == fair
        self.pay(user, -stake)
        book.tickets.append(Ticket(user, entrant, stake, pays, await self.steps(book)))

    async def step(self, book):
        await self.bookies.step(book.race_id)

    async def finish(self, book):
        await self.bookies.finish(book.race_id)

    async def restart(self, book):
        await self.bookies.restart()
        self.seen["restarted with bets"] += bool(book.tickets)

    async def undo(self, book, steps):
        left = await self.steps(book) - steps
        if left < ON_THE_TRACK:
            return
        latest = await self.bookies.services.store.steps(book.race_id)
        restored = latest[steps].game
        await self.bookies.undo(book.race_id, steps)
        book.closed |= any(entry.kind == "turn" for entry in latest[:steps])
        for ticket in book.tickets:
            if ticket.paid is not None and not queries.winners(restored):
                self.pay(ticket.user, -ticket.paid)
                self.seen["payout taken back"] += bool(ticket.paid)
                ticket.paid = None
        self.refund(book, "an undo", lambda ticket: ticket.steps > left)
        self.seen["stood through an undo"] += len(book.tickets)

    async def adjust(self, book):
        if not (await self.bookies.race(book.race_id)).over:
            await self.bookies.change(book.race_id, GM, playing.act, Adjust("course", "jog", "28"))
            self.refund(book, "an adjustment")

    async def cancel(self, book):
        if not (await self.bookies.race(book.race_id)).over:
            await self.bookies.change(book.race_id, GM, hosting.end)
            self.refund(book, "a cancellation")

    async def promote(self, book, user):
        if user not in book.insiders and not (await self.bookies.race(book.race_id)).over:
            await self.bookies.change(book.race_id, GM, hosting.cohost, user, added=True)
            book.insiders.add(user)

    async def settle(self, book):
        self.refund(book, "a promotion", lambda ticket: ticket.user in book.insiders)
        winners = queries.winners((await self.bookies.race(book.race_id)).game)
        for ticket in book.tickets:
            if winners and ticket.paid is None:
                ticket.paid = ticket.pays // min(len(winners), 2) if ticket.entrant in winners else 0
                self.pay(ticket.user, ticket.paid)
                self.seen["lost" if not ticket.paid else "dead heat" if winners[1:] else "won"] += 1

    async def check(self):
        members = {user: await self.bookies.balance(user) for user in self.purses if user != BANK}
        bank = -sum((await best_nets(self.bookies.database, self.bookies.guild, 100)).values())
        assert Counter({**members, BANK: bank}) == self.purses
        assert sum(members.values()) + bank == 1000 * len(members)


BETS = st.tuples(
    st.just("bet"),
    st.sampled_from((*SPECTATORS, *SPECTATORS, GM, RUNNERS[0])),
    st.sampled_from(("r1", "r2", "r3")),
    st.sampled_from((101, 7, 1, 333, 1000)),
)
UPSETS = st.sampled_from(
    [
        ("step",),
        ("restart",),
        ("finish",),
        ("undo", 1),
        ("undo", 3),
        ("adjust",),
        ("cancel",),
        ("promote", 31),
    ]
)
# In one of the two races: some bets, perhaps a turn and more bets, and then what puts them to the test.
SPELLS = st.tuples(
    st.integers(0, 1),
    st.lists(BETS, min_size=1, max_size=3),
    st.lists(st.just(("step",)), max_size=1),
    st.lists(BETS, max_size=2),
    st.lists(UPSETS, min_size=1, max_size=3),
)
ALL_THREE = [("bet", 32, entrant, 101) for entrant in ("r1", "r2", "r3")]
EVERY_RULE = [
    (0, ALL_THREE, [("adjust",), ("bet", 31, "r1", 7), ("promote", 31)], ALL_THREE, [("step",)]),
    (0, ALL_THREE, [("restart",), ("finish",), ("undo", 1), ("undo", 1), ("undo", 1), ("undo", 1)]),
    (1, ALL_THREE, [("cancel",)]),
]


def test_points_are_conserved_through_dead_heats_undo_and_restarts(database_url, monkeypatch):
    seen = Counter()

    async def play(spells):
        async with Bookies(database_url) as bookies:
            model = Model(bookies, seen)
            books = [Book(await bookies.open()), Book(await bookies.open(jog=29))]
            for which, *lists in [*spells, (0, [("finish",)]), (1, [("finish",)])]:
                for move, *args in itertools.chain(*lists):
                    await getattr(model, move)(books[which], *args)
                    await model.settle(books[which])
                    await model.check()

    @settings(
        max_examples=30,
        database=None,
        phases=[Phase.explicit, Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(SPELLS, min_size=2, max_size=5), st.integers(0, 999))
    @example(EVERY_RULE, 0)
    @example(EVERY_RULE, 1)
    def conserved(spells, seed):
        numbers = itertools.count(seed * 100)
        monkeypatch.setattr("bot.table.undo.token_hex", lambda size: f"{next(numbers):0{2 * size}x}")
        asyncio.run(play(spells))

    conserved()
    refunds = (f"refunded by {why}" for why in ("an undo", "an adjustment", "a cancellation", "a promotion"))
    wanted = {
        "won",
        "lost",
        "dead heat",
        "payout taken back",
        "stood through an undo",
        "restarted with bets",
        *refunds,
    }
    assert set(+seen) == wanted
