"""The page behind /race help."""

from bot.board import markdown as md

HELP_PAGE = md.authored("""\
## Homestretch
`/race new` opens a D&D 4e foot race, and `/relay new` a 5e or Tales of the Valiant relay. Players tap \
**Join**, and the GM taps **Start**. Whoever opens a race is its GM.
### Players
Tap your choice on the board. You can choose early, in secret, and change it until your turn comes.
**My odds** tells you privately which choice wins more often.
`/race autopilot` takes your turns while you are away, or sets a standing order.
`/race board` brings the board back down. `/race log` has every roll, and `/race odds` every chance.
`/character new` and `/character import` save a character for Join to use.
`/race bet` is for spectators, if the GM has turned bets on.
`/relay coach`, `/relay cheer` and `/relay cast` are for those without a baton.
### The GM
`/gm obstacle` drops one, and `/gm move` moves or clears it. `/gm secrets` shows what is hidden.
`/gm npc`, `/gm add`, `/gm substitute` and `/gm remove` change who is running.
`/gm act` chooses for a runner, and `/gm next` has autopilot take the turn.
`/gm adjust` changes any number, and `/gm undo` takes back any number of steps.
`/gm settings`, `/gm cohost`, `/gm pause`, `/gm resume` and `/gm end` run the table.
`/gm import` adds NPCs from a file, and `/course save` keeps the course for another day.
### Afterwards
`/race rematch`, `/race standings` and `/race export`. `/race rules` explains either game.
`/data delete-mine` deletes what the bot holds about you.""")
