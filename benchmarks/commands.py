"""Every command, suggestion and control, one at a time, on small races and cups and on the largest.

A race is toured at three sizes: as a small party gets it by default; the same with as many runners as it
takes; and the largest that the rules allow, which is toured in round 300. The quick run has only the small
ones. A tour stops where its time runs out.
"""

import asyncio
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as with_fields
from statistics import median
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from benchmarks import _commands_terminal as terminal
from benchmarks import _commands_ways as ways
from benchmarks.harness import characters, seeding
from benchmarks.harness.channels import Tap
from benchmarks.harness.characters import USUAL_KINDS, Kind
from benchmarks.harness.games import FIRST_GAME, GAMES, every_game, largest_lobby
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.party import people_in
from benchmarks.harness.payloads import CHANNELS_PER_SERVER, Person, server_of
from benchmarks.harness.seeding import Group, Played
from benchmarks.harness.tour import Scope, Tour, Use, Way
from bot.commands.tree import all_commands
from bot.discord import routing
from bot.records.race import Options, Race
from engine import queries, reducer
from engine.actions import Enter
from engine.characters import Character5e
from engine.dice import Seed, SeededDice
from engine.state import LAST_ROUND, RaceState

MOST_SECONDS, MOST_MEGABYTES, LONGEST_STALL = 2, 200, 0.05
BARD = Character5e(name="Bard", abilities={"cha": 3}, bard_level=1, fly_feet=50)
WORST = 6
MOST_TAPS_TO_THE_END = 200
NEED_NO_RACE = ("character", "course prepare", "course list", "course delete", "race help")
SLOWEST = ("race odds", "race export", "race log")  # tried on a large race however short the time is
_PUT_OFF = re.compile(r"too busy|asked for a lot|still working on")  # quick, but no answer


class Scene(NamedTuple):
    size: Literal["small", "full field", "largest"]
    game: str
    stage: Literal["lobby", "running", "over", "series", "knockout"]

    def __str__(self) -> str:
        return ", ".join(self)


@dataclass
class Outcome:
    uses: list[Use] = field(default_factory=list)
    undone: list[str] = field(default_factory=list)
    ways_left: int = 0


def run(quick: bool, games: Sequence[str] = ()) -> dict[str, object]:
    played = games or every_game()
    scenes = [Scene("small", game, stage) for game in played for stage in ("lobby", "running", "over")]
    scenes += [Scene("small", FIRST_GAME, "series")]
    if not quick:
        for stage in ("lobby", "running"):
            scenes += [Scene("full field", game, stage) for game in played if GAMES[game].has_tricks]
            scenes += [Scene("largest", game, stage) for game in played]
        scenes += [Scene("largest", FIRST_GAME, "series"), Scene("largest", FIRST_GAME, "knockout")]
    figures = asyncio.run(tours(scenes, quick))
    if not quick:
        for size in ("small", "largest"):
            runs, failed = terminal.measure(played, largest=size == "largest")
            figures[f"terminal, {size}"] = {
                "slowest_ms": _worst({name: 1000 * each.seconds for name, each in runs.items()}),
                "most_memory_mb": _worst({name: each.megabytes for name, each in runs.items()}),
            }
            figures["work_not_done"] += failed
            figures["goals_missed"] += [
                f"homestretch {name}, {size}"
                for name, each in runs.items()
                if each.seconds > MOST_SECONDS or each.megabytes > MOST_MEGABYTES
            ]
    return figures


async def tours(scenes: Sequence[Scene], quick: bool) -> dict[str, Any]:
    # A server for each copy of a race, as a tour deletes its server's data.
    channels = itertools.count(CHANNELS_PER_SERVER, CHANNELS_PER_SERVER)
    groups = [Group(next(channels), scene.game, USUAL_KINDS[0]) for scene in scenes]
    usual = await seeding.default_lobbies(groups)
    outcomes: dict[Scene, Outcome] = {}
    async with hosting(tls=True) as host:
        host.settings = {"ROUND_SECONDS": "0"}
        await seeding.save_characters(host, groups, {ways.SPECTATOR.id: BARD})
        await host.start()
        for scene, group in zip(scenes, groups, strict=True):
            original = _race(scene, group, usual[group.game, group.kind])
            scope = _scope(scene, quick)
            outcomes[scene] = await _tour(host, scene, group, original, channels, scope)
        faults = host.faults()
    all_commands()  # loads every game's controls
    named = [(f"{use.name} ({scene})", scene, use) for scene, each in outcomes.items() for use in each.uses]
    undone = [f"{name} ({scene})" for scene, each in outcomes.items() for name in each.undone]
    undone += [name for name, _, use in named if use.said is None or _PUT_OFF.search(use.said)]
    return {
        "goals_missed": sorted({name for name, _, use in named if _misses_a_goal(use)}),
        "work_not_done": undone + [fault for fault, counts in faults.items() if counts],
        "small": _summary([(name, use) for name, scene, use in named if scene.size == "small"]),
        "largest": _summary([(name, use) for name, scene, use in named if scene.size != "small"]),
        "controls_not_reached": sorted(routing.CONTROLS.keys() - {use.name for *_, use in named}),
        "ways_left_for_lack_of_time": {
            str(s): each.ways_left for s, each in outcomes.items() if each.ways_left
        },
        **faults,
    }


