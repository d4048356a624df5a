"""The private review of a finished match: a short verdict, and the details behind a button."""

import discord

from bot.analysis.review import Odds
from bot.engine.tally import Tally
from bot.engine.view import View
from bot.matches.view import MatchView
from bot.tables.screens import counting, highlights, last_round, wars
from bot.tables.screens.winner import announced
from bot.ui.frames import text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import GOLD, Frame, add_sections
from bot.ui.i18n import Translator
from cogs.review import skill_screens, verify_screens
from cogs.review.odds_screens import Analysis, headlines, odds_embed, whose

DETAILS = "review-details"


def review_frame(t: Translator, match: MatchView, analysis: Analysis | None) -> Frame:
    embed = _titled(t, match)
    if analysis:
        add_sections(embed, _skill(t, match, analysis, False) | headlines(t, match, analysis))
        if isinstance(analysis.odds, Odds):
            embed.set_footer(text=" ".join(whose(t, match, analysis.seat)))
    else:
        heading, why = announced(t, match.game, text.names(t, match))
        embed.description = "\n".join([f"**{heading}** {why}", *highlights.best(t, match)])
    return Frame(embeds=[embed], rows=[[Button(t("Details"), Click(DETAILS, match.id))]])


def details_frame(t: Translator, match: MatchView, analysis: Analysis | None) -> Frame:
    assert match.tally
    game, names = match.game, text.names(t, match)
    sections = {
        t("Last round"): last_round.in_full(t, match) + last_round.swap(t, match),
        t("Highlights"): highlights.every(t, match),
        t("The deal"): [_dealt(t, game, match.tally, *seat) for seat in enumerate(names)],
        t("Head to head"): counting.head_to_head(match, names),
        t("Seed"): _seed(t, match),
    }
    last_war = [wars.finished_war(t, match.last_war, match)] if match.last_war else []
    odds = [odds_embed(t, match, analysis)] if analysis else []
    if skill := _skill(t, match, analysis, True):
        odds.append(add_sections(discord.Embed(colour=GOLD), skill))
    # A phone shows the foot of a long message, so the odds and the score come last.
    return Frame(embeds=[add_sections(_titled(t, match), sections), *last_war, *odds])


def _skill(
    t: Translator, match: MatchView, analysis: Analysis | None, in_full: bool
) -> dict[str, list[str]]:
    return skill_screens.section(t, match, in_full) if analysis and analysis.own else {}


def _titled(t: Translator, match: MatchView) -> discord.Embed:
    return discord.Embed(title="🔎 " + t("Review of match {id}", id=match.id), colour=GOLD)


def _seed(t: Translator, match: MatchView) -> list[str]:
    if match.game.seed is None:
        return [verify_screens.told_when(t, match)]
    return [
        f"`{match.game.seed}`",
        t("`/war verify match:{id}` replays the match from it.", id=match.id),
    ]


def _dealt(t: Translator, game: View, tally: Tally, seat: int, name: str) -> str:
    facts = [name, t.plural("{count} ace dealt", "{count} aces dealt", tally.aces_dealt[seat])]
    if game.rules.wilds:
        played = tally.wilds_played[seat]
        facts.append(t.plural("{count} wild played", "{count} wilds played", played))
    return " · ".join(facts)
