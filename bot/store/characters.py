"""Players' saved characters, and imported ones that await confirmation."""

from collections.abc import Collection, Sequence
from secrets import randbits
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select, update

from bot.store.codec import FORMAT, pack, unpack
from bot.store.database import Database
from bot.store.schema import characters
from engine.actions import Temperament
from engine.characters import CHARACTER_TYPES, Character
from engine.errors import Refusal, quoted
from engine.input.names import name_key

MOST_SAVED = 25
PENDING_SECONDS = 60 * 60
_SAVED = (
    select(characters)
    .where(characters.c.user_id == bindparam("user"), characters.c.upload.is_(None))
    .order_by(characters.c.used_at.desc(), characters.c.id)
)


class Saved(NamedTuple):
    id: int
    character: Character


class Destination(Struct, frozen=True):
    """The race that a GM's import is for."""

    race_id: int
    temperament: Temperament
    team: str | None


class Review(Struct, frozen=True, omit_defaults=True):
    """What an import's preview says of a character."""

    format: str
    left_out: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    destination: Destination | None = None
    corrected: bool = False


class Pending(NamedTuple):
    id: int
    character: Character
    review: Review


def identity(character: Character) -> tuple[str, str]:
    """A player has one character of each name in each system."""
    return character.system, name_key(character.name)


class CharacterStore:
    """One player's characters. Hold the player's lock around any change."""

    def __init__(self, database: Database, user: int) -> None:
        self._database = database
        self._user = user

    @property
    def _own(self) -> ColumnElement[bool]:
        return characters.c.user_id == self._user

    async def saved(self) -> list[Saved]:
        """The one used last comes first."""
        rows = await self._database.rows(_SAVED, user=self._user)
        return [Saved(row.id, _character(row)) for row in rows]

    async def save(self, new: Sequence[Character], now: float) -> None:
        """Each takes the place of any saved character of its name."""
        taken = {identity(each.character): each.id for each in await self.saved()}
        distinct = {identity(character): character for character in new}
        if len(taken.keys() | distinct.keys()) > MOST_SAVED:
            raise Refusal(
                f"You can keep {MOST_SAVED} characters, and you have {len(taken)}. "
                "Make room with /character delete."
            )
        first, now = _new_id(), await self._latest(now)
        rows = [
            self._row(taken.get(key, first + n), each, now) for n, (key, each) in enumerate(distinct.items())
        ]
        async with self._database.transaction() as connection:
            await connection.execute(delete(characters).where(*self._among([row["id"] for row in rows])))
            await connection.execute(insert(characters), rows)

    async def edit(self, saved_id: int, character: Character) -> None:
        if any(
            each.id != saved_id and identity(each.character) == identity(character)
            for each in await self.saved()
        ):
            raise Refusal(
                f"You already have a character named {quoted(character.name)}. Choose another name."
            )
        await self._update(saved_id, body=pack(character))

    async def mark_used(self, saved_id: int, now: float) -> None:
        await self._update(saved_id, used_at=await self._latest(now))

    async def delete(self, ids: Collection[int]) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(delete(characters).where(*self._among(ids)))

    async def hold(self, upload: int, read: Sequence[tuple[Character, Review]], now: float) -> None:
        """Keeps an import until it is confirmed, in place of the player's last. Anyone's expired ones go."""
        first = _new_id()
        rows = [
            self._row(first + n, character, now) | {"upload": upload, "review": pack(review)}
            for n, (character, review) in enumerate(read)
        ]
        stale = self._own | (characters.c.used_at <= now - PENDING_SECONDS)
        async with self._database.transaction() as connection:
            await connection.execute(delete(characters).where(characters.c.upload > 0, stale))
            await connection.execute(insert(characters), rows)

    async def pending(self, upload: int, now: float) -> list[Pending]:
        """In the file's order."""
        fresh = characters.c.used_at > now - PENDING_SECONDS
        query = select(characters).where(self._own, characters.c.upload == upload, fresh)
        rows = await self._database.rows(query.order_by(characters.c.id))
        return [Pending(row.id, _character(row), unpack(Review, row.review)) for row in rows]

    async def correct(self, pending: Pending) -> None:
        await self._update(pending.id, body=pack(pending.character), review=pack(pending.review))

    async def _latest(self, now: float) -> float:
        """A time after every earlier use, even if the clock has stood still or been put back."""
        rows = await self._database.rows(select(func.max(characters.c.used_at)).where(self._own))
        return max(now, (rows[0][0] or 0) + 0.001)

    async def _update(self, row_id: int, **values: object) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(update(characters).where(*self._among([row_id])).values(values))

    def _among(self, ids: Collection[int]) -> tuple[Any, ...]:
        return self._own, characters.c.id.in_(ids)

    def _row(self, row_id: int, character: Character, now: float) -> dict[str, Any]:
        return {
            "id": row_id,
            "user_id": self._user,
            "system": character.system,
            "used_at": now,
            "format": FORMAT,
            "body": pack(character),
        }


def _new_id() -> int:
    """Never reused, so that an old form or button cannot reach a newer character."""
    return randbits(62)


def _character(row: Any) -> Character:
    character: Character = unpack(CHARACTER_TYPES[row.system], row.body)
    return character
