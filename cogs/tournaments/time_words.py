"""Respelling a typed time so that dateparser reads it rightly.

It knows each language's days, but few of the words around them. It takes "20 Uhr" for the 20th
and "20 heures" for a duration, and overlooks "20.30" and "evening".
"""
# ruff: noqa: RUF001

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

import regex


class _Words(NamedTuple):
    """Patterns, which match whole words in the scripts that have spaces."""

    evening: str
    afternoon: str
    morning: str
    idle: str  # They add nothing: "this", "on", "at".
    coming: str = ""  # "Next", where it means the first such day after today.
    spellings: Mapping[str, str] = {}
    afternoon_ends: int = 11  # Sooner where its word means "by day" and not "p.m.".


_WORDS = {
    "en": _Words(
        "(in the |at )?(evening|night)|tonight",
        "(in the )?afternoon",
        "(in the )?morning",
        "this|at",
        "next(?! week)|coming",
        {"tmrw?": "tomorrow", r"^(\d ?h(\d\d| \d+ ?m\w*)?|\d+ ?(hours|hrs))$": r"in \1"},
    ),
    "de": _Words(
        "abends?",
        "nachmittags?",
        "früh|(?<=heute )morgen|morgens|vormittags?",
        r"am(?= \w)|diese[nr]|um",
        "nächste[nr](?! woche)|kommende[nr]",
        {r"(\w+(?:tag|woch))(abend|nachmittag)": r"\1 \2"},
    ),
    "fr": _Words(
        "(du |au )?soir", "(de l')?après-midi", "(du )?matin", "cet?|à", "(?<!semaine )prochain"
    ),
    "es": _Words(
        "((de|por|en) la )?noche",
        r"((de|por|en) la )?tarde|p\. m\.?",
        "((de|por|en) la|esta) mañana",
        "el|est[ea]|a las?",
        "pr[óo]ximo|que viene",
    ),
    "pt": _Words(
        "(d[ae] |[àa] )?noite",
        "(d[ae] |[àa] )?tarde",
        "d[ae] manhã",
        "n[ao]|n?es[st][ae]|[àa]s|(?<= )feira",
        "pr[óo]xim[ao](?! semana)",
    ),
    "it": _Words(
        "(di )?sera|stasera",
        "(di |del )?pomeriggio",
        "(di )?mattina",
        r"quest[oa]|alle|ore(?= \d)",
        "(?<!settimana )prossim[oa](?! settimana)",
    ),
    "nl": _Words(
        "('s )?avonds?|vanavond",
        "('s )?middags?",
        "('s )?ochtends?",
        "op|deze|om",
        r"aanstaande|komende|a\.s\.?",
        {r"(\w+dag|morgen)(avond|middag|ochtend)": r"\1 \2"},
    ),
    "pl": _Words("wieczorem|wieczór", "po południu", "rano", r"ten|t[ęą]|o|godz(inie|\.)?(?= \d)"),
    "ru": _Words("вечер(а|ом)", r"дн[её]м", "утр(а|ом)", "эт(у|от|о)|в", afternoon_ends=6),
    "uk": _Words(
        "вечора|[ву]вечері",
        "вдень",
        "ранку|[ву]ранці",
        "ц(ю|ей|ієї|ього)|[ву]|об?",
        spellings={"п'ятниці": "п'ятниця", "суботи": "субота", "неділі": "неділя"},
        afternoon_ends=6,
    ),
    "tr": _Words(
        "akşamı?",
        "öğleden sonra",
        "sabahı?",
        r"bu|günü|saat(?= \d)",
        spellings={"yarin": "yarın", r"([\d:.]+)'?[dt][ae]": r"\1"},
    ),
    "id": _Words(
        "malam(?! (sen|sel|rab|kam|jum|sab|min))",  # "Malam Jumat" is Thursday night.
        "sore",
        "pagi",
        r"hari(?! ini| lagi)(?<!\d hari)|(?<!hari )ini|(jam|pukul)(?= \d)",
        spellings={"jum'at": "jumat"},
    ),
    "vi": _Words(
        "tối",
        "chiều",
        "sáng",
        "(tuần )?này|(?<!hôm )nay|vào|lúc",
        spellings={"t([2-7])": r"thứ \1", "(?<!ngày )mai": "ngày mai"},
    ),
    "ja": _Words(
        "今?[夜晩]|夕方",
        "午後",
        "午前|朝",
        "今週|の|(から|に)$",
        spellings={"曜(?!日)": "曜日", "あした": "明日"},
    ),
    "ko": _Words("저녁|밤", "오후", "오전|아침", "이번( ?주)?|에$"),
    "zh": _Words(
        "晚上|傍晚|晚",
        "下午",
        "上午|早上",
        "[这這本][个個]?(?=[周週星礼禮])",
        spellings={"(?<=[今明])(?=晚)": "天", "(?<![下上])周(?=[一二三四五六日])": "星期"},
    ),
}
_UNSPACED = ("ja", "ko", "zh")
_NUMERALS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"]
_NUMERAL = regex.compile("(?<!(?<![周週期拜])二)(?:十[一二]?|[一二三四五六七八九])(?=[点點])")
_IN = r"\b(?:in|dans|d'ici|il\ y\ a|e[mn]|dentro\ de|hace|daqui\ a|[tf]ra|over|vor|sau|через|за)\ "
_HOURS_AND_MINUTES = regex.compile(rf"(?<={_IN})(\d+) ?h ?(\d\d)$")
_HOUR = regex.compile(
    rf"""(?<![\d:./+-]|\dt|{_IN})
    (?<hour>\d\d?)
    (?: :(?<minute>\d\d)(?![\d:]|\ ?[ap]\.?m)(?:\ ?(?:uhr|uur|hs?)\b)?
      | (?<!:.*)\.(?<minute>\d\d)(?:\ ?(?:uhr|uur|hs?))?$
      | \ ?(?:uhr|[点點時](?!間)|시(?!간)|o'clock
             |(?<also_a_length>uur|giờ|hs?|u|(?<=\ \d+\ ?|(?:1[3-9]|2\d)\ ?)
                (?:heures?|horas?|hours?|hrs|godz\.?|час(?:ов|а)?|год(?:ині)?)))
        (?:\ ?(?<minute>\d\d?)\ ?(?:[分분]|phút|m|(?:min|мин|хв)\w*)
          |(?<minute>\d\d)|\ (?<minute>\d\d)$|\ ?(?<half>[半반]))?
        (?![\d\p{{Latin}}\p{{Cyrillic}}]|\ ?(?:ago|later|from|geleden|nữa|sau|trước|назад))
    )""",
    regex.VERBOSE,
)
# Beside one of these, "2h" may as well be a length of time.
_FROM_NOW = regex.compile(
    rf"{_IN}|\b(?:after|within|daqui|trong|sonra|nữa|plus tard)\b"
    r"|\d ?(?:d|days?|jours?|d[ií]as?|tagen?|giorn[oi]|dag(?:en)?|день|дн\w+)\b"
)
# With the word for evening gone, these still say when. "Friday night 1am" would be a day early.
_SAYS_ITS_HALF = regex.compile(r"\d ?p\.?m\b|^(?:[\d:.]+ ?a\.?m\.?|midnight)$")
# A number on its own is an hour only after such a word: "le 8 au soir" is a date.
_AT = regex.compile(
    r"\b(?:at|(?:to)?night|evening|morning|um|à|las?|[àa]s|alle|ore|om|o|godz\S*|в|об?|saat|akşamı?"
    r"|sabahı?|jam|pukul|lúc) (\d\d?)(?![\d:./])"
)


