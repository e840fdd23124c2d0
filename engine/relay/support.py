"""Help and hindrance from the sidelines: cheering, spells, and the GM's answers to them."""

from engine.effects import Affect, Effect
from engine.errors import Refusal
from engine.input.names import clean_name
from engine.relay import arithmetic as rule
from engine.relay.effects import affect, affect_each, helps, team_affected
from engine.relay.events import Cheered, Sneaked, SpellDeclared, SpellRuled
from engine.relay.play import Play, RelayAction, conscious_member, require_range, team_in_the_running
from engine.relay.state import Relay, Spell, Team
from engine.relay.tables import SLEIGHT_OF_HAND

CIRCLES = (0, 9)
MOST_DECLARED = 10


class Cheer(RelayAction, frozen=True):
    phases = ("running",)
    bard: str
    runner: str

    def performer(self) -> str:
        return self.bard

    def perform(self, play: Play) -> None:
        bard, runner = conscious_member(play.race, self.bard), play.race.member(self.runner)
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
        race, caster = play.race, conscious_member(play.race, self.caster)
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


class TurnDownSpell(RelayAction, frozen=True):
    phases = ("running",)
    spell: int

    def perform(self, play: Play) -> None:
        _answer(play, self.spell, approved=False)


def carry_out(play: Play, action: Affect) -> None:
    """Applies the effects of a stunt, or of a ruling, which may be the approval of a spell."""
    if action.answers is not None:
        _cast(play, _answer(play, action.answers, approved=True), action)
    else:
        for target, effect in action.effects:
            if helps(effect):
                play.set_team(team_affected(play.race, target), adjusted=True)
    affect_each(play, action.effects)


def _answer(play: Play, spell_id: int, *, approved: bool) -> Spell:
    spell = declared_spell(play.race, spell_id)
    play.set(declared=tuple(each for each in play.race.declared if each is not spell))
    play.tell(SpellRuled(spell, approved))
    return spell


def _cast(play: Play, spell: Spell, action: Affect) -> None:
    """Pays for a spell. Any penalty comes before the effect, or a gift could cross a line ahead of it."""
    if spell.cost and (own := play.race.team_of(spell.caster)):
        _require_charges(own, spell.cost)
        play.set_team(own, charges=own.charges - spell.cost)
    caught = play.race.spells == "frowned-on" and _is_caught(play, spell)
    if caught and (helped := _helped(play.race, spell, action)):
        affect(play, helped.id, Effect("progress", -rule.CAUGHT_COST))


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


def _helped(race: Relay, spell: Spell, action: Affect) -> Team | None:
    """The team that a spell was good for. Harm helps the caster's or, from a bystander, the best rival."""
    own = race.team_of(spell.caster)
    for target, effect in action.effects[:1]:
        team = team_affected(race, target)
        if helps(effect):
            return team
        own = own or max((each for each in race.running() if each is not team), key=race.total, default=None)
    return own if own and own.status == "running" else None


def _is_caught(play: Play, spell: Spell) -> bool:
    caster = play.race.member(spell.caster)
    roll = play.roll_check(caster, "sleight", SLEIGHT_OF_HAND, caster.character.modifier(SLEIGHT_OF_HAND))
    caught = not rule.succeeds(roll.total, play.race.dc)
    play.tell(Sneaked(caster.id, roll, play.race.dc, caught))
    return caught
