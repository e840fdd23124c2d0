import discord
import pytest

from bot.sheets import LARGEST_SHEET, templates
from bot.store.characters import MOST_SAVED, PENDING_SECONDS, CharacterStore
from bot.store.schema import characters
from engine import queries
from engine.input.validation import changed

HEADINGS = "Name,Level,Speed,Athletics,Endurance,Acrobatics,Player\n"
ISOLDE = ("isolde.csv", f"{HEADINGS}Isolde,4,30,11,9,7,Secret column\n".encode())
QUILL = ("quill.csv", b'Name,Class,DEX,Speed\nQuill,Rogue 3,+3,"30 ft., fly 50 ft."\n')


def party(size, name="Runner {}"):
    rows = (f"{name.format(n)},1,30,{n % 20},9,7,x\n" for n in range(size))
    return "party.csv", (HEADINGS + "".join(rows)).encode()


async def create(room, member, name, game="footrace", **numbers):
    return await room.submit(
        member, await room.slash(member, "character new", game=game), name=name, **numbers
    )


async def saved(room, member):
    return [each.character for each in await CharacterStore(room.bot.services.database, member.id).saved()]


async def field(room):
    return [member.character for member in queries.members((await room.race()).game).values()]


async def rows(room):
    return await room.bot.services.database.rows(characters.select())


def options(room, message, control):
    menu = next(each for each in room.controls(message) if each["custom_id"].startswith(control))
    return {option["label"]: option["value"] for option in menu["options"]}


async def test_join_uses_the_character_used_last(room):
    await create(room, room.wren, "Isolde", skills="13 0 0")
    await create(room, room.wren, "Brann")
    await room.open(room.wren, start=False)
    assert [each.name for each in await field(room)] == ["Brann"]

    await room.tap(room.wren, "Leave")
    offered = await room.suggest(room.wren, "race join", "character")
    assert [each["name"] for each in offered] == ["Brann (4e)", "Isolde (4e)"]
    await room.slash(room.wren, "race join", character=offered[1]["value"])
    await room.tap(room.wren, "Leave")
    await room.tap(room.wren, "Join")
    assert [(each.name, each.athletics) for each in await field(room)] == [("Isolde", 13)]
    listing = room.said(await room.slash(room.wren, "character list"))
    assert "Isolde · 4e · Join uses this one" in listing
    assert "Brann · 4e\n" in listing


async def test_numbers_typed_in_the_lobby_are_saved_and_replace_saved_ones_only_when_the_player_says_so(room):
    await room.open(start=False)
    await room.submit(room.wren, await room.tap(room.wren, "My numbers"), speed="35")
    typed = await room.submit(room.wren, await room.tap(room.wren, "My numbers"), speed="40")
    assert [(each.name, each.speed_feet) for each in await saved(room, room.wren)] == [("Wren", 35)]
    await room.tap(room.wren, "Replace", typed.followups[-1])
    assert [(each.name, each.speed_feet) for each in await saved(room, room.wren)] == [("Wren", 40)]


async def test_my_numbers_keeps_the_choice_to_fly_and_lets_an_expertise_be_unticked(room):
    await create(room, room.wren, "Isolde", game="5e", speed="30, fly 50", others="stealth x2")
    await room.tap(
        room.wren, "Have Isolde race flying", (await room.slash(room.wren, "character list")).response
    )
    await room.open(room.wren, start=False)
    await room.submit(room.wren, await room.tap(room.wren, "My numbers"), trained=["athletics"])
    assert [(each.racing_feet, each.expertise) for each in await field(room)] == [(50, ())]


