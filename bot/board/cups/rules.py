"""A cup's rules for its entrants, and what they need to check a knockout's draw."""

from bot.board import markdown as md
from bot.board.markdown import Text
from bot.records.cup import CupAndRaces

_SERIES = md.authored("""\
### How a series works
- A race gives you a point for every entrant behind you, half a point for each who shares your place, and 2 \
more for first place. In a relay you take your team's place.
- The last race counts double.
- Equal totals are split by races won on your own, then by the last race. After that they are shared.
- You can enter late, on 0 points. If you miss a race, autopilot runs it for you.""")
_KNOCKOUT = md.authored("""\
### How a knockout works
- While more than 10 are left, they are drawn into heats of at most 8. You are pinged in your own heat.
- The first two of each heat go on, or the first four if there are just two heats. So does anyone who shares \
the last such place.
- The last 10 or fewer run the final.
- If you miss your heat, autopilot runs it for you. If you withdraw, nobody takes your place.""")


def rules(now: CupAndRaces) -> list[Text]:
    hosted = now.hosted
    if now.cup.kind == "series":
        return [_SERIES]
    lines: list[Text] = [_KNOCKOUT]
    for seed in (*hosted.retired_seeds, hosted.seed):
        lines.append(md.small("The draws are fixed by a seed whose hash is " + md.code(seed.commitment)))
        if now.champions is not None:
            lines.append(md.small("That seed was " + md.code(seed.secret)))
    return lines
