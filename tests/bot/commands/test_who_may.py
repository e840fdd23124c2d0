"""Who may use every command and control. Controls are forged, so hiding a button proves nothing."""

import re
from typing import NamedTuple

import pytest
from simcord.actors import _dispatch_actor_interaction

from bot.commands.tree import all_commands
from bot.discord import routing
from bot.records.race import Actor
from tests.bot.commands.files import PARTY_FILE

GMS = {"gm", "cohost"}
RUNNER = {"runner"}
MODERATOR = {"moderator"}
BYSTANDERS = {"spectator", "moderator"}
ANYONE = GMS | RUNNER | BYSTANDERS
DENIED = re.compile(r"^Only |^You have no runner")
NUMBERS = {"name": "Other", "abilities": "1 2 3 0 0 0"}


class Use(NamedTuple):
    """A slash command with its options, or a control's id and what was picked or typed."""

    what: str
    given: dict | list | None = None
    relay: bool = False
    stage: str = "running"

    @property
    def name(self):
        return self.what.partition(":")[0]


def relay(what, given=None, stage="running"):
    return Use(what, given, relay=True, stage=stage)


def editor(name, given=None, *args):
    return relay(":".join((f"relay-{name}", "{race}", *args)), given, "lobby")


WHO_MAY = {
    "the GM and co-hosts": (
        GMS,
        Use("/race start", stage="lobby"),
        Use("start:{race}", stage="lobby"),
        Use("rival:{race}", stage="lobby"),
        Use("fix:{race}:goal:50", stage="lobby"),
        Use("/gm obstacle", {"yard": 90}),
        Use("/gm move", {"obstacle": "50"}),
        Use("/gm secrets"),
        Use("/gm adjust", {"target": "Wren", "what": "penalty", "value": "4"}),
        Use("/gm npc"),
        Use("/gm import", {"file": ("party.csv", PARTY_FILE)}),
        Use("/gm add", {"player": "tarn"}),
        Use("/gm substitute", {"runner": "Wren", "npc": "Imp"}),
        Use("/gm numbers", {"runner": "Wren"}),
        Use("renumbered:{race}:r1:5e", NUMBERS),
        Use("/gm remove", {"runner": "Wren"}),
        Use("/gm act", {"runner": "Wren", "choice": "pass"}),
        Use("/gm next"),
        Use("coaching:{race}:r1:1:yes"),
        Use("/gm resume", stage="paused"),
        Use("resume:{race}", stage="paused"),
        Use("/gm cohost", {"member": "tarn"}),
        Use("/gm settings", {"pace": "post"}),
        Use("/gm undo"),
        Use("undoing:{race}:2"),
        Use("undo:{race}:2:999:keep"),
        Use("/course save", {"name": "Lane"}),
        Use("course-replace:{race}:-1"),
        *(Use(f"{name}:{{race}}", stage="lobby") for name in ("even", "as-written")),
    ),
    "the GM and co-hosts, on the panel": (
        GMS,
        *(Use(f"panel-{name}:{{race}}") for name in ("course", "obstacle", "npcs", "settings", "keep")),
        *(Use(f"panel-{name}:{{race}}:50") for name in ("move", "clear")),
        *(Use(f"panel-{name}:{{race}}:r1") for name in ("numbers", "remove")),
        Use("panel-do:{race}:start", stage="lobby"),
        Use("panel-next:{race}:0"),
        Use("panel-set:{race}:r1:athletics:=3"),
        Use("ruling:{race}"),
        Use("ruling-typed:{race}", {"runners": ["r1"], "effect": ["winded"]}),
        Use("mounts:{race}", stage="lobby"),
        Use("mounts-typed:{race}", {"mount": ["horses"]}, stage="lobby"),
        Use("hazard-rename:{race}:r1"),
        Use("hazard-renamed:{race}:r1", {"name": "Flood"}),
        Use("panel-side:{race}:r1:pursuer", stage="chase"),
        Use("panel-obstacle-typed:{race}", {"yard": "90"}),
        Use("panel-obstacle-page:{race}:0", ["50"]),
        Use("panel-moved:{race}:50", {"to": "90"}),
        Use("panel-adjust:{race}:r1:0", ["winded"]),
        Use("panel-adjusted:{race}:r1:penalty", {"value": "4"}),
        Use("panel-look:{race}:r1", ["beast"]),
        Use("panel-runners:{race}:0"),
        Use("panel-runner:{race}:0", ["r1"]),
        Use("panel-npcs-typed:{race}", {"count": "1", "temperament": "best"}),
        Use("panel-add:{race}", ["1"]),
        Use("panel-substitute:{race}:r1", ["1"]),
        Use("panel-act:{race}:r1:0", ["pass"]),
        Use("panel-settings-typed:{race}", {"pace": "post"}),
    ),
    "the GM and co-hosts, in a relay": (
        GMS,
        relay("/gm zone", {"kind": "brawl"}),
        relay("/gm pit"),
        relay("relay-tools:{race}"),
        relay("relay-open:{race}", ["0"]),
        relay("relay-close:{race}", ["1"], "pit"),
        relay("relay-send:{race}:1", ["t1"], "pit"),
        relay("relay-fight:{race}:1", None, "pit"),
        relay("relay-spells:{race}"),
        relay("relay-approve:{race}:1"),
        relay("relay-turn-down:{race}:1"),
        relay("/relay cheer", {"runner": "Wren", "bard": "Moss"}),
        relay("/relay cast", {"spell": "Gust", "circle": 0, "target": "Wren", "caster": "Moss"}),
        *(editor(name) for name in ("course", "rules", "roll", "roll-sure", "dcs")),
        *(editor(name, None, "0") for name in ("length", "zone", "unzone")),
        editor("legs", ["3"]),
        editor("legs-sure", None, "3"),
        editor("describe", ["0"], "0"),
        editor("describe-typed", {"description": "Wet"}, "0", "0"),
        editor("set", ["tube"], "baton"),
        editor("switch", None, "luck", "yes"),
        editor("dcs-typed", {"dc": "10"}),
        editor("leg", ["0"]),
        editor("track", ["Ley lines"], "0"),
        editor("length-typed", {"progress": "5"}, "0"),
        editor("list", ["slippery"], "0"),
        editor("obstacle", ["0"], "0"),
        editor("obstacle-typed", {"name": "slippery", "secrecy": "open"}, "0"),
        editor("unlist", ["0"], "0"),
        editor("zone-typed", {"kind": "brawl"}, "0"),
        editor("rename", ["t1"]),
        editor("rename-typed", {"name": "Hares", "side": ["pc"]}, "t1"),
    ),
    "those and moderators": (
        GMS | MODERATOR,
        Use("/gm pause"),
        Use("/gm end"),
        Use("panel:{race}"),
        Use("panel-end:{race}"),
        Use("panel-do:{race}:end"),
    ),
    "moderators": (MODERATOR, Use("/gm takeover"), Use("/data delete-server"), Use("forget-server")),
    "a course's saver and moderators": (
        {"gm"} | MODERATOR,
        Use("/course delete", {"name": "Lane"}, stage="saved"),
        Use("course-gone:{course}", stage="saved"),
    ),
    "the hosts and runners": (
        GMS | RUNNER,
        *(Use(what, stage="over") for what in ("/race rematch", "rematch:{race}")),
    ),
    "a runner": (
        RUNNER,
        *(Use(f"/race {name}") for name in ("push", "pass", "autopilot", "leave")),
        *(Use(f"{name}:{{race}}") for name in ("autopilot", "advice", "leave", "own-choice")),
        Use("choose:{race}:2:push"),
        Use("chase-side:{race}", stage="lobby"),
        Use("trick-and-mount:{race}", stage="lobby"),
        Use("stunt:{race}"),
        Use("stunt-typed:{race}:r1", {"words": "Leap", "skill": ["athletics"], "aim": ["gain:r1"]}),
        Use("rolled:{race}:2:push", {"athletics": ""}),
    ),
    "a runner, or the GM for them": (
        GMS | RUNNER,
        editor("place", ["1"], "r1"),
        Use("trick-and-mount:{race}:r1", stage="lobby"),
        Use("trick-and-mount-typed:{race}:r1", {"mount": ["Pony"]}, stage="lobby"),
        editor("team", {"team": "Hares"}, "r1"),
    ),
    "spectators": (
        BYSTANDERS,
        Use("/race bet", {"on": "Wren", "stake": 5}),
        Use("back:{race}", ["r1:0:100"]),
        Use("stake:{race}:r1:0:100", {"stake": "5"}),
    ),
    "anyone": (
        ANYONE,
        *(Use(f"/race {name}") for name in ("board", "odds", "log", "export", "rules", "help", "standings")),
        *(Use(f"{name}:{{race}}") for name in ("log", "export", "bets", "rules", "details")),
        *(Use(what, stage="over") for what in ("/race new", "/relay new", "/chase new")),
        *(Use(what, stage="lobby") for what in ("/race join", "join:{race}", "numbers:{race}")),
        Use("numbered:{race}:5e", NUMBERS, stage="lobby"),
        Use("run-as:{race}", ["nobody"], stage="lobby"),
        Use("/course list"),
        Use("/cup new"),
        Use("help:gm"),
        Use("privacy"),
    ),
    "anyone, in a relay": (
        ANYONE,
        relay("/relay coach", {"runner": "Bran"}),
        relay("/relay cheer", {"runner": "Moss"}),
        relay("/relay cast", {"spell": "Gust", "circle": 0, "target": "Wren"}),
        relay("relay-support:{race}"),
        *(relay(f"relay-{name}:{{race}}", ["r3"]) for name in ("coach", "cheer", "cast")),
        relay("relay-cast-typed:{race}:r1", {"spell": "Gust", "circle": "0"}),
        relay("relay-pit:{race}:1", None, "pit"),
        relay("relay-back:{race}:1", ["t1"], "pit"),
        editor("teams"),
        editor("found"),
        editor("team", ["t2"]),
    ),
    # That each of these reaches only the caller's own data is tested beside the feature.
    "anyone, for their own data": (
        ANYONE,
        *(Use(f"/character {name}") for name in ("new", "list", "template")),
        *(Use(f"/character {name}", {"character": "New"}) for name in ("edit", "delete")),
        Use("/character import", {"file": ("party.csv", PARTY_FILE)}),
        Use("character-new:5e", NUMBERS),
        Use("character-edit:1", NUMBERS),
        Use("character-delete:1"),
        Use("character-flying:1:1"),
        *(Use(f"import-{name}:1") for name in ("page", "correct", "cancel", "some", "confirm")),
        Use("import-corrected:1:1", NUMBERS),
        Use("/data delete-mine"),
        Use("keep"),
        Use("retype:1"),
        Use("/course prepare"),
        Use("course-prepare", {"game": "footrace"}),
        Use("course-pick:0", ["-1"]),
        *(Use(f"course-{name}:-1") for name in ("open", "manage", "rename", "renamed", "delete")),
        Use("course-share:-1:1"),
        Use("forget-me"),
    ),
}


