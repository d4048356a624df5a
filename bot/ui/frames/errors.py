"""The words for everything that can be refused or go wrong."""

from discord import ButtonStyle

from bot.engine.conflicts import RulesError
from bot.matches.view import MatchView, Stage
from bot.storage.errors import Fault
from bot.ui.frames import rule_conflicts, text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import N_, Translator

_FAULTS = {
    Fault.FULL: N_("My disk is full, so I could not save that."),
    Fault.LOCKED: N_("My database is locked, so I could not save that."),
    Fault.READ_ONLY: N_("My database is read-only, so I could not save that."),
    Fault.DAMAGED: N_("My database is damaged, so I could not do that."),
    Fault.UNREACHABLE: N_("I could not reach my database."),
}


def refusal(t: Translator, reason: str, **holes: object) -> Frame:
    return Frame(t(reason, **holes))


def conflict(t: Translator, error: RulesError) -> Frame:
    return Frame(rule_conflicts.explain(t, error))


def busy(t: Translator, match: MatchView, in_a_thread: Click | None = None) -> Frame:
    if match.in_chat:
        return Frame(
            t(
                "There is already a match here. "
                "`/war table` shows it, and its players can `/war resign`."
            )
        )
    if match.stage is Stage.PLAYING:
        how = t("Its players can `/war resign`, or a moderator can use `/war-admin end`.")
    else:
        how = t("Its players can call it off, or a moderator can use `/war-admin end`.")
    where = t("This channel already has a match: {link}", link=text.table_link(match))
    when = t("Left alone, it closes {when}.", when=text.countdown(match.closes_at))
    if in_a_thread:
        button = Button(t("Play in a thread"), in_a_thread, ButtonStyle.primary, "🧵")
        return Frame(f"{where}\n{how} {when}", rows=[[button]])
    return Frame(f"{where}\n{how} {when} " + t("You can also play in a thread or another channel."))


def unavailable(t: Translator, fault: Fault, reference: str) -> Frame:
    again = t("Nothing has changed; please try again in a moment.")
    return Frame(f"{t(_FAULTS[fault])} {again} {_report(t, reference)}")


def unexpected(t: Translator, reference: str) -> Frame:
    sorry = t("Sorry, something went wrong on my side. Please try again.")
    return Frame(f"{sorry} {_report(t, reference)}")


def _report(t: Translator, reference: str) -> str:
    return t(
        "If it goes on, give the bot's admin this reference: `{reference}`.", reference=reference
    )
