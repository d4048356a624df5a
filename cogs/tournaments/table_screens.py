"""What a table says because its match is part of a tournament."""

from bot.matches.view import Closure, MatchView
from bot.ui.frames import notices, text
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import N_, Translator
from cogs.tournaments import advancement
from cogs.tournaments.bracket import How

REALLY_END = "really-end"
_ROUNDS = {2: N_("Final"), 4: N_("Semi-final"), 8: N_("Quarter-final")}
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


def round_of(t: Translator, match: MatchView) -> list[str]:
    """For a footer."""
    return [round_name(t, match.fixture.players_left)] if match.fixture else []


def call_to_the_table(t: Translator, match: MatchView) -> str:
    """Until the first card. A mention is also what brings a player into the thread."""
    if match.fixture is None or match.game.round:
        return ""
    mentions = [f"<@{player.user_id}>" for player in match.players if player.user_id]
    if match.fixture.replay:
        dealt = t("That was a draw, so you play again.")
    else:
        dealt = t("Your tournament match is dealt.")
    forfeit_at = min(filter(None, [match.closes_at, *(p.sits_in_at for p in match.players)]))
    warning = t("Whoever has not played forfeits {when}.", when=text.countdown(forfeit_at))
    return " ".join([*mentions, dealt, warning])


def what_follows(t: Translator, match: MatchView) -> list[str]:
    """For a summary."""
    if match.fixture is None:
        return []
    how, seat = advancement.of(match)
    if how is How.DRAW:
        return ["🏟️ " + t("A tournament's draw is played again.")]
    if match.fixture.players_left > 2:
        words = N_("{name} goes through, and will be called to the next match.")
    elif how is How.PLAYED:
        words = N_("{name} wins the tournament!")
    else:  # Whether that earns the title depends on their earlier matches.
        words = N_("The tournament's bracket says what comes next.")
    return ["🏟️ " + t(words, name=text.names(t, match)[seat])]


def why_closed(t: Translator, match: MatchView) -> list[str]:
    """Nothing for an ordinary match, or where closing it decided nothing."""
    if match.fixture is None or match.closure not in _DECIDING:
        return []
    return [t(_DECIDING[match.closure]), _outcome(t, match)]


def confirm_ending(t: Translator, match: MatchView) -> Frame:
    question = t("End this tournament match now? It will count on no board. If you do:")
    click = Click(REALLY_END, f"{match.id}.{outcome_code(match)}")
    return notices.confirm(t, f"{question}\n{_outcome(t, match)}", t("End match"), click)


def ended(t: Translator) -> Frame:
    return Frame(t("The tournament's bracket says what comes next."))


def outcome_code(match: MatchView) -> str:
    """By which a confirmation knows that what it promised still holds."""
    return "{}-{}".format(*advancement.of(match))


def _outcome(t: Translator, match: MatchView) -> str:
    (how, seat), names = advancement.of(match), text.names(t, match)
    return t(_OUTCOMES[how], winner=names[seat], loser=names[1 - seat])
