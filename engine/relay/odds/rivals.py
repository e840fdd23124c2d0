"""Adding a rival team whose runners have been chosen to match the field."""

from engine.characters import Character5e
from engine.input.validation import changed
from engine.names import free_name
from engine.relay import teams
from engine.relay.play import Play, RelayAction


class AddMatchedRivals(RelayAction, frozen=True):
    adjusts = True
    characters: tuple[Character5e, ...]  # they are named as they enter

    def perform(self, play: Play) -> None:
        team = teams.new_team(play, None, "rival")
        for character in self.characters:
            team = teams.add_runner(play, team, changed(character, name=free_name(teams.present(play.race))))
