"""The choices that a race puts to its runners."""

from collections.abc import Mapping

from msgspec import Struct

from engine.errors import Refusal


class Option(Struct, frozen=True):
    id: str
    label: str


class Decision(Struct, frozen=True, kw_only=True):
    """A choice open to one runner. It is `due` when the next step needs it, and else can be made early.

    Decisions that share a `moment` share their buttons. A moment is short, holds no colon, and never
    comes round again for the same runner.
    """

    moment: str
    runner: str
    entrant: str
    due: bool
    options: tuple[Option, ...]
    default: str  # the runner's plan from the race file, or the game's rule of thumb
    advised: bool = False  # autopilot asks the odds, as the runner has no plan of their own
    automatic: bool = False  # there is nothing to choose, so nobody is asked
    barred: Mapping[str, str] = {}  # options that the rules forbid this time, each with the reason
    menu: bool = False
    prompt: str = ""  # what is being asked, where the options do not say

    @property
    def id(self) -> str:
        return f"{self.moment}/{self.runner}"

    def option(self, option_id: str) -> Option:
        for option in self.options:
            if option.id == option_id:
                return option
        offered = " or ".join(option.label for option in self.options)
        raise Refusal(self.barred.get(option_id, f"That is not a choice right now. Choose {offered}."))


def runner_of(decision_id: str) -> str:
    return decision_id.rpartition("/")[2]


# A player's private standing orders, by name. `Rules.ordered` reads them.
Orders = Mapping[str, bool | int | str]
