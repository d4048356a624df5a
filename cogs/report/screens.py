"""The words and the chart of a report."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import discord

from bot.runtime.calendar import date_of
from bot.ui.frames import computers, text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import GOLD, Frame, add_sections
from bot.ui.frames.rule_words import MODE_NAMES
from bot.ui.graphemes import ELLIPSIS
from bot.ui.i18n import N_, Translator
from bot.ui.pictures.names import drawable
from bot.ui.pictures.palette import SEAT_COLOURS
from cogs.report.figures import WEEKS, Figures, Pair, Week
from cogs.report.picture import Bars, WeeksScene

FILES = "report-files"
SEPARATORS = {"comma": ",", "semicolon": ";"}
_OTHER_FILE = {
    ",": ("semicolon", N_("CSV with semicolons")),
    ";": ("comma", N_("CSV with commas")),
}
_MOST_VARIANTS, _WEEKS_BESIDE_CHART, _LONGEST_NAME = 5, 2, 20


class Files(NamedTuple):
    parts: int
    matches: int
    cut_short: bool
    separator: str


class Names(NamedTuple):
    members: Mapping[int, str]
    variants: Mapping[str, str]  # By code.


def report(
    t: Translator, figures: Figures, names: Names, files: Files, attached: bool, charted: bool
) -> Frame:
    if not (files.matches or figures.players):
        return Frame(t("Nobody has finished a match here yet. `/war play` starts one."))
    deals = figures.daily_deals + figures.contest_deals
    embed = discord.Embed(title=t("Report · the last {weeks} weeks", weeks=WEEKS), colour=GOLD)
    embed.description = _totals(t, figures.players, figures.matches, deals)
    weeks = figures.weeks[::-1]
    while len(weeks) > 1 and not (weeks[-1].matches or weeks[-1].deals):
        weeks.pop()
    shown = weeks[:_WEEKS_BESIDE_CHART] if charted else weeks
    sections = {
        t("By week"): [text.escaped(_week(t, week)) for week in shown],
        t("What is played"): _played(t, figures),
        t("Saved variants"): _variants(t, figures, names.variants),
        t("Against the computer"): [
            f"{computers.introduced(t, level)}: {t.number(count)}"
            for level, count in figures.against_computer.most_common()
        ],
    }
    zone = t("Weeks begin on Monday, and times are in {zone}.", zone=figures.calendar.zone)
    embeds = [add_sections(embed, sections).set_footer(text=zone)]
    if pairs := figures.closest_pairs():
        embeds.append(_who_meets(t, pairs, names.members))
    about = about_files(t, files, attached)
    return Frame(about.content, embeds, about.rows)


def about_files(t: Translator, files: Files, attached: bool) -> Frame:
    if not files.parts:
        return Frame()
    if not attached:
        return Frame(
            t("To attach the results I need Attach Files, and a server that allows uploads.")
        )
    if files.cut_short:
        words = "⚠️ " + t.plural(
            "Only the newest {count} match fits in the files. Older ones are left out.",
            "Only the newest {count} matches fit in the files. Older ones are left out.",
            files.matches,
        )
    else:
        words = t.plural(
            "The results of {count} match are attached.",
            "The results of all {count} matches are attached.",
            files.matches,
        )
    hint = t("If a spreadsheet shows only one column, use the button below.")
    other, label = _OTHER_FILE[files.separator]
    lines = [words, *[part(t, 1, files, attached).content] * (files.parts > 1), f"-# {hint}"]
    return Frame("\n".join(lines), rows=[[Button(t(label), Click(FILES, other))]])


def part(t: Translator, number: int, files: Files, attached: bool) -> Frame:
    if not attached:
        return about_files(t, files, attached)
    return Frame(t("File {number} of {files}", number=number, files=files.parts))


def chart(t: Translator, english: Translator, figures: Figures) -> WeeksScene:
    """In English if this host has no font for the reader's language."""
    weeks = figures.weeks
    counts = {
        N_("Players"): [len(week.players) for week in weeks],
        N_("Matches"): [week.matches for week in weeks],
        N_("Daily and contest deals"): [week.deals for week in weeks],
    }

    def written(words: str, otherwise: str) -> str:
        drawn = drawable(words)
        return drawn if drawn and ELLIPSIS not in drawn else otherwise

    rows = [
        Bars(written(t(heading), heading), colour, tuple(each))
        for (heading, each), colour in zip(counts.items(), SEAT_COLOURS, strict=False)
        if any(each)
    ]
    mondays = [date_of(week.monday) for week in weeks]
    return WeeksScene(tuple(rows), tuple(written(t.day(on), english.day(on)) for on in mondays))