async def test_the_lobbys_older_copy_is_never_written_over_an_edited_character(room):
    await create(room, room.wren, "Isolde", skills="1 0 0")
    await room.open(room.wren, start=False)
    form = await room.slash(room.wren, "character edit", character="Isolde")
    await room.submit(room.wren, form, skills="20 0 0")
    typed = await room.submit(room.wren, await room.tap(room.wren, "My numbers"), speed="35")
    assert [(each.athletics, each.speed) for each in await field(room)] == [(1, 7)]
    assert [(each.athletics, each.speed) for each in await saved(room, room.wren)] == [(20, 6)]
    await room.tap(room.wren, "Replace", typed.followups[-1])
    assert await saved(room, room.wren) == await field(room)


async def test_a_4e_player_with_no_character_can_type_one_in_from_the_lobby(room):
    await room.open(start=False)
    offer = (await room.tap(room.wren, "Join")).followups[0]
    await room.submit(room.wren, await room.tap(room.wren, "Type in a 4e", offer), skills="11 9 7")
    assert [each.athletics for each in await field(room)] == [11]


@pytest.mark.parametrize(
    ("game", "system"), [(None, "5e"), ("4E", "4e"), ("footrace", "4e"), ("relay", "5e")]
)
async def test_a_new_character_is_5e_unless_another_game_is_named(room, game, system):
    await room.submit(
        room.wren, await room.slash(room.wren, "character new", **{"game": game} if game else {})
    )
    assert [each.system for each in await saved(room, room.wren)] == [system]


async def test_a_named_character_that_cannot_run_the_race_is_explained(room):
    await create(room, room.wren, "Ka’ra")
    await room.open(command="relay new", start=False)
    assert "is a D&D 4e character" in room.said(await room.slash(room.wren, "race join", character="ka'ra"))


async def test_editing_or_deleting_a_character_changes_no_race(room):
    await create(room, room.wren, "Isolde")
    await room.open(room.wren, room.moss)
    before = await room.race()
    form = await room.slash(room.wren, "character edit", character="isolde")
    await room.restart()
    await room.submit(room.wren, form, name="Iseult", skills="20 0 0")
    assert [(each.name, each.athletics) for each in await saved(room, room.wren)] == [("Iseult", 20)]

    asked = await room.slash(room.wren, "character delete", character="Iseult")
    assert await saved(room, room.wren)
    assert room.said(await room.tap(room.wren, "Delete", asked.response)) == "Iseult is deleted."
    assert await saved(room, room.wren) == []
    assert (await room.race()).game == before.game


async def test_a_rename_never_overwrites_another_character(room):
    await create(room, room.wren, "Isolde")
    await create(room, room.wren, "Brann")
    form = await room.slash(room.wren, "character edit", character="Brann")
    assert "already have a character" in room.said(await room.submit(room.wren, form, name="ISOLDE"))
    assert len(await saved(room, room.wren)) == 2


async def test_a_name_used_in_both_systems_must_be_picked(room):
    await create(room, room.wren, "Isolde")
    await create(room, room.wren, "Isolde", game="relay")
    assert "more than one" in room.said(await room.slash(room.wren, "character delete", character="Isolde"))


async def test_nobody_can_see_or_use_another_players_character(room):
    await create(room, room.wren, "Isolde")
    await create(room, room.moss, "Brann")
    await room.open(start=False)
    (isolde,) = await room.suggest(room.wren, "character edit", "character")
    assert [each["name"] for each in await room.suggest(room.moss, "character edit", "character")] == [
        "Brann (4e)"
    ]
    for command in ("character edit", "character delete", "race join"):
        assert "Unknown character" in room.said(
            await room.slash(room.moss, command, character=isolde["value"])
        )


async def test_the_cap_refuses_a_new_character_but_never_a_race(room):
    preview = await room.slash(room.wren, "character import", file=party(MOST_SAVED + 1, "{}" + "*" * 78))
    assert "You can keep 25" in room.said(await room.tap(room.wren, "Save all", preview.response))
    assert await saved(room, room.wren) == []
    preview = await room.slash(room.wren, "character import", file=party(MOST_SAVED, "{}" + "*" * 78))
    await room.tap(room.wren, "Save all", preview.response)
    assert "the limit" in room.said(await room.slash(room.wren, "character new"))
    assert room.said(await room.slash(room.wren, "character list")).count("· 4e") == MOST_SAVED

    await room.open(start=False)
    typed = await room.submit(room.wren, await room.tap(room.wren, "My numbers"), name="One more")
    assert "not saved for the next" in room.text(typed.followups[0])
    assert [each.name for each in await field(room)] == ["One more"]


