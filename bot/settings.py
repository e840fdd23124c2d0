"""Settings, from the environment or a .env file. .env.example explains each."""

import os
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.errors import BadInput


def default_database_url() -> str:
    return sqlite_url(platformdirs.user_data_path("homestretch", appauthor=False) / "homestretch.sqlite3")


def sqlite_url(path: Path) -> str:
    return f"sqlite:///{path}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=default_database_url, repr=False)
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"
    races_per_server: int = Field(default=50, ge=1)
    round_seconds: float = Field(default=4, ge=0)
    worker_processes: int = Field(default_factory=lambda: min(max((os.cpu_count() or 2) - 1, 2), 8), ge=0)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Without the values, which may be secrets.
        causes = (f"{'.'.join(map(str, each['loc'])).upper()}: {each['msg']}." for each in error.errors())
        raise BadInput(f"{' '.join(causes)} Correct it in .env or the environment.") from None
    except UnicodeError:
        raise BadInput(".env is not saved as UTF-8. Save it again with that encoding.") from None
