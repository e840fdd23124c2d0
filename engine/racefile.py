"""Race files: TOML that describes a course and its field."""

import re
import tomllib

from engine.errors import BadInput
from engine.games import GAMES, rules_for
from engine.input.files import HUGE_NUMBER, decode
from engine.input.validation import blaming
from engine.input.words import fold, known_word
from engine.state import RaceState

LARGEST_RACE_FILE = 64 * 1024
MOST_KEY_PARTS = 16
DEEPEST = 32
TOO_DEEP = "Its brackets are nested too deeply for a race file."
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?\Z)|'
    r"'{3}[\s\S]*?(?:'{3,5}|\Z)|"
    r'"(?:\\.|[^"\\\n])*"?|'
    r"'[^'\n]*'?|#.*"
)


def require_race_file_size(size: int) -> None:
    if size > LARGEST_RACE_FILE:
        raise BadInput(f"A race file is at most {LARGEST_RACE_FILE // 1024} KB, and this one is larger.")


def spelling_doubt(data: bytes) -> str | None:
    """A warning to pass on, if the file's accents had to be guessed."""
    decoded = decode(data)
    strings = (found for found in _STRING_OR_COMMENT.findall(decoded.text) if not found.startswith("#"))
    return decoded.doubt(" ".join(strings))


def _with_plain_spaces(text: str) -> str:
    """Text copied from a web page has no-break spaces, which look right and which TOML refuses."""
    return re.sub(rf"({_STRING_OR_COMMENT.pattern})|[^\S\n\t ]", lambda found: found[1] or " ", text)


def _require_short_keys(text: str) -> None:
    """The parser's time and memory grow with the square of a dotted key's length."""
    for piece in re.split(r"[\n=,]", _STRING_OR_COMMENT.sub("s", text)):
        if piece.count(".") >= MOST_KEY_PARTS:
            raise BadInput(
                f"A key has more than {MOST_KEY_PARTS} parts with dots between. No race needs that."
            )


def _require_printable(value: object, depth: int = 0) -> None:
    """The parser lets through nesting and hexadecimal numbers that no message could quote."""
    if depth > DEEPEST:
        raise BadInput(TOO_DEEP)
    if isinstance(value, int) and value.bit_length() > 1000:
        raise BadInput(HUGE_NUMBER)
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _require_printable(each, depth + 1)


def read_race(data: bytes) -> RaceState:
    require_race_file_size(len(data))
    text = _with_plain_spaces("\n".join(decode(data).text.splitlines()))
    _require_short_keys(text)
    try:
        keys = tomllib.loads(text)
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f'This is not valid TOML: {error}. Each line reads like: title = "Sprint"') from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise BadInput(HUGE_NUMBER) from None
    _require_printable(keys)
    rules_key = next((key for key in keys if fold(key) == "rules"), None)
    if rules_key is None:
        lines = " or ".join(f'rules = "{key}"' for key in GAMES)
        raise BadInput(f"rules: This key is missing. Begin the file with {lines}.")
    with blaming("rules"):
        rules = rules_for(known_word("game", keys.pop(rules_key), GAMES))
    state: RaceState = rules.read(keys)
    return state
