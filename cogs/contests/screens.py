"""A contest's card, its ranking, and the message that tells its result."""

from collections.abc import Mapping, Sequence

import discord

from bot.engine.computer import Level
from bot.engine.rules import MIN_SEATS
from bot.ui.frames import computers, notices, text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import GOLD, GREEN, GREY, Frame, add_sections
from bot.ui.frames.rule_words import tags
from bot.ui.i18n import N_, Translator
from cogs.contests.attempt_screens import score
from cogs.contests.contest import LEAGUE_LEADERS, LEAGUE_WEEKS, Contest, Stage, Standing

PLAY, NEXT_DEAL = "contest-play", "contest-next"
RANKING, PAGE, RESULT = "contest-ranking", "contest-page", "contest-result"
CALL_OFF, REALLY_CALL_OFF = "contest-cancel", "contest-cancelled"
STOP, REALLY_STOP = "contest-stop", "contest-stopped"
OVER = N_("That contest is over. `/war contest` opens another.")
_LAST_WEEK = N_("It will not come back next week.")
_ON_THE_CARD, _IN_THE_LEAGUE, _ON_A_PAGE, _NAMED = 10, 5, 20, 20
_MENTIONS_A_MESSAGE = 80  # Each may take 23 of a message's 2,000 characters.


def card(
    t: Translator, contest: Contest, league: Sequence[Standing], sequel: Contest | None
) -> Frame:
    """`sequel` is the later week that is open, or waiting for its day."""
    plan, stop = contest.plan, Button(t("Stop repeating"), Click(STOP, contest.id))
    embed = discord.Embed(title=title(t, contest), colour=GOLD if contest.over else GREEN)
    footer = [
        text.game_name(t, plan.mode, plan.variant),
        *tags(t, plan.mode, plan.rules, MIN_SEATS),
    ]
    embed.set_footer(text=" · ".join(footer))
    if contest.stage is Stage.CANCELLED:
        embed.description, embed.colour = t("The contest was called off."), GREY
        return Frame(embeds=[embed])
    if not contest.over:
        embed.description = "\n".join(_invitation(t, contest))
        add_sections(embed, {t("Played so far"): _named(t, contest.done)})
        play = Button(t("Play"), Click(PLAY, contest.id), discord.ButtonStyle.primary)
        mentions = " ⚔️ ".join(f"<@{user_id}>" for user_id in contest.invited)
        cancel = Button(t("Cancel"), Click(CALL_OFF, contest.id))
        return Frame(mentions, [embed], [[play, cancel, *[stop] * plan.repeats]])
    lines = _lines(t, contest.ranking[:_ON_THE_CARD]) or [t("Nobody was ranked.")]
    lines += _more(t, len(contest.ranking) - _ON_THE_CARD)
    if sequel and sequel.stage is Stage.WAITING:
        lines.append(
            "🗓️ " + t("The next one opens {when}.", when=text.countdown(sequel.plan.opens_at))
        )
    embed.description = "\n".join(lines)
    add_sections(embed, _unranked(t, contest) | _league(t, league, _IN_THE_LEAGUE))
    buttons = [ranking_button(t, contest.id)] * bool(contest.ranking)
    buttons += [stop] * bool(sequel and sequel.plan.repeats)
    return Frame(embeds=[embed], rows=[buttons] if buttons else [])


def title(t: Translator, contest: Contest) -> str:
    name = text.plain(contest.plan.name) if contest.plan.name else t("Contest")
    if contest.plan.weekly:
        name = t("{name} · week {week}", name=name, week=contest.plan.week)
    return f"🏅 {name}"


def ranking_button(t: Translator, id: str, action: str = RANKING, number: int = 0) -> Button:
    return Button(t("Ranking"), Click(action, id, number))


