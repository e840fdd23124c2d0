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
