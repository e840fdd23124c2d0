import pytest

from bot.board import components as ui
from bot.discord.routing import CONTROLS

ANYONES = {"cup-enter", "cup-run-as", "cup-withdraw", "cup-where", "cup-rules"}


@pytest.mark.parametrize("who", ["wren", "spectator"])
async def test_entrants_and_spectators_are_refused_each_control_of_the_gms_and_nothing_changes(
    room, cup, who
):
    await cup.open(room.wren, room.moss)
    await cup.set_course("Race 2", "Relay")
    await cup.tap(room.gm, "Start the cup")
    before, race = (await cup.now()).hosted, await room.race()
    arguments = {
        "cup-next": "1",
        "cup-course": "1:0",
        "cup-teams": "1",
        "cup-team": "1:0",
        "cup-deal": "1",
        "cup-rerun-sure": str(race.id),
    }
    names = [name for name in CONTROLS if name.startswith("cup-") and name not in ANYONES]
    assert len(names) > 15
    # Stands for a panel that they were shown while they had Manage Server.
    stored = room.env.backend.get_message(room.channel.id, cup.message.id)
    message, button = cup.message, ui.button("Old", "")
    stored.components = ui.rows(button)
    for name in names:
        target = race.id if name == "cup-from-lobby" else cup.id
        button["custom_id"] = ":".join(filter(None, (name, str(target), arguments.get(name))))
        refusal = await getattr(room, who).click(message, custom_id=button["custom_id"])
        assert room.said(refusal).startswith("Only this"), name
    assert (await cup.now()).hosted == before
    assert (await room.race()).logged == race.logged
