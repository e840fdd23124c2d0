"""The relay, behind the interface that all games share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.actions import Action, Enter, Start, Step, Substitute, Withdraw
from engine.adjustable import Adjustable
from engine.characters import Character, Character5e
from engine.decisions import Decision, Orders
from engine.dice import Claim, Dice
from engine.effects import Affect, EffectOption, StuntTerms
from engine.errors import Refusal
from engine.events import Event, Started
from engine.real_dice import RealRoll
from engine.relay import (
    adjustables,
    decisions,
    effects,
    file,
    members,
    obstacles,
    records,
    support,
    turn,
    verifying,
)
from engine.relay.events import Carried, Exchanged, RelayEvent, Struck
from engine.relay.play import Play, RelayAction
from engine.relay.ready_made import READY_MADES, ready_made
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
    orders = ("roll", "exchange", "push_from")

    def read(self, data: Mapping[str, Any]) -> Relay:
        return file.read(data)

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

    def decisions(self, state: Relay) -> tuple[Decision, ...]:
        return decisions.decisions(state)

    def ordered(self, state: Relay, decision: Decision, orders: Orders) -> str | None:
        return decisions.ordered(state, decision, orders)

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

    def public(self, state: Relay) -> Relay:
        return obstacles.as_players_know_it(state)

    def adjustables(self, state: Relay, target: str) -> tuple[Adjustable, ...]:
        return adjustables.adjustables(state, target)

    def adjust(self, state: Relay, target: str, setting: str, value: int) -> tuple[Relay, Events]:
        play = Play(state)
        adjustables.adjust(play, target, setting, value)
        members.regroup(play, state)
        turn.carry_on(play)
        members.lapse(play)
        return play.result()

    def recast(self, state: Relay, runner: str, character: Character) -> Relay:
        for member in state.everyone:
            if member.id == runner:
                return state.with_member(replace(member, character=character))
        return state

    def ready_made(self, name: str) -> Character5e:
        return ready_made(name)

    def ready_mades(self, name: str) -> Mapping[str, Character]:
        return {kind: ready_made(name, kind) for kind in READY_MADES}

    def effects(self, state: Relay) -> Sequence[EffectOption]:
        return effects.OPTIONS

    def stunt_terms(self, state: Relay, runner: str) -> StuntTerms:
        return effects.stunt_terms(state, runner)

    def awaiting_gm(self, state: Relay) -> int:
        return len(state.declared)

    def real_rolls(self, state: Relay, decision: Decision, option: str) -> Sequence[RealRoll]:
        return decisions.real_rolls(state, decision, option)

    def settled(self, state: Relay) -> bool:
        return turn.is_settled(state)

    def rematch(self, state: Relay) -> Relay:
        return records.rematch(state)

    def course_name(self, state: Relay) -> str:
        return records.course_name(state)

    def course_key(self, state: Relay) -> str:
        return records.course_key(state)

    def claims(self, event: Event) -> Iterable[Claim]:
        return verifying.claims(event)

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
