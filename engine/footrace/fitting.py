"""The actions that fit a lobby to its field, and that stop doing so. The odds work out what to fit."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.actions import Action
from engine.footrace.athletes import Athlete
from engine.footrace.mounts import mount_field
from engine.footrace.runners import with_tricks
from engine.footrace.state import Fitted, R


class Fit(Action, frozen=True):
    """Sets all that follows the field."""

    phases = ("lobby",)
    tailwind: int
    head_starts: Mapping[str, int]  # by runner, where the odds are evened
    athletes: Mapping[str, Athlete]  # by matched NPC
    fitted: Fitted | None


class AsWritten(Action, frozen=True):
    """Takes away all that the source lacks, such as the tailwind, head starts and tricks."""

    phases = ("lobby",)
    adjusts = True


def apply_fit(lobby: R, fit: Fit) -> R:
    runners = (replace(r, athlete=fit.athletes.get(r.id, r.athlete)) for r in lobby.runners)
    return replace(
        lobby,
        tailwind=fit.tailwind,
        runners=tuple(
            r.starting_at(fit.head_starts[r.id]) if r.id in fit.head_starts else r for r in runners
        ),
        fitted=fit.fitted,
    )


def as_written(lobby: R) -> R:
    lobby, _ = mount_field(with_tricks(on_the_line(lobby), on=False), ())
    return replace(
        lobby,
        hurdles=tuple(hurdle for hurdle in lobby.hurdles if not hurdle.follows),
        tailwind=0,
        jog=0,
        stunts=False,
        fit_tailwind=False,
        even_odds=False,
        fitted=None,
    )


def on_the_line(lobby: R) -> R:
    """The lobby with nobody given a head start."""
    return replace(lobby, runners=tuple(runner.starting_at(0) for runner in lobby.runners))
