"""A player's record."""

from collections.abc import Mapping, Sequence

import discord

from bot.matches.scorecard import Record
from bot.ui.frames import computers, text
from bot.ui.frames.frame import GREEN, Frame, add_sections
from bot.ui.frames.rule_words import MODE_NAMES
from bot.ui.i18n import N_, Translator
from cogs.badges.badges import Badge
from cogs.badges.screens import badge_section
from cogs.daily.screens import streak_line
from cogs.standings.queries.results import Outcome
from cogs.standings.queries.stats import RecentMatch, Stats
from cogs.standings.screens import distinct_names, record_line, titles_line

_OUTCOMES = {
    Outcome.WIN: ("🏆", N_("Won")),
    Outcome.LOSS: ("▫️", N_("Lost")),
    Outcome.DRAW: ("🤝", N_("Drew")),
}


def stats_frame(
    t: Translator,
    user_id: int,
    stats: Stats,
    names: Mapping[int, str],
    *,
    own: bool,
    daily_streak: int,
    badges: Sequence[Badge],
) -> Frame:
    shown = distinct_names(t, names)
    lines = [f"### {shown[user_id]}"]
    if stats.by_mode:
        lines += [record_line(t, sum(stats.by_mode.values(), Record())), *_feats(t, stats, own)]
    elif own and not stats.recent:
        lines.append(t("You have not finished a match here yet. Start one with `/war play`."))
    elif not stats.recent:
        lines.append(t("They have not finished a match here yet. Start one with `/war play`."))
    if stats.rating is not None:
        rated = N_("Your rating is {rating}.") if own else N_("Their rating is {rating}.")
        lines.append("📈 " + t(rated, rating=stats.rating))
    if stats.titles:
        lines.append(f"👑 {titles_line(t, stats.titles)}")
    if won := stats.contests_won:
        lines.append("🏅 " + t.plural("{count} contest won", "{count} contests won", won))
    if daily_streak:
        lines.append("📅 " + streak_line(t, daily_streak))
    embed = discord.Embed(title="📊 " + t("War record"), description="\n".join(lines), colour=GREEN)

    sections = {
        **badge_section(t, badges, with_goal=own and bool(stats.recent or badges)),
        t("By mode"): [
            f"{t(MODE_NAMES[mode])} · {record_line(t, record)}"
            for mode, record in sorted(stats.by_mode.items(), key=lambda item: -item[1].games)
        ],
        t("Rivals"): [f"{shown[r.user_id]} · {record_line(t, r.record)}" for r in stats.rivals],
        t("Against the computer"): [
            f"{computers.introduced(t, level)} · {record_line(t, record)}"
            for level, record in stats.against_computer.items()
        ],
        t("Recent matches"): [_recent(t, match) for match in stats.recent],
    }
    return Frame(embeds=[add_sections(embed, sections)])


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


def _recent(t: Translator, match: RecentMatch) -> str:
    mark, outcome = _OUTCOMES[match.outcome]
    mode = t(MODE_NAMES[match.mode]) + ("" if match.ranked else " 🤖")
    return f"{mark} {t(outcome)} · {mode} · {text.countdown(match.ended_at)}"
