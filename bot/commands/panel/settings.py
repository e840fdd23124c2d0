"""How the race is run, and who else runs it, in one form."""

from bot.board import components as ui
from bot.board.components import Form, Item, control_id
from bot.board.text import duration
from bot.commands.entering import require_person
from bot.commands.panel import pages
from bot.commands.panel.showing import change_and_show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.records.race import Race
from bot.table import access, hosting, playing
from bot.table.deadlines import read_deadline
from bot.table.draft import Draft
from engine import games, queries, stunts
from engine.actions import COURSE, Adjust
from engine.input.numbers import changed_number
from engine.skills import DCS

PACES = (
    Item("live", "Live", "A clock on each turn"),
    Item("post", "Play by post", "A clock on each round, and pings"),
    Item("manual", "No deadlines", "The race waits, until you tap Next turn"),
)
SWITCHES = (
    Item("odds", "Show the odds"),
    Item("bets", "Spectators can bet play points"),
    Item("real_dice", "Players roll real dice"),
)


# Those of the course's own conditions that a GM would look for here too.
RULES = (
    Item("tricks", "Tricks", "Each runner has one, to use once"),
    Item("stunts", "Stunts", "Each player may try something of their own, once"),
)


def _switches(race: Race) -> list[Item]:
    course = {each.name: each.value for each in pages.open_to_change(race.game, COURSE)}
    possible = (each for each in SWITCHES if each.value != "bets" or games.rules_of(race.game).has_places)
    return [
        *(each._replace(chosen=getattr(race.options, each.value)) for each in possible),
        *(each._replace(chosen=bool(course[each.value])) for each in RULES if each.value in course),
    ]


@control("panel-settings")
async def ask(call: Call) -> None:
    race = await call.race_as_gm()
    access.require_live(race)
    options = race.options
    fields = [
        ui.labelled(
            "Pace", ui.radio("pace", (each._replace(chosen=each.value == options.pace) for each in PACES))
        ),
        ui.field(
            "deadline",
            "Deadline",
            duration(options.deadline) if options.deadline else "",
            "Such as 5 minutes or 2 days. Empty: 2 minutes live, 24 hours by post",
            required=False,
            longest=30,
        ),
        ui.labelled("Extras", ui.checkboxes("on", _switches(race))),
        ui.labelled(
            "Co-hosts", ui.people("cohosts", race.cohosts, hosting.MOST_COHOSTS), "They have all your powers"
        ),
    ]
    if race.game.stunts:
        hint = "Leave it empty, and it is fitted to the party"
        fields.insert(3, ui.field("stunt_dc", "Stunt DC", race.game.stunt_dc or "", hint, required=False))
    shown = (each.value for each in _switches(race) if each.value in (rule.value for rule in RULES))
    await call.reply.ask(Form("Settings", control_id("panel-settings-typed", race.id, *shown), fields))


@control("panel-settings-typed")
async def configure(call: Call, *rules: str) -> None:
    """`rules` are those of `RULES` that the form showed."""
    typed = call.typed
    timed = typed["pace"] != "manual" and typed.get("deadline", "").strip()
    deadline = read_deadline(timed) if timed else 0
    cohosts = call.people(typed.get("cohosts") or ())

    def change(draft: Draft) -> None:
        switches = {each.value: each.value in typed.get("on", ()) for each in SWITCHES}
        hosting.configure(draft, pace=typed["pace"], deadline=deadline, **switches)
        _set_rules(draft, {rule: rule in typed.get("on", ()) for rule in rules}, typed.get("stunt_dc"))
        old, new = set(draft.race.cohosts), {each.id for each in cohosts} - {draft.race.gm}
        for person in cohosts:
            require_person(person)
        # The actor's own powers go last, as the other changes need them.
        for user in sorted(old ^ new, key=lambda user: (user == call.actor.id, user in new)):
            hosting.cohost(draft, user, added=user in new)

    await change_and_show(call, change, "The settings are changed.")


def _set_rules(draft: Draft, switches: dict[str, bool], typed_dc: str | None) -> None:
    game = draft.race.game
    wanted: dict[str, int] = dict(switches)
    if typed_dc is not None:
        now = stunts.difficulty(game)
        wanted["stunt_dc"] = changed_number(typed_dc, now, *DCS, "DC") if typed_dc.strip() else 0
    for name, (_, adjustable) in queries.adjustables(game, COURSE).items():
        if wanted.get(name, adjustable.value) != adjustable.value:
            playing.act(draft, Adjust(COURSE, name, str(wanted[name])))
