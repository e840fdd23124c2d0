"""A contract for lint-imports that reads the list of games, so that a new game is covered at once."""

from importlinter import Contract, ContractCheck, output

from engine.games import GAMES


class OnlyGamesImportGames(Contract):
    def check(self, graph, verbose):
        homes = [f"{parent}.{game}" for parent in ("engine", "bot.games") for game in GAMES]
        inside = {module for home in homes for module in (home, *graph.find_descendants(home))}
        broken = [
            f"{importer} imports {module}"
            for module in sorted(inside)
            for importer in graph.find_modules_that_directly_import(module) - inside
        ]
        return ContractCheck(kept=not broken, metadata={"broken": broken})

    def render_broken_contract(self, check):
        for line in check.metadata["broken"]:
            output.print_error(line)
