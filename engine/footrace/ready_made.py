"""Runners for those who have no character."""

from functools import lru_cache

from engine.characters import Character4e, Character5e


def ready_mades(name: str) -> dict[str, Character5e]:
    """Even with each other and with a low-level party, whose tailwind they need."""

    def runner(feet: int, skill: str, **abilities: int) -> Character5e:
        return Character5e(name=name, abilities=abilities, skills=(skill,), speed_feet=feet)

    return {
        "all-rounder": runner(30, "athletics", str=1, dex=2, con=1),
        "sprinter": runner(35, "acrobatics", str=2, dex=0, con=0),  # quick away, and soon tired
        "stayer": runner(25, "athletics", str=2, dex=0, con=5),  # slow, and can afford to push
        "acrobat": runner(30, "acrobatics", str=3, dex=5, con=1),  # at home among hurdles
    }


@lru_cache(64)
def all_rounder(name: str) -> Character5e:
    return ready_mades(name)["all-rounder"]


def champion(name: str) -> Character4e:
    """A trained athlete, who needs no tailwind."""
    return Character4e(name=name, level=1, athletics=10, endurance=9, acrobatics=8)
