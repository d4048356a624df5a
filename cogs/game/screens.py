"""What is said in place of a new table: where the match is, or that there is none."""

from discord import ButtonStyle

from bot.matches.view import MatchView
from bot.ui.frames import text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator

GO_ON = "go-on"


def already_playing(t: Translator, match: MatchView, instead: Click) -> Frame:
    words = t(
        "You already have a match against the computer here, in round {round}. "
        "Starting over resigns it, which counts as a loss.",
        round=max(match.game.current_round, 1),
    )
    go_on = Button(t("Go on"), Click(GO_ON, match.id), ButtonStyle.primary)
    return Frame(words, rows=[[go_on, Button(t("Start over"), instead)]])


def nobody_could_join(t: Translator, in_the_bots_dm: bool, alone: Click) -> Frame:
    if in_the_bots_dm:
        why = t(
            "Only you and I are here. To play a friend, use `/war play` in your chat with them."
        )
    else:
        why = t(
            "Nobody else could join, because this server shows my answers only to you. "
            "You need the Use External Apps and Send Messages permissions here."
        )
    return Frame(why, rows=[[Button(t("Play the computer"), alone, ButtonStyle.primary)]])


def in_a_thread(t: Translator, thread_id: int) -> Frame:
    return Frame(t("Your match is in {thread}.", thread=f"<#{thread_id}>"))


def thread_delayed(t: Translator) -> Frame:
    words = t(
        "Discord is slow to make your thread, and may take a few minutes. "
        "I will ping you there once your match is open."
    )
    return Frame(words)


def thread_ready(t: Translator, user_id: int) -> Frame:
    words = t("{player}, your match is open here.", player=f"<@{user_id}>")
    return Frame(words, pings=[user_id])


def last_result(t: Translator, match: MatchView) -> Frame:
    words = t("No match is going here. The last result: {link}", link=text.table_link(match))
    return Frame(words + "\n" + t("Start another with `/war play`."))
