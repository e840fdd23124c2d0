"""Hypothesis strategies for relays, and for anything that a GM or a player might try in one."""

from contextlib import suppress

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import games, queries, reducer
from engine.actions import COURSE, Adjust, Enter, Start, Step, Substitute, Withdraw
from engine.characters import Character5e
from engine.checks import ABILITIES
from engine.dice import Expression, Seed, SeededDice
from engine.effects import Effect
from engine.errors import Refusal
from engine.relay import course, obstacles, pits, support, tables, teams, zones
from engine.relay.effects import OPTIONS
from engine.relay.file import read
from engine.relay.members import Watch
from engine.relay.state import Zone
from engine.rulings import Ruling
from engine.stunts import Stunt

NAMES = ("Wren", "Moss", "Tarn", "Fen", "Sedge", "Brook", "Ash", "Reed", "Heath", "Gorse", "Ling", "Rush")
_SHEETS = st.fixed_dictionaries(
    {
        "abilities": st.fixed_dictionaries(dict.fromkeys(ABILITIES, st.integers(0, 5))),
        "hp": st.integers(1, 20),
        "bard_level": st.sampled_from((0, 1, 9)),
    }
)
_SECRECY = {"dc": st.integers(5, 16), "hidden": st.booleans(), "secret_dc": st.booleans()}
_LISTED = st.fixed_dictionaries(
    {"name": st.sampled_from(list(tables.OBSTACLES))}, optional={"setback": st.integers(0, 2), **_SECRECY}
)
_LEGS = st.fixed_dictionaries(
    {"progress": st.integers(1, 6), "obstacles": st.lists(_LISTED, max_size=2)},
    optional={
        "zones": st.sampled_from(([{"kind": "brawl"}], [{"kind": "missile"}])),
        "check": st.sampled_from(("Arcana", "Survival or CON save")),
    },
)
characters = st.builds(lambda name, sheet: Character5e(name=name, **sheet), st.sampled_from(NAMES), _SHEETS)
effects = st.one_of(
    st.builds(Effect, st.sampled_from(("advantage", "disadvantage", "prone", "skip"))),
    st.builds(Effect, st.just("progress"), st.integers(-3, 6)),
    st.just(Effect("bonus-die", 4)),
)
made_up = st.builds(
    lambda row, **keys: replace(row, **keys),
    st.sampled_from((obstacles.ROLLED, *tables.OBSTACLES.values())),
    setback=st.integers(0, 2),
    **_SECRECY,
)


@st.composite
def relays(draw, fit=False):
    """A lobby with a short course and one to three teams. With `fit`, the course is the default one."""
    names = iter(NAMES)
    field = [
        {
            "name": f"Team {number}",
            "side": draw(st.sampled_from(("pc", "rival"))),
            "runners": [{"name": next(names), **s} for s in draw(st.lists(_SHEETS, min_size=1, max_size=3))],
        }
        for number in range(draw(st.integers(1, 3)))
    ]
    settings = {
        name: draw(st.sampled_from(rows)) for name, rows in course.SETTINGS.items() if name != "scheme"
    }
    settings["stunts"] = True
    if fit:
        return read(
            {**settings, "fit": True, "everyone_runs": True, "fill": draw(st.booleans()), "teams": field}
        )
    legs = draw(st.lists(_LEGS, min_size=1, max_size=4))
    return read(
        {
            **settings,
            "dc": draw(st.integers(5, 14)),
            "push": draw(st.booleans()),
            "legs": legs,
            "teams": field,
        }
    )


def steps(race):
    """A Step with any of the options on offer."""
    options = {d.runner: st.sampled_from([option.id for option in d.options]) for d in queries.due(race)}
    return st.builds(Step, st.fixed_dictionaries(options))


@st.composite
def adjustments(draw, race):
    target = draw(st.sampled_from([COURSE, *queries.members(race), *(team.id for team in race.field)]))
    try:
        dial = draw(st.sampled_from(games.rules_of(race).adjustables(race, target)[:9]))
    except Refusal:
        return Adjust(target, "progress", "0")
    low = max(dial.low, -3)
    return Adjust(target, dial.name, str(draw(st.integers(low, max(low, min(dial.high, 12))))))


def _ruling(runners, effect, checked, spell):
    return Ruling(tuple(runners), effect, skill="stealth" * checked, answers=spell)


def _stunt(runner, rival):
    return Stunt(runner, "A cartwheel", "acrobatics", "hinder" if rival else "gain", rival or runner)


@st.composite
def acts(draw, race):
    """Any action but Start, Step and End. The rules may well refuse it."""
    member = st.sampled_from([*queries.members(race)] or ["r1"])
    team = st.sampled_from([each.id for each in race.field] or ["t1"])
    leg, small = st.integers(0, len(race.legs) - 1), st.integers(0, 3)
    spell = st.sampled_from([each.id for each in race.declared] or [0])
    pit = st.sampled_from([each.id for each in race.pits] or [0])
    ruled = st.sampled_from([*(option.key for option in OPTIONS), "stunt-back"])
    rule = st.sampled_from([(name, row) for name, rows in course.SETTINGS.items() for row in rows])
    zone = st.builds(
        Zone, st.sampled_from(("missile", "brawl")), small, small, damage=st.just(Expression(2, 6))
    )
    kinds = (
        (lambda adjust: adjust, adjustments(race)),
        (Enter, characters, st.just("best"), st.none() | team, st.booleans(), st.booleans()),
        (Withdraw, member | team),
        (Substitute, member, characters),
        (Watch, characters),
        (teams.AddRivals,),
        (teams.TakePlace, member, st.none() | small, st.none() | team),
        (lambda pair: course.SetRule(*pair), rule),
        (course.SetLegs, st.none() | st.integers(1, 4)),
        (course.EditLeg, leg, st.integers(1, 8)),
        (course.PickTrack, leg, st.none() | st.sampled_from(list(tables.TRACKS))),
        (obstacles.DropObstacle, made_up, st.none() | team),
        (obstacles.ClearDrop, small),
        (obstacles.ListObstacle, leg, made_up, st.none() | small),
        (obstacles.MoveObstacle, leg, small, st.none() | leg),
        (zones.AddZone, leg, zone),
        (zones.ClearZones, leg),
        (support.Cheer, member, member),
        (support.Cast, member, st.just("Gust"), small, member),
        (support.TurnDownSpell, spell),
        (_ruling, st.lists(member, min_size=1, max_size=2), ruled, st.booleans(), st.none() | spell),
        (_stunt, member, st.none() | team),
        (pits.OpenPit, effects),
        (pits.EnterPit, pit, team, st.none() | member),
        (pits.Fight, pit, st.none() | member),
    )
    make, *arguments = kinds[draw(st.integers(0, len(kinds) - 1))]
    return make(*map(draw, arguments))


often = settings(max_examples=30, suppress_health_check=list(HealthCheck))


def meddled(data):
    """The state and events after each action of a race that is meddled with, and then left to end."""
    race, dice = data.draw(relays()), SeededDice(Seed(str(data.draw(st.integers(0, 999)))))
    for turn in range(50):
        if race.phase == "over":
            return
        stepping = race.phase == "running" and data.draw(st.integers(0, 2)) == 0
        action = Start() if turn == 2 else data.draw(steps(race) if stepping else acts(race))
        with suppress(() if stepping else Refusal):
            race, events = reducer.apply(race, action, dice)
            yield race, events
    while race.phase == "running":
        race, events = reducer.apply(race, Step({d.runner: d.default for d in queries.due(race)}), dice)
        yield race, events
