"""The menus that change a board. Each carries the board's code, so it works after a restart."""

from bot.engine.modes import Mode
from bot.matches.view import Label
from bot.ui.frames import text
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Menu
from bot.ui.frames.rule_menus import among
from bot.ui.frames.rule_words import MODE_NAMES
from bot.ui.i18n import N_, Translator
from cogs.standings.boards import Board, Period, Season
from cogs.standings.ranking import Measure

BOARD = "board"
MEASURES = {
    Measure.WINS: N_("Wins"),
    Measure.WIN_RATE: N_("Win rate"),
    Measure.STREAK: N_("Best streak"),
    Measure.WARS: N_("Wars won"),
    Measure.POT: N_("Biggest pot"),
    Measure.RATING: N_("Rating"),
    Measure.DAILY: N_("Daily deal"),
    Measure.TITLES: N_("Tournament titles"),
}
PERIODS = {
    Period.ALL: N_("All time"),
    Period.MONTH: N_("This month"),
    Period.WEEK: N_("This week"),
    Period.LAST_MONTH: N_("Last month"),
}
_MEASURE, _PERIOD, _MODE = range(3)  # A click's slot.
_ALL_MODES, _VARIANT = "all", "variant"


def menus(t: Translator, board: Board, variant: Label | None) -> list[Menu]:
    measures = {by.value: t(name) for by, name in MEASURES.items()}
    periods = {str(period): period_name(t, period) for period in _periods(board)}
    modes = {_ALL_MODES: t("All modes")} | {m.value: t(name) for m, name in MODE_NAMES.items()}
    if board.variant:
        modes[_VARIANT] = text.game_name(t, board.mode or Mode.WILD, variant)
    mode = _VARIANT if board.variant else board.mode or _ALL_MODES
    each = [
        (_MEASURE, measures, board.by, t("What to rank by")),
        (_PERIOD, periods, board.period, t("Which matches count")),
        (_MODE, modes, mode, t("Which kind of War")),
    ]
    return [
        Menu(Click(BOARD, board.code, slot=slot), labels, str(picked), prompt)
        for slot, labels, picked, prompt in each
        if slot != _MODE or board.by is not Measure.DAILY
    ]


def period_name(t: Translator, period: Period | Season) -> str:
    if isinstance(period, Season):
        return t.month(period.first_day)
    return t("Today") if period is Period.TODAY else t(PERIODS[period])


def changed(board: Board, slot: int, picked: str) -> Board:
    """The board that a pick from one of this board's menus asks for."""
    if slot == _PERIOD:
        return board._replace(period=among({str(each): each for each in _periods(board)}, picked))
    if slot == _MODE:
        boards = {mode.value: Board(board.by, board.period, mode) for mode in Mode}
        return among(boards | {_ALL_MODES: Board(board.by, board.period), _VARIANT: board}, picked)
    by = among({each.value: each for each in Measure}, picked)
    if by is board.by:
        return board
    period = Period.usual(by) if board.period is Period.usual(board.by) else board.period
    return Board(by, period) if by is Measure.DAILY else board._replace(by=by, period=period)


def _periods(board: Board) -> list[Period | Season]:
    return list(dict.fromkeys([Period.usual(board.by), *PERIODS, board.period]))