def test_the_table_lists_every_command_and_control():
    commands = {f"/{command.qualified_name}" for group in all_commands() for command in group.walk_commands()}
    # A cup has a GM and entrants of its own, so tests/bot/cups/test_who_may.py tries each of its controls.
    of_races = {name for name in commands | set(routing.CONTROLS) if not name.startswith("cup-")}
    assert {use.name for _, *uses in WHO_MAY.values() for use in uses} == of_races


async def stage(room, use):
    room.channel = room.guild.create_text_channel("another")
    command, course = ("relay new", {}) if use.relay else ("race new", {"hurdles": "50"})
    command, course = ("chase new", {}) if use.stage == "chase" else (command, {"bets": True, **course})
    await room.open(room.wren, room.moss, command=command, start=False, pace="manual", **course)
    await room.slash(room.gm, "gm cohost", member=room.fen)
    if use.relay:
        await room.slash(room.gm, "gm npc", names="Bran", team="Millers")
    if use.stage not in ("lobby", "chase"):
        await room.tap(room.gm, "Start")
    if use.stage == "saved":
        await room.slash(room.gm, "course save", name="Lane")
    elif further := {"paused": "gm pause", "over": "gm end", "pit": "gm pit"}.get(use.stage):
        await room.slash(room.gm, further)
    return await room.race()


