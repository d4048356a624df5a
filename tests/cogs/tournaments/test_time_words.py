"""The ordinary ways to type an evening's start, in every language of the bot."""
# ruff: noqa: RUF001

import re

import pytest

from bot.runtime.refusals import Refused
from bot.ui.i18n import Languages
from cogs.tournaments.start_time import read, suggestions
from tests.cogs.tournaments.test_start_time import BERLIN, at

TUESDAY_NOON = at("2027-01-05 12:00")
FRIDAY = {
    "en-US": "this Friday 8pm|on Friday at 8pm|Fri 8pm|Friday 8 p.m.|8pm Friday|"
    "Friday night 8pm|Friday, 8pm|Friday evening at 8|Friday at 8 in the evening|"
    "next Friday 8pm|Friday 8:00 PM|this coming Friday at 20:00|Friday @ 8pm",
    "de": "Freitag 20 Uhr|am Freitag um 20 Uhr|diesen Freitag 20 Uhr|Fr 20:00|Fr. 20 Uhr|"
    "Freitagabend 20 Uhr|Freitag Abend um 8 Uhr|Freitag 8 Uhr abends|"
    "nächsten Freitag 20 Uhr|kommenden Freitag 20 Uhr|Freitag, 20 Uhr|20 Uhr Freitag|"
    "Freitag um 20",
    "fr": "ce vendredi 20h|vendredi à 20h00|ven. 20h|vendredi soir 20h|"
    "vendredi prochain à 20h|vendredi 20 heures|vendredi 8h du soir|"
    "vendredi soir à 8h|le vendredi à 20h|20h vendredi",
    "es-ES": "el viernes a las 20:00|este viernes a las 20:00|viernes 20h|"
    "viernes a las 8 de la tarde|viernes a las 8 de la noche|viernes 8pm|"
    "el próximo viernes a las 20:00|viernes 20:00 h|viernes a las 20|viernes 20 hs|"
    "viernes a las 20 horas",
    "pt-BR": "sexta às 20h|sexta-feira 20:00|nesta sexta às 20h|na sexta às 20h|"
    "sexta às 8 da noite|sexta 20 horas|próxima sexta às 20h|sexta as 20h|"
    "essa sexta 20h|sexta feira 20h|sexta 20hs",
    "it": "venerdì alle 20|venerdì ore 20|venerdì ore 20:00|questo venerdì alle 20:00|"
    "venerdi 20.00|venerdì sera alle 8|venerdì alle 8 di sera|"
    "venerdì prossimo alle 20:00|venerdì alle ore 20",
    "nl": "vrijdag 20:00|vrijdag om 20 uur|vrijdag 20u|aanstaande vrijdag 20:00|"
    "vrijdagavond 8 uur|vrijdag om 8 uur 's avonds|deze vrijdag 20.00 uur|"
    "komende vrijdag om 20:00|op vrijdag om 20:00",
    "pl": "w piątek o 20:00|w piątek o 20|piątek godz. 20:00|w ten piątek o 20:00|pt 20:00|"
    "w piątek o 8 wieczorem|piatek 20.00|w piątek o godzinie 20",
    "ru": "пятница 20:00|в пятницу в 20|в эту пятницу в 20:00|пт 20:00|в пятницу в 8 вечера|"
    "в пятницу в 20 часов|в пятницу вечером в 8:00|в пятницу в 20.00",
    "uk": "п’ятниця 20:00|п'ятниця 20:00|у п'ятницю о 20:00|в пʼятницю о 20|"
    "цієї п'ятниці о 20:00|пт 20:00|у п’ятницю о 8 вечора|у п'ятницю о 20 годині",
    "tr": "Cuma 20:00|cuma saat 20:00|bu cuma 20.00|cuma günü saat 20:00'de|cuma akşam 8|"
    "cuma akşamı 8'de|cuma saat 20|cuma 20:00'da|cuma akşam 8:00",
    "id": "Jumat 20:00|Jumat jam 20.00|Jumat pukul 20.00|hari Jumat jam 8 malam|"
    "Jumat ini 20:00|Jum'at 20.00|Jumat malam jam 8|Jumat jam 20",
    "vi": "thứ Sáu 20:00|thứ 6 20h|20h thứ 6|8h tối thứ sáu|thứ sáu lúc 20 giờ|"
    "thứ sáu này 20h|tối thứ 6 lúc 8h|T6 20h|20:00 thứ Sáu",
    "ja": "金曜20時|金曜日の20時|今週の金曜日 20:00|金曜日の夜8時|金曜 午後8時|金曜日２０時|"
    "金曜日 20：00|金曜20時から",
    "ko": "금요일 20시|금요일 오후 8시|이번 주 금요일 20시|금요일 저녁 8시|금요일 밤 8시|"
    "금 20:00|이번 금요일 20시|금요일 20시에",
    "zh-CN": "周五20点|周五晚上8点|这周五20:00|本周五晚8点|星期五晚上八点|周五 20：00|"
    "礼拜五20点|周五晚上8:00",
    "zh-TW": "週五20:00|週五晚上8點|這週五20:00|星期五晚上八點|禮拜五晚上8點|本週五 20:00|"
    "周五 20:00",
}
TOMORROW = {
    "en-US": "tomorrow 8pm|tomorrow at 8 pm|8pm tomorrow|tomorrow night at 8|"
    "tomorrow evening 8:00|tmrw 8pm|tomorrow at 20",
    "de": "morgen 20 Uhr|morgen um 20:00|morgen Abend 20 Uhr|morgen Abend um 8|morgen 8 Uhr abends",
    "fr": "demain 20h|demain soir 20h|demain à 20 heures|demain soir à 8h|demain 8h du soir",
    "es-ES": "mañana a las 20:00|mañana 8pm|mañana a las 8 de la noche|manana 20h|"
    "mañana por la noche a las 8|mañana a las 8 p. m.",
    "pt-BR": "amanhã às 20h|amanha 20:00|amanhã às 8 da noite|amanhã à noite às 8h",
    "it": "domani alle 20|domani ore 20:00|domani sera alle 8|domani alle 8 di sera",
    "nl": "morgen 20:00|morgen om 20 uur|morgenavond 8 uur|morgenavond om 20:00",
    "pl": "jutro o 20|jutro 20:00|jutro o 8 wieczorem|jutro wieczorem o 20:00",
    "ru": "завтра в 20:00|завтра в 8 вечера|завтра в 20|завтра в 20 часов|"
    "завтра в 8 часов вечера|завтра вечером в 20:00",
    "uk": "завтра о 20:00|завтра о 8 вечора|завтра о 20|завтра ввечері о 20:00|завтра в 20:00",
    "tr": "yarın 20:00|yarın saat 20.00'de|yarın akşam 8|yarın akşam saat 8'de|yarin 20:00",
    "id": "besok jam 8 malam|besok pukul 20.00|besok jam 20:00|besok malam jam 8",
    "vi": "ngày mai 20h|20h ngày mai|8h tối mai|mai 20h|8 giờ tối mai|tối mai 8h|"
    "ngày mai lúc 20:00",
    "ja": "明日20時|明日の20時|明日の夜8時|明日 午後8時|あした 20:00",
    "ko": "내일 20시|내일 오후 8시|내일 저녁 8시|내일 밤 8시",
    "zh-CN": "明天20点|明天晚上8点|明晚8点|明天晚上八点|明天下午8:00",
    "zh-TW": "明天20:00|明天晚上8點|明晚8點|明天晚上八點",
}


