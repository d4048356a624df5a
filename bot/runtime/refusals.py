"""Why something that a person asked for was not done."""

from enum import StrEnum

from bot.ui.i18n import N_


class Refused(Exception):
    """Nothing was changed. The reason is a sentence for that person, which is translated later."""

    def __init__(self, reason: str, /, **holes: object) -> None:
        super().__init__(reason)
        self.reason, self.holes = reason, holes


class Reason(StrEnum):
    """Those that code looks for, or that several places give."""

    STALE = N_("The table has moved on, so that click changed nothing.")
    NO_MATCH = N_("There is no match in this channel. Start one with `/war play`.")
    OVER = N_("That match is over. Start another with `/war play`.")
    ONLOOKER = N_("You are not in this match. Try `/war play` in another channel.")
    OUT = N_("You are out of this match, but you are welcome to watch.")
    NOT_INVITED = N_("That is for the players of this match. Start your own with `/war play`.")
    NOT_SEATED = N_("You have no seat at this table.")
    NOT_HOST = N_("Only the first player in the lobby can do that.")
    CANNOT_PLAY_CARD = N_("That card cannot be played now.")
    LATE_SLAP = N_("Too late: that flip is gone. A late slap costs nothing.")
    NO_REMATCH = N_("That match can no longer be repeated. Start a new one with `/war play`.")
    NO_RECORD = N_(
        "I have no record of such a finished match here. "
        "A match's id is at the foot of its summary, and old records are deleted."
    )
    CANNOT_POST = N_(
        "Discord would not let me post the table here. "
        "Ask a moderator to check my permissions and AutoMod, or try another channel."
    )
    SERVERS_ONLY = N_("That works only in a server that has added me. Here, try `/war play`.")
    UNKNOWN_BUTTON = N_("I do not know that button. Use `/war table` to get fresh ones.")
    CANNOT_ANNOUNCE = N_(
        "I could not post there by myself. "
        "I need View Channel, Send Messages and Embed Links in that channel."
    )
    LEFTOVER_COMMAND = N_(
        "That command was left behind by an earlier program, and I am removing it. "
        "Mine are `/war`, `/leaderboard` and `/stats`."
    )
    OUTDATED_COMMAND = N_(
        "Discord is showing you an old version of that command. Reload Discord to get the new one."
    )
