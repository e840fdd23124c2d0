from pathlib import Path

from bot.discord.departures import KEPT_DAYS

PAGE = (Path(__file__).parents[3] / "docs/privacy.md").read_text(encoding="utf-8")


async def test_help_leads_to_the_policy_that_a_host_can_link(room):
    helped = await room.slash(room.wren, "race help")
    shown = (await room.tap(room.wren, "Privacy", helped.response)).response
    assert room.markdown(shown).split() == PAGE.split()
    assert f"{KEPT_DAYS} days after the bot is removed" in room.text(shown)