async def test_an_import_is_previewed_corrected_and_saved_only_on_confirmation_even_after_a_restart(room):
    preview = await room.slash(room.wren, "character import", file=ISOLDE)
    for expected in ("Athletics +11", "Check: Speed 30 is read as feet", 'Left out: The column "Player"'):
        assert expected in room.said(preview)
    await room.submit(room.wren, await room.tap(room.wren, "Correct", preview.response), speed="35")
    assert "speed 7" in room.said(preview)
    assert await saved(room, room.wren) == []

    await room.restart()
    assert (
        room.said(await room.tap(room.wren, "Save", preview.response))
        == "Saved Isolde. Join will use Isolde."
    )
    assert [(each.speed, each.athletics) for each in await saved(room, room.wren)] == [(7, 11)]
    assert [row.review for row in await rows(room)] == [None]


@pytest.mark.parametrize("typed", [True, False])
@pytest.mark.parametrize(
    ("answer", "kept"),
    [("Replace", {"Isolde": 11}), ("Keep both", {"ISOLDE": 1, "Isolde 2": 11}), ("Cancel", {"ISOLDE": 1})],
)
async def test_a_namesake_is_replaced_only_when_the_player_says_so(room, typed, answer, kept):
    await create(room, room.wren, "ISOLDE", skills="1 0 0")
    asked = await (
        create(room, room.wren, "Isolde", skills="11 0 0")
        if typed
        else room.slash(room.wren, "character import", file=ISOLDE)
    )
    assert "Replace your saved ISOLDE, or keep both?" in room.said(asked)
    await room.tap(room.wren, answer, asked.response)
    assert {each.name: each.athletics for each in await saved(room, room.wren)} == kept


async def test_an_old_replace_button_never_overwrites_a_character_that_it_did_not_name(room):
    await create(room, room.wren, "Runner 0", skills="30 0 0")
    preview = (await room.slash(room.wren, "character import", file=party(2))).response
    await create(room, room.wren, "Runner 1", skills="30 0 0")
    asked_again = room.said(await room.tap(room.wren, "Replace", preview))
    assert "Replace your saved Runner 0 and Runner 1" in asked_again
    assert [each.athletics for each in await saved(room, room.wren)] == [30, 30]
    await room.tap(room.wren, "Replace", preview)
    assert {each.athletics for each in await saved(room, room.wren)} == {0, 1}


async def test_an_old_delete_button_never_deletes_a_character_that_it_did_not_show(room):
    await create(room, room.wren, "Isolde")
    asked = await room.slash(room.wren, "character delete", character="Isolde")
    form = await room.slash(room.wren, "character edit", character="Isolde")
    await room.submit(room.wren, form, name="Brann")
    assert "nothing is deleted" in room.said(await room.tap(room.wren, "Delete", asked.response))
    assert [each.name for each in await saved(room, room.wren)] == ["Brann"]


async def test_a_player_who_joins_and_then_imports_is_offered_the_character_for_their_lane(room):
    await room.open(room.wren, start=False)
    preview = (await room.slash(room.wren, "character import", file=QUILL)).response
    assert "Class: rogue" in room.text(preview)
    assert "speed 30 ft (can fly 50 ft)" in room.text(preview)
    await room.tap(room.wren, "Save", preview)
    await room.tap(room.wren, "Have Quill race flying", preview)
    assert "Have Quill race on foot" in room.labels(preview)
    await room.tap(room.wren, "Run as Quill", preview)
    assert [(each.name, each.racing_feet) for each in await field(room)] == [("Quill", 50)]


