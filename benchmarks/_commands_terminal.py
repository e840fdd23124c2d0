"""The command line's part of `commands`: play, verify, odds and sheet, each from a cold start."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks.harness.characters import CLASSES
from benchmarks.harness.games import GAMES, Keys, largest_keys
from benchmarks.harness.host import CHECKOUT
from benchmarks.harness.tour import party_file
from engine.footrace.file import PRESETS

USUAL_PARTY, LARGEST_PARTY = 4, 60
CUT_OFF_SECONDS = 5  # a run that takes this long has missed its goal, and is reported as taking this


class Run(NamedTuple):
    seconds: float
    megabytes: float  # resident, at its peak
    printed: str | None  # None if it failed


def measure(games: Sequence[str], *, largest: bool) -> tuple[dict[str, Run], list[str]]:
    """Returns each run by its name, and the names of those that did not do their work."""
    runs, failed = {}, []
    with tempfile.TemporaryDirectory(prefix="homestretch-") as name:
        folder = Path(name)

        def run(label: str, key: str, *arguments: str) -> None:
            """`key` must have a value in the JSON that it prints, if it prints any."""
            try:
                runs[label] = done = _run(folder, arguments)
            except subprocess.TimeoutExpired:
                runs[label] = Run(CUT_OFF_SECONDS, 0, None)
                return
            if done.printed is None or (key and not json.loads(done.printed).get(key)):
                failed.append(label)

        for label, keys in _race_files(games, largest):
            (folder / "race.toml").write_text("\n".join(f"{k} = {_toml(v)}" for k, v in keys.items()))
            run(f"play ({label})", "seed", "play", "race.toml", "--seed=1", "--export=race.json", "--json")
            if runs[f"play ({label})"].printed:
                run(f"verify ({label})", "", "verify", "race.json")
            run(f"odds ({label})", "rounds", "odds", "race.toml", "--json")
        (folder / "party.csv").write_bytes(party_file(LARGEST_PARTY if largest else USUAL_PARTY))
        run("sheet", "characters", "sheet", "party.csv", "--json")
    return runs, failed


def _race_files(games: Sequence[str], largest: bool) -> Iterator[tuple[str, Keys]]:
    for game in games:
        if largest:
            keys = {"rules": game, **largest_keys(game)}
            yield game, keys
            if "runners" in keys:
                yield (
                    f"{game}, with plans",
                    keys | {"runners": [r | {"push_within": 0} for r in keys["runners"]]},
                )
        if GAMES[game].has_tricks:
            size = GAMES[game].most_entrants if largest else USUAL_PARTY
            yield f"{game}, mounted", {"rules": game, **_mounted(game, size)}
        elif not largest:
            teams = [{"name": name, "runners": _runners(name, USUAL_PARTY)} for name in ("Foxes", "Bears")]
            yield game, {"rules": game, "legs": [{"progress": 8}] * USUAL_PARTY, "teams": teams}


def _mounted(game: str, size: int) -> Keys:
    """The mounted preset, with its tricks, dealt obstacles and head starts. The last runner is a creature."""
    runners = _runners("Runner", size)
    if game == "chase":
        roles = ["quarry"] * (size - 1) + ["pursuer"]
        runners = [{**each, "role": role} for each, role in zip(runners, roles, strict=True)]
    return PRESETS["mounted"] | {"runners": runners} | ({"gap": "auto"} if game == "chase" else {})


def _runners(name: str, count: int) -> list[Keys]:
    def runner(n: int) -> Keys:
        abilities = {"str": n % 5 - 1, "dex": n % 4, "con": n % 3, "wis": n % 2}
        return {"name": f"{name} {n}", "class": CLASSES[n % len(CLASSES)][0], "abilities": abilities}

    return [*map(runner, range(1, count)), {"name": name, "creature": "wolf"}]


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def _run(folder: Path, arguments: Sequence[str]) -> Run:
    # Linux's own count, as the peak that a parent is told of includes the parent's size at the fork.
    program = (
        "import atexit, pathlib, bot.cli;"
        "atexit.register(lambda: pathlib.Path('status').write_text(open('/proc/self/status').read()));"
        "bot.cli.main()"
    )
    began = perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(CHECKOUT)},
        stdout=subprocess.PIPE,
        text=True,
        timeout=CUT_OFF_SECONDS,
    )
    seconds = perf_counter() - began
    kilobytes = int((folder / "status").read_text().partition("VmHWM:")[2].split()[0])
    return Run(seconds, kilobytes / 1024, None if done.returncode else done.stdout)
