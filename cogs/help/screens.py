"""The home card. It may be pinned, so nothing on it depends on who asked, or when."""

from enum import StrEnum

import discord
from discord import ButtonStyle

from bot.ui.frames.buttons import Button, Click, Link
from bot.ui.frames.computers import COMPUTERS
from bot.ui.frames.frame import GREEN, Frame
from bot.ui.i18n import Translator

HOME = "home"


class Choice(StrEnum):
    """These are in the ids of buttons that people have pinned."""

    COMPUTER = "computer"
    FRIEND = "friend"
    DAILY = "daily"
    LEADERBOARD = "leaderboard"
    RULES = "rules"


def home_frame(t: Translator, install_link: str | None) -> Frame:
    computers = t.listed(each.name for each in COMPUTERS.values())
    lines = [
        t("The best card wins, and a tie means **war**."),
        t("Take on {computers}, or your friends.", computers=computers),
    ]
    embed = discord.Embed(
        title=t("Play War, the card game"), description="\n".join(lines), colour=GREEN
    )
    rows = [
        [
            Button(t("Play the computer"), Click(HOME, Choice.COMPUTER), ButtonStyle.primary),
            Button(t("Play a friend"), Click(HOME, Choice.FRIEND), ButtonStyle.success),
        ],
        [
            Button(t("Daily deal"), Click(HOME, Choice.DAILY), emoji="📅"),
            Button(t("Leaderboard"), Click(HOME, Choice.LEADERBOARD), emoji="🏆"),
        ],
        [
            Button(t("Rules"), Click(HOME, Choice.RULES), emoji="📖"),
            Button(t("Customise"), Click("customise", "new"), emoji="🎛️"),
        ],
    ]
    if install_link is None:
        return Frame(embeds=[embed], rows=rows)
    rows[-1] = [each._replace(emoji=None) for each in rows[-1]]  # Or three would wrap on a phone.
    return Frame(embeds=[embed], rows=rows, link=Link(t("Play in DMs"), install_link))
