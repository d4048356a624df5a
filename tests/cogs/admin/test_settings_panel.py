"""The panel that /war-admin settings opens."""

import asyncio
from types import SimpleNamespace

from bot.matches.settings import load_settings
from bot.ui.frames.buttons import Click
from cogs.admin.settings_change import Change, SettingsEditor
from tests.support.club import said
from tests.support.panels import OpenPanel


def stored(club):
    return club.sql("SELECT settings FROM servers WHERE settings IS NOT NULL")


async def test_the_panel_saves_just_what_the_options_would(club):
    games = club.guild.create_text_channel("games")
    panel = await OpenPanel.settings(club, club.admin)
    everything = panel.text
    for page, picks in {
        "Usual game": ["Classic War", "Which card wins", "The lowest card"],
        "Language": ["Deutsch"],
        "Channels": [games],
        "Idle players": [
            "There is no shot clock",
            "Match closes after: 1 hour",
            "Computer sits in after: 30 minutes",
            "Ping after: 90 seconds",
        ],
        "The table": ["Pictures are off", "Each war's summary"],
    }.items():
        assert page in everything
        await panel.click(page)
        await panel.pick(*picks)
        assert "Saved" in panel.text
        await club.restart()
        await panel.click("Back")
    by_panel = stored(club)
    await club.slash(
        club.admin,
        "war-admin settings",
        reset=True,
        mode="classic",
        ranking="low-wins",
        language="de",
        allow_channel=games,
        shot_clock=0,
        ping_after=90,
        sit_in_after=1800,
        close_after=3600,
        pictures=False,
        keep_wars=True,
    )
    assert stored(club) == by_panel
    await panel.click("Reset")
    assert stored(club) == by_panel
    await panel.click("Reset")
    assert panel.text.replace("Saved. Matches opened from now on use these.\n", "") == everything


async def test_a_rule_a_channel_and_the_language_can_be_taken_back(club):
    games = club.guild.create_text_channel("games")
    before = (await OpenPanel.settings(club, club.admin)).text
    await club.slash(club.admin, "war-admin settings", rounds=7, allow_channel=games, language="de")
    for page, picks in {
        "Usual game": ["Most cards after this many rounds", "The mode's own rule"],
        "Channels": ["#games"],
        "Language": ["This server's language"],
    }.items():
        await (await OpenPanel.settings(club, club.admin, page)).pick(*picks)
    assert (await OpenPanel.settings(club, club.admin)).text == before


async def test_a_new_mode_drops_the_saved_rules_that_it_cannot_have(club):
    await club.slash(club.admin, "war-admin settings", face_down="3", decks=2)
    panel = await OpenPanel.settings(club, club.admin, "Usual game")
    await panel.pick("Speed War")
    assert "so I dropped it: A war lays 3 cards" in panel.text
    assert "Speed War\nTwo decks are used.\nOther" in panel.text


async def test_every_click_needs_manage_server(club):
    pages = [await OpenPanel.settings(club, club.admin, page) for page in ("The table", "Reset")]
    club.env.backend.remove_member_role(club.guild.id, club.admin.id, club.guild.roles["Ada"].id)
    assert "Manage Server" in said(await pages[0].pick("Pictures are off"))
    assert "Manage Server" in said(await pages[0].click("Back"))
    assert "Manage Server" in said(await pages[1].click("Reset"))
    assert stored(club) == []


async def test_an_old_panel_changes_the_settings_as_they_are_now(club):
    other = club.member("Grace", manage_guild=True, manage_messages=True)
    await club.slash(other, "war-admin settings", mode="classic")
    game = await OpenPanel.settings(club, club.admin, "Usual game")
    await game.pick("Which card wins")
    idle = await OpenPanel.settings(club, club.admin, "Idle players")
    assert idle.offered(1)[-1] == "Ping after: 90 seconds"
    await club.slash(other, "war-admin settings", mode="wild", sit_in_after=77)
    before = stored(club)
    await game.pick("The lowest card")
    assert "no longer on offer" in game.text
    assert "Wild Card War" in game.text
    await idle.pick("Ping after: 90 seconds")
    assert "must rise" in idle.text
    assert stored(club) == before
    await idle.pick("Ping after: 30 seconds")
    assert "pinged after 30 seconds.\nThe computer sits in after 77 seconds" in idle.text


async def test_changes_that_arrive_together_are_both_kept(club):
    reply = SimpleNamespace(
        venue=SimpleNamespace(guild_id=club.guild.id), interaction=SimpleNamespace(guild=None)
    )
    editor = SettingsEditor(database := club.env.bot.database)
    await asyncio.gather(
        editor.change(reply, lambda _: Change(language="de")),
        editor.change(reply, lambda _: Change(table={"pictures": False})),
    )
    table = (await load_settings(database, club.guild.id)).table
    assert (table.language, table.pictures) == ("de", False)


async def test_what_no_panel_offers_is_refused(club):
    panel = await OpenPanel.settings(club, club.admin)
    controls = ["mode", "rule", "value", "language", "allow", "remove", "ping_after", "pictures"]
    for control in [*controls, "junk"]:
        custom_id = Click("settings", f"game.{control}").custom_id
        await panel.pick_as_left_by_another_release(custom_id, "-1")
        assert "no longer on offer" in panel.text
    answer = await panel.pick_as_left_by_another_release(Click("settings", "junk").custom_id, "1")
    assert "I do not know that button" in said(answer)
    assert stored(club) == []
