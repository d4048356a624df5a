"""Who is spoken to in which language."""

from bot.ui.i18n import Languages
from tests.support import phases
from tests.support.club import labels, said, text_of
from tests.support.knockout import Knockout
from tests.support.rule_pages import read_rules

DE, FR, JA, ES = map(Languages().of, ["de", "fr", "ja", "es-ES"])
NO_MATCH = "There is no match in this channel. Start one with `/war play`."


def bare(words):
    return words.replace("*", "").replace("`", "")


async def test_private_answers_are_in_the_members_language_and_public_ones_in_the_servers(club):
    club.speak("de", alice="ja", bob="es-419", carol="fi")
    for who, t in ((club.alice, JA), (club.bob, ES), (club.carol, Languages().english)):
        assert said(await club.slash(who, "war table")) == bare(t(NO_MATCH))
    await club.duel()
    assert DE("Flip") in labels(club.table)
    await club.click(club.bob, "Play to the end")
    await club.click(club.alice, "Play to the end")
    brief = (await club.click(club.alice, "Review")).response
    assert JA("Highlights") in said(await club.alice.click(brief, label=JA("Details")))
    assert DE("Wins") in await club.board(club.alice)


async def test_the_setting_overrides_discords_language_until_it_is_set_back(club):
    club.speak("de", ada="en-GB")
    assert "Français" in said(await club.slash(club.admin, "war-admin settings", language="fr"))
    await club.solo()
    assert FR("Flip") in labels(club.table)
    await club.slash(club.admin, "war-admin end")
    assert "Deutsch" in said(await club.slash(club.admin, "war-admin settings", language="auto"))
    await club.solo()
    assert DE("Flip") in labels(club.table)


async def test_a_match_keeps_its_language_across_settings_timers_and_restarts(club):
    club.speak("de")
    await phases.flip(club)
    club.speak("ja")
    await club.slash(club.admin, "war-admin settings", language="fr")
    await club.restart()
    await club.wait(61)
    ping = DE("It's your move at {link}. The computer takes your seat {when}.", link="|", when="|")
    assert all(part in club.public()[-1].content for part in ping.split("|"))
    await club.wait(1_000)
    assert any(DE("Table closed") in text_of(message) for message in club.public())


async def test_a_tournament_keeps_its_language_in_its_threads(club):
    club.speak("de")
    knockout = await Knockout(club, 3).sign_up(starts_in=5)
    await club.slash(club.admin, "war-admin settings", language="fr")
    await club.restart(down_for=301)
    assert DE("Semi-final") in club.threads()[0].name
    assert await knockout.play_out()


async def test_private_help_calls_a_button_what_the_table_calls_it(club):
    club.speak("de", carol="ja")
    await club.duel()
    await club.slash(club.admin, "war-admin settings", language="fr")
    told = "\n".join((await read_rules(club)).values())
    assert bare(JA.beside(DE)("**{Wild_cards}** shows your wilds, to you alone.")) in told
    assert DE("Play to the end") in told
    assert JA("Play to the end") not in told
