"""Help and hindrance from the sidelines: spells, cheering, and the effects that pits share with spells."""

from engine.errors import Refusal
from engine.input.names import clean_name
from engine.relay import arithmetic as rule
from engine.relay.events import Affected, Cheered, Sneaked, SpellDeclared, SpellRuled
from engine.relay.play import Play, RelayAction, awake, require_range, team_in_the_running
from engine.relay.progress import shifted, use_skips
from engine.relay.state import Effect, Relay, Spell, Team
from engine.relay.tables import SLEIGHT_OF_HAND

CIRCLES = (0, 9)
SHIFTS = (-100, 100)
BONUS_DICE = (2, 20)
MOST_DECLARED = 10


class Cheer(RelayAction, frozen=True):
    phases = ("running",)
    bard: str
    runner: str

    def performer(self) -> str:
        return self.bard

    def perform(self, play: Play) -> None:
        bard, runner = awake(play.race, self.bard), play.race.member(self.runner)
        if not bard.character.bard_level:
            raise Refusal(f"{bard.name} is not a bard. The GM can set a bard_level with /gm adjust.")
        if runner is bard:
            raise Refusal("A bard cannot inspire themselves. Cheer for another runner.")
        team = team_in_the_running(play.race, runner.id)
        # In a combat zone anyone may have to take over the baton.
        if runner not in play.race.yet_to_run(team) and not any(leg.zones for leg in play.race.legs):
            raise Refusal(f"{runner.name} has no leg left to run. Cheer for someone who has.")
        if bard.cheers >= rule.cheers_allowed(bard.character):
            raise Refusal(
                f"{bard.name} has no cheers left: a bard has as many as their CHA modifier, or one."
            )
        if runner.inspiration:
            raise Refusal(f"{runner.name} already holds an inspiration die. Cheer again once it is spent.")
        sides = rule.inspiration_die(bard.character.bard_level, play.race.system)
        play.set_member(bard.id, cheers=bard.cheers + 1)
        play.set_member(runner.id, inspiration=sides)
        play.tell(Cheered(bard.id, runner.id, sides))


class Cast(RelayAction, frozen=True):
    """Declares a spell, in place of any of theirs that waits. Nothing is spent unless the GM approves."""

    phases = ("running",)
    caster: str
    name: str
    circle: int
    target: str

    def performer(self) -> str:
        return self.caster

    def perform(self, play: Play) -> None:
        race, caster = play.race, awake(play.race, self.caster)
        if race.spells == "banned":
            raise Refusal("Spells are banned in this race.")
        require_range("A spell's circle", self.circle, CIRCLES)
        team_in_the_running(race, self.target)
        others = tuple(spell for spell in race.declared if spell.caster != caster.id)
        if len(others) >= MOST_DECLARED:
            raise Refusal(f"{MOST_DECLARED} spells already await the GM. Try again once one is ruled on.")
        team, cost = race.team_of(caster.id), 0
        if race.baton == "wand" and team and team.status == "running" and team.holder is caster:
            cost = rule.spell_cost(self.circle)
            _require_charges(team, cost)
        spell = Spell(play.next_serial(), caster.id, clean_name(self.name), self.circle, self.target, cost)
        play.set(declared=(*others, spell))
        play.tell(SpellDeclared(spell))


class RuleOnSpell(RelayAction, frozen=True):
    phases = ("running",)
    spell: int
    effect: Effect | None  # None turns it down

    def perform(self, play: Play) -> None:
        spell = declared_spell(play.race, self.spell)
        play.set(declared=tuple(each for each in play.race.declared if each is not spell))
        play.tell(SpellRuled(spell, approved=self.effect is not None))
        if self.effect is None:
            return
        require_sound(self.effect)
        target = team_in_the_running(play.race, spell.target)
        if spell.cost and (own := play.race.team_of(spell.caster)):
            _require_charges(own, spell.cost)
            play.set_team(own, charges=own.charges - spell.cost)
        helped = target if self.effect.helps else _gains_from_harm(play.race, spell, target)
        caught = play.race.spells == "frowned-on" and _is_caught(play, spell)
        if caught and helped is target and self.effect.kind == "progress":
            # Taken together, so that a gift cannot carry them over a line ahead of its penalty.
            play.set_team(
                shifted(play.race, play.race.team(target.id), self.effect.amount - rule.CAUGHT_COST)
            )
            play.tell(Affected(target.id, spell.target, self.effect))
            play.tell(Affected(target.id, spell.target, _PENALTY))
            return
        affect(play, spell.target, self.effect)
        if caught and helped:
            affect(play, helped.holder.id, _PENALTY)


_PENALTY = Effect("progress", -rule.CAUGHT_COST)


def declared_spell(race: Relay, spell_id: int) -> Spell:
    for spell in race.declared:
        if spell.id == spell_id:
            return spell
    raise Refusal("That spell is no longer waiting for a ruling.")


def _require_charges(team: Team, cost: int) -> None:
    if cost > team.charges:
        raise Refusal(
            f"That spell costs {cost} charges, and the wand holds {team.charges}. Try a lower circle."
        )


def _gains_from_harm(race: Relay, spell: Spell, target: Team) -> Team | None:
    """The caster's own team or, for a bystander, the victim's best-placed rival."""
    if own := race.team_of(spell.caster):
        return own if own.status == "running" else None
    return max((team for team in race.running() if team.id != target.id), key=race.total, default=None)


def _is_caught(play: Play, spell: Spell) -> bool:
    caster = play.race.member(spell.caster)
    roll = play.roll_check(caster, "sleight", SLEIGHT_OF_HAND, caster.character.modifier(SLEIGHT_OF_HAND))
    caught = not rule.succeeds(roll.total, play.race.dc)
    play.tell(Sneaked(caster.id, roll, play.race.dc, caught))
    return caught


def require_sound(effect: Effect) -> None:
    if effect.kind == "progress":
        require_range("Progress gained or lost", effect.amount, SHIFTS)
    elif effect.kind == "bonus-die":
        require_range("The number of sides on a bonus die", effect.amount, BONUS_DICE)


def affect(play: Play, runner_id: str, effect: Effect) -> None:
    team = team_in_the_running(play.race, runner_id)
    play.tell(Affected(team.id, runner_id, effect))
    match effect.kind:
        case "progress":
            play.set_team(shifted(play.race, team, effect.amount))
        case "skip":
            use_skips(play, play.set_team(team, skips=team.skips + 1))
        case "bonus-die":
            play.set_member(runner_id, bonus_die=effect.amount)
        case condition:
            play.set_member(runner_id, **{condition: True})