def _scope(scene: Scene, quick: bool) -> Scope:
    """What needs no race is tried beside one that is over, and cups have scenes of their own."""
    skipped = ("cup", *NEED_NO_RACE * (scene.stage != "over"))
    if scene.size != "small":
        return Scope(skipped, variants=1, seconds=5)
    return Scope(skipped, variants=14, seconds=1.5 if quick else 40)


def _race(scene: Scene, group: Group, usual: RaceState) -> Played:
    """A cup's channel begins with a race that is over. Real dice are on in a small race, for their form."""
    is_cup, spare = scene.stage in ("series", "knockout"), int(scene.stage == "lobby")
    if scene.size == "small" or is_cup:
        state = usual
    else:
        state = largest_lobby(scene.game, spare) if scene.size == "largest" else _filled(usual, scene.game)
    options = Options("manual", bets=True, real_dice=scene.size == "small")
    race, log = seeding.lobby(1, group.channel, state, options)
    start = Played(replace(race, cohosts=(people_in(group.channel)[1].id,)), log)
    if scene.stage != "running":
        return start if scene.stage == "lobby" else seeding.played(start)
    under_way = seeding.played(start, to_round=LAST_ROUND if scene.size == "largest" else 2)
    assert not under_way.race.over, f"{scene} ended in round {under_way.race.game.round}"
    return under_way


def _filled(lobby: RaceState, game: str) -> RaceState:
    """The lobby with varied rivals in every place but one, and fitted to them."""
    dice = SeededDice(Seed("unused"))
    rivals = (each for level in range(2, 20, 3) for each in characters.party(game, Kind("5e", level, 8)))
    for number in range(len(queries.standings(lobby)) + 1, GAMES[game].most_entrants):
        lobby, _ = reducer.apply(lobby, Enter(with_fields(next(rivals), name=f"Rival {number}")), dice)
    return seeding.fitted(lobby)


async def _tour(
    host: Host, scene: Scene, group: Group, original: Played, channels: Iterator[int], scope: Scope
) -> Outcome:
    async def fresh_copy() -> Race:
        channel = next(channels)
        where = {"id": host.stub.channels.new_id(), "channel_id": channel, "guild_id": server_of(channel)}
        race = replace(original.race, **where)
        await seeding.install(host, [Played(race, original.log)])
        return race

    async def last_taps() -> Tap:
        return await party.tap() or await party.command("race log")

    tour = Tour(host, fresh_copy, scope)
    outcome = Outcome(tour.uses)
    player = with_fields(people_in(group.channel)[1], moderator=True)
    if scene.stage == "series" or scene.stage == "knockout":
        over = await tour.follow(ways.through_a_cup(player, scene.stage, scene.size == "largest"))
        if not any(race.cup and race.guild_id == over.guild_id for race in host.stored.latest_races()):
            outcome.undone.append("cup")
        return outcome

    outcome.ways_left = await tour.take(player, ways.SPECTATOR)
    for feature in ways.features(player):
        if scene.game in feature.games and scene.stage == feature.phase:
            before = await tour.follow([feature.way])
            after = host.stored.race(before.id)
            if not (after and feature.proof(after, host.stored.log(before.id)[before.logged :])):
                outcome.undone.append(feature.name)
    if scene.size == "small":
        await tour.follow(ways.set_ups(player).get((scene.game, scene.stage), ()))
    else:
        # Someone else asks for each, as one person who asked for them all would be told to wait.
        askers = (Person(1000 + next(channels), "Asker") for _ in SLOWEST)
        await tour.follow(map(Way, askers, SLOWEST))
    if scene.stage == "running":
        race, party = await fresh_copy(), group.party(host)
        party.channel, party.replay = race.channel_id, False
        for _ in range(MOST_TAPS_TO_THE_END):
            await tour.time("playing to the end, and the replay", last_taps())
            if (now := host.stored.race(race.id)) and now.over:
                break
    return outcome


def _misses_a_goal(use: Use) -> bool:
    return use.seconds > MOST_SECONDS or use.growth > MOST_MEGABYTES * 2**20 or use.stall >= LONGEST_STALL


def _summary(named: Sequence[tuple[str, Use]]) -> dict[str, object]:
    def worst(figure: Callable[[Use], float]) -> dict[str, int]:
        return _worst({name: figure(use) for name, use in sorted(named, key=lambda each: figure(each[1]))})

    if not named:
        return {}
    return {
        "uses": len(named),
        "median_answer_ms": round(1000 * median(use.seconds for _, use in named), 1),
        "slowest_answers_ms": worst(lambda use: 1000 * use.seconds),
        "longest_stalls_ms": worst(lambda use: 1000 * use.stall),
        "most_memory_added_mb": worst(lambda use: use.growth / 2**20),
    }


def _worst(figures: dict[str, float]) -> dict[str, int]:
    return {name: round(each) for name, each in sorted(figures.items(), key=lambda each: -each[1])[:WORST]}
