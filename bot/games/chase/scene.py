from bot.games.footrace.scene import scene

__all__ = ["scene"]
