"""python -m benchmarks NAME [--json] [--quick]"""

import argparse
import importlib
import json
import pkgutil

import benchmarks


def main() -> None:
    modules = pkgutil.iter_modules(benchmarks.__path__)
    names = [module.name for module in modules if not module.ispkg and not module.name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=benchmarks.__doc__)
    parser.add_argument("name", choices=names)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--quick", action="store_true", help="end within 50 seconds")
    args = parser.parse_args()
    figures = importlib.import_module(f"benchmarks.{args.name}").run(args.quick)
    print(json.dumps(figures, indent=None if args.json else 2))


if __name__ == "__main__":
    main()
