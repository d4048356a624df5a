"""A profile's pages in words, and the menu that turns them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

import discord

from bot.matches.scorecard import Record
from bot.runtime.calendar import date_of
from bot.tables.screens.counting import PROVISIONAL, provisional_until
from bot.ui.frames import computers, phone, text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.frame import GREEN, Frame, Menu, add_sections
from bot.ui.frames.rule_words import MODE_NAMES
from bot.ui.i18n import N_, Translator
from cogs.badges.badges import Badge
from cogs.badges.screens import badge_section
from cogs.daily.screens import streak_line
from cogs.profile.skill import DAYS, Scored, average
from cogs.standings.queries.results import Outcome
from cogs.standings.queries.stats import RecentMatch, Stats
from cogs.standings.screens import Detail, distinct_names, record_line, titles_line

TURN = "profile"


class Page(StrEnum):
    """The values are in menus that have been sent."""

    OVERVIEW = "overview"
    MODES = "modes"
    RIVALS = "rivals"
    BADGES = "badges"
    SKILL = "skill"
    RECENT = "recent"


_PAGES = {
    Page.OVERVIEW: N_("Overview"),
    Page.MODES: N_("By mode"),
    Page.RIVALS: N_("Rivals"),
    Page.BADGES: N_("Badges"),
    Page.SKILL: N_("Skill"),
    Page.RECENT: N_("Recent matches"),
}
_OUTCOMES = {
    Outcome.WIN: ("🏆", N_("Won")),
    Outcome.LOSS: ("▫️", N_("Lost")),
    Outcome.DRAW: ("🤝", N_("Drew")),
}
_DEAL_MARKS = {False: "📅", True: "🏅"}  # By whether it was in a contest.
_LATEST_DEALS = 5
_ROWS_ABOVE_THE_PICTURE = 10  # With the name and the menu, 600 px.


class Subject(NamedTuple):
    """Whose profile it is, and how it is told."""

    t: Translator
    user_id: int
    own: bool  # It is for them to read.
    names: Mapping[int, str]  # Of everyone on the page.
    pictured: bool = False

    @property
    def shown(self) -> dict[int, str]:
        return distinct_names(self.t, self.names)


class Overview(NamedTuple):
    stats: Stats
    rank: int | None
    daily_streak: int
    badges: Sequence[Badge]


def overview_frame(found: Overview, who: Subject) -> Frame:
    t, stats, sections = who.t, found.stats, {}
    rank = "🏆 " + t("#{rank} on the leaderboard", rank=found.rank or 0)
    rated = N_("Your rating is {rating}.") if who.own else N_("Their rating is {rating}.")
    rating = "📈 " + t(rated, rating=stats.rating or 0) + f" {PROVISIONAL}" * stats.provisional
    days = "📅 " + streak_line(t, found.daily_streak)
    if stats.by_mode:
        lines = [record_line(t, sum(stats.by_mode.values(), Record()))]
        lines += [rank] * bool(found.rank) + _feats(t, stats, who.own)
    else:
        sections = _against_the_computer(t, stats)
        lines = [] if stats.against_computer else [_no_matches(who)]
    if stats.rating is not None:
        lines += [rating] + [provisional_until(t)] * stats.provisional
    honours = [f"👑 {titles_line(t, stats.titles)}"] if stats.titles else []
    if won := stats.contests_won:
        honours.append("🏅 " + t.plural("{count} contest won", "{count} contests won", won))
    if honours:
        lines.append(" · ".join(honours))
    if found.daily_streak:
        lines.append(days)
    if who.pictured:  # The picture tells these too.
        lines = phone.shed(lines, [rank, days, provisional_until(t)], _ROWS_ABOVE_THE_PICTURE)
    return _frame(who, Page.OVERVIEW, sections, lines)


def modes_frame(stats: Stats, who: Subject) -> Frame:
    t, most_played = who.t, sorted(stats.by_mode.items(), key=lambda item: -item[1].games)
    lines = _records(t, [(t(MODE_NAMES[mode]), record) for mode, record in most_played])
    nothing = [] if stats.against_computer else [_no_matches(who)]
    return _frame(who, Page.MODES, _against_the_computer(t, stats), lines or nothing)


def rivals_frame(stats: Stats, who: Subject) -> Frame:
    t, shown = who.t, who.shown
    lines = _records(t, [(shown[rival.user_id], rival.record) for rival in stats.rivals])
    nobody = [] if lines else [t("No rivals yet. Challenge someone with `/war play`.")]
    return _frame(who, Page.RIVALS, {t("Rivals"): lines}, nobody)


def badges_frame(badges: Sequence[Badge], who: Subject) -> Frame:
    section = badge_section(who.t, badges, with_goal=who.own)
    return _frame(who, Page.BADGES, section, [] if any(section.values()) else [*section])


def skill_frame(deals: Sequence[Scored], who: Subject) -> Frame:
    t = who.t
    lines = [f"**{skill_heading(t)}**"]
    kinds = {False: t("Daily deal"), True: t("Contest")}
    if not deals:
        lines.append(t("No scored deals here yet. Play one with `/war daily`."))
    for in_contest, kind in kinds.items():
        if some := [deal for deal in deals if deal.in_contest == in_contest]:
            summed_up = t.plural(
                "{count} deal, average {average}, best {best}",
                "{count} deals, average {average}, best {best}",
                len(some),
                average=average(some),
                best=max(deal.skill for deal in some),
            )
            lines.append(f"{_DEAL_MARKS[in_contest]} {kind}\n*{summed_up}*")
    latest = [
        f"{_DEAL_MARKS[in_contest]} {t.day(date_of(day))} · {t('Skill {skill}', skill=skill)}"
        for day, in_contest, skill in deals[:_LATEST_DEALS]
    ]
    frame = _frame(who, Page.SKILL, {t("Latest deals"): latest}, lines)
    return frame.footnoted([t("A contest counts once it is over.")])


def skill_heading(t: Translator) -> str:
    return t.plural("Skill in the last {count} day", "Skill in the last {count} days", DAYS)


def recent_frame(matches: Sequence[RecentMatch], who: Subject) -> Frame:
    t, shown, lines, buttons = who.t, who.shown, [], []
    for number, match in enumerate(matches, 1):
        mark, outcome = _OUTCOMES[match.outcome]
        mode = t(MODE_NAMES[match.mode]) + ("" if match.ranked else " 🤖")
        when = text.countdown(match.ended_at)
        if match.opponents:  # Seven long names, five times over, would not fit in a field.
            first, *others = match.opponents
            when = f"{shown[first]}{f' +{len(others)}' if others else ''} · {when}"
        lines += [f"`{number}` {mark} **{t(outcome)}** · {mode}", when]
        if match.reviewable:
            label = t("Review {number}", number=number)
            buttons.append(Button(label, Click(Action.REVIEW, match.id)))
    sections = {t("Recent matches"): lines}
    frame = _frame(who, Page.RECENT, sections, [] if matches else [_no_matches(who)])
    return replace(frame, rows=[buttons] if buttons else [])


def _frame(
    who: Subject, page: Page, sections: Mapping[str, Sequence[str]], lines: Sequence[str]
) -> Frame:
    t, description = who.t, "\n".join([f"### {who.shown[who.user_id]}", *lines])
    embed = discord.Embed(title="📊 " + t("War record"), description=description, colour=GREEN)
    labels = {each.value: t(label) for each, label in _PAGES.items()}
    menu = Menu(Click(TURN, str(who.user_id)), labels, page.value)
    return Frame(embeds=[add_sections(embed, sections)], menus=[menu])


def _no_matches(who: Subject) -> str:
    t = who.t
    if who.own:
        return t("You have not finished a match here yet. Start one with `/war play`.")
    return t("They have not finished a match here yet. Start one with `/war play`.")


def _against_the_computer(t: Translator, stats: Stats) -> dict[str, list[str]]:
    played = [(computers.introduced(t, level), of) for level, of in stats.against_computer.items()]
    return {t("Against the computer"): _records(t, played)}


def _records(t: Translator, records: Sequence[tuple[str, Record]]) -> list[str]:
    return phone.tidiest(
        [f"{label} · {record_line(t, record, detail)}" for label, record in records]
        for detail in Detail
    )


def _feats(t: Translator, stats: Stats, own: bool) -> list[str]:
    won, held = stats.wars_won, stats.biggest_pot
    if own:
        streak = N_("Your streak is {streak}, and your best is {best}.")
        wars = t.plural("You have won {count} war.", "You have won {count} wars.", won)
        pot = t.plural(
            "Your biggest pot held {count} card.", "Your biggest pot held {count} cards.", held
        )
    else:
        streak = N_("Their streak is {streak}, and their best is {best}.")
        wars = t.plural("They have won {count} war.", "They have won {count} wars.", won)
        pot = t.plural(
            "Their biggest pot held {count} card.", "Their biggest pot held {count} cards.", held
        )
    return [
        "🔥 " + t(streak, streak=stats.streak, best=stats.best_streak),
        f"⚔️ {wars}",
        f"💰 {pot}",
    ]
