"""Who won a finished match, and why."""

from collections.abc import Sequence

from bot.engine.rules import MAX_ROUNDS
from bot.engine.state import Ending
from bot.engine.view import View
from bot.ui.i18n import N_, Translator

_WHY_WON = {
    Ending.LAST_CARD: N_("Nobody else has a card left."),
    Ending.ROUND_LIMIT: N_("Most cards wins at the round limit."),
    Ending.TIME_LIMIT: N_("Time is up, and most cards wins."),
    Ending.MAX_ROUNDS: N_("Every match stops at {most} rounds, and most cards wins."),
    Ending.RESIGNATION: N_("Their last opponent resigned."),
}
_WHY_WON_AT_SPEED = _WHY_WON | {
    Ending.ROUND_LIMIT: N_("Most cards wins after the last flip."),
    Ending.MAX_ROUNDS: N_("Every match stops at {most} flips, and most cards wins."),
}


def unplayed(game: View) -> bool:
    return game.ending is Ending.RESIGNATION and not game.round


def announced(t: Translator, game: View, names: Sequence[str]) -> tuple[str, str]:
    assert game.ending
    if unplayed(game):
        return t("Nobody wins."), t("Resigning before the first card is a loss, and nobody's win.")
    winners = [name for name, seat in zip(names, game.seats, strict=True) if seat.place == 1]
    if len(winners) == 1:
        why = _WHY_WON_AT_SPEED if game.rules.speed else _WHY_WON
        return t("{name} wins!", name=winners[0]), t(why[game.ending], most=MAX_ROUNDS)
    if game.ending is Ending.DEADLOCK:
        return t("It's a draw!"), t("The last war could not be finished: the cards ran out.")
    return t("It's a draw!"), t("The leaders hold the same number of cards at the limit.")
