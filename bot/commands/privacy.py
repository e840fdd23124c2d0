"""The privacy policy. docs/privacy.md has the same words, for a host to link."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.discord.call import Call
from bot.discord.routing import control

POLICY = md.authored("""\
# Privacy policy

Homestretch is a Discord bot that runs races. Whoever hosts this copy holds its data, and can read it. \
It is used only to run your races, and is not sold or sent to anyone but Discord.

## What it stores

- **Races:** the ids of the server, the channel and everyone who takes part, with each runner's name and \
numbers, and every choice, roll, result and play-point bet, and the words of any stunt or ruling. A \
runner may be named after your display name.
- **Cups:** the same ids, with each entrant's name and numbers, the draws and the champion.
- **Characters** that you save or import: their names and numbers, with your id. The file is not kept.
- **Courses** that you save, with your id.

Discord tells it when someone writes in a channel, so that it can move a board that chat has buried. It \
is not sent what they wrote, unless the message mentions it, and it keeps no message. Your avatar may be \
drawn on a race's picture, and is not stored. Its log names servers, races and cups by id.

## For how long

- `/data delete-mine` deletes your characters and bets, and takes your id and name out of every race and \
cup.
- `/data delete-server` deletes a server's races, cups, standings, points and courses. It needs Manage \
Server.
- A server's data is deleted 30 days after the bot is removed from it, unless it is added again. Your \
characters belong to you, and stay until you delete them.

Deleting does not reach messages already in Discord, exports that people have downloaded, or the host's \
backups. For those backups, or any question, ask the host: the bot's profile or whoever added it can say \
who that is.""")


@control("privacy", race=False)
async def show_policy(call: Call) -> None:
    await call.reply.show([ui.text(POLICY)])
