"""Short ways to set up and work a relay in a Room."""


async def open_relay(room, *, start=True, **options):
    """Foxes (t1): Wren (r1) and Moss (r2). Then the Millers (t2), NPCs: Bran (r3) and Rye (r4)."""
    usual = {"order": "pcs-first", "odds": False, "pace": "manual", "fit": False}
    await room.open(room.wren, room.moss, command="relay new", start=False, **(usual | options))
    await room.slash(room.gm, "gm npc", names="Bran, Rye", team="Millers", temperament="cautious")
    if start:
        await room.tap(room.gm, "Start")


async def panel(room, member, label, message=None):
    """The private panel that a button opens."""
    result = await room.tap(member, label, message)
    assert result.response.ephemeral
    return result.response


async def pick(room, member, name, value, message, *args):
    """Picks from the menu of a control, by its whole name and the arguments after the race's id."""
    control = ":".join(map(str, (name, (await room.race()).id, *args)))
    return await room.pick(member, control, [value], message)


async def let_them_coach(room):
    """The GM agrees to the request to coach a rival."""
    (request,) = (each for each in room.messages if "Let them coach" in room.labels(each))
    await room.tap(room.gm, "Let them coach", request)


async def relay(room):
    return (await room.race()).game


async def progress(room):
    return [team.progress for team in (await relay(room)).teams]


async def gm_page(room, label):
    """A page of the GM's panel."""
    return await panel(room, room.gm, label, await panel(room, room.gm, "GM"))


async def whole_log(room):
    """As players can read it."""
    return room.files((await room.slash(room.wren, "race export")).response)["race.txt"].decode()
