"""Plain-text names for the parts of a relay."""

from collections.abc import Iterable

from bot.board.text import Names, counted, dotted, number, possessive, signed, with_article, working
from engine.checks import ABILITIES, Check, checks_by_key
from engine.effects import Effect
from engine.relay.course import LEG_EACH
from engine.relay.labels import OPEN_TRACK
from engine.relay.state import Attempt, Leg, Obstacle, Pit, Relay, Roll, Spell, Zone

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
LABELS = {
    "dc": "DC",
    "exchange_dc": "exchange DC",
    "barker_target": "barker's target",
    "luck": "Luck",
    "fill": "NPCs in empty places",
    "push": "pushing",
    "fit_dc": "the fitted DC",
    "everyone_runs": "the long last leg and the dealt teams",
    "stunt_dc": "stunts' DC",
    "longest_leg": "length of the longest leg",
    "legs": "number of legs",
    "order": "turn order",
    "scheme": "Progress per leg",
    "bad_exchange": "cost of a drop",
    "spells": "rule on spells",
    "progress": "Progress",
    "charges": "wand's charges",
    "obstacles_met": "obstacles passed on this leg",
    "ribbon_found": "the ribbon in hand",
    "skips": "obstacles to skip",
    "hp": "hit points",
    "max_hp": "hit point maximum",
    "ac": "AC",
    "inspiration": "inspiration die",
    "cheers": "cheers given",
    "proficiency": "proficiency bonus",
    "initiative": "initiative modifier",
} | {ability: f"{ability.upper()} modifier" for ability in ABILITIES}


def label(key: str) -> str:
    """An adjustable or a setting, in words."""
    if key in checks_by_key():
        return f"{checks_by_key()[key]} modifier"
    if key.startswith("leg_"):
        return f"length of leg {key.removeprefix('leg_')}"
    return LABELS.get(key) or key.replace("_", " ")


def value(name: str, key: object) -> str:
    """What a setting or the number of legs is set to, in words."""
    if name in SETTINGS:
        return setting(name, str(key))
    return "one for each runner" if key == LEG_EACH else str(key)


def setting(name: str, value: str) -> str:
    return SETTINGS[name][1][value][0]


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
    return f"{each.name}, {', '.join([checks(each.checks), *terms(each)])}"


def short_obstacle(each: Obstacle) -> str:
    return f"{each.name} ({', '.join(terms(each))})" if terms(each) else each.name


def met(each: Obstacle, on: Leg) -> str:
    """What a holder rolls against: an obstacle, or the leg's own track."""
    return (each.key == OPEN_TRACK and on.track) or each.name


def rolled_for(race: Relay, each: Attempt, names: Names) -> str:
    """What a roll is for, to stand in the middle of a sentence."""
    if each.obstacle:
        leg = next(team.leg for team in race.teams if team.id == each.team)
        return with_article(met(each.obstacle, race.legs[leg]))
    if each.target:
        return f"the strike at {names[each.target]}"
    return "the running exchange" if each.purpose == "exchange" else "the save against the tube"


def zone(each: Zone) -> str:
    return f"{ZONES[each.kind]} from {each.start} to {each.end} ({signed(each.attack)} to hit, {each.damage})"


def leg(index: int, each: Leg) -> str:
    parts = (
        f"{each.track}, {checks(each.checks)}" if each.track else checks(each.checks),
        f"{each.progress} Progress",
        each.summit and f"summit at {each.summit}",
        each.distance,
        ", ".join(map(short_obstacle, each.obstacles)),
        *map(zone, each.zones_in_reach),
    )
    return f"Leg {index + 1}: {dotted(parts)}"


def spell(each: Spell, names: Names) -> str:
    circle = f"circle {each.circle}" if each.circle else "cantrip"
    cost = f", {counted(each.cost, 'charge')}" if each.cost else ""
    return f"{possessive(names[each.caster])} {each.name} ({circle}{cost}) on {names[each.target]}"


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
        case "hindered":
            return "disadvantage on the next check"
        case "prone":
            return "knocked prone"
    return f"{each.kind} on the next check"


def roll(each: Roll, modifier: str = "") -> str:
    """Every number in a total: d20 14 (advantage, not 3) + 5 DEX (Acrobatics) + 2 bonus d4 = 21."""
    notes = [f"{each.edge}, not {each.unused and each.unused.result}"] * bool(each.edge)
    notes += [f"Luck rerolled {each.rerolled}"] * bool(each.rerolled)
    added = [(each.modifier, str(each.check or modifier))]
    if each.bonus:
        added.append((each.bonus.result, f"bonus d{each.bonus.sides}"))
    if each.inspiration:
        added.append((each.inspiration.result, "inspiration"))
    if each.luck:
        added.append((each.luck, "Luck"))
    die = f"d20 {each.die} ({'; '.join(notes)})" if notes else f"d20 {each.die}"
    return f"{working(die, *added)} = {number(each.total)}"


def attempt(each: Attempt) -> str:
    """A roll against its DC, and a natural 1 or 20 where that decides it."""
    against = "secret DC" if each.dc is None else f"{'AC' if each.purpose == 'strike' else 'DC'} {each.dc}"
    face = each.roll.die.result
    return f"{roll(each.roll, 'to hit')} vs {against}" + f", natural {face}" * (
        face in (1, 20) and each.purpose != "save"
    )
