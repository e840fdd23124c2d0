"""How a race looks in its picture. The scenery also picks the deck that obstacles are dealt from."""

import re

from msgspec.structs import replace

from engine import creatures
from engine.actions import COURSE, Action
from engine.events import Adjusted
from engine.input.words import known_word
from engine.state import Events, RaceState, S

# Each scenery, with the words in a title that suggest it.
_SUGGESTING = {
    "track": ("track arena stadium colosseum coliseum games olympic championship tournament tourney circus"),
    "green": (
        "village green fair fayre faire fete festival harvest meadow field farm orchard midsummer maypole"
    ),
    "forest": (
        "forest wood woodland grove glade jungle thicket swamp marsh wild feywild tree pine hunt trail"
    ),
    "rooftops": (
        "roof rooftop city town street alley thief thieves guard watch heist tower market dock midnight"
    ),
    "cavern": (
        "cavern cave dungeon mine tunnel underdark crypt tomb catacomb lair grotto sewer temple vault boulder"
    ),
}
SCENERIES = tuple(_SUGGESTING)
_SUGGESTED = {word: key for key, words in _SUGGESTING.items() for word in words.split()}
FIGURES = (*creatures.FIGURES, "rider", "boulder")


class SetLook(Action, frozen=True):
    target: str  # COURSE for the scenery, or the id of whoever gets a figure
    look: str


def scenery_of(state: RaceState) -> str:
    """The GM's pick, or that of the title's last word to suggest one: the "Forest Fair" is a fair."""
    words = reversed(re.findall(r"[a-z]+", state.title.lower()))
    forms = (form for word in words for form in (word, word.removesuffix("s")))
    return state.scenery or next((_SUGGESTED[f] for f in forms if f in _SUGGESTED), state.usual_scenery)


def figure_of(state: RaceState, entrant: str, name: str, *, npc: bool, usual: str = "runner") -> str:
    """The GM's pick, or that of the creature that an NPC is named for. A player called Wolf is no wolf."""
    return state.figures.get(entrant) or (creatures.figure_of(name) if npc else None) or usual


def set_look(state: S, action: SetLook) -> tuple[S, Events]:
    if action.target == COURSE:
        scenery = known_word("scenery", action.look, SCENERIES)
        return replace(state, scenery=scenery), (Adjusted(COURSE, "scenery", state.scenery, scenery),)
    old, figure = state.figures.get(action.target, FIGURES[0]), known_word("figure", action.look, FIGURES)
    after = replace(state, figures={**state.figures, action.target: figure})
    return after, (Adjusted(action.target, "figure", old, figure),)
