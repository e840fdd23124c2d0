"""The forms of the GM's course editor."""

from bot.board import components as ui
from bot.board.components import Form, Item, control_id
from bot.games.relay import words
from engine.input.names import LONGEST_DESCRIPTION
from engine.relay.state import USUAL_ATTACK, USUAL_DAMAGE, Obstacle, Relay

_CHECK_HINT = "Such as: DEX (Acrobatics) or CON save"
SECRECY = {
    "open": Item("open", "Open", "Players see it and its DC"),
    "secret": Item("secret", "Secret DC", "Players see it, but never its DC"),
    "hidden": Item("hidden", "Hidden", "Players learn of it at its first roll"),
    "hidden-secret": Item("hidden-secret", "Hidden, with a secret DC"),
}


def dcs_form(race: Relay, race_id: int) -> Form:
    lobby = race.phase == "lobby"
    hint = "For open track, and any obstacle without its own" + ". Empty: fitted to the party" * lobby
    fields = [
        ui.field("dc", "The race's DC", "" if lobby and race.fit_dc else race.dc, hint, required=not lobby),
        ui.field("exchange_dc", "The DC of a running exchange", race.exchange_dc),
        ui.field("barker_target", "The barker's target", race.barker_target, "Only for a barker's start"),
    ]
    return Form("DCs", control_id("relay-dcs-typed", race_id), fields)


def length_form(race: Relay, race_id: int, number: int) -> Form:
    leg, lobby = race.legs[number], race.phase == "lobby"
    hint = "From 1 to 100" + ". Empty: fitted to the party" * lobby
    fields = [
        ui.field(
            "progress", "Progress", "" if lobby and leg.fit_length else leg.progress, hint, required=not lobby
        ),
        ui.field("track", "Track", leg.track, required=False, longest=80),
        ui.field("check", "Check on open track", words.checks(leg.checks), _CHECK_HINT, longest=200),
        ui.field("distance", "Distance", leg.distance, "Such as 400 feet", required=False, longest=80),
    ]
    return Form(f"Leg {number + 1}", control_id("relay-length-typed", race_id, number), fields)


def obstacle_form(race_id: int, number: int, index: int | None, old: Obstacle) -> Form:
    now = "-".join(["hidden"] * old.hidden + ["secret"] * old.secret_dc) or "open"
    secrecy = (item._replace(chosen=item.value == now) for item in SECRECY.values())
    fields = [
        ui.field("name", "Name", old.name, longest=80),
        ui.field("check", "Check", words.checks(old.checks), _CHECK_HINT, longest=200),
        ui.field("dc", "DC", old.dc or "", "Leave it empty for the race's DC", required=False),
        ui.field("setback", "Setback", old.setback or "", "Progress lost on a failure", required=False),
        ui.labelled("Secrecy", ui.select("secrecy", "Secrecy", secrecy)),
    ]
    place = () if index is None else (index,)
    return Form(
        f"Obstacle on leg {number + 1}", control_id("relay-obstacle-typed", race_id, number, *place), fields
    )


def description_form(race_id: int, number: int, index: int, obstacle: Obstacle) -> Form:
    hint = "What a runner sees as they reach it"
    field = ui.field(
        "description", "Description", obstacle.description, hint, required=False, longest=LONGEST_DESCRIPTION
    )
    return Form(obstacle.name, control_id("relay-describe-typed", race_id, number, index), [field])


def zone_form(race: Relay, race_id: int, number: int) -> Form:
    kinds = (
        Item("missile", "Missile zone", "A holder who ends a turn here is attacked", chosen=True),
        Item("brawl", "Brawl", "The same, and holders can strike each other"),
    )
    fields = [
        ui.labelled("Kind", ui.select("kind", "Kind", kinds)),
        ui.field("start", "From Progress", 0),
        ui.field("end", "To Progress", race.legs[number].progress),
        ui.field("attack", "Attack bonus", f"{USUAL_ATTACK:+}"),
        ui.field("damage", "Damage", USUAL_DAMAGE),
    ]
    return Form(f"Zone on leg {number + 1}", control_id("relay-zone-typed", race_id, number), fields)
