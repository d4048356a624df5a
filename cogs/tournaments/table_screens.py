"""What a table says because its match is part of a tournament."""

from collections.abc import Sequence
from dataclasses import replace

from bot.matches.view import Closure, MatchView
from bot.tables.screens import summary, table
from bot.tables.screens.match_screens import Screens
from bot.ui.frames import notices, text
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import N_, Translator
from cogs.tournaments import advancement
from cogs.tournaments.bracket import How
from cogs.tournaments.fixture import Fixture

REALLY_END = "really-end"
_ROUNDS = {2: N_("Final"), 4: N_("Semi-final"), 8: N_("Quarter-final")}
_SEE_THE_BRACKET = N_("The tournament's bracket says what comes next.")
_DECIDING: dict[Closure | None, str] = {
    Closure.ADMIN: N_("A moderator ended the match."),
    Closure.IDLE: N_("The time to play ran out."),
    Closure.NO_SHOW: N_("The time to play ran out."),
}
_OUTCOMES = {
    How.WALKOVER: N_("**{winner}** goes through, because {loser} has not played."),
    How.AHEAD: N_("**{winner}** goes through, with more cards than {loser}."),
    How.DRAW: N_("The cards are level, so the match is played again."),
    How.NOBODY: N_("Neither has played, so both are out."),
}


def round_name(t: Translator, players_left: int) -> str:
    return t(_ROUNDS.get(players_left, N_("Last {players}")), players=players_left)


class FixtureScreens(Screens):
    def table(self, t: Translator, match: MatchView, pictured: bool) -> Frame:
        frame = table.table_frame(t, match, pictured, [_round(t, match)])
        return frame if match.game.round else replace(frame, content=_call_to_the_table(t, match))

    def summary(self, t: Translator, match: MatchView, pictured: bool) -> Frame:
        then = ["🏟️ " + _what_follows(t, match)]
        return summary.summary_frame(t, match, pictured, then, [_round(t, match)])

    def why_closed(self, t: Translator, match: MatchView | None) -> list[str]:
        if match and match.closure in _DECIDING:
            return [t(_DECIDING[match.closure]), _outcome(t, match)]
        return super().why_closed(t, match)

    def after_closing(self, t: Translator) -> str:
        return t(_SEE_THE_BRACKET)

    def warning(self, match: MatchView, seats: Sequence[int]) -> str:
        if not match.game.round:
            return N_("Your tournament match is at {link}. You forfeit it {when}.")
        if match.players[seats[0]].sits_in_at is None:
            return N_(
                "It's your move at {link}. The match closes {when}, "
                "and whoever holds more cards goes through."
            )
        return super().warning(match, seats)


def _round(t: Translator, match: MatchView) -> str:
    return round_name(t, Fixture.of(match.terms).players_left)


def _call_to_the_table(t: Translator, match: MatchView) -> str:
    """A mention is also what brings a player into the thread."""
    mentions = [f"<@{player.user_id}>" for player in match.players if player.user_id]
    if Fixture.of(match.terms).replay:
        dealt = t("That was a draw, so you play again.")
    else:
        dealt = t("Your tournament match is dealt.")
    forfeit_at = min(filter(None, [match.closes_at, *(p.sits_in_at for p in match.players)]))
    warning = t("Whoever has not played forfeits {when}.", when=text.countdown(forfeit_at))
    return " ".join([*mentions, dealt, warning])


def _what_follows(t: Translator, match: MatchView) -> str:
    how, seat = advancement.of(match)
    if how is How.DRAW:
        words = N_("A tournament's draw is played again.")
    elif Fixture.of(match.terms).players_left > 2:
        words = N_("{name} goes through, and will be called to the next match.")
    elif how is How.PLAYED:
        words = N_("{name} wins the tournament!")
    else:  # Whether that earns the title depends on their earlier matches.
        words = _SEE_THE_BRACKET
    return t(words, name=text.names(t, match)[seat])


def confirm_ending(t: Translator, match: MatchView) -> Frame:
    question = t("End this tournament match now? It will count on no board. If you do:")
    click = Click(REALLY_END, f"{match.id}.{outcome_code(match)}")
    return notices.confirm(t, f"{question}\n{_outcome(t, match)}", t("End match"), click)


def ended(t: Translator) -> Frame:
    return Frame(t(_SEE_THE_BRACKET))


def outcome_code(match: MatchView) -> str:
    """By which a confirmation knows that what it promised still holds."""
    return "{}-{}".format(*advancement.of(match))


def _outcome(t: Translator, match: MatchView) -> str:
    (how, seat), names = advancement.of(match), text.names(t, match)
    return t(_OUTCOMES[how], winner=names[seat], loser=names[1 - seat])
