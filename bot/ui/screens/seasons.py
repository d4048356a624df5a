"""A month's winners, and how a server has arranged for them to be announced."""

from collections.abc import Mapping, Sequence

import discord

from bot.community.boards import Season
from bot.storage.leaderboard import Measure, Standing
from bot.storage.seasons import Arrangement
from bot.ui.i18n import N_, Translator
from bot.ui.screens import standings, text
from bot.ui.screens.frame import GOLD, GREEN, Frame

_MOST_LINES = 10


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
    lines = [*standings.standing_lines(t, Measure.WINS, podium[:_MOST_LINES], names), ""]
    if role_id:
        given = N_("{role} goes with the title.")
        refused = N_("I could not hand over {role}. `/war-admin seasons` can check it.")
        lines.append(t(given if role_given else refused, role=f"<@&{role_id}>"))
    lines.append(t("The whole board is at `/leaderboard season:{season}`.", season=str(season)))
    title = "🏆 " + t("The winners of {month}", month=t.month(season.first_day))
    embed = discord.Embed(title=title, description="\n".join(lines), colour=GOLD)
    return Frame(call, [embed.set_footer(text=mark(season))], pings=champions)


def arrangement_frame(t: Translator, arranged: Arrangement | None, now: float) -> Frame:
    if arranged is None:
        lines = [t("Each month's winners are not announced. Name a `channel` to start.")]
    else:
        lines = [
            t(
                "Each month's winners are announced in {channel}.",
                channel=f"<#{arranged.channel_id}>",
            ),
            t("The champion is whoever has the most wins."),
            t("This season ends: {when}", when=text.moment(Season.at(now).span().until)),
        ]
        if arranged.role_id:
            lines.insert(2, t("The champion gets {role}.", role=f"<@&{arranged.role_id}>"))
    embed = discord.Embed(title="🗓️ " + t("Seasons"), description="\n".join(lines), colour=GREEN)
    return Frame(embeds=[embed])
