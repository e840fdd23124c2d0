"""The relay, behind the interface that all games share."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.actions import Action, Enter, Start, Step, Substitute, Withdraw
from engine.characters import Character, Character5e
from engine.dice import Dice
from engine.effects import Affect, EffectOption
from engine.errors import Refusal
from engine.events import Started
from engine.relay import file, members, obstacles, records, support, turn, verifying
from engine.relay.adjustables import adjust, adjustables
from engine.relay.decisions import decisions, ordered, real_rolls
from engine.relay.effects import OPTIONS, stunt_terms
from engine.relay.events import Carried, Exchanged, RelayEvent, Struck
from engine.relay.play import Play, RelayAction
from engine.relay.ready_made import ready_made
from engine.relay.state import Relay
from engine.rules import Rules
from engine.state import Entrant, Events, Member


class RelayRules(Rules[Relay]):
    key = "relay"
    state = Relay
    events = RelayEvent
    entrant_noun = "team"
    name = "relay"
    systems = ("5e",)
    scripted_rolls = ("check", "exchange", "save", "initiative")

    read = staticmethod(file.read)
    decisions = staticmethod(decisions)
    ordered = staticmethod(ordered)
    public = staticmethod(obstacles.as_players_know_it)
    adjustables = staticmethod(adjustables)
    ready_made = staticmethod(ready_made)
    stunt_terms = staticmethod(stunt_terms)
    real_rolls = staticmethod(real_rolls)
    settled = staticmethod(turn.is_settled)
    rematch = staticmethod(records.rematch)
    course_name = staticmethod(records.course_name)
    course_key = staticmethod(records.course_key)
    claims = staticmethod(verifying.claims)

    def apply(self, state: Relay, action: Action, dice: Dice) -> tuple[Relay, Events]:
        play = Play(state, dice)
        match action:
            case Step(choices):
                turn.step(play, choices)
            case Start():
                members.line_up(play)
                play.tell(Started())
            case Enter(Character5e() as character):
                members.enter(play, action, character)
            case Withdraw(target):
                members.withdraw(play, target)
            case Substitute(runner, Character5e() as character, npc):
                members.substitute(play, runner, character, npc)
            case Affect():
                support.carry_out(play, action)
            case RelayAction():
                action.perform(play)
            case _:
                raise Refusal("That belongs to another kind of race, and this is a relay.")
        if not isinstance(action, Step):
            members.regroup(play, state)
        turn.carry_on(play)
        members.lapse(play)
        return play.result()

    def roster(self, state: Relay) -> tuple[Member, ...]:
        runners = (
            Member(r.id, r.character, t.id, r.withdrawn, r.npc, rival=t.side == "rival")
            for t in state.teams
            for r in t.runners
        )
        return (
            *runners,
            *(Member(each.id, each.character, None, each.withdrawn, each.npc) for each in state.bystanders),
        )

    def entrants(self, state: Relay) -> tuple[Entrant, ...]:
        return tuple(
            Entrant(
                id=team.id,
                name=team.name,
                status=team.status,
                progress=state.total(team),
                finish=team.finish,
                eligible=not team.adjusted,
            )
            for team in state.teams
        )

    def adjust(self, state: Relay, target: str, setting: str, value: int) -> tuple[Relay, Events]:
        play = Play(state)
        adjust(play, target, setting, value)
        members.regroup(play, state)
        turn.carry_on(play)
        members.lapse(play)
        return play.result()

    def recast(self, state: Relay, runner: str, character: Character) -> Relay:
        for member in state.everyone:
            if member.id == runner:
                return state.with_member(replace(member, character=character))
        return state

    def effects(self, state: Relay) -> Sequence[EffectOption]:
        return OPTIONS

    def awaiting_gm(self, state: Relay) -> int:
        return len(state.declared)

    def report(self, history: Sequence[tuple[Relay, Events]]) -> dict[str, Any]:
        last = history[-1][0]
        positions: dict[str, list[list[int]]] = {team.id: [] for team in last.teams}
        for race, events in history:
            for event in events:
                if isinstance(event, Carried | Struck):
                    positions[event.attempt.team].append(_position(race, event.attempt.team))
                elif isinstance(event, Exchanged):
                    positions[event.team][-1:] = [_position(race, event.team)]
        return {"teams": {t.name: {"status": t.status, "positions": positions[t.id]} for t in last.field}}


def _position(race: Relay, team_id: str) -> list[int]:
    team = next(team for team in race.teams if team.id == team_id)
    return [team.leg + 1, team.progress]


RULES = RelayRules()
