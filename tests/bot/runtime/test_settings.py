import logging
from pathlib import Path

import pytest

from bot.cli.logs import _Discreet
from bot.runtime.settings import Settings, load_settings
from bot.store.errors import StoreError
from engine.errors import BadInput

EXAMPLE = Path(__file__).parents[3] / ".env.example"
POSTGRES = "DATABASE_URL=postgresql://me:hunter2@127.0.0.1/races\n"


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def load(text, encoding="utf-8"):
        (tmp_path / ".env").write_text(text, encoding=encoding)
        return load_settings()

    return load


def test_the_example_names_every_setting_and_changes_none(dotenv):
    example = EXAMPLE.read_text(encoding="utf-8")
    assert all(f"\n{name.upper()}=" in example for name in Settings.model_fields)
    assert dotenv(example) == dotenv("")


@pytest.mark.parametrize(
    "line", ["DISCORD_TOKEN=a.b.c\r\n", 'discord_token = "a.b.c "', "DISCORD_TOKEN=Bot a.b.c"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_token_is_read_as_people_paste_it(dotenv, line, encoding):
    settings = dotenv(POSTGRES + line, encoding)
    assert settings.token == "a.b.c"
    assert "a.b.c" not in repr(settings)
    assert "hunter2" not in repr(settings)


def test_other_programs_settings_and_spare_values_are_left_alone(dotenv):
    assert dotenv("EDITOR=vi\nDISCORD_TOKEN=a.b.c\nDISCORD_TOKEN2=d.e.f").token == "a.b.c"


def test_another_encoding_is_named(dotenv):
    with pytest.raises(BadInput, match="not saved as UTF-8"):
        dotenv("DISCORD_TOKEN=a.b.c", "utf-16")


@pytest.mark.parametrize(("typed", "ids"), [("2", (2,)), ("0-3", (0, 1, 2, 3)), ("6 - 7", (6, 7))])
def test_shards_are_one_or_a_range(dotenv, typed, ids):
    assert dotenv(f"{POSTGRES}SHARD_COUNT=8\nSHARD_IDS={typed}").shard_ids == ids


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SHARD_COUNT=2\nSHARD_IDS=0", "SHARD_IDS: Several processes need a shared PostgreSQL"),
        (f"{POSTGRES}SHARD_IDS=0", "needs SHARD_COUNT"),
        (f"{POSTGRES}SHARD_COUNT=2\nSHARD_IDS=1-2", "from 0 to 1"),
        (f"{POSTGRES}SHARD_COUNT=9\nSHARD_IDS=3-1", "such as 0-3"),
        (f"{POSTGRES}SHARD_COUNT=9\nSHARD_IDS=0-99999999999", "such as 0-3"),
        (f"{POSTGRES}SHARD_COUNT=0", "SHARD_COUNT"),
        (f"{POSTGRES}LOG_LEVEL=loud", "LOG_LEVEL"),
        ("ROUND_SECONDS=inf", "ROUND_SECONDS"),
        ("WORKER_PROCESSES=5000", "WORKER_PROCESSES"),
        ("# Mine\n\n" + POSTGRES.replace("=", '="'), "Line 3 of .env cannot be read"),
        (POSTGRES.replace("=", ": "), "Line 1 of .env cannot be read"),
        (f"DATABASE_URL=\n{POSTGRES.replace('BASE', 'BSE')}", "DATABSE_URL .* Did you mean DATABASE_URL"),
    ],
)
def test_a_wrong_setting_is_named_and_no_value_is_shown(dotenv, text, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        dotenv(text)
    assert "hunter2" not in str(refusal.value)


def logged(error):
    record = logging.LogRecord(
        "bot", logging.ERROR, "", 0, "Race %s failed", (1,), (type(error), error, None)
    )
    return _Discreet("the.bots.token").format(record)


@pytest.mark.parametrize(
    ("quoting", "secret"),
    [
        ("Authorization: Bot {}", "the.bots.token"),
        ("url='http://127.0.0.1/api/webhooks/12/{}/messages/@original'", "s3cr3t"),
        ("POST /interactions/12/{}/callback", "s3cr3t"),
        ("'token': '{}'", "aW50ZXJhY3Rpb246MTI6czNjcjN0"),
        ("postgresql://me:{}@127.0.0.1/races", "hunter2"),
        ("postgresql://127.0.0.1/races?password={}", "hunter2"),
        ("Seed(secret='{}')", "5e" * 32),
    ],
)
def test_a_secret_that_an_error_quotes_is_kept_out_of_the_log(quoting, secret):
    assert logged(ValueError(quoting.format(secret))).endswith(quoting.format("[hidden]"))


def test_an_outage_takes_one_line():
    assert logged(StoreError("database is locked")).endswith("Race 1 failed (database is locked)")
