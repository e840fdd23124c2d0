"""Play, stunts, the GM's acts and rulings, undo, deadlines and restarts, mixed at random in every game."""

import asyncio
import itertools
import logging
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from bot.board import export, finale, layout
from bot.board.pictures import draw_track
from bot.board.story import log_lines
from bot.cli.verify import check_export
from bot.records.log import dice_in
from bot.table import hosting, playing, undo
from engine import queries
from engine.actions import Withdraw
from engine.errors import Refusal
from tests.engine.relay import strategies as relay
from tests.support import chase, footrace
from tests.support.improvising import improvised
from tests.support.payloads import check_limits
from tests.support.table import GM, Bench, actor


@st.composite
def chases(draw):
    """Quarry are listed first, so players are on that side, or on both."""
    skills = st.lists(st.integers(0, 15), min_size=1, max_size=3)
    field = [
        chase.runner(f"{side} {n}", side, skill)
        for side in ("quarry", "pursuer")
        for n, skill in enumerate(draw(skills))
    ]
    hazards = draw(st.lists(st.integers(5, 25).map(chase.hazard), max_size=1))
    return chase.chase(
        *field, *hazards, gap=draw(st.integers(5, 60)), hurdles=[70], tricks=draw(st.booleans())
    )


GAMES = {
    "footrace": (footrace.lobbies(), footrace.gm_actions),
    "chase": (chases(), footrace.gm_actions),
    "relay": (relay.relays(), relay.acts),
}


def turn_takers(entry, before):
    """The entrants whose turn an entry was. In a relay, a turn is the step that rolls the holder's check."""
    if entry.kind != "turn":
        return set()
    asked = {each.runner: each.entrant for each in queries.due(before) if each.moment == str(before.round)}
    keys = (die.key.split("|") for die in dice_in(entry.events))
    return {asked[lane] for lane, *_ in keys if lane in asked}


