"""A race at the table: the game, and the people, choices and clocks around it.

Fields at their default are left out of storage, so a default is part of the stored format.
"""

from collections.abc import Mapping
from typing import Generic, Literal

from msgspec import Struct

from bot.records.notes import PauseReason
from bot.records.per_game import GameState
from engine import games, queries
from engine.decisions import Decision, Orders
from engine.dice import Seed
from engine.state import Member

Pace = Literal["live", "post", "manual"]
PingReason = Literal["turn", "reminder", "course", "ruling", "coaching", "takeover", "cup"]
Rolls = Mapping[str, tuple[int, ...]]  # typed d20s, by the name of their queue
USUAL_SECONDS = {"live": 2 * 60, "post": 24 * 60 * 60}
NOBODY = 0  # the user id of an NPC, a timer, or a person who has been forgotten
MISSES_TO_AUTOPILOT = 2


class Actor(Struct, frozen=True):
    """Whoever used a control. `request` identifies that use, so that one delivered twice counts once."""

    id: int
    guild_id: int
    moderator: bool = False
    request: int = 0


class Options(Struct, frozen=True, omit_defaults=True):
    pace: Pace = "live"
    odds: bool = True
    bets: bool = False
    real_dice: bool = False
    deadline: int = 0  # in seconds, if the GM has set another than the pace's own

    @property
    def seconds(self) -> int | None:
        """How long a person has for a choice, or None if there is no limit."""
        return None if self.pace == "manual" else self.deadline or USUAL_SECONDS[self.pace]


class Choice(Struct, frozen=True, omit_defaults=True, gc=False):
    option: str | None = None  # None leaves it to autopilot
    rolls: Rolls = {}
    kept: bool = False  # through an undo: its dice have been seen, so the player cannot change it
    by_gm: bool = False  # the log says so, so the player cannot change it either

    @property
    def fixed(self) -> bool:
        """Whether only the GM can change it, whoever takes or leaves the runner's seat."""
        return self.kept or self.by_gm

    def fits(self, decision: Decision) -> bool:
        return self.option is None or any(option.id == self.option for option in decision.options)


class Attendance(Struct, frozen=True, omit_defaults=True):
    """Whether a player takes their own turns, and how those are taken if not."""

    orders: Orders = {}
    autopilot: bool = False
    missed: int = 0  # deadlines running
    missed_round: int = 0  # autopilot covers the rest of this round

    @property
    def away(self) -> bool:
        return self.autopilot or self.missed >= MISSES_TO_AUTOPILOT


class Wait(Struct, frozen=True, omit_defaults=True):
    """The clock on a turn, or on a whole round. Times are Unix seconds."""

    asked: tuple[str, ...]  # the decisions that it runs on, by id
    since: float
    deadline: float
    reminded: bool = False

    @property
    def next_check(self) -> float:
        return self.deadline if self.reminded else (self.since + self.deadline) / 2


class Ping(Struct, frozen=True, omit_defaults=True):
    key: str
    reason: PingReason
    users: tuple[int, ...]
    about: tuple[str, ...] = ()  # the ids of decisions, or of the runner whom someone asks to coach


class Bet(Struct, frozen=True, omit_defaults=True):
    user: int
    entrant: str
    stake: int
    pays: int  # on an outright win, the stake included
    placed: int  # the number of the log's last entry at the time
    outcome: Literal["open", "won", "lost", "refunded"] = "open"
    returned: int = 0


