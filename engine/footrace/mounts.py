"""Mounts: for the whole field from the race's stable, or for one runner by their own choice."""

from msgspec.structs import replace

from engine import creatures
from engine.actions import Action
from engine.characters import Character5e, at_best_speed
from engine.dice import shuffled
from engine.footrace.athletes import Athlete
from engine.footrace.events import Mounted
from engine.footrace.state import OnFoot, R, Runner
from engine.input.words import fold
from engine.state import Events


class MountField(Action, frozen=True):
    """Mounts everyone, and whoever joins later. With an empty stable, they all go on foot."""

    phases = ("lobby",)
    adjusts = True
    stable: tuple[str, ...]  # from `read_stable`


class Mount(Action, frozen=True):
    phases = ("lobby",)
    adjusts = True
    runner: str
    mount: Character5e | None

    def performer(self) -> str:
        return self.runner


def read_stable(text: object) -> tuple[str, ...]:
    """The creatures' names for one beast, such as "riding horse", or for a group, such as "dinosaurs"."""
    group = next((each for each in creatures.MOUNT_GROUPS if fold(each) == fold(str(text))), None)
    beasts = creatures.mounts(group) if group else [creatures.known_creature(str(text))]
    return tuple(beast.name for beast in beasts)


def mount_field(lobby: R, stable: tuple[str, ...]) -> tuple[R, Events]:
    on_foot = tuple(replace(riding(runner, None), own_mount=False) for runner in lobby.runners)
    lobby = replace(lobby, stable=stable, runners=on_foot)
    for runner in lobby.field:
        lobby = lobby.with_runner(from_the_stable(lobby, runner))
    return lobby, (Mounted(riding=bool(stable)),)


def mount(lobby: R, lane: str, beast: Character5e | None) -> tuple[R, Events]:
    runner = replace(riding(lobby.runner(lane), beast), own_mount=True)
    return lobby.with_runner(runner), (Mounted(lane, riding=beast is not None),)


def riding(runner: Runner, beast: Character5e | None) -> Runner:
    """A mount flies if that is the quicker."""
    mount = beast and Athlete.of(at_best_speed(beast))
    return replace(runner, athlete=replace(runner.athlete, mount=mount))


def is_beast(runner: Runner) -> bool:
    return runner.npc and creatures.figure_of(runner.name) not in (None, "runner")


def from_the_stable(race: OnFoot, runner: Runner) -> Runner:
    """The runner on the stable's least ridden beast, unless they have chosen, or are a beast themselves."""
    if not race.stable or runner.own_mount or runner.athlete.mount or is_beast(runner):
        return runner
    ridden = [each.athlete.mount.name for each in race.field if each.athlete.mount]
    return riding(runner, creatures.known_creature(min(shuffled(race.stable, race.deal), key=ridden.count)))
