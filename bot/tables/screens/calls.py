"""Messages that call people to a table which they may no longer be looking at."""

from collections.abc import Sequence

from bot.matches.view import MatchView, Stage
from bot.matches.waiting import is_no_show
from bot.tables.screens import closed
from bot.tables.screens.winner import verdict
from bot.ui.frames import text
from bot.ui.frames.frame import Frame
from bot.ui.i18n import N_, Translator


def your_move(t: Translator, match: MatchView, seats: Sequence[int]) -> Frame:
    """It says what follows if they do not come, and when."""
    people = [seat for seat, player in enumerate(match.players) if not player.computer]
    sits_in_at = match.players[seats[0]].sits_in_at
    if match.fixture and not match.game.round:
        words = N_("Your tournament match is at {link}. You forfeit it {when}.")
    elif sits_in_at is None:
        words = N_(
            "It's your move at {link}. The match closes {when}, "
            "and whoever holds more cards goes through."
        )
    elif is_no_show(people, match.absent, match.game.round, seats[0]):
        words = N_("It's your move at {link}. The match closes with no result {when}.")
    else:
        words = N_("It's your move at {link}. The computer takes your seat {when}.")
    when = text.countdown(sits_in_at or match.closes_at)
    return _calling(match, seats, t(words, link=text.table_link(match), when=when))


def play_goes_on(
    t: Translator, match: MatchView, seats: Sequence[int], sat_in: Sequence[int]
) -> Frame:
    names = text.names(t, match)
    words = t(
        "The computer has sat in for {names}, so play goes on at {link}.",
        names=t.listed(names[seat] for seat in sat_in),
        link=text.table_link(match),
    )
    return _calling(match, seats, words)


def it_is_over(t: Translator, match: MatchView, seats: Sequence[int]) -> Frame:
    link = text.table_link(match)
    if match.stage is not Stage.FINISHED:
        return Frame(" ".join([*closed.why_closed(t, match), link]))
    heading, _ = verdict(t, match.game, text.names(t, match))
    return _calling(match, seats, f"**{heading}** " + t("The result is at {link}.", link=link))


def _calling(match: MatchView, seats: Sequence[int], words: str) -> Frame:
    ids = [user_id for seat in seats if (user_id := match.players[seat].user_id)]
    return Frame(" ".join([*(f"<@{user_id}>" for user_id in ids), words]), pings=ids)
