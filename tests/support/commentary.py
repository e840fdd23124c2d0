"""Seeded races, and their commentary read back into the phrases that it is made of."""

import random
import re
from string import Formatter

from bot.records.log import Entry
from engine import queries, reducer
from engine.actions import Start, Step
from engine.dice import Seed, SeededDice
from engine.footrace.decks import DECKS

CARD_LINES = {
    f"card.{card.key}.{how}": [line]
    for deck in DECKS.values()
    for card in deck
    for how, line in (*zip(card.skills, card.passing, strict=True), ("failing", card.failing))
}


def played(lobby, seed):
    """The log of a race in which everyone chooses at random."""
    dice, chooser = SeededDice(Seed(str(seed))), random.Random(seed)
    log, action = [Entry(number=1, kind="act", events=(), game=lobby)], Start()
    while log[-1].game.phase != "over":
        game, events = reducer.apply(log[-1].game, action, dice)
        log.append(Entry(number=len(log) + 1, kind="turn", events=events, game=game))
        action = Step({each.runner: chooser.choice(each.options).id for each in queries.due(game)})
    return log


class Reader:
    """Finds which of a book's phrases a sentence holds, knowing nothing of how they were picked."""

    def __init__(self, book):
        self._by_opening = {}
        for key, phrases in (book.lists | CARD_LINES).items():
            for phrase in phrases:
                pattern = "".join(
                    re.escape(words) + (f"(?P<{blank}>[^,.]+?)" if blank else "")
                    for words, blank, _, _ in Formatter().parse(phrase)
                )
                ending = r"(?:\.$|, and |, but |, | and )"
                found = self._by_opening.setdefault(phrase.split()[0].rstrip(","), [])
                found.append((key, phrase, re.compile(pattern + ending)))

    def clauses(self, sentence, name):
        """Each as its list's key, its phrase, and what filled the blanks."""
        assert sentence.startswith(f"{name} ")
        readings = list(self._readings(sentence.removeprefix(f"{name} ")))
        assert readings, f"not made of known phrases: {sentence}"
        return min(
            readings, key=lambda reading: sum(len(v) for _, _, blanks in reading for v in blanks.values())
        )

    def _readings(self, text):
        if not text:
            yield []
            return
        for key, phrase, pattern in self._by_opening.get(text.split()[0].rstrip(",."), ()):
            if match := pattern.match(text):
                for rest in self._readings(text[match.end() :]):
                    yield [(key, phrase, match.groupdict()), *rest]


def sums(working):
    """Each sum in some small print, as the total of its terms and the total that it claims."""
    for terms, total in re.findall(r"(?:d20|a sure) (\d[^=✓✗]*) = (−?\d+)", working):
        plain = re.sub(r"\(.*?\)|d\d+", "", terms).replace("− ", "-")
        yield sum(map(int, re.findall(r"-?\d+", plain))), int(total.replace("−", "-"))
