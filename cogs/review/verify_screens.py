"""The answers to /war verify."""

from bot.analysis.record import RecordError
from bot.analysis.replay import Verified
from bot.matches.view import MatchView
from bot.ui.frames import text
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator


def told_when(t: Translator, match: MatchView) -> str:
    when = text.moment(match.terms.seed_secret_until)
    return t("Others play the same deal, so its seed stays secret until {when}.", when=when)


def kept_secret(t: Translator, match: MatchView) -> Frame:
    fixed = t("Its hash, fixed at the deal, is `{hash}`.", hash=match.game.seed_hash)
    return Frame(f"{told_when(t, match)}\n{fixed}")


def still_playing(t: Translator, match: MatchView) -> Frame:
    words = t(
        "Match `{id}` is still going, and its seed is secret until it ends. "
        "The seed's hash is `{hash}`.",
        id=match.id,
        hash=match.game.seed_hash,
    )
    return Frame(words)


def outcome_frame(
    t: Translator, match_id: str, outcome: Verified | RecordError, attached: bool
) -> Frame:
    if isinstance(outcome, Verified):
        holds = t.plural(
            "Match `{id}` holds. Replaying its {count} move from the seed gives the same cards and "
            "the same result.",
            "Match `{id}` holds. Replaying its {count} moves from the seed gives the same cards "
            "and the same result.",
            outcome.moves,
            id=match_id,
        )
        lines = [
            f"✅ {holds}",
            t("The seed is `{seed}`.", seed=outcome.seed),
            t("Its hash, fixed at the deal, is `{hash}`.", hash=outcome.seed_hash),
        ]
    elif outcome.move:
        fails = t(
            "Match `{id}` does not hold: the replay differs at move {move}.",
            id=match_id,
            move=outcome.move,
        )
        lines = [f"❌ {fails}"]
    else:
        lines = ["❌ " + t("Match `{id}` does not hold: the replay ends differently.", id=match_id)]
    if attached:
        note = t("Anyone can check this record with `warbot verify`.")
    else:
        note = t("To attach the record I need Attach Files, and a server that allows uploads.")
    return Frame("\n".join([*lines, f"-# {note}"]))