async def reading(typed, locale):
    """Its day of January and its time, or None if it is refused."""
    try:
        return f"{BERLIN.local(await read(typed, locale, BERLIN, TUESDAY_NOON)):%d %H:%M}"
    except Refused:
        return None


@pytest.mark.parametrize("code", Languages().codes)
async def test_friday_and_tomorrow_evening_are_read_as_people_type_them(code):
    locale = code.replace("en", "en-US")
    for ways, meant in [(FRIDAY[locale], "08 20:00"), (TOMORROW[locale], "06 20:00")]:
        assert [way for way in ways.split("|") if await reading(way, locale) != meant] == []


@pytest.mark.parametrize("code", Languages().codes)
async def test_a_refusal_shows_a_form_that_works_in_its_language(code):
    with pytest.raises(Refused) as refused:
        await read("?", code, BERLIN, TUESDAY_NOON)
    told = Languages().of(code)(refused.value.reason)
    example = re.search(r"(thứ )?[\w’-]+ 20:00", told)[0]
    assert await reading(example, code) == "08 20:00"


@pytest.mark.parametrize(
    ("locale", "typed", "meant"),
    [
        ("fr", "mardi 20h", "05 20:00"),
        ("fr", "mardi prochain 11h", "12 11:00"),
        ("fr", "mardi prochain 20h", None),  # Not today, and so more than a week away.
        ("fr", "dans 1h30", "05 13:30"),
        ("fr", "dans 2 heures", "05 14:00"),
        ("fr", "20h 8 janvier", "08 20:00"),
        ("fr", "le 8 au soir", None),
        ("de", "morgen früh um 8", "06 08:00"),
        ("de", "heute Morgen 8 Uhr", None),
        ("de", "Freitag Abend halb 8", None),
        ("de", "12:30 am", "06 00:30"),
        ("es-ES", "mañana a las 8 de la mañana", "06 08:00"),
        ("es-ES", "esta noche a las 9", "05 21:00"),
        ("ru", "через 2 часа", "05 14:00"),
        ("ru", "в следующую пятницу в 20:00", None),
        ("id", "malam Jumat jam 8", None),
        ("ja", "今夜8時半", "05 20:30"),
        ("zh-CN", "下周五20:00", None),
        ("zh-CN", "晚上12点", None),
        ("en-US", "tomorrow at 8", None),
        ("en-US", "tomorrow at 2 at night", None),
        ("en-US", "Jan 8 evening", None),
        ("en-US", "tomorrow 20 hours", "06 20:00"),
        ("en-US", "tonight at midnight", "06 00:00"),
        ("en-US", "tonight 1am", "06 01:00"),
        ("en-US", "2h30", "05 14:30"),
        ("fr", "dans 2 jours à 20h", "07 20:00"),
        ("de", "in 2 Tagen 20 Uhr", "07 20:00"),
        ("ru", "завтра днём в 2:00", "06 14:00"),
        ("vi", "mai 20 giờ 30 phút", "06 20:30"),
    ],
)
async def test_a_phrase_is_read_rightly_or_refused(locale, typed, meant):
    assert await reading(typed, locale) == meant


