"""Race files: TOML that describes a course and its field."""

import tomllib

from engine.errors import BadInput
from engine.games import GAMES, rules_for
from engine.input.files import decode
from engine.input.words import fold, known_word
from engine.state import RaceState

LARGEST_RACE_FILE = 64 * 1024


def require_race_file_size(size: int) -> None:
    if size > LARGEST_RACE_FILE:
        raise BadInput(f"A race file is at most {LARGEST_RACE_FILE // 1024} KB, and this one is larger.")


def read_race(data: bytes) -> RaceState:
    require_race_file_size(len(data))
    try:
        keys = tomllib.loads("\n".join(decode(data).splitlines()))
    except RecursionError:
        raise BadInput("Its brackets are nested too deeply for a race file.") from None
    except BadInput:
        raise
    except ValueError as error:
        raise BadInput(f'This is not valid TOML: {error}. Each line reads like: title = "Sprint"') from None
    rules_key = next((key for key in keys if fold(key) == "rules"), None)
    if rules_key is None:
        lines = " or ".join(f'rules = "{key}"' for key in GAMES)
        raise BadInput(f"rules: This key is missing. Begin the file with {lines}.")
    try:
        rules = rules_for(known_word("game", keys.pop(rules_key), GAMES))
    except BadInput as error:
        raise BadInput(f"rules: {error}") from None
    state: RaceState = rules.read(keys)
    return state
