"""What a table says because its match is part of a tournament."""

from bot.matches.view import MatchView
from bot.ui.i18n import N_, Translator
from bot.ui.screens import text

_ROUNDS = {2: N_("Final"), 4: N_("Semi-final"), 8: N_("Quarter-final")}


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
        return " ".join([*mentions, t("That was a draw, so you play again.")])
    return " ".join([*mentions, t("Your tournament match is dealt.")])


def what_follows(t: Translator, match: MatchView) -> list[str]:
    if match.fixture is None:
        return []
    winners = [seat for seat, known in enumerate(match.game.seats) if known.place == 1]
    if len(winners) > 1:
        return ["🏟️ " + t("A tournament's draw is played again.")]
    if match.fixture.players_left == 2:
        words = N_("{name} wins the tournament!")
    else:
        words = N_("{name} goes through, and will be called to the next match.")
    return ["🏟️ " + t(words, name=text.names(t, match)[winners[0]])]
