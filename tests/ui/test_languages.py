"""The catalogue, and that what players read goes through it."""

import gettext
import logging
import re

import discord
import pytest
from babel import Locale
from babel.dates import get_month_names
from babel.lists import format_list
from babel.messages import pofile

from bot.engine import policies
from bot.engine.modes import Mode
from bot.ui.i18n import Languages, languages
from bot.ui.i18n.languages import holes_in, own_name
from tests.support import catalogue, phases
from tests.support.club import labels, open_club
from tests.support.rule_pages import read_rules
from tests.support.tour import NAMES, tour

CATALOGUES = languages.CATALOGUES
ENGLISH = CATALOGUES / "en.po"
TRANSLATED = ["de", "es-ES", "fr", "it", "nl", "pl", "pt-BR", "ru", "uk", "tr", "id", "vi", "ja"]
TRANSLATED += ["ko", "zh-CN", "zh-TW"]


def test_the_english_catalogue_holds_every_message_of_the_source():
    assert ENGLISH.read_text(encoding="utf-8") == catalogue.english(), "run `make catalogue`"


def read(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return [message for message in pofile.read_po(file, abort_invalid=True) if message.id]


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def test_there_are_seventeen_languages_and_discord_knows_each():
    assert sorted(Languages().codes) == sorted(["en", *TRANSLATED])
    assert {*TRANSLATED} < {locale.value for locale in discord.Locale}


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_is_complete_and_has_the_same_holes_code_and_bold_as_the_english(code):
    def kept(text):
        return holes_in(text), sorted(re.findall("`[^`]*`", text)), text.count("**")

    messages = read(code)
    assert {message.id for message in messages} == {message.id for message in read("en")}
    for message in messages:
        for form in forms(message.string):
            assert form.strip(), message.id
            assert not message.fuzzy, message.id
            assert kept(form) == kept(forms(message.id)[-1]), form


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_picks_plural_forms_as_its_language_does(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        catalogue = pofile.read_po(file)
    form, category = gettext.c2py(catalogue.plural_expr), Locale.parse(catalogue.locale).plural_form
    pairs = {(form(count), category(count)) for count in range(250)}
    kinds = 1 if code == "vi" else len(pairs)  # Its nouns never change, whatever the count.
    assert len(dict(pairs)) == kinds


@pytest.mark.parametrize("code", TRANSLATED)
def test_buttons_that_share_a_message_have_different_labels(code):
    t = Languages().of(code)
    for together in (
        ["Flip", "To next war", "Play to the end", "Wild cards", "My hand", "Pass", "Slap"],
        ["Join", "Leave", "Start", "Cancel", "Add computer", "Remove computer"],
        ["Accept", "Decline", "Rematch", "Review", "Share", "Previous", "Next", "Your rank"],
    ):
        assert len({t(label) for label in together}) == len(together)


def test_a_missing_or_spoiled_message_stays_in_english(folder, caplog):
    spoiled = {"Flip": "", "{name} wins!": "{nom} gagne", "Round {round}": "Tour {round"}
    translate(folder, "fr", "fr", lambda text, _: spoiled.get(text, f"»{text}"))
    t = Languages().of("fr")
    told = t("Flip"), t("{name} wins!", name="A"), t("Round {round}", round=1), t("Slap")
    assert told == ("Flip", "A wins!", "Round 1", "»Slap")
    assert "fr.po has other holes" in caplog.text


@pytest.mark.parametrize(
    ("saved", "readable"),
    [
        (lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), True),
        (lambda text: text.encode("cp1252", "replace"), False),
        (lambda text: text.replace("Language: de", "Language: qq").encode(), False),
        (lambda text: text.replace("msgstr", "msgstring").encode(), False),
        (lambda text: b"", False),
    ],
)
def test_a_catalogue_that_was_saved_wrongly_is_named_and_stays_english(
    folder, caplog, saved, readable
):
    (folder / "de.po").write_bytes(saved((CATALOGUES / "de.po").read_text(encoding="utf-8")))
    assert (Languages().of("de")("Flip") != "Flip") == readable
    assert ("de.po cannot be read" in caplog.text) != readable


async def test_every_description_and_choice_is_translated_within_discords_limits(
    tmp_path, monkeypatch
):
    """A translation that is too long for Discord is left out, and so would be missed here."""
    async with open_club(
        monkeypatch, translated_menus=True, database=str(tmp_path / "war.db")
    ) as club:
        (commands,) = [call.json for call in club.calls_since(0) if call.method == "PUT"]
    lacking = []

    def size(part, path):
        """Discord adds up the longest of each field's versions."""
        field = "description" if "description" in part else "name"
        versions = part.get(f"{field}_localizations") or {}
        assert all(1 <= len(each) <= 100 for each in versions.values())
        if len(part[field]) > 30:
            lacking.extend((path, code) for code in [*TRANSLATED, "es-419"] if code not in versions)
        own = len(max([part[field], *versions.values()], key=len))
        own += len(part["name"] if field == "description" else str(part.get("value", "")))
        inner = part.get("options", []) + part.get("choices", [])
        return own + sum(size(each, f"{path} {each['name']}") for each in inner)

    assert max(size(command, command["name"]) for command in commands) <= 8_000
    assert lacking == []


def translate(folder, name, locale, words):
    with ENGLISH.open("rb") as file:
        messages = pofile.read_po(file)
    messages.locale = locale
    messages._num_plurals = messages._plural_expr = None
    messages.fuzzy = False
    for message in filter(lambda message: message.id, list(messages)):
        if message.pluralizable:
            forms = range(messages.num_plurals)
            message.string = tuple(words(message.id[min(form, 1)], form) for form in forms)
        else:
            message.string = words(message.id, 0)
    with (folder / f"{name}.po").open("wb") as file:
        pofile.write_po(file, messages)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "en.po").write_bytes(ENGLISH.read_bytes())
    monkeypatch.setattr(languages, "CATALOGUES", tmp_path)
    return tmp_path


