"""Settings, from the environment or a .env file. .env.example explains each."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from dotenv.parser import parse_stream
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from engine.errors import BadInput

ENV_FILE = Path(".env")
ENV_ENCODING = "utf-8-sig"
MOST_SHARDS = 100_000
MOST_WORKERS = 64
LIKE_A_SETTING = 0.85


def default_database_url() -> str:
    return sqlite_url(platformdirs.user_data_path("homestretch", appauthor=False) / "homestretch.sqlite3")


def sqlite_url(path: Path) -> str:
    return f"sqlite:///{path}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding=ENV_ENCODING, env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=default_database_url, repr=False)
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"
    races_per_server: int = Field(default=50, ge=1)
    round_seconds: float = Field(default=4, ge=0, le=3600)
    worker_processes: int = Field(
        default_factory=lambda: min(max((os.cpu_count() or 2) - 1, 2), 8), ge=0, le=MOST_WORKERS
    )
    shard_count: int | None = Field(default=None, ge=1, le=MOST_SHARDS)
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = None

    @property
    def token(self) -> str:
        return (
            self.discord_token.get_secret_value().strip().removeprefix("Bot ") if self.discord_token else ""
        )

    @property
    def share_of_shards(self) -> float:
        return len(self.shard_ids) / self.shard_count if self.shard_ids and self.shard_count else 1

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_range(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        match = re.fullmatch(r"(\d{1,5})(?:\s*[-–]\s*(\d{1,5}))?", value.strip())
        if not match or not (ids := range(int(match[1]), int(match[2] or match[1]) + 1)):
            raise ValueError("Write one shard, such as 4, or a range, such as 0-3")
        return tuple(ids)

    @field_validator("shard_ids")
    @classmethod
    def _fit_the_count(cls, ids: tuple[int, ...] | None, info: ValidationInfo) -> tuple[int, ...] | None:
        if ids is None:
            return None
        if not (count := info.data.get("shard_count")):
            raise ValueError("It needs SHARD_COUNT, the number of shards in all processes together")
        if max(ids) >= count:
            raise ValueError(f"With SHARD_COUNT={count}, shards run from 0 to {count - 1}")
        if not info.data.get("database_url", "").strip().lower().startswith("postgres"):
            raise ValueError("Several processes need a shared PostgreSQL in DATABASE_URL, not a SQLite file")
        return ids


def load_settings() -> Settings:
    try:
        names = _names_in_env_file()
        settings = Settings()
    except ValidationError as error:
        # Without the values, which may be secrets.
        causes = (
            f"{str(each['loc'][0]).upper()}: {each['msg'].removeprefix('Value error, ')}."
            for each in error.errors()
        )
        raise BadInput(f"{' '.join(causes)} Correct it in .env or the environment.") from None
    except UnicodeError:
        raise BadInput(".env is not saved as UTF-8. Save it again with that encoding.") from None
    except OSError as error:
        raise BadInput(f".env cannot be read: {error.strerror}.") from None
    _refuse_misspelt(names, settings)
    return settings


def _refuse_misspelt(names: list[str], settings: Settings) -> None:
    """Other programs may share the file, so only a near miss for a setting with no value is a mistake."""
    unset = [name.upper() for name in Settings.model_fields.keys() - settings.model_fields_set]
    for name in names:
        meant = get_close_matches(name.upper(), unset, n=1, cutoff=LIKE_A_SETTING)
        if meant and name.lower() not in Settings.model_fields:
            raise BadInput(f"{name} in .env is not a setting. Did you mean {meant[0]}?")


def _names_in_env_file() -> list[str]:
    """Refuses a line that would be skipped, which could start the bot on the wrong database."""
    if not ENV_FILE.is_file():
        return []
    with ENV_FILE.open(encoding=ENV_ENCODING) as file:
        lines = list(parse_stream(file))
    for line in lines:
        if line.error:
            text = line.original.string  # with the empty lines above it
            number = line.original.line + text[: -len(text.lstrip())].count("\n")
            raise BadInput(f"Line {number} of .env cannot be read. Write NAME=value, and close any quote.")
    return [line.key for line in lines if line.key]