class Race(Struct, Generic[GameState], frozen=True, kw_only=True, omit_defaults=True):
    id: int
    guild_id: int
    channel_id: int
    game: GameState
    seeds: tuple[Seed, ...]
    options: Options = Options()
    version: int = 0  # moves with every save
    logged: int = 0  # the number of the log's last entry
    requests: tuple[int, ...] = ()  # the latest ones applied
    unfitted: bool = False  # the lobby has changed since it was last fitted to its field
    cup: int = 0  # the cup that it is part of
    abandoned: bool = False  # it was ended because its channel went, or because nobody played it

    gm: int
    cohosts: tuple[int, ...] = ()
    rematch_by: int = NOBODY  # who opened it as a rematch, and so may start or end its lobby
    seats: Mapping[str, int] = {}  # who controls each runner; the rest are NPCs
    former_seats: Mapping[str, int] = {}  # who controlled each runner who was removed
    removed: tuple[int, ...] = ()  # those whom the GM took out, and who alone can let them back in
    coaching_asked: Mapping[str, int] = {}  # who has asked the GM to let them coach each rival
    insiders: tuple[int, ...] = ()  # everyone who has ever held a seat or the GM's powers
    people: tuple[int, ...] = ()  # everyone whose id is anywhere in this race or its log
    attendance: Mapping[int, Attendance] = {}
    choices: Mapping[str, Choice] = {}  # secret until used, by decision id
    played_out: tuple[str, ...] = ()  # the players' runners whose last choices autopilot made unasked

    # These tell the runners who belong to the course, and are saved with it, from the rest.
    from_file: tuple[str, ...] = ()  # those who came with it, though the game does not count them as NPCs
    latecomers: tuple[str, ...] = ()  # those who were added after the start

    paused: PauseReason | None = None
    wait: Wait | None = None
    hold_until: float = 0  # keeps a round that asks nobody at a readable pace
    wake_at: float | None = None
    active_at: float = 0
    used_this_round: bool = False
    missed_this_round: bool = False
    silent_rounds: int = 0

    page: int = 0  # moves at the start, when the board leaves the lobby's message for one of its own
    pings: tuple[Ping, ...] = ()  # those that should be in the channel
    ping_messages: Mapping[str, int] = {}  # those that are, by key

    bets: tuple[Bet, ...] = ()
    betting_closed: bool = False

    @property
    def over(self) -> bool:
        return self.game.phase == "over"

    @property
    def prepared(self) -> bool:
        """Whether it is a saved course that its GM is working on, which is in no channel."""
        return self.id < 0

    @property
    def takes_bets(self) -> bool:
        return self.options.bets and not self.betting_closed

    @property
    def playing_out(self) -> bool:
        """Whether no turn is left that is worth asking for. Those who roll real dice still roll their own."""
        return not self.options.real_dice and games.rules_of(self.game).settled(queries.public(self.game))

    def is_gm(self, user: int) -> bool:
        return user == self.gm or user in self.cohosts

    def runners_of(self, user: int) -> list[str]:
        return [runner for runner, seated in self.seats.items() if seated == user]

    def own_runners(self, user: int) -> list[Member]:
        """Those that are the person's own characters: no coached NPC, and no bystander."""
        members = queries.members(self.game)
        held = (members[runner] for runner in self.runners_of(user))
        return [member for member in held if member.entrant and not member.npc]

    def attendance_of(self, user: int) -> Attendance:
        return self.attendance.get(user, _IN_PERSON)

    def player(self, runner: str) -> int | None:
        """Whoever is making this runner's choices in person."""
        user = self.seats.get(runner)
        return None if user is None or self.attendance_of(user).away else user

    def standing_choice(self, decision: Decision) -> Choice | None:
        """How a decision would be settled now, or None if that takes a person."""
        made = self.choices.get(decision.id)
        if made and made.fits(decision):
            return made
        user = self.seats.get(decision.runner)
        if user is None:
            return AUTOPILOT
        own = self.attendance_of(user)
        if ordered := games.rules_of(self.game).ordered(self.game, decision, own.orders):
            return Choice(ordered)
        out_of_time = own.missed_round == self.game.round
        if own.away or out_of_time or (decision.automatic and not self.options.real_dice) or self.playing_out:
            return AUTOPILOT
        return None

    def awaited(self) -> list[Decision]:
        """The decisions that the clock is running on: the turn's, or in play by post the whole round's."""
        asked = queries.decisions if self.options.pace == "post" else queries.due
        return [decision for decision in asked(self.game) if not self.standing_choice(decision)]


_IN_PERSON = Attendance()
AUTOPILOT = Choice()