async def test_only_a_player_in_the_lobby_is_offered_a_new_character_for_their_lane(room):
    await room.open(room.wren, room.moss, start=False)
    assert room.labels((await create(room, room.wren, "Isolde")).response) == ["Run as Isolde"]
    assert room.labels((await create(room, room.spectator, "Brann")).response) == []
    await room.tap(room.gm, "Start")
    assert room.labels((await create(room, room.wren, "Iseult")).response) == []


async def test_importing_or_editing_a_character_again_keeps_its_trick_and_its_choice_to_fly(room):
    await room.tap(room.wren, "Save", (await room.slash(room.wren, "character import", file=QUILL)).response)
    chosen = changed((await saved(room, room.wren))[0], trick="blink", trick_name="Misty Step", flying=True)
    await CharacterStore(room.bot.services.database, room.wren.id).save([chosen], 0)
    form = await room.slash(room.wren, "character edit", character="Quill")
    await room.submit(room.wren, form, speed="35, fly 60")
    assert await saved(room, room.wren) == [changed(chosen, speed_feet=35, fly_feet=60)]
    preview = await room.slash(room.wren, "character import", file=QUILL)
    await room.tap(room.wren, "Replace", preview.response)
    assert await saved(room, room.wren) == [chosen]


async def test_an_npc_that_the_gm_imports_races_at_its_greater_speed_and_says_so(room):
    await room.open(start=False)
    preview = await room.slash(room.gm, "gm import", file=QUILL)
    assert "flying speed 50 ft (walks 30 ft)" in room.said(preview)
    await room.tap(room.gm, "Add", preview.response)
    assert [each.speed for each in await field(room)] == [10]


async def test_an_import_that_is_cancelled_or_expires_leaves_nothing(room):
    preview = await room.slash(room.wren, "character import", file=ISOLDE)
    await room.tap(room.wren, "Cancel", preview.response)
    assert await rows(room) == []

    preview = await room.slash(room.wren, "character import", file=ISOLDE)
    await room.wait(PENDING_SECONDS + 1)
    assert "over an hour old" in room.said(await room.tap(room.wren, "Save", preview.response))
    await room.slash(room.moss, "character import", file=ISOLDE)
    assert [row.user_id for row in await rows(room)] == [room.moss.id]


async def test_every_character_of_a_large_party_can_be_seen_and_some_of_them_saved(room):
    preview = (await room.slash(room.wren, "character import", file=party(100))).response
    assert "Characters with numbers to check: 100" in room.text(preview)
    seen = list(options(room, preview, "import-some"))
    while "Later" in room.labels(preview):
        await room.tap(room.wren, "Later", preview)
        seen += options(room, preview, "import-some")
    assert seen == [f"Runner {n}" for n in range(100)]
    await room.pick(room.wren, "import-some", [options(room, preview, "import-some")["Runner 99"]], preview)
    assert [each.name for each in await saved(room, room.wren)] == ["Runner 99"]
    assert "Save all 99" in room.labels(preview)


@pytest.mark.parametrize(("data", "cause"), [(b"%PDF-1.7", "a PDF"), (b'{"name": "Cut', "cut short")])
async def test_a_file_that_is_no_character_is_named_for_what_it_is(room, data, cause):
    said = room.said(await room.slash(room.wren, "character import", file=("sheet.json", data)))
    assert said.startswith("sheet.json: ")
    assert cause in said
    assert await rows(room) == []