async def attempt(room, member, use, race):
    """What the bot said to it in private, if anything."""
    if use.what.startswith("/"):
        options = {key: room.tarn if value == "tarn" else value for key, value in (use.given or {}).items()}
        result = await room.slash(member, use.what[1:], **options)
    else:
        saved = await room.services.prepared.known_to(Actor(room.gm.id, room.guild.id))
        data = {"custom_id": use.what.format(race=race.id, course=saved and saved[0].id)}
        if isinstance(use.given, dict):
            fields = (
                {"type": 3, "custom_id": key, "values": value}
                if isinstance(value, list)
                else {"type": 4, "custom_id": key, "value": value}
                for key, value in use.given.items()
            )
            kind, data["components"] = 5, [{"type": 18, "component": field} for field in fields]
        else:
            kind, data = 3, data | {"component_type": 3 if use.given else 2, "values": use.given or []}
            data["resolved"] = {
                "users": {"1": {"id": "1", "username": "Newt", "discriminator": "0", "avatar": None}}
            }
        result = await _dispatch_actor_interaction(member, kind, room.channel, data)
    assert result.acknowledged
    return room.text(result.response) if result.response and result.response.ephemeral else ""


@pytest.mark.parametrize("row", WHO_MAY)
async def test_each_is_allowed_to_those_and_refused_to_everyone_else(room, row):
    room.load = 3  # no pictures, for speed
    room.settings.races_per_server = 1000
    allowed, *uses = WHO_MAY[row]
    people = {
        "runner": room.wren,
        "spectator": room.spectator,
        "moderator": room.moderator,
        "cohost": room.fen,
        "gm": room.gm,
    }
    race = staged = None
    for use in uses:
        for role in sorted(people, key=lambda role: role in allowed):
            if staged != (use.relay, use.stage):
                race, staged = await stage(room, use), (use.relay, use.stage)
            said = await attempt(room, people[role], use, race)
            assert bool(DENIED.match(said)) == (role not in allowed), f"{use.what} by the {role}: {said}"
            latest = await room.services.store.latest_in_channel(room.guild.id, room.channel.id)
            unchanged = latest == race.id and await room.race() == race
            assert unchanged or role in allowed, f"{use.what} by the {role} changed the race"
            if not unchanged or (use.stage == "saved" and role in allowed):
                staged = None
