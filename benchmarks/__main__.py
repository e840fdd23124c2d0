"""python -m benchmarks NAME [--json] [--quick] [--game KEY] [--postgres URL] [--races N] [--by-part]"""

import argparse
import importlib
import inspect
import json
import pkgutil

import benchmarks
from engine.games import GAMES


def main() -> None:
    modules = pkgutil.iter_modules(benchmarks.__path__)
    names = [module.name for module in modules if not module.ispkg and not module.name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=benchmarks.__doc__)
    parser.add_argument("name", choices=names)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--quick", action="store_true", help="end within 50 seconds")
    parser.add_argument("--game", dest="games", choices=GAMES, action="append", help="only this game")
    parser.add_argument("--postgres", metavar="URL", help="an empty database, in place of SQLite")
    parser.add_argument("--races", type=int, help="how many to hold at once")
    parser.add_argument("--by-part", action="store_true", help="say where the processor time goes")
    args = parser.parse_args()
    run = importlib.import_module(f"benchmarks.{args.name}").run
    given = {
        name: value for name in ("games", "postgres", "races", "by_part") if (value := getattr(args, name))
    }
    if unwanted := given.keys() - inspect.signature(run).parameters.keys():
        parser.error(f"{args.name} has no choice of {' or '.join(unwanted)}")
    figures = run(args.quick, **given)
    print(json.dumps(figures, indent=None if args.json else 2, ensure_ascii=False))
    if undone := figures.get("work_not_done"):
        raise SystemExit(f"The work was not done, so no time is reported: {', '.join(undone)}")


if __name__ == "__main__":
    main()
