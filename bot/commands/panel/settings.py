"""How the race is run, and who else runs it, in one form."""

from bot.board import components as ui
from bot.board.components import Form, Item, control_id
from bot.board.text import duration
from bot.commands.entering import require_person
from bot.commands.panel.showing import change_and_show
from bot.discord.call import Call
from bot.discord.routing import control
from bot.records.race import Race
from bot.table import access, hosting
from bot.table.deadlines import read_deadline
from bot.table.draft import Draft
from engine import games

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


def _switches(race: Race) -> list[Item]:
    return [each for each in SWITCHES if each.value != "bets" or games.rules_of(race.game).has_places]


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
        ui.labelled(
            "Extras",
            ui.checkboxes(
                "on", [each._replace(chosen=getattr(options, each.value)) for each in _switches(race)]
            ),
        ),
        ui.labelled(
            "Co-hosts", ui.people("cohosts", race.cohosts, hosting.MOST_COHOSTS), "They have all your powers"
        ),
    ]
    await call.reply.ask(Form("Settings", control_id("panel-settings-typed", race.id), fields))


@control("panel-settings-typed")
async def configure(call: Call) -> None:
    typed = call.typed
    timed = typed["pace"] != "manual" and typed.get("deadline", "").strip()
    deadline = read_deadline(timed) if timed else 0
    cohosts = call.people(typed.get("cohosts") or ())

    def change(draft: Draft) -> None:
        switches = {each.value: each.value in typed.get("on", ()) for each in SWITCHES}
        hosting.configure(draft, pace=typed["pace"], deadline=deadline, **switches)
        old, new = set(draft.race.cohosts), {each.id for each in cohosts} - {draft.race.gm}
        for person in cohosts:
            require_person(person)
        # The actor's own powers go last, as the other changes need them.
        for user in sorted(old ^ new, key=lambda user: (user == call.actor.id, user in new)):
            hosting.cohost(draft, user, added=user in new)

    await change_and_show(call, change, "The settings are changed.")
