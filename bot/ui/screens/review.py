"""The private review of a finished match: its odds, last round, highlights and seed."""

from collections.abc import Sequence

import discord

from bot.engine.state import Ending
from bot.engine.tally import Tally
from bot.engine.view import View
from bot.matches.view import MatchView, Scorecard
from bot.ui.i18n import Translator
from bot.ui.screens import text, wars
from bot.ui.screens.frame import GOLD, Frame, add_sections
from bot.ui.screens.odds import Analysis, odds_embed


def review_frame(t: Translator, match: MatchView, analysis: Analysis | None) -> Frame:
    assert match.tally
    game, names = match.game, text.names(t, match)
    sections = {
        t("Last round"): _last_round(t, game, names),
        t("Highlights"): _highlights(t, game, match.tally, names),
        t("The deal"): [_dealt(t, game, match.tally, *seat) for seat in enumerate(names)],
        t("Head to head"): _head_to_head(match.scorecard or Scorecard(), names),
        t("Seed"): _seed(t, match),
    }
    embed = discord.Embed(title="🔎 " + t("Review of match {id}", id=match.id), colour=GOLD)
    last_war = [wars.finished_war(t, match.last_war, match)] if match.last_war else []
    odds = [odds_embed(t, match, analysis)] if analysis else []
    # A phone shows the foot of a long message, so the odds come last.
    return Frame(embeds=[add_sections(embed, sections), *last_war, *odds], picture_in=-1)


def _seed(t: Translator, match: MatchView) -> list[str]:
    if match.game.seed is None:
        return [t("It stays secret until the day is over.")]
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


def _last_round(t: Translator, game: View, names: Sequence[str]) -> list[str]:
    """The click that ends a match never shows its own round, so it is told here."""
    last = game.last
    if not last or last.wars or game.rules.speed or game.ending is Ending.RESIGNATION:
        return []
    cards = wars.face_up(last.layers[0].up, names)
    return [cards, *wars.wild_lines(t, last.wilds, names), wars.taking(t, last, names)]


def _highlights(t: Translator, game: View, tally: Tally, names: Sequence[str]) -> list[str]:
    lines = []
    if pot := max(tally.biggest_pot):
        biggest = t.plural(
            "{name} took the biggest pot, {count} card.",
            "{name} took the biggest pot, {count} cards.",
            pot,
            name=names[tally.biggest_pot.index(pot)],
        )
        lines.append(f"💰 {biggest}")
    winners = [seat for seat, known in enumerate(game.seats) if known.place == 1]
    climber = max(winners, key=tally.furthest_behind.__getitem__)
    deficit = tally.furthest_behind[climber]
    if deficit and not any(seat.resigned for seat in game.seats):
        comeback = t.plural(
            "{name} made a comeback from {count} card behind.",
            "{name} made a comeback from {count} cards behind.",
            deficit,
            name=names[climber],
        )
        lines.append(f"📈 {comeback}")
    elif not deficit and game.last and len(winners) == 1:
        lines.append("📈 " + t("{name} was never behind.", name=names[climber]))
    if tally.wars:
        had = t.plural("The match had {count} war.", "The match had {count} wars.", tally.wars)
        lines.append(f"⚔️ {had}")
    return lines


def _head_to_head(scorecard: Scorecard, names: Sequence[str]) -> list[str]:
    return [
        f"{names[one]} **{record.wins}–{record.losses}** {names[other]}"
        for (one, other), record in scorecard.head_to_head.items()
    ]