async def test_a_file_over_8_mb_is_refused_without_being_downloaded(room, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    huge = ("huge.json", bytes(LARGEST_SHEET + 1))
    assert "at most 8 MB" in room.said(await room.slash(room.wren, "character import", file=huge))


@pytest.mark.parametrize(
    ("command", "name"),
    [("race new", "4e-party.csv"), ("race new", "5e-party.csv"), ("relay new", "5e-party.csv")],
)
async def test_the_gm_imports_the_template_party_straight_into_a_lobby(room, command, name):
    files = room.files((await room.slash(room.spectator, "character template")).response)
    await room.open(room.wren, command=command, start=False)
    preview = await room.slash(room.gm, "gm import", file=(name, files[name]))
    assert len(await field(room)) == 1
    await room.restart()
    assert room.said(await room.tap(room.gm, "Add all 3", preview.response)) == "Added Wren 2, Moss and Tarn."
    assert [each.name for each in await field(room)] == ["Wren", "Wren 2", "Moss", "Tarn"]
    assert "Tarn" in room.text()
    assert await rows(room) == []


async def test_a_party_that_does_not_fit_the_race_adds_nobody(room):
    await room.open(start=False)
    preview = await room.slash(room.gm, "gm import", file=party(25))
    assert "The race is full" in room.said(await room.tap(room.gm, "Add all", preview.response))
    assert await field(room) == []


async def test_a_party_of_a_system_that_the_race_does_not_take_is_refused(room):
    await room.open(command="relay new", start=False)
    fourth = ("party.csv", templates()["4e-party.csv"])
    assert "is for D&D 4e, and a relay takes" in room.said(
        await room.slash(room.gm, "gm import", file=fourth)
    )


async def test_only_someone_who_still_has_the_gms_powers_imports_npcs(room):
    await room.open(room.wren, start=False)
    for member in (room.wren, room.spectator, room.moderator):
        assert "Only this race's GM" in room.said(await room.slash(member, "gm import", file=ISOLDE))
    preview = await room.slash(room.gm, "gm import", file=ISOLDE)
    await room.slash(room.moderator, "gm takeover")
    assert "Only this race's GM" in room.said(await room.tap(room.gm, "Add", preview.response))
    assert len(await field(room)) == 1


async def test_an_import_belongs_to_whoever_uploaded_it(room):
    await room.slash(room.wren, "character import", file=ISOLDE)
    (row,) = await rows(room)
    theirs = CharacterStore(room.bot.services.database, room.moss.id)
    assert await theirs.pending(row.upload, row.used_at) == []
    await theirs.delete([row.id])
    assert await rows(room) == [row]


async def test_a_race_file_whose_letters_are_a_guess_opens_with_a_private_warning(room):
    file = ("race.toml", 'rules = "footrace"\ngoal = 50\ntitle = "Иван"'.encode("cp1251"))
    opened = await room.slash(room.gm, "race new", file=file)
    assert (await room.race()).game.goal == 50
    assert opened.followups[0].ephemeral
    assert "save the file as UTF-8" in room.text(opened.followups[0])


async def test_a_preview_shows_every_skill_that_is_more_than_its_ability(room):
    sheet = ("ash.csv", b"Name,WIS modifier,Skills,Expertise,Arcana\nAsh,+3,Survival,Nature,+1\n")
    said = room.said(await room.slash(room.wren, "character import", file=sheet))
    assert "Arcana +1, Nature +4, Survival +5" in said


async def test_join_is_not_promised_a_character_whom_the_open_race_does_not_take(room):
    await room.slash(room.gm, "relay new")
    preview = await room.slash(room.wren, "character import", file=ISOLDE)
    imported = room.said(await room.tap(room.wren, "Save", preview.response))
    assert imported == (
        "Saved Isolde. A relay takes 5e or Tales of the Valiant characters, "
        "so Join cannot use Isolde in this one."
    )
    assert "Join cannot use Elmar" in room.said(await create(room, room.wren, "Elmar", "4e"))
    assert "Join uses" not in room.said(await room.slash(room.wren, "character list"))

    assert "Join will use Quill." in room.said(await create(room, room.wren, "Quill", "5e"))
    await room.slash(room.gm, "gm end")
    assert "Join will use Tam." in room.said(await create(room, room.wren, "Tam", "4e"))
