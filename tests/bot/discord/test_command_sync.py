from bot.board.markdown import COMMAND_IDS
from bot.commands.tree import all_commands
from bot.discord import command_sync


def syncs(room):
    return sum(request.method == "PUT" for request in room.env.http_requests)


async def test_a_process_that_sends_nothing_still_makes_commands_tappable(room):
    COMMAND_IDS.clear()
    await room.restart()
    assert syncs(room) == 1
    shown = await room.slash(room.wren, "race help")
    assert f"</race new:{COMMAND_IDS['race']}>" in room.markdown(shown.response)


def test_the_commands_order_does_not_depend_on_which_module_was_imported_first():
    for group in all_commands():
        names = [command.name for command in group.commands]
        assert names == sorted(names)


async def test_commands_that_another_program_replaced_are_sent_again(room):
    with room.env.time_context():
        room.bot.tree.remove_command("gm")
        await room.bot.tree.sync()
    await room.restart()
    assert syncs(room) == 3
    with room.env.time_context():
        assert await command_sync.differences(room.bot.tree) == []


async def test_if_new_commands_are_refused_races_go_on_with_the_old(room, caplog):
    with room.env.time_context():
        room.bot.tree.remove_command("data")
        await room.bot.tree.sync()
    room.env.inject_error("PUT", "/applications/*", status=400, code=50035)
    await room.restart()
    assert "Discord refused the slash commands" in caplog.text
    caplog.clear()
    await room.open(room.wren, room.moss)
    assert (await room.race()).game.phase == "running"
