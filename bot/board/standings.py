"""The list of entrants on a board."""

from bot.board import markdown as md
from bot.board.markdown import Text
from bot.board.text import clip, ordinal, percent
from bot.board.view import Names, view_of
from bot.records.race import Race
from engine import queries
from engine.odds.forecasts import Forecast
from engine.state import Entrant, RaceState

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
SHORTER_NAMES = (20, 10)
FIELD_TEXT = 2300
# In a larger field, the many long shots go without odds so that their lines do not wrap on a phone.
SMALL_FIELD = 8
LONG_SHOT = 0.005


class StandingsText:
    def __init__(self, race: Race, state: RaceState, forecast: Forecast | None) -> None:
        self.standings = queries.standings(state)
        self._race = race
        self._state = state
        self._view = view_of(state)
        decided = self.standings and self.standings[0].place
        self._forecast = forecast if race.options.odds and not decided else None
        self._seated: dict[str | None, list[str]] = {}
        for member in queries.members(state).values():
            if member.id in race.seats:
                self._seated.setdefault(member.entrant, []).append(member.id)

    def fitted(self, names: Names, room: int) -> Text:
        """Names shorten, and then lines, until all of them fit."""
        room = min(room, FIELD_TEXT)
        line = self._in_lobby if self._state.phase == "lobby" else self._in_race
        for shorter in SHORTER_NAMES:
            lines = [line(entrant, names) for entrant in self.standings]
            if sum(map(md.size, lines)) + len(lines) <= room:
                return md.lines(*lines) or "Nobody is in the race."
            names = {key: clip(name, shorter) for key, name in names.items()}
        bare = (f"{names[e.id]} · {self._view.position(self._state, e.id, names)[0]}" for e in self.standings)
        return md.lines(*(md.shortened(each, room // len(lines) - 1) for each in bare))

    def _in_lobby(self, entrant: Entrant, names: Names) -> Text:
        users = dict.fromkeys(self._race.seats[runner] for runner in self._seated.get(entrant.id, ()))
        who = md.join(" ", map(md.mention, users)) or "(NPC)"
        numbers = self._view.numbers(self._state, entrant.id, names)
        if self._forecast:
            numbers += f" · finish {percent(self._forecast.chances[entrant.id].finish)}"
        return md.lines(md.bold(names[entrant.id]) + " " + who + self._odds(entrant), md.small(numbers))

    def _in_race(self, entrant: Entrant, names: Names) -> Text:
        position, *details = self._view.position(self._state, entrant.id, names)
        seated = self._seated.get(entrant.id)
        away = bool(seated and entrant.status == "running" and not any(map(self._race.player, seated)))
        line = self._rank(entrant) + " " + md.bold(names[entrant.id]) + f" · {position}{self._odds(entrant)}"
        return md.lines(line + " · autopilot" * away, *map(md.small, details))

    def _rank(self, entrant: Entrant) -> Text:
        if entrant.place:
            return MEDALS.get(entrant.place) or md.code(ordinal(entrant.place))
        if entrant.status == "disqualified":
            return md.code("–")
        ranked = enumerate(self.standings, 1)
        return next(
            md.code(str(n)) for n, other in ranked if other.progress == entrant.progress and not other.place
        )

    def _odds(self, entrant: Entrant) -> str:
        if not self._forecast or len(self.standings) == 1:
            return ""
        chance = self._forecast.chances[entrant.id].first
        if chance < LONG_SHOT and len(self.standings) > SMALL_FIELD:
            return ""
        return f" · win {'~' * bool(self._forecast.samples)}{percent(chance)}"
