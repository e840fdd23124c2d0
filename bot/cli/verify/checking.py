"""Reads an export, and checks all that its format allows."""

from types import GenericAlias
from typing import Annotated, Any, NamedTuple, cast

import msgspec

from bot.board.export import EXPORT_FORMAT, summary
from bot.cli.verify.dice import DiceAudit, check_alone, dice_in_json
from bot.cli.verify.steps import Unchecked, replay_steps
from bot.records.per_game import logged_events
from bot.records.proof.replay import ExportedStep, Mismatch
from engine.dice import Seed
from engine.errors import BadInput
from engine.games import GAMES, rules_for
from engine.input.files import read_json
from engine.input.words import known_word
from engine.rules import Rules
from migrations.format3 import exports

LARGEST_EXPORT = 64 * 1024 * 1024
DICE_ONLY = (
    "Not checked: anything else. This export, of format {}, is too old to be replayed, "
    "so its moves, turns and places are taken as given."
)
# What a file that was never a race's can make a migration or the rules raise.
_NONSENSE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    StopIteration,
    TypeError,
    ValueError,
)


class Report(NamedTuple):
    checked: list[str]
    unchecked: list[Unchecked]


class _Seed(msgspec.Struct):
    commitment: str
    seed: str | None


class _Export(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1, le=EXPORT_FORMAT)]
    title: str
    rules: str
    course: str
    phase: str
    places: list[list[str]]
    names: dict[str, str]
    seeds: Annotated[list[_Seed], msgspec.Meta(min_length=1)]
    log: list[dict[str, Any]]


def read_export(data: bytes) -> tuple[_Export, list[ExportedStep] | None]:
    """An export, and its steps in today's format, or None if it is too old for those to be replayed."""
    try:
        export = msgspec.convert(read_json(data, LARGEST_EXPORT), _Export)
        rules = rules_for(known_word("game", export.rules, GAMES))
        return msgspec.structs.replace(export, rules=rules.key), _steps(export, rules)
    except BadInput:
        raise
    except _NONSENSE as error:
        raise BadInput(
            f"This is not a race export that this release can read: {error}. Use the .json from /race export."
        ) from None


def examine(data: bytes, commitment: str | None) -> Report:
    export, steps = read_export(data)
    seeds = _checked_seeds(export, commitment)
    try:
        drawn, race = _check_dice(export, seeds) if steps is None else _check_all(export, steps, seeds)
    except _NONSENSE as error:
        raise Mismatch("its log is not one that the rules could have written.") from error
    against = "the commitment that you gave" if commitment else f"the commitment {seeds[0].commitment}"
    matching = f"All {drawn:,} drawn rolls match the seed, and the seed matches {against}."
    return Report([matching, *race.checked], [*_commitments(seeds, commitment), *race.unchecked])


def _steps(export: _Export, rules: Rules[Any]) -> list[ExportedStep] | None:
    log = exports.log(export.log, rules.key) if export.format == 2 else export.log
    if export.format == 1 or log is None:  # the first holds no lobby to start from
        return None
    generic: Any = ExportedStep
    kind = GenericAlias(list, generic[rules.state, logged_events(rules)])
    return cast(list[ExportedStep], msgspec.convert(log, kind))


def _check_dice(export: _Export, seeds: list[Seed]) -> tuple[int, Report]:
    """Returns how many dice a seed drew, and a report that says that nothing else was checked."""
    dice = list(dice_in_json(export.log))
    unverifiable = [Unchecked(None, said) for die in dice if (said := check_alone(die, seeds))]
    the_rest = Unchecked((), DICE_ONLY.format(export.format))
    return len(dice) - len(unverifiable), Report([], [the_rest, *unverifiable])


def _check_all(export: _Export, steps: list[ExportedStep], seeds: list[Seed]) -> tuple[int, Report]:
    """Returns how many dice a seed drew, and a report on the replay."""
    dice = DiceAudit(rules_for(export.rules), export.names, seeds)
    unverifiable = [
        Unchecked(("log", number, "events", index), said)
        for number, step in enumerate(steps)
        for index, event in enumerate(step.events)
        for said in dice.check(event)
    ]
    final, unchecked = replay_steps(steps)
    for key, due in summary(final).items():
        if getattr(export, key) != due:
            raise Mismatch(f"its log leads to {key} {due}, not {getattr(export, key)}.")
    turns = sum(step.choices is not None for step in steps)
    replayed = f"All {turns:,} turns were replayed by the rules, and lead to these places."
    return dice.drawn, Report([replayed], [*unchecked, *unverifiable])


def _commitments(seeds: list[Seed], given: str | None) -> list[Unchecked]:
    first = "Not checked: that the lobby showed this commitment. Compare them, or pass --commitment."
    further = "Not checked: that the board showed this further commitment when the race was reopened:"
    return [
        Unchecked(("seeds", number), f"{further} {seed.commitment}" if number else first)
        for number, seed in enumerate(seeds)
        if number or not given
    ]


def _checked_seeds(export: _Export, commitment: str | None) -> list[Seed]:
    seeds = []
    for given in export.seeds:
        if given.seed is None:
            raise BadInput("The race had not ended, so its seed is still secret. Export it again at the end.")
        seeds.append(Seed(given.seed))
        if seeds[-1].commitment != given.commitment:
            raise Mismatch(f"the seed does not hash to its commitment {given.commitment}.")
    if commitment is not None and commitment.lower() != seeds[0].commitment:
        raise Mismatch(f"the seed hashes to {seeds[0].commitment}, not to {commitment}.")
    return seeds
