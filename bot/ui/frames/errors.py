"""The words for everything that can be refused or go wrong."""

from discord import ButtonStyle

from bot.engine.conflicts import RulesError
from bot.engine.rules import MIN_SEATS
from bot.matches.settings import LONGEST_SHOT_CLOCK, LONGEST_WAIT, MOST_CHANNELS, SHORTEST_WAIT
from bot.matches.view import MatchView, Stage
from bot.runtime import allowances
from bot.runtime.refusals import Reason
from bot.storage.errors import Fault
from bot.ui.frames import rule_conflicts, text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import N_, Translator

_LIMITS = {
    "fewest_seats": MIN_SEATS,
    "shortest_wait": SHORTEST_WAIT,
    "longest_wait": LONGEST_WAIT,
    "longest_shot_clock": LONGEST_SHOT_CLOCK,
    "most_channels": MOST_CHANNELS,
    "most_matches": allowances.MOST_OPEN_MATCHES,
    "longest_name": allowances.LONGEST_VARIANT_NAME,
    "most_variants": allowances.MOST_VARIANTS,
    "fewest_entrants": allowances.FEWEST_ENTRANTS,
    "most_entrants": allowances.MOST_ENTRANTS,
    "longest_sign_up": allowances.LONGEST_SIGN_UP_MINUTES,
}
_REFUSALS = {
    Reason.STALE: N_("The table has moved on, so that click changed nothing."),
    Reason.NO_MATCH: N_("There is no match in this channel. Start one with `/war play`."),
    Reason.OVER: N_("That match is over. Start another with `/war play`."),
    Reason.ONLOOKER: N_("You are not in this match. Try `/war play` in another channel."),
    Reason.OUT: N_("You are out of this match, but you are welcome to watch."),
    Reason.YOURSELF: N_(
        "You cannot challenge yourself. Pick me as the opponent to play the computer."
    ),
    Reason.OTHER_BOT: N_("Other bots cannot play. Pick me as the opponent to play the computer."),
    Reason.NOT_A_MEMBER: N_("They are not in this server, so they could not accept."),
    Reason.CANNOT_SEE: N_(
        "They cannot see this channel, so they could not accept. Try another channel."
    ),
    Reason.NOT_INVITED: N_(
        "That is for the players of this match. Start your own with `/war play`."
    ),
    Reason.ALREADY_ACCEPTED: N_("You are already in. The match starts when everyone else accepts."),
    Reason.ALREADY_SEATED: N_("You already have a seat."),
    Reason.NOT_SEATED: N_("You have no seat at this table."),
    Reason.NOT_HOST: N_("Only the first player in the lobby can do that."),
    Reason.HOST_IS_HERE: N_(
        "Only the first player in the lobby can do that. "
        "Once they have been away for a minute, anyone seated can."
    ),
    Reason.FULL: N_("All the seats are taken."),
    Reason.TOO_FEW: N_("It takes two to play. Wait for someone to join, or add the computer."),
    Reason.CANNOT_PLAY_CARD: N_("That card cannot be played now."),
    Reason.LATE_SLAP: N_("Too late: that flip is gone. A late slap costs nothing."),
    Reason.NO_REMATCH: N_(
        "That match can no longer be repeated. Start a new one with `/war play`."
    ),
    Reason.NO_RECORD: N_(
        "I have no record of such a finished match in this server. "
        "A match's id is at the foot of its summary, and old records are deleted."
    ),
    Reason.CANNOT_POST: N_(
        "Discord would not let me post the table here. "
        "Ask a moderator to check my permissions and AutoMod, or try another channel."
    ),
    Reason.NOT_YOURS: N_("That button is for the person who asked for it."),
    Reason.UNKNOWN_BUTTON: N_("I do not know that button. Use `/war table` to get fresh ones."),
    Reason.NEEDS_MANAGE_MESSAGES: N_("You need the Manage Messages permission to do that."),
    Reason.NEEDS_MANAGE_SERVER: N_("You need the Manage Server permission to do that."),
    Reason.IDLE_TIMES: N_(
        "Idle times are from {shortest_wait} to {longest_wait} seconds, and must rise: "
        "first the ping, then the computer sitting in, then closing. Nothing was changed."
    ),
    Reason.SHOT_CLOCK: N_(
        "`shot-clock` must be from 1 to {longest_shot_clock} seconds, or 0 for none. "
        "Nothing was changed."
    ),
    Reason.LEVEL_OF_A_PERSON: N_(
        "`level` is for the computer. Leave it out, or pick me as the opponent."
    ),
    Reason.CANNOT_MAKE_THREAD: N_(
        "Discord would not let me make a thread here. "
        "I need the Create Public Threads and Send Messages in Threads permissions."
    ),
    Reason.TOO_MANY_CHANNELS: N_(
        "The list holds {most_channels} channels at most. Remove one first."
    ),
    Reason.VARIANT_NAME: N_("A variant's name is 1 to {longest_name} characters that can be seen."),
    Reason.NO_VARIANT: N_("This server has no such variant. Pick one from the list that appears."),
    Reason.TOO_MANY_VARIANTS: N_(
        "A server keeps {most_variants} variants at most. "
        "Delete one with `/war-admin delete-variant` first."
    ),
    Reason.VARIANT_CHANGED: N_(
        "That variant was changed or deleted after I asked. Use `/war-admin save-variant` again."
    ),
    Reason.VARIANT_AND_MODE: N_("A variant has its own mode. Leave out `mode` or `variant`."),
    Reason.NO_RULES_TO_SAVE: N_(
        "I save the rules of this channel's latest match, and it has had none. "
        "Start one with `/war play` first."
    ),
    Reason.NO_SEASON: N_("A `season` is a month that has begun, written like `2026-11`."),
    Reason.SEASON_AND_PERIOD: N_(
        "A season is a period of its own. Leave out `period` or `season`."
    ),
    Reason.DAILY_HAS_ONE_MODE: N_(
        "The daily deal is always Wild Card War. Leave out `mode` and `variant`."
    ),
    Reason.NOT_COUNTED: N_(
        "No such match counts in this server. A match's id is at the foot of its summary."
    ),
    Reason.NO_STANDING: N_("They have no result in this server, so there is nothing to remove."),
    Reason.DAILY_SPENT: N_("You have had today's attempt. There is a new deal at midnight UTC."),
    Reason.DAILY_GONE: N_("I do not have that attempt of yours. `/war daily` opens today's deal."),
    Reason.DAILY_SECRET: N_("A daily deal's seed and records stay secret until its day is over."),
    Reason.DAILY_REMOVED: N_("That result was taken off this server's board."),
    Reason.DAILY_LATE: N_(
        "You finished after the day was over, so that result cannot be shared. "
        "`/war daily` opens today's deal."
    ),
    Reason.DAILY_SHARED: N_("You have already shared that result here."),
    Reason.NEEDS_MANAGE_EVENTS: N_(
        "You need the Manage Events or Manage Messages permission to open a tournament."
    ),
    Reason.NOT_THE_ORGANISER: N_(
        "That is for the tournament's host, or anyone with Manage Events or Manage Messages."
    ),
    Reason.STARTS_IN: N_(
        "`starts-in` must be from 1 to {longest_sign_up} minutes, which is a week."
    ),
    Reason.ALREADY_ENTERED: N_("You are already in this tournament."),
    Reason.NOT_ENTERED: N_("You are not in this tournament."),
    Reason.TOURNAMENT_FULL: N_("This tournament is full: it takes {most_entrants} players."),
    Reason.TOO_FEW_ENTRANTS: N_("A tournament needs at least {fewest_entrants} players."),
    Reason.SIGN_UP_CLOSED: N_("This tournament has started, so its sign-up is closed."),
    Reason.TOURNAMENT_OVER: N_("That tournament is over."),
    Reason.CANNOT_ANNOUNCE: N_(
        "I could not post there by myself. "
        "I need View Channel, Send Messages and Embed Links in that channel."
    ),
    Reason.SEASON_NEEDS_CHANNEL: N_("Name a `channel` for the month's winners too."),
    Reason.ROLE_HAS_RIGHTS: N_(
        "That role carries moderation or management rights, so it cannot be a prize. "
        "Nothing was changed."
    ),
    Reason.ROLE_IS_SPECIAL: N_(
        "Nobody can hand out that role: it is everyone's, or an app manages it. "
        "Nothing was changed."
    ),
    Reason.ROLE_ABOVE_YOU: N_(
        "You could not hand out that role yourself. "
        "That takes Manage Roles, and a role above it. Nothing was changed."
    ),
    Reason.ROLE_ABOVE_ME: N_(
        "I cannot hand out that role. I need Manage Roles, and a role above it. "
        "Nothing was changed."
    ),
    Reason.ROLE_UNCHECKED: N_(
        "That role might moderate a channel that is hidden from me, so it cannot be a prize. "
        "Give me View Channel in every channel and category, or name a `channel` with no `role`."
    ),
    Reason.TOO_MANY_MATCHES: N_(
        "You have {most_matches} matches open, which is the most I allow. "
        "Finish or leave one first."
    ),
    Reason.TOO_OFTEN: N_("You have asked for that very often. Please try again in a minute."),
    Reason.LEFTOVER_COMMAND: N_(
        "That command was left behind by an earlier program, and I am removing it. "
        "Mine are `/war`, `/leaderboard` and `/stats`."
    ),
    Reason.OUTDATED_COMMAND: N_(
        "Discord is showing you an old version of that command. Reload Discord to get the new one."
    ),
}
_FAULTS = {
    Fault.FULL: N_("My disk is full, so I could not save that."),
    Fault.LOCKED: N_("My database is locked, so I could not save that."),
    Fault.READ_ONLY: N_("My database is read-only, so I could not save that."),
    Fault.DAMAGED: N_("My database is damaged, so I could not do that."),
    Fault.UNREACHABLE: N_("I could not reach my database."),
}


def refusal(t: Translator, reason: Reason) -> Frame:
    return Frame(t(_REFUSALS[reason], **_LIMITS))


def conflict(t: Translator, error: RulesError) -> Frame:
    return Frame(rule_conflicts.explain(t, error))


def busy(t: Translator, match: MatchView, in_a_thread: Click | None = None) -> Frame:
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
