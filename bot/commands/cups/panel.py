"""The GM's panel for a cup, its courses aside."""

from contextlib import suppress

from msgspec.structs import replace

from bot.board.cups import panel
from bot.board.text import few
from bot.commands import lookup, npcs
from bot.commands.cups.changing import change_as_gm, read_as_gm
from bot.commands.cups.courses import default_courses
from bot.discord.call import Call
from bot.discord.routing import control
from bot.records.cup import CupAndRaces, HostedCup
from bot.table import hosting
from bot.table.cups import edits
from engine import creatures, games
from engine.cups import entries
from engine.cups.naming import heat_name
from engine.cups.state import MOST_ENTRANTS, SERIES_LENGTHS
from engine.errors import Refusal
from engine.input.names import clean_name
from engine.input.numbers import whole_number
from engine.names import free_name


@control("cup-panel", race=False)
async def show_panel(call: Call, cup_id: str) -> None:
    await call.reply.replace(panel.home(await read_as_gm(call, cup_id)))


@control("cup-next", race=False)
async def go_on(call: Call, cup_id: str, drawn: str) -> None:
    await change_as_gm(call, cup_id, lambda now: edits.go_on(now, int(drawn), call.services.clock.now()))
    news = "On to the next race." if int(drawn) else "The entrants are being called to the start."
    await call.reply.confirm(news)


@control("cup-npcs", race=False)
async def ask_for_npcs(call: Call, cup_id: str) -> None:
    await call.reply.ask(panel.npcs_form((await read_as_gm(call, cup_id)).hosted))


@control("cup-npcs-typed", race=False)
async def add_npcs(call: Call, cup_id: str) -> None:
    """A listed creature brings its own numbers, and anyone else matches the players of each race."""
    await read_as_gm(call, cup_id)
    count = whole_number(call.typed["count"], 1, max(MOST_ENTRANTS.values()))
    names = npcs.read_names(call.typed["names"], count)
    listed: list[str] = []
    matched: list[str] = []

    def add(now: CupAndRaces) -> HostedCup:
        cup, rules = now.cup, games.rules_of(now.hosted.spare_course)
        for name in names:
            creature = creatures.creature(name)
            character = creature or rules.ready_made(name or free_name(cup.names.values()))
            cup, entrant = entries.enter(cup, character, npc=True, matched=not creature)
            (listed if creature else matched).append(cup.contender(entrant).name)
        return replace(now.hosted, cup=cup)

    now = await change_as_gm(call, cup_id, add)
    kinds = ((listed, "with the listed numbers"), (matched, "matched to the players"))
    news = " ".join(f"Added {few(added, 6)}, {numbers}." for added, numbers in kinds if added)
    await call.reply.replace(panel.home(now, news))


@control("cup-remove", race=False)
async def ask_whom(call: Call, cup_id: str) -> None:
    await call.reply.ask(panel.removal_form((await read_as_gm(call, cup_id)).hosted))


@control("cup-remove-typed", race=False)
async def remove(call: Call, cup_id: str) -> None:
    def find(now: CupAndRaces) -> str:
        names = now.cup.names
        return lookup.find("entrant", call.typed["name"], {names[each]: each for each in now.cup.active})

    before = await read_as_gm(call, cup_id)
    news = f"{before.cup.names[find(before)]} is out of the cup."
    now = await change_as_gm(call, cup_id, lambda now: edits.remove(now.hosted, find(now)))
    await call.reply.replace(panel.home(now, news))


@control("cup-readmit", race=False)
async def let_back_in(call: Call, cup_id: str) -> None:
    now = await change_as_gm(call, cup_id, lambda now: edits.let_back_in(now.hosted, int(call.picked[0])))
    await call.reply.replace(panel.home(now, "They can tap Enter again."))


@control("cup-settings", race=False)
async def ask_for_settings(call: Call, cup_id: str) -> None:
    await call.reply.ask(panel.settings_form((await read_as_gm(call, cup_id)).hosted))


@control("cup-settings-typed", race=False)
async def change_settings(call: Call, cup_id: str) -> None:
    await read_as_gm(call, cup_id)
    typed = call.typed
    title, prize = clean_name(typed["title"]), typed["prize"].strip() and clean_name(typed["prize"])
    seconds = int(typed["break"][0])

    def change(now: CupAndRaces) -> HostedCup:
        hosted, courses = now.hosted, now.cup.courses
        if "races" in typed:
            count = whole_number(typed["races"], *SERIES_LENGTHS)
            hosted = edits.set_courses(now, [*courses[:count], *default_courses(count, len(courses))])
        hosted = replace(hosted, options=replace(hosted.options, pace=typed["pace"]))
        hosted = edits.set_break(hosted, seconds, call.services.clock.now())
        return edits.with_cup(hosted, title=title, prize=prize)

    await call.reply.replace(
        panel.home(await change_as_gm(call, cup_id, change), "The settings are changed.")
    )


@control("cup-rerun", race=False)
async def ask_before_rerun(call: Call, cup_id: str) -> None:
    now, race_id = await read_as_gm(call, cup_id), int(call.picked[0])
    heat = next((heat for heat, race in now.races.items() if race.id == race_id), None)
    if heat is None:
        raise Refusal("That race is already to be run again.")
    text = (
        f"{heat_name(now.cup, heat)}: run it again, with fresh dice? What has happened in it will not count."
    )
    await call.reply.replace(panel.question(now.hosted, text, "Run it again", "cup-rerun-sure", race_id))


@control("cup-rerun-sure", race=False)
async def rerun(call: Call, cup_id: str, race_id: str) -> None:
    """Even the last race of a cup that is over."""
    now, services = await read_as_gm(call, cup_id), call.services
    if any(race.id == int(race_id) for race in now.live.values()):
        with suppress(Refusal):  # it has just ended
            services.boards.announce(await call.table.change(int(race_id), None, hosting.abandon))
    await services.cups.change(
        int(cup_id), call.actor, lambda now: edits.run_again(now, int(race_id), services.clock.now())
    )
    if any(race.id == int(race_id) for race in now.races.values()):  # which takes it out of the standings
        await call.table.change(int(race_id), None, lambda draft: draft.set(abandoned=True))
    await call.reply.confirm("That race will be run again.")


@control("cup-end", race=False)
async def ask_before_ending(call: Call, cup_id: str) -> None:
    now = await read_as_gm(call, cup_id)
    has_leader = now.cup.kind == "series" and now.results
    outcome = "Whoever leads the table is champion." if has_leader else "It will have no champion."
    text = f"End the cup for good, and any race that it is running? {outcome}"
    await call.reply.replace(panel.question(now.hosted, text, "End the cup", "cup-end-sure"))


@control("cup-end-sure", race=False)
async def end(call: Call, cup_id: str) -> None:
    await change_as_gm(call, cup_id, edits.end)
    await call.reply.confirm("The cup is ended.")