def test_a_language_has_its_own_plurals_numbers_and_lists(folder):
    translate(folder, "pl", "pl", lambda text, form: f"{text} [{form}]")
    t = Languages().find("pl")
    forms = [t.plural("{count} card", "{count} cards", count) for count in (1, 22, 25_000)]
    assert forms == ["1 card [0]", "22 cards [1]", "25\N{NO-BREAK SPACE}000 cards [2]"]
    assert t.listed("ABC") == "A, B i C"
    assert t("Not in the catalogue, {name}", name="{x}") == "Not in the catalogue, {x}"
    assert Languages().find("de") is None


@pytest.mark.parametrize("code", ["en-US", *TRANSLATED])
def test_a_list_is_written_as_babel_would_whatever_its_items_hold(code):
    t, items = Languages().of(code), ["{0}", "{}", "Ann", "}{", "%s", "{name}", "Bob", "ö"]
    for count in range(len(items) + 1):
        assert t.listed(items[:count]) == format_list(items[:count], locale=t._locale)


async def test_a_new_translation_is_synced_and_names_stay_english(folder, monkeypatch):
    async with open_club(
        monkeypatch, translated_menus=True, database=str(folder / "war.db")
    ) as club:
        translate(folder, "de", "de", lambda text, _: f"»{text}")
        mark = club.mark
        await club.restart()
        (put,) = [call.json for call in club.calls_since(mark) if call.method == "PUT"]
    war = next(command for command in put if command["name"] == "war")
    play = next(option for option in war["options"] if option["name"] == "play")
    mode = next(option for option in play["options"] if option["name"] == "mode")
    for described in (war, play, *play["options"]):
        assert described["description_localizations"] == {"de": f"»{described['description']}"}
        assert not described.get("name_localizations")
    assert mode["choices"][0]["name_localizations"]["de"].startswith("»Wild Card War")
    menu = next(command for command in put if command["name"] == "Challenge to War")
    assert menu["name_localizations"] == {"de": "»Challenge to War"}


