import re
from pathlib import Path

import bot
from bot.commands.tree import all_commands


async def test_help_lists_every_command_under_its_role(room):
    page = (await room.slash(room.wren, "race help")).response
    await room.tap(room.wren, "Players' commands", page)
    players = room.text(page)
    await room.tap(room.wren, "GM's commands", page)
    gms = room.text(page)
    for command in (each for group in all_commands() for each in group.walk_commands()):
        assert command.description in players + gms, command.qualified_name
    assert "/race join" in players
    assert "/gm undo" in gms
    assert "/gm undo" not in players


async def test_a_command_named_in_an_answer_is_tappable_but_not_one_in_a_name(room):
    await room.open(room.wren)
    refusal = await room.slash(room.gm, "race new")
    assert re.search(r"</race board:\d+> shows it", room.markdown(refusal.response))
    added = await room.slash(room.gm, "gm npc", names="Old /gm end")
    assert room.markdown(added.response).startswith("Added Old /gm end.\nOld /gm end is not")


def test_every_command_that_a_message_names_exists():
    groups = all_commands()
    known = {command.qualified_name for group in groups for command in group.walk_commands()}
    named = re.compile(rf"(?<![\w/.])/((?:{'|'.join(group.name for group in groups)}) [a-z]+(?:-[a-z]+)*)")
    root = Path(bot.__file__).parents[1]
    sources = (
        path.read_text(encoding="utf-8")
        for part in ("bot", "engine")
        for path in root.glob(f"{part}/**/*.py")
    )
    without_docstrings = (re.sub(r'(?m)^ *""".*', "", source) for source in sources)
    found = {name for source in without_docstrings for name in named.findall(source)}
    assert "gm undo" in found
    assert found <= known
