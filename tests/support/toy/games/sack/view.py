from bot.board import markdown as md
from bot.board.view import GameView


class SackView(GameView):
    rules_page = md.heading("Hop 1 yard, or leap for 3")

    def course(self, state, *, secrets=False):
        return [f"{state.goal} yd in a sack"]

    def numbers(self, state, entrant, names):
        return "in a sack"

    def position(self, state, entrant, names):
        return [next(f"{h.yards} yd" for h in state.hoppers if h.id == entrant)]

    def narrate(self, event, names, *, brief):
        return [f"{names[event.hopper]} bounces {event.gained} yd."]


VIEW = SackView()
