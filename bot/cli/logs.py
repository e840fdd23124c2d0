"""The log: on standard error, and free of secrets at every level."""

import copy
import logging
import re

from bot.store.errors import StoreError

HIDDEN = "[hidden]"
# Below WARNING these print whole payloads and rows.
TALKATIVE = ("discord", "aiosqlite", "alembic", "sqlalchemy", "asyncio", "PIL")
_SECRET_SHAPES = (
    r"(?P<kept>/(?:webhooks|interactions)/\d+/|://[^:/@\s]*:(?=[^@\s]+@)|password=)[^/@&\s'\"]+",
    r"aW50ZXJhY3Rpb246[\w-]+",  # an interaction's token, which is base64 and begins "interaction:"
    r"\b[0-9a-f]{64}\b",  # a seed
)


class _Discreet(logging.Formatter):
    """The bot logs no secret itself, but a library's error may quote one."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = re.compile("|".join((*([re.escape(token)] if token else ()), *_SECRET_SHAPES)))

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, StoreError) or (error and record.name == "discord.shard"):
            record = copy.copy(record)  # an outage is not a bug, so its traceback would only bury the cause
            record.msg, record.args = f"{record.getMessage()} ({str(error) or type(error).__name__})", None
            record.exc_info = record.exc_text = None
        return self._secrets.sub(lambda match: (match["kept"] or "") + HIDDEN, super().format(record))


def start_logging(level: str, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    logging.basicConfig(level=level, handlers=[handler])
    for library in TALKATIVE:
        logging.getLogger(library).setLevel(max(logging.WARNING, logging.root.level))
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())