def described(t: Translator, figures: Figures) -> str:
    """The chart's alt text."""
    return "\n".join([t("By week"), *(_week(t, week) for week in figures.weeks)])


def _matches(t: Translator, count: int) -> str:
    return t.plural("{count} match", "{count} matches", count)


def _deals(t: Translator, count: int) -> str:
    return t.plural("{count} deal", "{count} deals", count)


def _totals(t: Translator, players: int, matches: int, deals: int) -> str:
    counts = [t.plural("{count} player", "{count} players", players), _matches(t, matches)]
    return " · ".join(counts + [_deals(t, deals)] * bool(deals))


def _week(t: Translator, week: Week) -> str:
    totals = _totals(t, len(week.players), week.matches, week.deals)
    return f"{t.day(date_of(week.monday))}: {totals}"


def _played(t: Translator, figures: Figures) -> list[str]:
    lines = [f"{t(MODE_NAMES[mode])}: {t.number(n)}" for mode, n in figures.modes.most_common()]
    if figures.daily_deals:
        lines.append(f"{t('Daily deal')}: {t.number(figures.daily_deals)}")
    if figures.contests:
        held = t("Contests: {count}", count=figures.contests)
        lines.append(f"{held} · {_deals(t, figures.contest_deals)}")
    return lines


def _variants(t: Translator, figures: Figures, names: Mapping[str, str]) -> list[str]:
    saved = [
        (names[code], count) for code, count in figures.variants.most_common() if code in names
    ]
    return [f"{text.plain(name)}: {t.number(count)}" for name, count in saved[:_MOST_VARIANTS]]


def _who_meets(
    t: Translator, pairs: Sequence[tuple[tuple[int, int], Pair]], members: Mapping[int, str]
) -> discord.Embed:
    """Whoever won more comes first."""
    lines, notes = [], []
    ids = sorted({user_id for both, _ in pairs for user_id in both})
    apart = text.raw_distinct(t, [members.get(user_id, "") for user_id in ids], _LONGEST_NAME)
    names = dict(zip(ids, map(text.plain, apart), strict=True))
    for both, pair in pairs:
        sides = zip((pair.first_won, pair.second_won), both, strict=True)
        (won, one), (lost, other) = sorted(sides, key=lambda side: -side[0])
        score = f"**{names[one]}** {t.number(won)}–{t.number(lost)} **{names[other]}**"
        lines.append(f"{'⚠️ ' * pair.looks_farmed}{score} · {_matches(t, pair.matches)}")
        if medians := pair.medians:
            rounds, margin = medians
            how = t("margin {margin} · resigned {resigned}", margin=margin, resigned=pair.resigned)
            lines[-1] += f"\n↳ {t.plural('{count} round', '{count} rounds', rounds)} · {how}"
    if any(pair.medians for _, pair in pairs):
        notes.append(t("Rounds, and the margin in cards, are a pair's medians."))
    if any(pair.looks_farmed for _, pair in pairs):
        notes.append(t("⚠️ marks a pair whose matches are mostly short and one-sided."))
    embed = discord.Embed(title=t("Who meets most"), description="\n".join(lines), colour=GOLD)
    return embed.set_footer(text=" ".join(notes))
