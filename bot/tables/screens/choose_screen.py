"""Which screen a match's table shows, at each stage."""

from bot.matches.view import MatchView, Stage
from bot.tables.screens import closed, lobby, summary, table
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator


def frame_for(t: Translator, match: MatchView, pictured: bool = False) -> Frame:
    match match.stage:
        case Stage.CHALLENGE:
            return lobby.challenge_frame(t, match)
        case Stage.LOBBY:
            return lobby.lobby_frame(t, match)
        case Stage.PLAYING:
            return table.table_frame(t, match, pictured)
        case Stage.FINISHED:
            return summary.summary_frame(t, match, pictured)
        case Stage.CLOSED:
            return closed.closed_frame(t, match)
