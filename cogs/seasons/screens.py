"""A month's winners, and how a server has arranged for them to be announced."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import discord

from bot.runtime.calendar import Calendar
from bot.ui.frames import errors, notices, text
from bot.ui.frames.frame import GOLD, GREEN, RED, Frame
from bot.ui.i18n import N_, Translator
from cogs.seasons import refusals
from cogs.seasons.podium import WINS_A_DAY
from cogs.seasons.queries import Arrangement
from cogs.standings.boards import Season
from cogs.standings.queries.leaderboard import Measure, Standing
from cogs.standings.screens import standing_lines

_MOST_LINES = 10
_MOST_HIDDEN = 20  # Channels that are named.


class Faults(NamedTuple):
    """What stands in the way of a server's arrangement."""

    channel_gone: bool = False
    cannot_post: bool = False
    role_gone: bool = False
    role_unfit: str | None = None
    hidden: Sequence[int] = ()  # The channels that the bot cannot view.

    @property
    def in_channel(self) -> bool:
        return self.channel_gone or self.cannot_post

    @property
    def in_role(self) -> bool:
        return self.role_gone or self.role_unfit is not None


def mark(season: Season) -> str:
    """In the announcement's footer, by which it is found again."""
    return f"🏆 {season}"


def winners_frame(
    t: Translator,
    season: Season,
    podium: Sequence[Standing],
    names: Mapping[int, str],
    role_id: int | None,
    role_given: bool,
) -> Frame:
    champions = [each.user_id for each in podium if each.rank == 1]
    call = t.plural(
        "{names} is the champion of {month}!",
        "{names} are the champions of {month}!",
        len(champions),
        names=t.listed(f"<@{user_id}>" for user_id in champions),
        month=t.month(season.first_day),
    )
    lines, shown = [], podium[:_MOST_LINES]
    for each, line in zip(shown, standing_lines(t, Measure.WINS, shown, names), strict=True):
        lines.append(line)
        if (score := round(each.score)) < each.record.wins:
            counted = t.plural(
                "{count} of these wins counts.", "{count} of these wins count.", score
            )
            lines.append(f"↳ *{counted}*")
    lines += ["", _what_decides(t)]
    if role_id:
        given = N_("{role} goes with the title.")
        refused = N_("I could not hand over {role}. `/war-admin seasons` can check it.")
        lines.append(t(given if role_given else refused, role=f"<@&{role_id}>"))
    lines.append(t("The whole board is at `/leaderboard season:{season}`.", season=str(season)))
    title = "🏆 " + t("The winners of {month}", month=t.month(season.first_day))
    embed = discord.Embed(title=title, description="\n".join(lines), colour=GOLD)
    return Frame(call, [embed.set_footer(text=mark(season))], pings=champions)


def arrangement_frame(
    t: Translator, arranged: Arrangement | None, faults: Faults, now: Season, calendar: Calendar
) -> Frame:
    if arranged is None:
        lines = [t("Each month's winners are not announced. Name a `channel` to start.")]
    else:
        lines = [
            _channel(t, arranged.channel_id, faults),
            *_waiting(t, Season(arranged.month), faults, now),
            _what_decides(t),
            *([_role(t, arranged.role_id, faults)] if arranged.role_id else []),
            t("This season ends: {when}", when=text.moment(now.span(calendar).until)),
        ]
    colour = RED if faults.in_channel or faults.in_role else GREEN
    embed = discord.Embed(title="🗓️ " + t("Seasons"), description="\n".join(lines), colour=colour)
    return Frame(embeds=[embed])


def role_refused(t: Translator, reason: str, hidden: Sequence[int]) -> Frame:
    refusal = errors.refusal(t, reason)
    if reason != refusals.ROLE_UNCHECKED:
        return refusal
    return Frame("\n".join([refusal.content, _hidden(t, hidden), t("Nothing was changed.")]))


def _what_decides(t: Translator) -> str:
    return t(
        "The most wins decide, counting at most {most} a day against any one person.",
        most=WINS_A_DAY,
    )


def _channel(t: Translator, channel_id: int, faults: Faults) -> str:
    if faults.channel_gone:
        return "⚠️ " + t("The channel for each month's winners was deleted. Name a new `channel`.")
    if faults.cannot_post:
        return "⚠️ " + notices.cannot_post_in(t, channel_id)
    return t("Each month's winners are announced in {channel}.", channel=f"<#{channel_id}>")


def _waiting(t: Translator, first: Season, faults: Faults, now: Season) -> list[str]:
    if first >= now:
        return []
    if faults.in_channel:
        words = N_("The winners of {month} will be announced once that is mended.")
    else:
        words = N_(
            "The winners of {month} are still to be announced, and I am trying again. "
            "If nothing appears in a few minutes, check AutoMod and my permissions there."
        )
    return ["⏳ " + t(words, month=t.month(first.first_day))]


def _role(t: Translator, role_id: int, faults: Faults) -> str:
    if not faults.in_role:
        return t("The champion gets {role}.", role=f"<@&{role_id}>")
    match faults.role_unfit:
        case None:
            words = N_("The champion's role was deleted. Name a new `role`.")
        case refusals.ROLE_ABOVE_ME:
            words = N_("I cannot hand out {role}. I need Manage Roles, and a role above it.")
        case refusals.ROLE_UNCHECKED:
            words = N_(
                "I will not hand out {role}, as it might moderate a channel that is hidden from "
                "me. Give me View Channel in every channel and category."
            )
        case _:
            words = N_(
                "I will not hand out {role}, as it carries moderation or management rights. "
                "Take them away, or name another `role`."
            )
    warning = "⚠️ " + t(words, role=f"<@&{role_id}>")
    if faults.role_unfit == refusals.ROLE_UNCHECKED:
        return f"{warning}\n{_hidden(t, faults.hidden)}"
    return warning


def _hidden(t: Translator, channel_ids: Sequence[int]) -> str:
    channels = t.listed(f"<#{channel_id}>" for channel_id in channel_ids[:_MOST_HIDDEN])
    more = "…" * (len(channel_ids) > _MOST_HIDDEN)
    return t("Hidden from me: {channels}", channels=channels + more)
