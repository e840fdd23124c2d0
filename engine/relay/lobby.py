"""What follows a lobby's field until the start: its legs, their tracks, matched NPCs, the DC and lengths."""

from msgspec.structs import replace

from engine.relay.dealing import dealt
from engine.relay.legs import fitted_length, one_for_each_runner
from engine.relay.matching import matched
from engine.relay.play import Play, RelayAction
from engine.relay.state import ExpectedRounds, Relay


def following_field(race: Relay) -> Relay:
    """Brings up to date all that needs no odds. The DC and lengths wait for `ApplyFit`."""
    if race.phase != "lobby":
        return race
    return matched(dealt(one_for_each_runner(race) if race.leg_each else race))


class ApplyFit(RelayAction, frozen=True):
    """Sets the DC and the lengths that the odds have chosen, wherever the GM has not."""

    phases = ("lobby",)
    dc: int
    length: int
    fit: ExpectedRounds | None

    def perform(self, play: Play) -> None:
        play.race = self.applied(play.race)

    def applied(self, race: Relay) -> Relay:
        legs = tuple(
            replace(leg, progress=fitted_length(race, number, self.length)) if leg.fit_length else leg
            for number, leg in enumerate(race.legs)
        )
        return replace(race, dc=self.dc if race.fit_dc else race.dc, legs=legs, fit=self.fit)
