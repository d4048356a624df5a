"""Messages that call people to a table which they may no longer be looking at."""

from collections.abc import Callable, Sequence

from bot.matches.view import MatchView
from bot.matches.waiting import is_no_show
from bot.tables.screens.winner import announced
from bot.ui.frames import text
from bot.ui.frames.frame import Frame
from bot.ui.i18n import N_, Translator


def warning(match: MatchView, seats: Sequence[int]) -> str:
    people = [seat for seat, player in enumerate(match.players) if not player.computer]
    if is_no_show(people, match.absent, match.game.round, seats[0]):
        return N_("It's your move at {link}. The match closes with no result {when}.")
    return N_("It's your move at {link}. The computer takes your seat {when}.")


def your_move(t: Translator, match: MatchView, seats: Sequence[int], warning: str) -> Frame:
    when = text.countdown(match.players[seats[0]].sits_in_at or match.closes_at)
    return _calling(match, seats, t(warning, link=text.table_link(match), when=when))


def come_back(t: Translator, match: MatchView, seats: Sequence[int]) -> Frame:
    return _calling(match, seats, t("It's your move. `/war table` brings the table down here."))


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


def it_has_closed(
    t: Translator, match: MatchView, why: Callable[[Translator, MatchView], list[str]]
) -> Frame:
    return Frame(" ".join([*why(t, match), text.table_link(match)]))


def it_is_over(t: Translator, match: MatchView, seats: Sequence[int]) -> Frame:
    link = text.table_link(match)
    heading, _ = announced(t, match.game, text.names(t, match))
    return _calling(match, seats, f"**{heading}** " + t("The result is at {link}.", link=link))


def _calling(match: MatchView, seats: Sequence[int], words: str) -> Frame:
    ids = [user_id for seat in seats if (user_id := match.players[seat].user_id)]
    return Frame(" ".join([*(f"<@{user_id}>" for user_id in ids), words]), pings=ids)