@pytest.mark.parametrize(
    ("locale", "ways", "meant"),
    [
        ("en-US", "2h|2 hours|in about 2h|after 2h|within 2 hours", "05 14:00"),
        ("en-US", "2h30|2h 30m|in 2h30", "05 14:30"),
        ("en-US", "14 hours|in 14 hours", "06 02:00"),
        ("en-US", "in 1 day 2 hours|in 1 day and 2 hours|1 day 2 hours|in 1 day 2h", "06 14:00"),
        ("fr", "dans 1 jour 2 heures|dans environ 26h", "06 14:00"),
        ("fr", "dans environ 2h|2h plus tard", "05 14:00"),
        ("pt-BR", "daqui 2h|em cerca de 2 horas", "05 14:00"),
        ("ru", "через 1 день 2 часа", "06 14:00"),
        ("tr", "2h sonra|2 saat sonra", "05 14:00"),
        ("vi", "trong 2 giờ|2 giờ nữa", "05 14:00"),
    ],
)
async def test_a_length_of_time_is_never_taken_for_an_hour_of_the_day(locale, ways, meant):
    assert [way for way in ways.split("|") if await reading(way, locale) not in (meant, None)] == []


@pytest.mark.parametrize(
    ("locale", "ways", "meant"),
    [
        ("en-US", "Friday night at midnight|Friday night 12am", "09 00:00"),
        ("en-US", "Friday night 4am|Friday night at 4|Friday night 4:00", "09 04:00"),
        ("en-US", "tomorrow evening 8:30:00|tomorrow 20h 30m", "06 20:30"),
        ("es-ES", "esta mañana a las 9:00", "05 09:00"),
        ("ru", "завтра днём в 11:00|завтра в 11 днем", "06 11:00"),
        ("ru", "завтра в 20 часов 30 минут", "06 20:30"),
        ("uk", "завтра вдень об 11:00", "06 11:00"),
        ("vi", "mai 8 giờ 30 phút", "06 08:30"),
    ],
)
async def test_no_word_that_changes_the_time_is_dropped(locale, ways, meant):
    assert [way for way in ways.split("|") if await reading(way, locale) not in (meant, None)] == []


@pytest.mark.parametrize(
    ("locale", "typed", "meant"),
    [
        ("en-US", "Thursday 9", "07 21:00"),
        ("en-US", "tomorrow at 8", "06 20:00"),
        ("en-US", "Jan 9", "09 20:00"),
        ("fr", "jeudi à 9", "07 21:00"),
        ("fr", "le 9", "09 20:00"),
        ("vi", "thứ 7", "09 20:00"),
    ],
)
async def test_a_suggestion_takes_a_number_after_a_day_for_its_hour(locale, typed, meant):
    (label,) = (await suggestions(typed, locale, "en", BERLIN, TUESDAY_NOON)).values()
    assert f"2027-01-{meant}" in label


@pytest.mark.parametrize(
    "typed", ["Friday night 1am", "today 8am", "Friday 13:75", "Jan 20 8 p.m."]
)
async def test_the_evening_is_not_suggested_in_place_of_a_time_that_was_typed(typed):
    assert await suggestions(typed, "en-US", "en", BERLIN, TUESDAY_NOON) == {}