class Respelled(NamedTuple):
    typed: str
    not_today: bool


def respelled(typed: str, language: str, today: str) -> Respelled | None:
    """With its time of day as `20:00`. None if that is unclear, as "2 at night" is."""
    language = language.partition("-")[0]
    words = _WORDS.get(language, _Words("", "", "", ""))
    typed = regex.sub("[’ʼ]", "'", unicodedata.normalize("NFKC", typed).lower())
    typed = _NUMERAL.sub(lambda found: f"{_NUMERALS.index(found[0]) + 1}", typed)
    at = _AT.search(typed)

    def replace(pattern: str, replacement: str = " ") -> bool:
        nonlocal typed
        whole = pattern if language in _UNSPACED else rf"(?<!\w)(?:{pattern})(?!\w)"
        changed, times = regex.subn(whole, replacement, typed) if pattern else (typed, 0)
        typed = " ".join(changed.split())
        return bool(times)

    for pattern, spelling in words.spellings.items():
        replace(pattern, spelling)
    typed = _HOURS_AND_MINUTES.sub(lambda found: f"{60 * int(found[1]) + int(found[2])} min", typed)
    evening, afternoon, morning = map(replace, (words.evening, words.afternoon, words.morning))
    not_today = replace(words.coming)
    replace(words.idle)
    part_of_day = evening or afternoon or morning
    found = _HOUR.search(typed)
    if not found and at and (part_of_day or int(at[1]) > 12):
        found = regex.search(rf"(?<!\S)(?<hour>{at[1]})(?<minute>)(?<half>)$", typed)
    if not found:
        unclear = (evening or afternoon) and not _SAYS_ITS_HALF.search(typed)
        return None if unclear else Respelled(typed, not_today)
    may_be_a_length = found.groupdict().get("also_a_length") and not (at or part_of_day)
    if may_be_a_length and _FROM_NOW.search(typed):
        return None
    hour, minute = int(found["hour"]), 30 if found["half"] else int(found["minute"] or 0)
    if (
        (evening and (hour < 5 or hour == 12))
        or (afternoon and words.afternoon_ends < hour < 12)
        or (morning and hour >= 12)
    ):
        return None
    hour += 12 * ((evening or afternoon) and hour < 12)
    before, after = typed[: found.start()], typed[found.end() :]
    if part_of_day and not (before or after):
        before = today
    return Respelled(f"{before} {hour:02}:{minute:02} {after}".strip(), not_today)