def ranking(
    t: Translator, contest: Contest, league: Sequence[Standing], user_id: int, page: int
) -> Frame:
    """It always has the reader's own line."""
    pages = max(-(-len(contest.ranking) // _ON_A_PAGE), 1)
    first = (page := min(page, pages - 1)) * _ON_A_PAGE
    own = [n for n, each in enumerate(contest.ranking) if each.user_id == user_id]
    shown = sorted({*range(first, min(first + _ON_A_PAGE, len(contest.ranking))), *own})
    lines = dict(zip(shown, _lines(t, [contest.ranking[n] for n in shown]), strict=True))
    told = [f"{lines[n]} ◀" if n in own else lines[n] for n in shown] or [t("Nobody was ranked.")]
    if not contest.over:
        told.append(t("It ends {when}.", when=text.countdown(contest.plan.ends_at)))
    embed = discord.Embed(title=title(t, contest), description="\n".join(told), colour=GOLD)
    add_sections(embed, _unranked(t, contest) | _league(t, league, LEAGUE_LEADERS))
    turns = [
        Button(t("Previous"), Click(PAGE, contest.id, max(page - 1, 0)), enabled=page > 0),
        Button(t("Next"), Click(PAGE, contest.id, page + 1, 1), enabled=page < pages - 1),
    ]
    return Frame(embeds=[embed], rows=[turns] if pages > 1 else [])


def results_to_tell(contest: Contest) -> int:
    """How many messages it takes to mention everyone who played."""
    return -(-len(contest.played) // _MENTIONS_A_MESSAGE) * (contest.stage is Stage.ENDED)


def result(t: Translator, contest: Contest, part: int) -> Frame:
    players = [*contest.played][part * _MENTIONS_A_MESSAGE :][:_MENTIONS_A_MESSAGE]
    lines = [t("The contest is over."), *_lines(t, contest.ranking[: len(text.MEDALS)])]
    embed = discord.Embed(title=title(t, contest), description="\n".join(lines), colour=GOLD)
    mentions = " ".join(f"<@{user_id}>" for user_id in players)
    return Frame(mentions, [embed], [[ranking_button(t, contest.id, RESULT, part)]], players)


def confirm_cancelling(t: Translator, contest: Contest) -> Frame:
    question = t("Call this contest off, with no result?")
    if contest.plan.weekly:
        question += " " + t(_LAST_WEEK)
    return notices.confirm(t, question, t("Call it off"), Click(REALLY_CALL_OFF, contest.id))


def confirm_stopping(t: Translator, contest: Contest) -> Frame:
    question = t("Stop this weekly contest? A week that has begun is played to its end.")
    return notices.confirm(t, question, t("Stop repeating"), Click(REALLY_STOP, contest.id))


def stopped(t: Translator) -> Frame:
    return Frame(t(_LAST_WEEK))


def cancelled(t: Translator) -> Frame:
    return Frame(t("The contest was called off."))


def _invitation(t: Translator, contest: Contest) -> list[str]:
    plan, when = contest.plan, text.countdown(contest.plan.ends_at)
    name = computers.introduced(t, Level.NORMAL)
    deals = t("Everyone gets the same deal against {name}, in private and at any hour.", name=name)
    if plan.deals > 1:
        deals = t.plural(
            "Everyone gets the same {count} deal against {name}, in private and at any hour.",
            "Everyone gets the same {count} deals against {name}, in private and at any hour.",
            plan.deals,
            name=name,
        )
    ends = N_("It ends when both have played, or {when}.") if plan.pair else N_("It ends {when}.")
    lines = [deals, t("The best choices win, not the best cards."), f"⏳ {t(ends, when=when)}"]
    return lines + [t(_LAST_WEEK)] * plan.last_week


def _named(t: Translator, names: Mapping[int, str]) -> list[str]:
    shown = text.distinct(t, [*names.values()][:_NAMED])
    while sum(map(len, shown)) > 900:  # A field holds 1,024 characters.
        shown.pop()
    return [", ".join(shown), *_more(t, len(names) - len(shown))] if names else []


def _more(t: Translator, count: int) -> list[str]:
    return [t.plural("and {count} more", "and {count} more", count)] if count > 0 else []


def _lines(t: Translator, standings: Sequence[Standing]) -> list[str]:
    names = text.distinct(t, [each.name for each in standings])
    return [
        f"{_place(each)} **{name}** · {score(t, each.skill, each.cards)}"
        for each, name in zip(standings, names, strict=True)
    ]


def _unranked(t: Translator, contest: Contest) -> dict[str, list[str]]:
    return {t("Played, but unranked"): _named(t, contest.unranked)}


def _league(t: Translator, league: Sequence[Standing], most: int) -> dict[str, list[str]]:
    names = text.raw_distinct(t, [each.name for each in league[:most]], longest=24)
    heading = t("League · the last {weeks} weeks", weeks=LEAGUE_WEEKS)
    return {
        heading: [
            f"{_place(each)} **{text.plain(name)}** · "
            + t.plural("{count} point", "{count} points", each.skill)
            for each, name in zip(league, names, strict=False)
        ]
    }


def _place(standing: Standing) -> str:
    return text.MEDALS.get(standing.place, f"`{standing.place}`")
