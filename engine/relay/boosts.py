"""Attempts, and the Luck and inspiration that can be spent once their die is seen."""

from msgspec.structs import replace

from engine.decisions import Option
from engine.dice import D20
from engine.relay import arithmetic as rule
from engine.relay.events import LuckGained
from engine.relay.play import Play
from engine.relay.state import Attempt, Relay, Roll

KEEP, INSPIRATION, REROLL, LUCK = "keep", "inspiration", "reroll", "luck-"
LUCK_RESET_DIE = 4


def judged(race: Relay, attempt: Attempt, roll: Roll) -> Attempt:
    return replace(attempt, roll=roll, outcome=_outcome(race, attempt, roll.die.result, roll.total))


def _outcome(race: Relay, attempt: Attempt, natural: int, total: int) -> int:
    dc = rule.check_dc(race.dc, pushed=attempt.pushed) if attempt.dc is None else attempt.dc
    match attempt.purpose:
        case "check":
            return rule.progress_earned(natural, total, dc)
        case "exchange":
            return rule.exchange_result(natural, total, dc)
        case "save":
            return int(rule.succeeds(total, dc))
        case "strike":
            return int(rule.hits(natural, total, dc))


def _worth(race: Relay, attempt: Attempt, outcome: int) -> tuple[int, bool]:
    """Outcomes that leave the team in the same place are worth the same."""
    team = race.team(attempt.team)
    if attempt.obstacle:
        gained = rule.gain_of(replace(attempt, outcome=outcome), prone=team.holder.prone)
        return min(gained, rule.left_of_leg(race, team)), outcome > 0 and rule.is_searching(race, team)
    if attempt.purpose == "exchange":
        return rule.head_start(outcome, race.legs[team.leg + 1].progress), False
    return outcome if attempt.purpose == "strike" or race.blast[0][1] else 0, False


def offered(race: Relay, attempt: Attempt) -> tuple[Option, ...]:
    """The ways of spending that could change the result, the surest first."""
    runner, roll = race.member(attempt.runner), attempt.roll
    luck = runner.luck if race.luck else 0
    inspiration = 0 if roll.inspiration else runner.inspiration
    if not (luck or inspiration):
        return ()

    def worth(natural: int, total: int) -> tuple[int, bool]:
        return _worth(race, attempt, _outcome(race, attempt, natural, total))

    natural, now = roll.die.result, _worth(race, attempt, attempt.outcome)
    improvable = worth(D20, roll.total - natural + D20) > now

    def helps(extra: int, more_than: int) -> bool:
        if attempt.secret:  # what is offered must not give the margin away
            return improvable and natural != 1
        return worth(natural, roll.total + extra) > worth(natural, roll.total + more_than)

    options = [Option(f"{LUCK}{n}", f"Spend {n} Luck (+{n})") for n in range(1, luck + 1) if helps(n, n - 1)]
    if inspiration and (helps(inspiration, 0) or helps(inspiration + luck, luck)):
        options.append(Option(INSPIRATION, f"Add inspiration (d{inspiration})"))
    if luck >= rule.REROLL_COST and roll.rerolled is None and improvable:
        options.append(Option(REROLL, f"Reroll ({rule.REROLL_COST} Luck)"))
    return tuple(options)


def usual_choice(attempt: Attempt, options: tuple[Option, ...]) -> str:
    """An NPC takes the first offer, but gambles a reroll, or Luck against a secret DC, only on a failure."""
    if not options:
        return KEEP
    failed = attempt.outcome <= 0
    if attempt.secret:
        return options[-1].id if failed else KEEP
    return options[0].id if failed or options[0].id != REROLL else KEEP


def spend(play: Play, attempt: Attempt, choice: str) -> Attempt:
    runner, roll = play.race.member(attempt.runner), attempt.roll
    if choice == INSPIRATION:
        roll = replace(roll, inspiration=play.roll(runner.id, "inspiration", runner.inspiration))
        play.set_member(runner.id, inspiration=0)
    elif choice == REROLL:
        roll = replace(roll, die=play.roll(runner.id, "reroll"), rerolled=roll.die)
        play.set_member(runner.id, luck=runner.luck - rule.REROLL_COST)
    else:
        points = int(choice.removeprefix(LUCK))
        roll = replace(roll, luck=roll.luck + points)
        play.set_member(runner.id, luck=runner.luck - points)
    return judged(play.race, attempt, roll)


def gain_luck(play: Play, attempt: Attempt) -> None:
    """After any attempt: a failed save earns 1 Luck."""
    check = attempt.roll.check
    if play.race.luck and check and check.save and attempt.outcome == 0:
        runner = play.race.member(attempt.runner)
        luck = rule.luck_after_failed_save(runner.luck)
        die = None if luck else play.roll(runner.id, "luck", LUCK_RESET_DIE)
        runner = play.set_member(runner.id, luck=die.result if die else luck)
        play.tell(LuckGained(runner.id, runner.luck, die))
