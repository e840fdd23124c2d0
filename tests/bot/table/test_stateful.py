"""Play, the GM's acts, undo, deadlines and restarts, mixed at random in both games."""

import asyncio
import itertools
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.board import export, layout
from bot.board.story import log_lines
from bot.cli.verify import check_export
from bot.records.log import dice_in
from bot.table import hosting, playing, undo
from engine import games, queries
from engine.errors import Refusal
from tests.engine.relay import strategies as relay
from tests.support import footrace
from tests.support.payloads import check_limits
from tests.support.table import GM, Bench, actor

GAMES = {"footrace": (footrace.lobbies(), footrace.gm_actions), "relay": (relay.relays(), relay.acts)}


def turn_takers(entry, before):
    """The entrants whose turn an entry was. In a relay, a turn is the step that rolls the holder's check."""
    entrant_of = {member.id: member.entrant for member in games.rules_of(before).roster(before)}
    keys = (die.key.split("|") for die in dice_in(entry.events))
    asked = {
        decision.runner for decision in queries.due(before) if {"athletics", "check"} & set(decision.rolls)
    }
    return {entrant_of[lane] for lane, *_ in keys if lane in asked} if entry.kind == "turn" else set()


class Evening(RuleBasedStateMachine):
    def __init__(self, bench, run, game):
        super().__init__()
        self.bench, self.run = bench, run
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
        lobby = data.draw(self.lobbies)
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
            running_throughout[number] = running_throughout.get(number, running) & running
        assert set(taken.values()) <= {1}
        for number in range(1, steps[-1].game.round):
            assert all((number, entrant) in taken for entrant in running_throughout[number])

    @invariant()
    def what_is_stored_is_what_was_played_and_can_be_shown(self):
        race = self.race
        assert self.run(self.bench.stored(self.id)) == race
        assert self.steps[-1].game == race.game
        check_limits(layout.board(race, layout.Extras(picture="The course.")))
        check_limits(layout.record(race))

    @invariant()
    def the_race_never_stalls_unless_it_is_meant_to(self):
        race = self.race
        assert race.over or race.paused or race.wake_at or (race.options.pace == "manual" and race.awaited())

    def teardown(self):
        self.change(GM, hosting.end)
        race, log = self.race, self.log
        assert list(log_lines(log))
        check_export(export.as_json(race.game, race.seeds, log), race.seeds[0].commitment)


@pytest.mark.parametrize("game", GAMES)
def test_any_mix_of_play_acts_undo_and_restarts_keeps_every_turn(request, monkeypatch, game):
    bench = Bench(request.getfixturevalue("settings"))
    # The same example must meet the same dice, however many came before it.
    monkeypatch.setattr("bot.table.service.new_seed", lambda: undo.Seed("the first"))
    monkeypatch.setattr("bot.table.undo.token_hex", lambda size: "a later one")
    with asyncio.Runner() as runner:
        runner.run(bench.__aenter__())
        try:
            run_state_machine_as_test(
                lambda: Evening(bench, runner.run, game),
                settings=settings(
                    max_examples=15,
                    stateful_step_count=25,
                    derandomize=True,
                    deadline=None,
                    suppress_health_check=list(HealthCheck),
                ),
            )
        finally:
            runner.run(bench.__aexit__())
