"""The part of the story that a board shows: the latest tap's result, then whatever matters most."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.board import markdown as md
from bot.board.markdown import Text
from bot.board.phone import rows_in_large, rows_in_small
from bot.board.story import narrate, short_names
from bot.board.text import clip
from bot.board.view import Line, Weight
from bot.records.story import StoryEntry
from engine.events import Adjusted

ALWAYS_SHOWN = 3  # of the tapper's lines, and again of the vital ones
MOST_UNTOLD = 8  # lines left out, past which the board points to the Log
ENTRIES_WITHOUT_A_TAP = 6
LONGEST_LINE, LONGEST_DESCRIPTION = 400, 160
SKIPPED = md.small("… more in the Log")


@dataclass(slots=True)
class _Item:
    line: Line
    round: int
    own: bool  # it is part of the latest tap's result
    tapper: bool  # it is about a runner of whoever made that tap, who may share an entry with level runners
    shown: bool = False
    in_full: bool = False
    small: bool = False  # its sentence is in small print


def news(story: Sequence[StoryEntry], rows: float, room: int) -> Text:
    """Tells the story within about `rows` rows of a phone, and strictly within `room` characters."""
    items = _without_stale(_recent(story))
    _demote_overtaken(items)
    rows -= _show_essentials(items)
    for item in items:  # where the essentials overflow, only the tapper's own stays in large print
        item.small = rows < 0 and item.shown and not item.in_full
    _fill(items, rows)
    return md.fit(_styled(items), room, SKIPPED) if room > md.size(SKIPPED) else ""


def _recent(story: Sequence[StoryEntry]) -> list[_Item]:
    """The lines that might be shown, oldest first. An earlier board has shown those from before the tap."""
    first = next((n for n, entry in enumerate(story) if entry.own), -ENTRIES_WITHOUT_A_TAP)
    # The GM's changes come in quick runs, which nobody could read one board at a time.
    while first > 0 and any(isinstance(event, Adjusted) for event in story[first - 1].events):
        first -= 1
    tapped_by = {runner for entry in story if entry.own for runner in entry.tapped_by}
    items: list[_Item] = []
    for entry in story[first:]:
        names = short_names(entry.after)
        tappers = {names.get(runner) for runner in tapped_by}
        lines = (line for line in narrate(replace(entry, latest=story[-1].after), names) if not line.log_only)
        items += [_Item(line, entry.before.round, entry.own, line.who in tappers) for line in lines]
    return items


def _without_stale(items: Sequence[_Item]) -> list[_Item]:
    """Drops a turn once its runner has had another, which takes on its weight. The tapper's own stays."""
    kept: list[_Item] = []
    latest: dict[str, _Item] = {}
    for item in reversed(items):
        is_turn = item.line.who and item.line.working
        later = latest.setdefault(item.line.who, item) if is_turn else item
        if (item.own and item.tapper) or item.round == later.round:
            kept.append(item)
        else:
            later.line = later.line._replace(weight=max(later.line.weight, item.line.weight))
    return kept[::-1]


def _demote_overtaken(items: Sequence[_Item]) -> None:
    vital = [item for item in items if item.line.topic and item.line.weight == Weight.VITAL]
    latest = {item.line.topic: item for item in vital}
    for item in vital:
        if item is not latest[item.line.topic]:
            item.line = item.line._replace(weight=Weight.USUAL)


def _show_essentials(items: Sequence[_Item]) -> float:
    """Shows the tap's result and the latest vital lines, whatever their height, and returns that height."""
    own = [item for item in items if item.tapper]
    own = own or [item for item in items if item.own][: 1 if _is_opening(items) else None]
    vital = [item for item in reversed(items) if item.line.weight == Weight.VITAL and item not in own]
    for item in (*own[:ALWAYS_SHOWN], *vital[:ALWAYS_SHOWN]):
        item.shown = True
    if first_roll := next((item for item in own[:ALWAYS_SHOWN] if item.line.working), None):
        first_roll.in_full = True
    return sum([_sentence_rows(i.line) * i.shown + _small_rows(i.line) * i.in_full for i in items])


def _is_opening(items: Sequence[_Item]) -> bool:
    """Whether they are all of round 1, whose turns follow from Start by the handful."""
    return all(item.round <= 1 for item in items)


def _fill(items: Sequence[_Item], rows: float) -> None:
    """Spends the rows that are left: on weightier lines first, and among equals on later ones."""
    latest_first = items[::-1]
    ranked = sorted(latest_first, key=lambda item: -max(item.line.weight, item.own * Weight.NEWS))
    for item in ranked:
        if not item.shown:
            # Skipping one for a shorter would leave an earlier line without the later one that undid it.
            if _sentence_rows(item.line) > rows:
                break
            item.shown, rows = True, rows - _sentence_rows(item.line)
        if item.line.weight == Weight.NEWS:
            rows -= _show_small_print(item, rows)
    for item in ranked:
        rows -= _show_small_print(item, rows)


def _show_small_print(item: _Item, rows: float) -> float:
    """Adds a shown line's small print if it fits in `rows`, and returns the rows that this took."""
    if item.in_full or not item.shown or _small_rows(item.line) > rows:
        return 0
    item.in_full = True
    return _small_rows(item.line)


def _sentence_rows(line: Line) -> float:
    return rows_in_large(line.sentence) if line.sentence else rows_in_small(line.working)


def _small_rows(line: Line) -> float:
    working = line.working if line.sentence else ""
    return rows_in_small(working) + rows_in_small(line.description[:LONGEST_DESCRIPTION])


def _styled(items: Sequence[_Item]) -> list[Text]:
    lines: list[Text] = []
    for item in (item for item in items if item.shown):
        line = item.line
        if sentence := clip(line.sentence, LONGEST_LINE):
            opens = line.who and sentence.startswith(line.who)
            styled = md.bold(line.who) + sentence[len(line.who) :] if opens else sentence
            lines.append(md.small(styled) if item.small else styled)
        if line.description and item.in_full:
            lines.append(md.small(md.italic(clip(line.description, LONGEST_DESCRIPTION))))
        if line.working and (item.in_full or not sentence):
            lines.append(md.small(_with_its_end(line.working)))
    # The standings say enough of a few other lines.
    untold = [item.line.weight for item in items if not item.shown]
    skipped = Weight.VITAL in untold or len(untold) > MOST_UNTOLD
    return [*lines, SKIPPED] if skipped else lines


def _with_its_end(working: str) -> str:
    """Cuts long arithmetic in the middle, as its last roll is the one that settled the turn."""
    half = LONGEST_LINE // 2
    return working if len(working) <= LONGEST_LINE else f"{clip(working, half)} {working[-half:]}"
