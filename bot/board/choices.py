"""The buttons for a turn's choices. Everyone with a decision at one moment shares them."""

from bot.board.components import BUTTONS_IN_ROW, Component, Item, Style, button, control_id, menu, rows
from bot.records.race import Race
from engine import queries
from engine.decisions import Decision
from engine.state import RaceState

MOST_BUTTONS = 2 * BUTTONS_IN_ROW


class Choices:
    """What a board offers. It shows one moment at a time, so that two kinds of decision never mix."""

    def __init__(self, race: Race, state: RaceState) -> None:
        self._race_id = race.id
        self.open = [
            decision
            for decision in queries.decisions(state)
            if decision.runner in race.seats and (race.options.real_dice or not decision.automatic)
        ]
        awaited = race.awaited()
        first = min(awaited or self.open, key=lambda decision: not decision.due, default=None)
        self.sharing = [each for each in self.open if first and each.moment == first.moment]
        self.awaited = [each for each in awaited if first and each.moment == first.moment]
        self._shown = self._options_shown()

    @property
    def leave_someone_out(self) -> bool:
        """Whether a player has an option that is not among the buttons."""
        return any(
            decision not in self.sharing or (option.id, option.label) not in self._shown
            for decision in self.open
            for option in decision.options
        )

    def controls(self) -> list[Component]:
        """All options have one style, so that none looks advised. The table knows who tapped."""
        if not self.sharing:
            return []
        if any(map(_needs_menu, self.awaited or self.sharing)):
            return _menu(self._race_id, self.sharing[0], dict(self._shown.keys()))
        return rows(*(button(label, self._control(key, label), Style.PRIMARY) for key, label in self._shown))

    def _options_shown(self) -> dict[tuple[str, str], str]:
        """By id and label, each with a runner who has it: the awaited runners' options, if they fit."""
        fullest_first = sorted(self.awaited or self.sharing, key=lambda decision: -len(decision.options))
        options = {(each.id, each.label): d.runner for d in fullest_first for each in d.options}
        if any(map(_needs_menu, fullest_first)) or (self.awaited and len(options) <= MOST_BUTTONS):
            return options
        return {option: runner for option, runner in options.items() if not self._is_personal(option[0])}

    def _is_personal(self, option_id: str) -> bool:
        """Whether runners know the option by different names."""
        return len({each.label for d in self.sharing for each in d.options if each.id == option_id}) > 1

    def _control(self, option_id: str, label: str) -> str:
        """A personal option says whose it is, so that a tap on it never spends another runner's own."""
        moment = self.sharing[0].moment
        if self._is_personal(option_id):
            return control_id("own-choice", self._race_id, moment, option_id, self._shown[option_id, label])
        return control_id("choose", self._race_id, moment, option_id)


def own_controls(race_id: int, decision: Decision) -> list[Component]:
    """One runner's options, for a page that only they see."""
    if _needs_menu(decision):
        return _menu(race_id, decision, {option.id: option.label for option in decision.options})
    return rows(
        *(
            button(option.label, control_id("choose", race_id, decision.moment, option.id), Style.PRIMARY)
            for option in decision.options
        )
    )


def _needs_menu(decision: Decision) -> bool:
    return decision.menu or len(decision.options) > BUTTONS_IN_ROW


def _menu(race_id: int, decision: Decision, labels: dict[str, str]) -> list[Component]:
    items = (Item(*option) for option in labels.items())
    return [menu(control_id("choose", race_id, decision.moment), decision.prompt or "Choose", items)]
