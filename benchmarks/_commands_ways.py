"""The scripted part of the `commands` tour: what takes several steps to reach, or must be typed sensibly."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from benchmarks.harness.payloads import NEWCOMER, Person
from benchmarks.harness.tour import Way
from bot.records.log import Entry
from bot.records.race import Race
from engine import queries
from engine.cups.state import MOST_ENTRANTS, SERIES_LENGTHS, Kind
from engine.events import Event, Ruled, Stunted
from engine.footrace.events import HurdleChanged, Mounted
from engine.footrace.state import MOST_RUNNERS

SPECTATOR = Person(98, "Onlooker")
EVERY_GAME, ON_FOOT = ("footrace", "relay", "chase"), ("footrace", "chase")
CREATURE = "dire wolf"

# Whether a feature took effect, from the race afterwards and the entries added to its log.
Proof = Callable[[Race, Sequence[Entry]], bool]


class Feature(NamedTuple):
    name: str
    games: tuple[str, ...]
    phase: str
    way: Way
    proof: Proof


def features(player: Person) -> list[Feature]:
    def tapping(*controls: str, **typed: str) -> Way:
        return Way(player, controls=controls, given=typed)

    mounting = tapping("panel", "mounts", creature="riding horse")
    return [
        Feature("creature", EVERY_GAME, "lobby", Way(player, "gm npc", given={"names": CREATURE}), _creature),
        Feature("dealing", ON_FOOT, "lobby", tapping("panel", "panel-obstacle"), _logged(HurdleChanged)),
        Feature("mounts", ON_FOOT, "lobby", mounting, _logged(Mounted)),
        Feature("stunt", EVERY_GAME, "running", tapping("stunt"), _logged(Stunted)),
        Feature("ruling", EVERY_GAME, "running", tapping("panel", "ruling"), _logged(Ruled)),
        Feature(
            "trick",
            ON_FOOT,
            "running",
            Way(player, "gm act", given={"runner": player.name, "choice": "trick"}),
            _trick,
        ),
    ]


def _logged(kind: type[Event]) -> Proof:
    return lambda _, log: any(isinstance(event, kind) for entry in log for event in entry.events)


def _creature(race: Race, _: Sequence[Entry]) -> bool:
    return any(each.name.lower() == CREATURE for each in queries.members(race.game).values())


def _trick(race: Race, log: Sequence[Entry]) -> bool:
    choices = (race.choices, *(entry.choices for entry in log))
    return any(made.option == "trick" for each in choices for made in each.values())


def set_ups(player: Person) -> dict[tuple[str, str], list[Way]]:
    """By game and phase, the ways to the controls that a race offers only after several steps."""
    full_field = ", ".join(f"Rival {n}" for n in range(MOST_RUNNERS))
    signed = {"target": player.name, "what": "athletics", "value": "+3"}
    casting = Way(player, "relay cast")
    return {
        ("footrace", "over"): [
            Way(SPECTATOR, "character edit", controls=("character-flying",)),
            Way(player, "course prepare"),
            Way(player, "course list", controls=("course-pick",)),
            Way(player, "course delete", controls=("course-gone",)),
            Way(player, "race new", given={"preset": "sprint"}),
            Way(player, "gm npc", given={"names": full_field}),
            Way(player, "race board", controls=("cup-from-lobby",)),
        ],
        ("chase", "over"): [
            Way(player, "chase new", given={"preset": "boulder"}),
            Way(player, controls=("panel", "panel-runners", "panel-runner", "hazard-rename")),
        ],
        ("relay", "lobby"): [
            Way(player, controls=("panel", "relay-course", "relay-leg", "relay-zone", "relay-unzone"))
        ],
        ("footrace", "lobby"): [Way(NEWCOMER, controls=("join", "run-as"))],
        ("footrace", "running"): [
            Way(player, "gm adjust", controls=("panel-set",), given=signed),
            Way(player, "course save"),
            Way(player, "course save", controls=("course-replace",)),
        ],
        ("relay", "running"): [
            Way(SPECTATOR, controls=("relay-support", "relay-cheer")),
            Way(player, "gm pit"),
            Way(SPECTATOR, controls=("relay-pit", "relay-back")),
            Way(player, controls=("relay-pit", "relay-send")),
            Way(player, controls=("relay-fight",)),
            Way(NEWCOMER, "relay coach"),
            Way(player, controls=("coaching",)),
            *(casting, Way(player, controls=("relay-spells", "relay-turn-down"))),
            *(casting, Way(player, controls=("relay-spells", "relay-approve"))),
        ],
        ("chase", "running"): [
            Way(player, "gm npc", "team"),
            Way(player, controls=("panel", "panel-runners", "panel-runner", "panel-numbers")),
        ],
    }


def through_a_cup(player: Person, kind: Kind, largest: bool) -> list[Way]:
    """From /cup new to its first races, which its NPCs run unaided in a knockout, and on to its end."""

    def on_panel(*controls: str, **typed: str) -> Way:
        return Way(player, controls=("cup-panel", *controls), given=typed)

    races = {"races": SERIES_LENGTHS[1]} if largest and kind == "series" else {}
    entrants = MOST_ENTRANTS[kind] if largest else 4
    as_a_relay = ("cup-race", "cup-course:N:N:N:relay N", "cup-teams", "cup-team", "cup-deal")
    return [
        Way(player, "cup new", given={"kind": kind, **races}),
        Way(player, controls=("cup-enter", "cup-run-as")),
        on_panel("cup-npcs", names="Rival", count=str(entrants - 1)),
        on_panel("cup-settings"),
        *[on_panel(*as_a_relay)] * (kind == "series"),
        on_panel("cup-remove", name="Rival 2"),
        Way(player, controls=("cup-rules",)),
        on_panel("cup-next"),
        Way(player, controls=("cup-where",)),
        *[on_panel("cup-rerun", "cup-rerun-sure"), Way(player, controls=("cup-withdraw",))]
        * (kind == "series"),
        on_panel("cup-end", "cup-end-sure"),
    ]
