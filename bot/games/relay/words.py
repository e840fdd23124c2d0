"""Plain-text names for the parts of a relay."""

from collections.abc import Iterable

from bot.board.text import counted, number, signed, working
from bot.board.view import Names
from engine.checks import Check
from engine.relay.state import Effect, Leg, Obstacle, Pit, Roll, Zone

# For each setting: its name, then each value's name and what it means.
SETTINGS: dict[str, tuple[str, dict[str, tuple[str, str]]]] = {
    "order": (
        "Turn order",
        {
            "pcs-first": ("PCs first", "PC teams, then rivals, as entered"),
            "rivals-first": ("Rivals first", "Rival teams, then PCs, as entered"),
            "passive": ("Passive initiative", "The holder with the best modifier goes first"),
            "round-based": ("Initiative each round", "Every holder rolls, every round"),
            "popcorn": ("Popcorn order", "Whoever has just gone picks who is next"),
            "barker": ("Barker's start", "One roll fixes the order. Too high is a false start"),
        },
    ),
    "baton": (
        "Baton",
        {
            "stick": ("Stick", "No effect"),
            "ribbon": ("Ribbon", "Hidden on every leg, and searched for first"),
            "tube": ("Thunder tube", "A drop can knock everyone near it prone"),
            "wand": ("Wand", "Its 10 charges pay for the holder's spells"),
        },
    ),
    "scheme": (
        "Progress per leg",
        {
            "equal": ("Equal stretches", "8 Progress each"),
            "ceremonial": ("Ceremonial", "12 Progress each"),
            "doubling": ("Doubling", "1, 2, 4 and 8, then over again"),
            "hill": ("Hills", "12 up and 8 down on each leg"),
        },
    ),
    "bad_exchange": (
        "A dropped baton",
        {
            "penalty": ("A drop costs 2 Progress", "The next leg starts at −2"),
            "disqualify": ("A drop disqualifies", "The team is out"),
        },
    ),
    "spells": (
        "Spells",
        {
            "allowed": ("Spells allowed", "The GM approves each one"),
            "frowned-on": ("Spells frowned on", "A caster who is caught costs their side 2 Progress"),
            "banned": ("Spells banned", "Nobody can cast"),
        },
    ),
    "system": (
        "System",
        {"5e": ("5e", "No Luck"), "tov": ("Tales of the Valiant", "With Luck, and bards' dice grow sooner")},
    ),
}
ZONES = {"missile": "missile zone", "brawl": "brawl"}


def setting(name: str, value: str) -> str:
    return SETTINGS[name][1][value][0]


def dotted(parts: Iterable[object]) -> str:
    """The parts that are there, on one line."""
    return " · ".join(str(part) for part in parts if part)


def checks(choices: Iterable[Check]) -> str:
    return " or ".join(map(str, choices))


def terms(each: Obstacle, usual_dc: int | None = None) -> list[str]:
    """What sets an obstacle apart. Only the GM's copy of one is hidden, or has a DC that is secret."""
    dc = usual_dc if each.dc is None and not each.secret_dc else each.dc
    difficulty = " ".join(["secret"] * each.secret_dc + ["DC"] + [str(dc)] * (dc is not None))
    return (
        [difficulty] * (difficulty != "DC")
        + [f"setback {each.setback}"] * bool(each.setback)
        + ["hidden"] * each.hidden
    )


def obstacle(each: Obstacle) -> str:
    return f"{each.name}: {', '.join([checks(each.checks), *terms(each)])}"


def short_obstacle(each: Obstacle) -> str:
    return f"{each.name} ({', '.join(terms(each))})" if terms(each) else each.name


def zone(each: Zone) -> str:
    return f"{ZONES[each.kind]} from {each.start} to {each.end} ({signed(each.attack)} to hit, {each.damage})"


def leg(index: int, each: Leg) -> str:
    parts = (
        f"{each.progress} Progress",
        each.summit and f"summit at {each.summit}",
        each.track,
        each.distance,
        ", ".join(map(short_obstacle, each.obstacles)),
        *map(zone, each.zones),
    )
    return f"Leg {index + 1}: {dotted(parts)}"


def pit(each: Pit, names: Names) -> str:
    sides = [f"{names[g.member]} for {names[g.team]} ({counted(g.wins, 'win')})" for g in each.gladiators]
    places = " against ".join([*sides, "an open place"][:2]) if sides else "two open places"
    return f"Pit, for {effect(each.windfall)}: {places}"


def effect(each: Effect) -> str:
    match each.kind:
        case "progress":
            return f"{signed(each.amount)} Progress"
        case "bonus-die":
            return f"+d{each.amount} on the next check"
        case "skip":
            return "an obstacle skipped"
        case "prone":
            return "knocked prone"
    return f"{each.kind} on the next check"


def roll(each: Roll, dc: int | None = None) -> str:
    """Every number that went into a total: DEX (Acrobatics) 14 (advantage, not 3) + 5 + 2 (d4) = 21 vs 13."""
    notes = [f"{each.edge}, not {each.unused}"] * bool(each.edge)
    notes += [f"Luck rerolled {each.rerolled}"] * bool(each.rerolled)
    text = working(f"{each.die} ({'; '.join(notes)})" if notes else each.die, each.modifier)
    if each.bonus:
        text += f" + {each.bonus} (d{each.bonus.sides})"
    if each.inspiration:
        text += f" + {each.inspiration} (inspiration)"
    if each.luck:
        text += f" + {each.luck} (Luck)"
    against = "" if dc is None else f" vs {dc}"
    return f"{each.check or ''} {text} = {number(each.total)}{against}".lstrip()
