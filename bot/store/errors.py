"""The ways the database fails."""


class Conflict(Exception):
    """Another writer got there first: the race has moved on, or the channel already holds one."""


class StoreError(Exception):
    """The database could not be read or written. Nothing was saved, unless this is `Uncertain`."""


class Uncertain(StoreError):
    """It failed during a commit, so the change was saved whole or not at all, and nobody knows which."""


class Unsuitable(StoreError):
    """Trying again will not help: the host has to act."""


class Replaced(StoreError):
    """The open database's file was deleted, moved or written over, so nothing more can be saved."""


def cause_of(error: Exception) -> str:
    cause = getattr(error, "orig", None) or error
    if isinstance(cause, TimeoutError):
        return "it did not answer in time"
    return str(cause).partition("\n")[0].rstrip(".")  # later lines may quote rows
