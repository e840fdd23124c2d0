"""Where a cup stands, as text: its entrants, a series' table or a knockout's heats."""

from bot.board import markdown as md
from bot.board.cups import words
from bot.board.markdown import Text
from bot.board.text import Names, counted, few, listed, ordinal
from bot.records.cup import CupAndRaces
from engine.cups import knockout, progress, series
from engine.cups.naming import has_teams, heat_name, round_name
from engine.cups.needs import Need, needs
from engine.cups.state import MOST_IN_A_RACE, Heat

MOST_NEEDS = 5
MOST_RIVALS_NAMED = 3
MOST_HEATS_IN_FULL = 4  # with more, a heat's line names only those who go on


def standing(now: CupAndRaces, room: int) -> Text:
    """As many whole lines as fit in `room` characters."""
    cup, names = now.cup, words.names_in(now.cup)
    if not cup.rounds:
        lines = [*_programme(now), *_entrants(now, names)]
    elif cup.kind == "series":
        lines = [*_table(now, names), *_needs(now, names)]
    else:
        lines = _bracket(now, names)
    return md.fit(lines, room)


def whereabouts(now: CupAndRaces, entrant: str) -> Text:
    """Tells an entrant where they are to run, or how they fared."""
    cup = now.cup
    drawn = [
        heat for index in range(len(cup.rounds)) for heat in cup.heats(index) if entrant in cup.drawn_in(heat)
    ]
    heat = next(iter(now.live), None) if cup.kind == "series" else max(drawn, default=None)
    if heat is None:
        return "No race is on just now. I will ping you when you are to run."
    name = md.bold(heat_name(cup, heat))
    if heat in now.live:
        return "You are in " + name + ", in " + md.channel(now.live[heat].channel_id) + "."
    if heat not in now.results:
        return "You are in " + name + ". I will ping you when it opens."
    if entrant in knockout.going_on(cup, now.results, heat):
        return "You are through from " + name + ". I will ping you when you are to run again."
    return "You went out in " + name + "."


def _programme(now: CupAndRaces) -> list[Text]:
    if now.cup.kind == "knockout":
        return [f"Heats of up to {knockout.LARGEST_HEAT} run side by side, and the best go on to a final."]
    return [
        *(md.code(str(race)) + f" {words.course(each)}" for race, each in enumerate(now.cup.courses, 1)),
        md.small(
            "You score a point for everyone you beat, and 2 more for a win. The last race counts double."
        ),
    ]


def _entrants(now: CupAndRaces, names: Names) -> list[Text]:
    seats, count = now.hosted.seats, md.bold(counted(len(names), "entrant") if names else "No entrants yet")
    if len(names) > MOST_IN_A_RACE:
        return [count, f"The latest are {listed(list(names.values())[-8:])}."]
    return [
        count,
        *(f"{name} " + (md.mention(seats[key]) if key in seats else "(NPC)") for key, name in names.items()),
    ]


def _table(now: CupAndRaces, names: Names) -> list[Text]:
    if not now.results:
        return [f"{listed(names[each] for each in now.cup.active)} start level."] * (now.champions is None)
    run = sorted(heat.round for heat in now.results)
    lines: list[Text] = []
    for row in series.table(now.cup, now.results):
        each_race = " + ".join(
            "–" if (points := row.points[race]) is None else words.score(points) for race in run
        )
        total = md.bold(words.score(row.total)) + (" point" if 0 < row.total <= 1 else " points")
        line = md.code(str(row.rank or "–")) + f" {names[row.id]} · " + total
        lines.append(line + f" ({each_race})" * (len(run) > 1) + " · withdrawn" * (not row.rank))
    return lines


def _needs(now: CupAndRaces, names: Names) -> list[Text]:
    cup, last = now.cup, len(now.cup.courses) - 1
    if now.champions is not None or set(now.results) != {Heat(race) for race in range(last)}:
        return []
    in_teams = has_teams(cup.course(last))
    sides = now.sides(Heat(last)) or (
        series.teams(cup, now.results, last) if in_teams else tuple((each,) for each in cup.active)
    )
    table = series.table(cup, now.results)
    found = needs(table, sides, in_teams=in_teams)
    if len(sides) > 1 and found == [Need(row.id, 1, {}) for row in table if row.rank]:
        return [md.bold("Whoever wins the last race takes the cup.")]
    lines = [md.bullet(_need(each, names, len(sides), in_teams=in_teams)) for each in found[:MOST_NEEDS]]
    if more := found[MOST_NEEDS:]:
        lines.append(md.bullet(f"{few(names[each.id] for each in more)} can still win it too."))
    return [md.bold("To take the cup in the last race"), *lines] if lines else []


def _need(need: Need, names: Names, places: int, *, in_teams: bool) -> str:
    name, team = names[need.id], " for their team" * in_teams
    if need.place == places:
        return f"{name} needs only a place{team}."
    if need.place > 1:
        return f"{name} needs {ordinal(need.place)} or better{team}."
    rivals = [
        f"{names[key]} {ordinal(place)}{' or worse' * (place < places)}" for key, place in need.rivals.items()
    ]
    if len(rivals) > MOST_RIVALS_NAMED:
        return f"{name} needs a win{team}, and a bad race from {few(names[key] for key in need.rivals)}."
    return f"{name} needs a win{team}" + f", with {listed(rivals)}" * bool(rivals) + "."


def _bracket(now: CupAndRaces, names: Names) -> list[Text]:
    cup, latest = now.cup, len(now.cup.rounds) - 1
    heats = cup.heats(latest)
    lines: list[Text] = []
    for index, drawn in enumerate(cup.rounds):
        summary = f" · {sum(map(len, drawn))} entrants" + f" in {len(drawn)} heats" * (len(drawn) > 1)
        name = round_name(cup, index)
        lines.append(md.bold(name) + summary if index == latest else md.small(name + summary))
    if len(heats) > 1:
        lines.append(md.small(f"The first {knockout.places_going_on(len(heats))} of each heat go on."))
    return [*lines, *(_heat(now, heat, names, in_full=len(heats) <= MOST_HEATS_IN_FULL) for heat in heats)]


def _heat(now: CupAndRaces, heat: Heat, names: Names, *, in_full: bool) -> Text:
    cup, race = now.cup, now.races.get(heat)
    in_thread = race and race.channel_id != now.hosted.channel_id
    where = md.channel(race.channel_id) if race and in_thread else md.bold(heat_name(cup, heat))
    if heat not in now.results:
        field = [names[each] for each in progress.field(cup, heat)]
        state = "under way" if race else "to come" if field else "everyone has withdrawn"
        return md.lines(where + f" · {state}", md.small(listed(field)) if in_full and field else None)
    through = [names[each] for each in knockout.going_on(cup, now.results, heat)]
    verb = "Won by" if knockout.is_final(cup, heat.round) else "Through:"
    return where + f" · {verb} {few(through, 6 if in_full else 3) or 'nobody'}"
