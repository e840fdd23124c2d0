"""What a spell, a windfall, a ruling or a stunt can do to a runner or their team."""

from collections.abc import Iterable

from engine.effects import Aim, Effect, EffectOption, StuntTerms
from engine.errors import Refusal
from engine.relay import arithmetic as rule
from engine.relay.events import Affected
from engine.relay.play import Play, conscious_member, still_running, team_in_the_running
from engine.relay.progress import shifted, use_skips
from engine.relay.state import LENGTHS, Relay, Team

STUNT_PROGRESS = 2
BONUS_DICE = (2, 20)
OPTIONS = (
    EffectOption("advantage", "Advantage on the next check", Effect("advantage"), helps=True),
    EffectOption("disadvantage", "Disadvantage on the next check", Effect("disadvantage"), helps=False),
    EffectOption("gain", "Gain Progress", Effect("progress", 2), helps=True, amounts=LENGTHS),
    EffectOption("lose", "Lose Progress", Effect("progress", -2), helps=False, amounts=LENGTHS),
    EffectOption("bonus-die", "A bonus die", Effect("bonus-die", 4), helps=True, amounts=BONUS_DICE),
    EffectOption("prone", "Knocked prone", Effect("prone"), helps=False),
    EffectOption("skip", "Skip an obstacle", Effect("skip"), helps=True),
)
HINDERED = Effect("hindered")  # disadvantage on a team's next check, whoever rolls it
ON_A_TEAM = ("progress", "skip", HINDERED.kind)


def helps(effect: Effect) -> bool:
    return effect.kind not in ("disadvantage", "prone", HINDERED.kind) and effect.amount >= 0


def stunt_terms(race: Relay, runner: str) -> StuntTerms:
    name, team = conscious_member(race, runner).name, race.team_of(runner)
    if team is None:
        raise Refusal(f"Stunts are for runners, and {name} is only watching. Tap Spell/Cheer instead.")
    if team.status != "running":
        raise Refusal("Your race is run, so it is too late for a stunt.")
    # What is gained at a line counts on the next leg.
    room = race.legs[team.leg + 1].progress if race.at_line(team) else rule.left_of_leg(race, team)
    gain = min(STUNT_PROGRESS, room - 1)
    aims = [Aim("gain", runner, Effect("progress", gain), f"{gain} Progress for {team.name}")] * (gain > 0)
    aims += [
        Aim("hinder", rival.id, HINDERED, "disadvantage on their next check")
        for rival in sorted(race.running(), key=race.total, reverse=True)
        if rival is not team and not _is_hindered(race, rival)
    ]
    return StuntTerms(tuple(aims), HINDERED, "your team's next check has disadvantage")


def _is_hindered(race: Relay, team: Team) -> bool:
    return team.hindered or any(runner.disadvantage for runner in race.yet_to_run(team)[:1])


def team_affected(race: Relay, target: str) -> Team:
    """The team with this id, or this runner's."""
    is_team = any(team.id == target for team in race.teams)
    return still_running(race, target) if is_team else team_in_the_running(race, target)


def affect_each(play: Play, effects: Iterable[tuple[str, Effect]]) -> None:
    """An effect on a team counts once, however many of its runners it is for."""
    once = {
        (team_affected(play.race, target).id if effect.kind in ON_A_TEAM else target, effect): target
        for target, effect in effects
    }
    for (_, effect), target in once.items():
        affect(play, target, effect)


def affect(play: Play, target: str, effect: Effect) -> None:
    """`target` is a runner or, for an effect on a whole team, may be that team."""
    team = team_affected(play.race, target)
    play.tell(Affected(team.id, team.holder.id if target == team.id else target, effect))
    match effect.kind:
        case "progress":
            play.set_team(shifted(play.race, team, effect.amount))
        case "skip":
            use_skips(play, play.set_team(team, skips=team.skips + 1))
        case "hindered":
            play.set_team(team, hindered=True)
        case "bonus-die":
            play.set_member(target, bonus_die=effect.amount)
        case condition:
            play.set_member(target, **{condition: True})
