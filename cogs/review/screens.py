"""The private review of a finished match: its odds, last round, highlights and seed."""

from collections.abc import Sequence

import discord

from bot.engine.tally import Tally
from bot.engine.view import View
from bot.matches.view import MatchView, Scorecard
from bot.tables.screens import last_round, wars
from bot.ui.frames import text
from bot.ui.frames.frame import GOLD, Frame, add_sections
from bot.ui.i18n import Translator
from cogs.review.odds_screens import Analysis, odds_embed


def review_frame(t: Translator, match: MatchView, analysis: Analysis | None) -> Frame:
    assert match.tally
    game, names = match.game, text.names(t, match)
    sections = {
        t("Last round"): last_round.in_full(t, match) + last_round.swap(t, match),
        t("Highlights"): _highlights(t, match, match.tally, names),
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


def _biggest_pot(t: Translator, match: MatchView, tally: Tally, names: Sequence[str]) -> list[str]:
    """Nothing if the biggest was shared or given up, which is nobody's feat."""
    pot = max(tally.biggest_pot)
    shown = [round.pot for round in (match.last_war, match.game.last) if round]
    if pot < max(1, tally.biggest_unwon_pot, *shown):
        return []
    takers = [name for name, best in zip(names, tally.biggest_pot, strict=True) if best == pot]
    if len(takers) == 1:
        told = t.plural(
            "{name} took the biggest pot, {count} card.",
            "{name} took the biggest pot, {count} cards.",
            pot,
            name=takers[0],
        )
    else:
        told = t.plural(
            "{names} each took a pot of {count} card, the biggest of the match.",
            "{names} each took a pot of {count} cards, the biggest of the match.",
            pot,
            names=t.listed(takers),
        )
    return [f"💰 {told}"]


def _highlights(t: Translator, match: MatchView, tally: Tally, names: Sequence[str]) -> list[str]:
    game, lines = match.game, _biggest_pot(t, match, tally, names)
    winners = [seat for seat, known in enumerate(game.seats) if known.place == 1]
    deficit = max(tally.furthest_behind[seat] for seat in winners)
    if deficit and not any(seat.resigned for seat in game.seats):
        comebacks = [
            t.plural(
                "{name} made a comeback from {count} card behind.",
                "{name} made a comeback from {count} cards behind.",
                deficit,
                name=names[seat],
            )
            for seat in winners
            if tally.furthest_behind[seat] == deficit
        ]
        lines += [f"📈 {comeback}" for comeback in comebacks]
    elif not deficit and game.last and len(winners) == 1:
        lines.append("📈 " + t("{name} was never behind.", name=names[winners[0]]))
    if tally.wars:
        had = t.plural("The match had {count} war.", "The match had {count} wars.", tally.wars)
        lines.append(f"⚔️ {had}")
    return lines


def _head_to_head(scorecard: Scorecard, names: Sequence[str]) -> list[str]:
    return [
        f"{names[one]} **{record.wins}–{record.losses}** {names[other]}"
        for (one, other), record in scorecard.head_to_head.items()
    ]
