from bot.commands.game_commands import GameCommands
from bot.discord.call import Call
from bot.discord.routing import group, slash
from bot.records.race import Options
from engine import games


@slash(group("sack", "Sack races"), "new", for_gm=True)
async def new(call: Call) -> None:
    """Open a lobby for a sack race."""
    await call.open_race(COMMANDS.presets()["Sack race"], Options())


class SackCommands(GameCommands):
    opens_with = "sack new"

    def presets(self):
        return {"Sack race": games.rules_for("sack").read({})}


COMMANDS = SackCommands()