class Evening(RuleBasedStateMachine):
    def __init__(self, bench, run, game, caplog):
        super().__init__()
        self.bench, self.run, self.caplog = bench, run, caplog
        self.drawn = None
        self.lobbies, self.gm_actions = GAMES[game]

    @property
    def race(self):
        return self.run(self.bench.table.race(self.id))

    @property
    def log(self):
        return self.run(self.bench.services.store.log(self.id))

    @property
    def steps(self):
        return [entry for entry in self.log if entry.kind != "note" and not entry.undone]

    def change(self, user, edit):
        """Returns whether it was allowed. A refusal must change nothing."""
        before = self.race
        try:
            self.run(self.bench.table.change(self.id, actor(user, self.guild), edit))
        except Refusal:
            assert self.race == before
            return False
        self.run(self.bench.settle())
        return True

    def take_back(self, first, *, reopen):
        log = self.log
        assert self.change(
            GM, lambda draft: undo.undo(draft, log, first.number, log[-1].number, reopen=reopen)
        )

    @initialize(data=st.data(), pace=st.sampled_from(("live", "post", "manual")))
    def start(self, data, pace):
        lobby = replace(data.draw(self.lobbies), stunts=True)
        self.guild = actor(GM).request
        self.id = self.run(self.bench.start(lobby, range(2, 5), self.guild, pace=pace))

    @rule(data=st.data(), times=st.integers(1, 4))
    def players_choose(self, data, times):
        for _ in range(times):
            race = self.race
            if own := [
                decision for decision in queries.decisions(race.game) if decision.runner in race.seats
            ]:
                decision = data.draw(st.sampled_from(own))
                option = data.draw(st.sampled_from(decision.options)).id
                self.change(
                    race.seats[decision.runner],
                    lambda d, m=decision.moment, o=option: playing.choose(d, m, o),
                )

    @precondition(lambda self: not self.race.over)
    @rule(data=st.data())
    def gm_acts(self, data):
        action = data.draw(self.gm_actions(self.race.game))
        self.change(GM, lambda draft: playing.act(draft, action))

    @precondition(lambda self: not self.race.over)
    @rule(data=st.data())
    def someone_improvises(self, data):
        action = data.draw(improvised(self.race.game))
        self.change(self.race.seats.get(action.performer(), GM), lambda draft: playing.act(draft, action))

    @precondition(lambda self: not self.race.over)
    @rule(data=st.data())
    def gm_removes_a_whole_side(self, data):
        """That is a team, one side of a chase, or all of a foot race's runners but the first."""
        standings = queries.standings(self.race.game)
        sides = [[each for each in standings if each.group == group] for group in (0, 1)]
        for entrant in data.draw(st.sampled_from([*sides, standings[:1], standings[1:]])):
            self.change(GM, lambda draft, target=entrant.id: playing.act(draft, Withdraw(target)))

    @rule(
        edit=st.sampled_from(
            (hosting.hurry, hosting.hurry, playing.resume, playing.resume, hosting.pause, hosting.end)
        )
    )
    def gm_runs_the_table(self, edit):
        self.change(GM, edit)

    @rule(seconds=st.sampled_from((4, 60, 12 * 3600)))
    def time_passes(self, seconds):
        for _ in range(2):
            self.run(self.bench.pass_time(seconds))

    @rule()
    def bot_restarts(self):
        before = self.race
        self.run(self.bench.restart())
        assert self.race == before

    @precondition(lambda self: len(self.steps) > 2)
    @rule(back=st.integers(1, 6), reopen=st.booleans())
    def gm_undoes(self, back, reopen):
        steps = self.steps
        back = min(back, len(steps) - 2)
        self.take_back(steps[-back], reopen=reopen)
        assert self.race.game == steps[-back - 1].game

    @precondition(lambda self: self.steps[-1].kind == "turn")
    @rule(back=st.integers(1, 8))
    def undo_and_the_same_choices_give_the_same_race(self, back):
        steps = self.steps
        turns = []
        while steps[-1].kind == "turn" and len(turns) < back:
            turns.insert(0, steps.pop())
        self.take_back(turns[0], reopen=False)
        self.change(GM, playing.resume)
        for _ in turns:
            if len(self.steps) < len(steps) + len(turns):
                self.run(self.bench.pass_time(self.bench.settings.round_seconds))
        replayed = self.steps[len(steps) :][: len(turns)]
        assert [(entry.events, entry.game) for entry in replayed] == [
            (entry.events, entry.game) for entry in turns
        ]

    @invariant()
    def nobody_gains_or_loses_a_turn(self):
        steps = self.steps
        taken = Counter()
        running_throughout = {}
        for before, entry in itertools.pairwise(steps):
            number = before.game.round
            taken.update((number, entrant) for entrant in turn_takers(entry, before.game))
            running = {e.id for e in queries.standings(before.game) if e.status == "running"}
            running &= {e.id for e in queries.standings(entry.game) if e.status == "running"}
            running &= {member.entrant for member in queries.members(entry.game).values()}  # a hazard is none
            if entry.kind == "act":  # a relay team that is moved to the end of its leg has had its turn
                running -= {
                    e.id for e in set(queries.standings(entry.game)) - set(queries.standings(before.game))
                }
            running_throughout[number] = running_throughout.get(number, running) & running
        assert set(taken.values()) <= {1}
        for number in range(1, steps[-1].game.round):
            assert running_throughout[number] <= {entrant for at, entrant in taken if at == number}

    @invariant()
    def what_is_stored_is_what_was_played_and_can_be_shown(self):
        race = self.race
        assert self.run(self.bench.stored(self.id)) == race
        assert self.steps[-1].game == race.game
        story = self.run(self.bench.table.story(race))
        check_limits(layout.board(race, layout.Extras(picture="The course.", story=story)))
        check_limits(layout.record(race))
        check_limits(layout.details(race))
        if race.game != self.drawn:
            self.drawn = race.game
            assert draw_track(queries.public(race.game)).png
        assert [each.getMessage() for each in self.caplog.records if each.levelno >= logging.ERROR] == []

    @invariant()
    def the_race_never_stalls_unless_it_is_meant_to(self):
        race = self.race
        assert race.over or race.paused or race.wake_at or (race.options.pace == "manual" and race.awaited())

    def teardown(self):
        self.change(GM, hosting.end)
        race, log = self.race, self.log
        assert list(log_lines(log))
        finale.finale(self.steps[::-1], odds=False, upload_limit=0)
        self.what_is_stored_is_what_was_played_and_can_be_shown()
        check_export(export.as_json(race.game, race.seeds, log), race.seeds[0].commitment)


@pytest.mark.parametrize("game", GAMES)
def test_any_mix_of_play_acts_undo_and_restarts_keeps_every_turn(request, monkeypatch, caplog, game):
    bench = Bench(request.getfixturevalue("settings"))
    # The same example must meet the same dice, however many came before it.
    monkeypatch.setattr("bot.table.service.new_seed", lambda: undo.Seed("the first"))
    monkeypatch.setattr("bot.table.undo.token_hex", lambda size: "a later one")
    with asyncio.Runner() as runner:
        runner.run(bench.__aenter__())
        try:
            run_state_machine_as_test(
                lambda: Evening(bench, runner.run, game, caplog),
                settings=settings(
                    max_examples=12,
                    stateful_step_count=25,
                    phases=[Phase.generate],  # shrinking an evening takes minutes
                    suppress_health_check=list(HealthCheck),
                ),
            )
        finally:
            runner.run(bench.__aexit__())
