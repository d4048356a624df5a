"""Which screen a match's table shows at each stage, and what is said beside it."""

from collections.abc import Sequence

from bot.matches.view import MatchView, Stage
from bot.tables.screens import calls, closed, lobby, summary, table
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator


class Screens:
    """Those of an ordinary match. A feature that opens its own overrides what it says otherwise."""

    def frame(self, t: Translator, match: MatchView, pictured: bool = False) -> Frame:
        match match.stage:
            case Stage.CHALLENGE:
                return lobby.challenge_frame(t, match)
            case Stage.LOBBY:
                return lobby.lobby_frame(t, match)
            case Stage.PLAYING:
                return self.table(t, match, pictured)
            case Stage.FINISHED:
                return self.summary(t, match, pictured)
            case Stage.CLOSED:
                return self.closed(t, match)

    def table(self, t: Translator, match: MatchView, pictured: bool) -> Frame:
        return table.table_frame(t, match, pictured)

    def summary(self, t: Translator, match: MatchView, pictured: bool) -> Frame:
        return summary.summary_frame(t, match, pictured)

    def closed(self, t: Translator, match: MatchView | None) -> Frame:
        """None for a match of which nothing is known any more."""
        frame = closed.closed_frame(t, self.why_closed(t, match), self.after_closing(t))
        return closed.offering_a_contest(t, frame, match) if match else frame

    def why_closed(self, t: Translator, match: MatchView | None) -> list[str]:
        return [closed.why_closed(t, match.closure if match else None)]

    def after_closing(self, t: Translator) -> str:
        return t("Start another with `/war play`.")

    def warning(self, match: MatchView, seats: Sequence[int]) -> str:
        """What follows if these players do not come, with holes for a `link` and for `when`."""
        return calls.warning(match, seats)
