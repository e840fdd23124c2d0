"""Everything that the bot shows as a picture. Each function is pure, and draws only what is public."""

from bot.board.pictures.chart import draw_chart
from bot.board.pictures.replay import draw_replay
from bot.board.pictures.track import Picture, draw_track

__all__ = ["Picture", "draw_chart", "draw_replay", "draw_track"]
