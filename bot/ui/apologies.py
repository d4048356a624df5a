"""The words for everything that can be refused or go wrong."""

from bot.engine.rules import MAX_MINUTES, MAX_ROUNDS, MAX_SEATS, MIN_SEATS, Conflict
from bot.matches.limits import MOST_OPEN_MATCHES
from bot.matches.match import Match, Stage
from bot.matches.refusals import Reason
from bot.matches.settings import LONGEST_WAIT, MOST_CHANNELS, SHORTEST_WAIT
from bot.matches.timeouts import closes_at
from bot.storage.errors import Fault
from bot.ui import text

REFUSALS = {
    Reason.STALE: "The table has moved on, so that click changed nothing.",
    Reason.NO_MATCH: "There is no match in this channel. Start one with `/war play`.",
    Reason.OVER: "That match is over. Start another with `/war play`.",
    Reason.ONLOOKER: "You are not in this match. Try `/war play` in another channel.",
    Reason.OUT: "You are out of this match, but you are welcome to watch.",
    Reason.YOURSELF: "You cannot challenge yourself. Pick me as the opponent to play the computer.",
    Reason.OTHER_BOT: "Other bots cannot play. Pick me as the opponent to play the computer.",
    Reason.NOT_A_MEMBER: "They are not in this server, so they could not accept.",
    Reason.NOT_INVITED: "That is for the players of this match. Start your own with `/war play`.",
    Reason.ALREADY_ACCEPTED: "You are already in. The match starts when everyone else accepts.",
    Reason.ALREADY_SEATED: "You already have a seat.",
    Reason.NOT_SEATED: "You have no seat at this table.",
    Reason.NOT_HOST: "Only the first player in the lobby can do that.",
    Reason.FULL: f"All {MAX_SEATS} seats are taken.",
    Reason.TOO_FEW: "It takes two to play. Wait for someone to join, or add the computer.",
    Reason.CANNOT_PLAY_CARD: "That card cannot be played now.",
    Reason.LATE_SLAP: "Too late: that flip is gone. A late slap costs nothing.",
    Reason.NO_REMATCH: "That match can no longer be repeated. Start a new one with `/war play`.",
    Reason.NO_RECORD: (
        "I have no record of such a finished match in this server. "
        "A match's id is at the foot of its summary, and old records are deleted."
    ),
    Reason.STILL_PLAYING: "That match is still going, and its seed is secret until it ends.",
    Reason.CANNOT_POST: (
        "Discord would not let me post the table here. "
        "Ask a moderator to check my permissions and AutoMod, or try another channel."
    ),
    Reason.NOT_YOURS: "That button is for the person who asked for it.",
    Reason.UNKNOWN_BUTTON: "I do not know that button. Use `/war table` to get fresh ones.",
    Reason.NEEDS_MANAGE_MESSAGES: "You need the Manage Messages permission to do that.",
    Reason.NEEDS_MANAGE_SERVER: "You need the Manage Server permission to do that.",
    Reason.IDLE_TIMES: (
        f"Idle times are from {SHORTEST_WAIT} to {LONGEST_WAIT:,} seconds, and must rise: "
        "first the ping, then the computer sitting in, then closing. Nothing was changed."
    ),
    Reason.TOO_MANY_CHANNELS: f"The list holds {MOST_CHANNELS} channels at most. Remove one first.",
    Reason.TOO_MANY_MATCHES: (
        f"You have {MOST_OPEN_MATCHES} matches open, which is the most I allow. "
        "Finish or leave one first."
    ),
    Reason.TOO_OFTEN: "You have asked for that very often. Please try again in a minute.",
    Reason.LEFTOVER_COMMAND: (
        "That command was left behind by an earlier program, and I am removing it. "
        "Mine are `/war`, `/leaderboard` and `/stats`."
    ),
    Reason.OUTDATED_COMMAND: (
        "Discord is showing you an old version of that command. Reload Discord to get the new one."
    ),
}
CONFLICTS = {
    Conflict.SEATS: f"A match needs {MIN_SEATS} to {MAX_SEATS} players.",
    Conflict.ROUNDS: f"`rounds` must be from 1 to {MAX_ROUNDS:,}, or 0 to play to the last card.",
    Conflict.MINUTES: f"`minutes` must be from 1 to {MAX_MINUTES}, or 0 for no time limit.",
    Conflict.DECKS: "`decks` must be 1 or 2.",
    Conflict.WILDS: "`wilds` must be 2 or 3.",
    Conflict.EXCLUSIVE: "Wild cards, a hand of three and slapping do not mix. Choose one of them.",
    Conflict.WILDS_RANKING: (
        "Wild cards need aces to be high. Add `mode:classic` to use that ranking without wilds."
    ),
    Conflict.WILDS_SHORT: (
        "One deck has too few court cards and aces to give that many players their wilds. "
        "It takes two decks, or 2 wilds each."
    ),
    Conflict.SPEED_WARS: "Speed War has no wars, so drop `face-down`, `out-of-cards` and `ties`.",
    Conflict.SPEED_SWAP: "Speed War cannot be played with swapping. Leave out `swap`.",
}
_FAULTS = {
    Fault.FULL: "My disk is full, so I could not save that.",
    Fault.LOCKED: "My database is locked, so I could not save that.",
    Fault.READ_ONLY: "My database is read-only, so I could not save that.",
    Fault.DAMAGED: "My database is damaged, so I could not do that.",
    Fault.UNREACHABLE: "I could not reach my database.",
}


def busy(match: Match) -> str:
    if match.stage is Stage.PLAYING:
        how = "Its players can `/war resign`, or a moderator can use `/war-admin end`."
    else:
        how = "Its players can call it off, or a moderator can use `/war-admin end`."
    return (
        f"This channel already has a match: {text.table_link(match)}\n{how} "
        f"Left alone, it closes {text.countdown(closes_at(match))}. "
        "You can also play in a thread or another channel."
    )


def unavailable(fault: Fault, reference: str) -> str:
    return (
        f"{_FAULTS[fault]} Nothing has changed; please try again in a moment. "
        f"If it goes on, give the bot's admin this reference: `{reference}`."
    )


def unexpected(reference: str) -> str:
    return (
        "Sorry, something went wrong on my side. Please try again. "
        f"If it goes on, give the bot's admin this reference: `{reference}`."
    )
