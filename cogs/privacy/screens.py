"""The question and the answer of /forget-me."""

from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from bot.ui.frames.notices import confirm
from bot.ui.i18n import Translator

FORGET = "forget"


def forgotten(t: Translator, everywhere: bool = True) -> Frame:
    if everywhere:
        return Frame(t("Done. Your name, results and ratings are gone from every server and chat."))
    return Frame(
        t(
            "Your results and ratings are gone. I cannot reach a match of yours in another "
            "server just now, and will take you out of it as soon as I can."
        )
    )


def confirm_forgetting(t: Translator, user_id: int, contact: str | None, excluded: bool) -> Frame:
    question = t(
        "This deletes your name, results, ratings, titles, badges and daily deals in every server "
        "and chat, and takes you out of any match or tournament. It cannot be undone."
    )
    if excluded:
        question += "\n" + t(
            "A server's exclusion of you stays in force. For that I keep only a hash of your id."
        )
    if contact:  # In code style it is neither markup nor a mention, and can still be copied.
        question += "\n" + t(
            "If you can no longer reach me, ask my operator to do it: `{contact}`", contact=contact
        )
    return confirm(t, question, t("Forget me"), Click(FORGET, str(user_id)))
