"""What an import read, left out and doubts, in pages that fit a message."""

from collections.abc import Mapping, Sequence

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Component, Item, Style, control_id
from bot.board.markdown import Markdown, Text
from bot.board.text import clip, few
from bot.commands.characters.choosing import fingerprint
from bot.commands.characters.saved import numbers
from bot.store.characters import Pending, identity
from engine.characters import Character

PAGE_TEXT = 3000
CHARACTERS_ON_A_PAGE = 10
MOST_NAMED = 6


SavedByIdentity = Mapping[tuple[str, str], Character]


def replaced_by(pending: Sequence[Pending], saved: SavedByIdentity) -> list[Character]:
    """The saved characters that Replace would lose."""
    own = (identity(each.character) for each in pending if not each.review.destination)
    return [saved[key] for key in own if key in saved]


def preview(
    upload: int,
    pending: Sequence[Pending],
    saved: SavedByIdentity,
    showing: int = 0,
    news: str = "",
) -> list[Component]:
    """The page that holds the character whose id is `showing`."""
    review = pending[0].review
    replaced = replaced_by(pending, saved)
    texts = {each.id: _described(each, has_namesake=bool(replaced_by([each], saved))) for each in pending}
    pages = _paged(pending, texts)
    at = next((n for n, page in enumerate(pages) if any(each.id == showing for each in page)), 0)
    notes = [
        f"Nothing here is {'added' if review.destination else 'saved'} until you confirm, within an hour."
    ]
    if len(pages) > 1:
        doubtful = sum(bool(each.review.doubts) and not each.review.corrected for each in pending)
        notes.append(f"Page {at + 1} of {len(pages)}. Characters with numbers to check: {doubtful}.")
    lines: list[Text] = [
        clip(news, 200),
        md.heading(clip(review.format, 80)),
        md.join("\n\n", (texts[each.id] for each in pages[at])),
        md.small(" ".join(notes)),
    ]
    if replaced:
        names = few((clip(each.name, 40) for each in replaced), MOST_NAMED)
        lines.append(f"Replace your saved {names}, or keep both? The new one then gets a number.")
    controls = _controls(upload, pages, at, "Add" if review.destination else "Save", replaced)
    return [ui.text(*lines), *controls]


def _described(pending: Pending, *, has_namesake: bool) -> Markdown:
    review = pending.review
    doubt = "Before your correction:" if review.corrected else "⚠️ " + md.bold("Check:")
    lines: list[Text] = [
        *numbers(pending.character),
        *["You have a saved character of this name."] * has_namesake,
        *(doubt + f" {note}" for note in review.doubts),
        *(md.small(f"Left out: {note}") for note in review.left_out),
    ]
    return md.fit(lines, PAGE_TEXT, "…and more.")


def _paged(pending: Sequence[Pending], texts: dict[int, Markdown]) -> list[list[Pending]]:
    pages: list[list[Pending]] = []
    room = 0
    for each in pending:
        needed = md.size(texts[each.id]) + 2
        if needed > room or len(pages[-1]) == CHARACTERS_ON_A_PAGE:
            pages.append([])
            room = PAGE_TEXT
        pages[-1].append(each)
        room -= needed
    return pages


def _controls(
    upload: int, pages: list[list[Pending]], at: int, verb: str, replaced: list[Character]
) -> list[Component]:
    count = sum(map(len, pages))
    cancel = ui.button("Cancel", control_id("import-cancel", upload))
    label = "Keep both" if replaced else verb if count == 1 else f"{verb} all {count}"
    replace = ui.button("Replace", control_id("import-confirm", upload, fingerprint(*replaced)), Style.DANGER)
    confirm = [ui.button(label, control_id("import-confirm", upload), Style.GO), *[replace] * bool(replaced)]
    if count == 1:
        return ui.rows(
            *confirm, ui.button("Correct", control_id("import-correct", upload, pages[0][0].id)), cancel
        )
    items = [Item(str(each.id), each.character.name) for each in pages[at]]
    turns = (
        ui.button(label, control_id("import-page", upload, pages[to][0].id))
        for label, to in (("Earlier", at - 1), ("Later", at + 1))
        if 0 <= to < len(pages)
    )
    return [
        ui.menu(control_id("import-correct", upload), "Correct a character…", items),
        ui.menu(control_id("import-some", upload), f"{verb} only some…", items, most=len(items)),
        *ui.rows(*confirm, *turns, cancel),
    ]