def read_by_players(value, key=""):
    if isinstance(value, dict) and "label" in value:  # A menu option's value is not shown.
        return [value["label"]]
    if isinstance(value, dict):
        return [text for key, each in value.items() for text in read_by_players(each, key)]
    if isinstance(value, list):
        return [text for each in value for text in read_by_players(each)]
    shown = key in ("content", "title", "description", "name", "value", "text", "label")
    return [value] if shown and isinstance(value, str) else []


async def test_no_word_reaches_a_player_without_going_through_the_catalogue(folder, monkeypatch):
    """The pseudo-language keeps each English sentence, between marks."""
    translate(folder, "de", "de", lambda text, _: f"⟦{text}⟧")
    async with open_club(monkeypatch, database=str(folder / "war.db")) as club:
        club.speak("de")
        mark = club.mark
        await go_everywhere(club)
        calls = [call for call in club.calls_since(mark) if call.method != "PUT"]
        texts = read_by_players([call.json for call in calls])

    assert len(texts) > 1_000
    names = [
        *NAMES,
        "Alice",
        "Bob",
        "Carol",
        "Ada",
        "Pip",
        r"Otto( [A-H]\b)?",
        "Nyx",
        "Friday night",
    ]
    names += [" und ", *get_month_names(locale="de").values()]  # Lists and dates come from Babel.
    names += ["UTC", r"\b(Africa|America|Asia|Atlantic|Australia|Europe|Pacific)/[\w/]+"]
    names += [re.escape(own_name(code)) for code in ["en", *TRANSLATED]]
    not_words = "|".join([*names, "`[^`]*`", "<[^>]*>", "[JQKA][♠♥♦♣]", r"(🏟️|👑|🔔) \w{10}"])
    escaped = set()
    for text in texts:
        while (outer := re.sub(r"⟦[^⟦⟧]*⟧", "", text)) != text:
            text = outer
        escaped.update(re.findall(r".*[A-Za-z].*", re.sub(not_words, "", text)))
    assert escaped == set()


async def test_every_screen_fits_with_the_longest_translation_of_every_message(
    folder, monkeypatch, caplog
):
    """So it fits in each real language. SimCord refuses whatever Discord would."""
    longest = {}
    for messages in map(read, TRANSLATED):
        for message in messages:
            for english in forms(message.id):
                known = longest.get(english, "")
                longest[english] = max(known, *forms(message.string), key=len)
    translate(folder, "de", "de", lambda text, _: longest[text])
    monkeypatch.setattr(policies, "stake", lambda state: (5, 6))
    async with open_club(monkeypatch, database=str(folder / "war.db"), pictures=False) as club:
        club.speak("de")
        players = [club.member("_" * 31 + str(seat)) for seat in range(8)]
        for seed in (0, 16):
            club.seed(seed)
            await club.lobby(players, ties="all", rounds=10)
            for player in players:
                await club.click(player, "Play to the end")
            await club.review(players[0])
        await go_everywhere(club)
        refusals = [metric.samples for metric in club.env.bot.metrics.discord_errors.collect()]
    assert not any(refusals)
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


async def go_everywhere(club):
    for phase in phases.LIVE:
        await phase(club)
        await club.slash(club.carol, "war play")
        await club.click(club.carol, labels(club.table)[0])
        await club.wait(61)
        await club.resign(club.bob)
        await club.slash(club.admin, "war-admin end")
    club.unstack()
    for mode in Mode:
        await read_rules(club, mode=mode.value)
    async for _ in tour(club):
        pass
    for command in ("stats", "forget-me", "war-admin reset-leaderboard"):
        await club.slash(club.admin, command)
    await club.slash(club.admin, "war-admin remove-player", player=club.bob)
