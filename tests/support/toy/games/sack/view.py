from bot.board import markdown as md
from bot.board.view import GameView, Line


class SackView(GameView):
    rules_page = md.heading("Hop 1 yard, or leap for 3")

    def course(self, state, *, secrets=False):
        return [f"{state.goal} yd in a sack"]

    def narrate(self, event, entry, names):
        return Line(f"{names[event.hopper]} bounces {event.gained} yd.") if hasattr(event, "hopper") else None


VIEW = SackView()
