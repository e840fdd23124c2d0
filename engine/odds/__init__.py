"""The odds of either game: everyone's chances, the best play, a check of the course, and an even rival."""

from engine.odds.chances import even_rival, forecast
from engine.odds.course import check_course

__all__ = ["check_course", "even_rival", "forecast"]
