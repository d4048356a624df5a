"""A tournament's one message, the questions that its buttons ask, and its announcements."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.engine.modes import make_rules
from bot.engine.rules import MIN_SEATS
from bot.ui.frames import notices, rulebook, text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import GOLD, GREEN, GREY, Frame
from bot.ui.i18n import N_, Translator
from cogs.tournaments.bracket_views import NO_THREADS, bracket_lines
from cogs.tournaments.names import raw_names, title
from cogs.tournaments.tournament import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    Status,
    Tournament,
)

ENTER = "enter"
WITHDRAW = "withdraw"
REALLY_WITHDRAW = "really-withdraw"
BEGIN = "begin"
CALL_OFF = "call-off"
REALLY_CALL_OFF = "really-call-off"
_CALLED_OFF = {
    Status.CANCELLED: N_("The tournament was cancelled."),
    Status.TOO_FEW: N_("The tournament is off: fewer than {fewest} players had joined."),
    Status.UNSHOWN: N_(
        "The tournament is off, because I could not get one of its matches onto a table. "
        "Nobody gets the title."
    ),
}


def mark(tournament: Tournament) -> str:
    """In its message's footer, by which that is found again."""
    return f"🏟️ {tournament.id}"


def tournament_frame(t: Translator, tournament: Tournament) -> Frame:
    status = tournament.plan.status

    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, Click(action, tournament.id), style)

    cancel = button(t("Cancel"), CALL_OFF)
    if status is Status.SIGN_UP:
        # Start is never disabled: a click that races with the third Join still needs an answer.
        rows = [
            [button(t("Join"), ENTER, ButtonStyle.primary), button(t("Leave"), WITHDRAW)],
            [button(t("Start"), BEGIN, ButtonStyle.success), cancel],
        ]
        return Frame(embeds=[_embed(t, tournament, _sign_up(t, tournament), GREEN)], rows=rows)
    if status in _CALLED_OFF:
        why = t(_CALLED_OFF[status], fewest=FEWEST_ENTRANTS)
        return Frame(embeds=[_embed(t, tournament, [why], GREY)])
    if tournament.over:
        colour = GOLD if tournament.champion else GREY
        return Frame(embeds=[_embed(t, tournament, bracket_lines(t, tournament), colour)])
    rows = [[button(t("Withdraw"), WITHDRAW), cancel]]
    return Frame(embeds=[_embed(t, tournament, bracket_lines(t, tournament), GREEN)], rows=rows)


def private_copy(t: Translator, tournament: Tournament) -> Frame:
    link = text.link(tournament.plan.venue, tournament.plan.message_id)
    words = t("This channel already has a tournament: {link}", link=link)
    return Frame(words, tournament_frame(t, tournament).embeds)


def reminder(t: Translator, tournament: Tournament) -> discord.Embed:
    plan = tournament.plan
    words = t(
        "Start time: {countdown}. If you cannot play, click **{Leave}** at {link}.",
        countdown=text.countdown(plan.starts_at or 0),
        link=text.link(plan.venue, plan.message_id),
    )
    return discord.Embed(title="🔔 " + title(t, plan), description=words, colour=GREEN)


def champion(t: Translator, tournament: Tournament) -> discord.Embed:
    bracket = tournament.bracket
    name = text.plain(raw_names(t, tournament)[bracket.last_one_in or 0])
    words = t.plural(
        "**{name}** is the champion, of {count} player!",
        "**{name}** is the champion, out of {count} players!",
        len(bracket.seeds),
        name=name,
    )
    if tournament.plan.name:
        words = f"🏟️ {title(t, tournament.plan)}\n{words}"
    link = text.link(tournament.plan.venue, tournament.plan.message_id)
    words += "\n" + t("The bracket is at {link}.", link=link)
    return discord.Embed(title="👑 " + t("We have a champion"), description=words, colour=GOLD)


def confirm_cancelling(t: Translator, tournament: Tournament) -> Frame:
    if tournament.plan.status is Status.SIGN_UP:
        question = t(
            "Cancel the tournament? Its sign-up is lost, and everyone would have to join again."
        )
    else:
        question = t("Cancel the tournament? Its open matches close, and nobody gets the title.")
    frame = notices.confirm(
        t, question, t("Cancel tournament"), Click(REALLY_CALL_OFF, tournament.id)
    )
    ((yes, no),) = frame.rows
    return replace(frame, rows=[[yes, no._replace(label=t("Keep it"))]])


def confirm_withdrawing(t: Translator, tournament: Tournament) -> Frame:
    question = t(
        "Withdraw from the tournament? Your opponent goes through, and a match that you are "
        "playing counts as a loss."
    )
    if make_rules(tournament.plan.mode, tournament.plan.house, MIN_SEATS).has_choices:
        question += " " + t("After the first card, it costs rating points too.")
    return notices.confirm(t, question, t("Withdraw"), Click(REALLY_WITHDRAW, tournament.id))


def withdrawn(t: Translator) -> Frame:
    return Frame(t("You are out of the tournament."))


def slow_to_show(t: Translator) -> Frame:
    return Frame(t("That is saved. Discord is slow, so it may take a while to show."))


def cancelled(t: Translator) -> Frame:
    return Frame(t(_CALLED_OFF[Status.CANCELLED]))


def _embed(t: Translator, tournament: Tournament, lines: list[str], colour: int) -> discord.Embed:
    heading = "🏟️ " + title(t, tournament.plan)
    embed = discord.Embed(title=heading, description="\n".join(lines), colour=colour)
    return embed.set_footer(text=mark(tournament))


def _sign_up(t: Translator, tournament: Tournament) -> list[str]:
    plan, names = tournament.plan, raw_names(t, tournament).values()
    rules = make_rules(plan.mode, plan.house, MIN_SEATS)
    in_force = [*rulebook.differences(t, plan.mode, rules, MIN_SEATS), rulebook.goal(t, rules)]
    lines = [
        t("A knockout for {fewest} to {most}.", fewest=FEWEST_ENTRANTS, most=MOST_ENTRANTS),
        *(f"• {line}" for line in in_force),
        "",
    ]
    if plan.starts_at:
        when = {"when": text.moment(plan.starts_at), "countdown": text.countdown(plan.starts_at)}
        lines.append("⏱️ " + t("It starts {countdown}: {when}", **when))
    else:
        lines.append("⏱️ " + t("It starts when its host clicks **{Start}**."))
    lines.append("🔔 " + t("You are pinged for each match, and forfeit it if you do not come."))
    if not plan.threads:
        lines.append("⚠️ " + t(NO_THREADS))
    joined = t.plural("{count} has joined", "{count} have joined", len(names))
    listed = " · ".join(map(text.plain, names))
    return [*lines, "", f"**{joined}**\n{listed}" if names else t("Nobody has joined yet.")]
