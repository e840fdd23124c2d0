"""The part of the story that a board shows: the latest tap's result, and as much else as a phone holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from bot.board import markdown as md
from bot.board.markdown import Text
from bot.board.story import narrate, short_names
from bot.board.text import clip
from bot.board.view import Line
from bot.records.story import Story, StoryEntry
from engine.memo import by_identity

# The characters in a row of a board on a phone 390 points wide, and the height of small print in rows.
ROW, SMALL_ROW, SMALL_HEIGHT = 33, 38, 0.87
STANDINGS_ROWS = 4  # turns that came before the tap give way to these
ALWAYS_SHOWN = 3  # of the tap's own sentences
LONGEST_LINE, LONGEST_DESCRIPTION = 300, 160
SKIPPED = md.small("… more in the Log")


@dataclass(slots=True)
class _Item:
    line: Line
    own: bool
    round: int
    shown: bool = False
    in_full: bool = False


def news(story: Sequence[StoryEntry], rows: float, room: int) -> Text:
    """Within about `rows` rows of a phone, and strictly within `room` characters."""
    by_rows = _told_already(tuple(story))
    if rows not in by_rows:
        by_rows[rows] = _styled(_fitted(story, rows))
    return md.fit(by_rows[rows], room, SKIPPED) if room > md.size(SKIPPED) else ""


@by_identity
def _told_already(story: Story) -> dict[float, list[Text]]:
    """A board is drawn again once it has its odds."""
    return {}


def _fitted(story: Sequence[StoryEntry], rows: float) -> list[_Item | None]:
    items = _recent(story, rows)
    told = [item for item in items if item]
    # Level runners share an entry, and the one who tapped looks for their own turn.
    tappers = {short_names(each.after).get(runner) for each in story if each.own for runner in each.tapped_by}
    own = sorted((item for item in told if item.own), key=lambda item: item.line.who not in tappers)
    last_own = max((n for n, item in enumerate(told) if item.own), default=-1)
    later = told[last_own + 1 :][::-1]
    earlier = [item for item in told[: last_own + 1] if not item.own][::-1]
    first_roll = next((item for item in (*own, *later) if item.line.working), None)
    for group in (own, later, earlier):
        rows -= STANDINGS_ROWS * (group is earlier)
        for n, item in enumerate(group):
            if _sentence_rows(item.line) > rows and not (n < ALWAYS_SHOWN and group is own):
                break
            item.shown, rows = True, rows - _sentence_rows(item.line)
        for item in group:
            if item.shown and (_small_rows(item.line) <= rows or item is first_roll):
                item.in_full, rows = True, rows - _small_rows(item.line)
    return items


def rows_of(text: Text) -> float:
    """About how many rows of a phone some lines take. A mention or a time counts at its raw length."""
    lines = md.source(text).split("\n")
    return sum([_rows_in_small(line) if line.startswith("-#") else ceil(len(line) / ROW) for line in lines])


def _recent(story: Sequence[StoryEntry], rows: float) -> list[_Item | None]:
    """The lines that might be shown, oldest first. None stands for entries that there is no room for."""
    items: list[_Item | None] = []
    for entry in reversed(story):
        if entry.own or rows > 0:
            lines = _lines(entry)
            items[:0] = [_Item(line, entry.own, entry.before.round) for line in lines]
            rows -= sum([_sentence_rows(line) + _small_rows(line) * entry.own for line in lines])
            rows -= STANDINGS_ROWS * entry.own
        else:
            items.insert(0, None)
    return items


def _lines(entry: StoryEntry) -> list[Line]:
    """Worked out once, as an entry is on several boards, and each is drawn again with its odds."""
    kept: dict[str, list[Line]] = vars(entry)
    if "lines" not in kept:
        kept["lines"] = [line for line in narrate(entry, short_names(entry.after)) if not line.log_only]
    return kept["lines"]


def _sentence_rows(line: Line) -> float:
    return ceil(len(line.sentence) / ROW) if line.sentence else _rows_in_small(line.working)


def _small_rows(line: Line) -> float:
    working = line.working if line.sentence else ""
    return _rows_in_small(working) + _rows_in_small(line.description[:LONGEST_DESCRIPTION])


def _rows_in_small(text: str) -> float:
    return SMALL_HEIGHT * ceil(len(text) / SMALL_ROW)


def _styled(items: Sequence[_Item | None]) -> list[Text]:
    lines: list[Text] = []
    last_round = 0
    for item in items:
        if not (item and item.shown):
            lines += [SKIPPED] * bool(lines and lines[-1] is not SKIPPED)
            continue
        if last_round and item.round != last_round:
            lines.append(md.small(f"Round {item.round}"))
        last_round = item.round
        sentence, working, who, description, _ = item.line
        sentence = clip(sentence, LONGEST_LINE)
        if sentence:
            opens = who and sentence.startswith(who)
            lines.append(md.bold(who) + sentence[len(who) :] if opens else sentence)
        if description and item.in_full:
            lines.append(md.small(md.italic(clip(description, LONGEST_DESCRIPTION))))
        if working and (item.in_full or not sentence):
            lines.append(md.small(clip(working, LONGEST_LINE)))
    return lines
