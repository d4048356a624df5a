"""The final summary: who won and why, the places, the highlights and the seed."""

from collections.abc import Sequence

import discord

from bot.engine.rules import MAX_ROUNDS
from bot.engine.state import Ending
from bot.engine.tally import Tally
from bot.engine.view import View
from bot.matches.view import MatchView, Scorecard
from bot.ui.i18n import N_, Translator
from bot.ui.screens import text, wars
from bot.ui.screens.buttons import Action, Button, Click
from bot.ui.screens.frame import GOLD, Frame, add_sections
from bot.ui.screens.rule_words import MODE_NAMES

_WHY_WON = {
    Ending.LAST_CARD: N_("Nobody else has a card left."),
    Ending.ROUND_LIMIT: N_("Most cards wins at the round limit."),
    Ending.TIME_LIMIT: N_("Time is up, and most cards wins."),
    Ending.MAX_ROUNDS: N_("Every match stops at {most} rounds, and most cards wins."),
    Ending.RESIGNATION: N_("Their last opponent resigned."),
}


def summary_frame(t: Translator, match: MatchView) -> Frame:
    assert match.tally
    game, names, scorecard = match.game, text.names(t, match), match.scorecard or Scorecard()
    heading, why = verdict(t, game, names)
    order = sorted(range(len(names)), key=lambda seat: game.seats[seat].place or 0)
    places = [_place(t, game, match.tally, seat, names[seat]) for seat in order]
    embed = discord.Embed(
        title=t("Match over · Round {round}", round=str(game.round)),
        description="\n".join([f"## {heading}", why, "", *places]),
        colour=GOLD,
    )
    rated = N_("{name} is now rated {rating} ({change}).")
    sections = {
        t("Last round"): _last_round(t, game, names),
        t("Highlights"): _highlights(t, game, match.tally, names),
        t("Head to head"): _head_to_head(scorecard, names),
        t("Ratings"): [
            t(rated, name=names[seat], rating=after, change=t.signed(after - before))
            for seat, (before, after) in scorecard.ratings.items()
        ],
        t("Seed"): [f"`{game.seed}`"],
    }
    add_sections(embed, sections)
    embed.set_footer(text=t(MODE_NAMES[match.mode]) + " · " + t("Match {id}", id=match.id))

    embeds = [embed]
    if match.last_war:
        embeds.append(wars.finished_war(t, match.last_war, game.rules, names))
    rematch = Button(t("Rematch"), Click(Action.REMATCH, match.id), discord.ButtonStyle.success)
    return Frame(embeds=embeds, rows=[[rematch]])


def verdict(t: Translator, game: View, names: Sequence[str]) -> tuple[str, str]:
    assert game.ending
    winners = [name for name, seat in zip(names, game.seats, strict=True) if seat.place == 1]
    if len(winners) == 1:
        return t("{name} wins!", name=winners[0]), t(_WHY_WON[game.ending], most=MAX_ROUNDS)
    if game.ending is Ending.DEADLOCK:
        return t("It's a draw!"), t("The last war could not be finished: the cards ran out.")
    return t("It's a draw!"), t("The leaders hold the same number of cards at the limit.")


def _place(t: Translator, game: View, tally: Tally, seat: int, name: str) -> str:
    known = game.seats[seat]
    medal = text.MEDALS.get(known.place or 0, f"`{known.place}`")
    held = t("resigned") if known.resigned else text.cards(t, known.cards)
    facts = [t.plural("{count} ace dealt", "{count} aces dealt", tally.aces_dealt[seat])]
    if game.rules.wilds:
        played = tally.wilds_played[seat]
        facts.append(t.plural("{count} wild played", "{count} wilds played", played))
    return f"{medal} **{name}** · {held}\n*{' · '.join(facts)}*"


def _last_round(t: Translator, game: View, names: Sequence[str]) -> list[str]:
    """The click that ends a match never shows its own round, so it is told here."""
    last = game.last
    if not last or last.wars or game.rules.speed or game.ending is Ending.RESIGNATION:
        return []
    cards = wars.face_up(last.layers[0].up, names)
    return [cards, *wars.wild_lines(t, last.wilds, names)[-1:], wars.taking(t, last, names)]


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
    if deficit := tally.furthest_behind[climber]:
        comeback = t.plural(
            "{name} made a comeback from {count} card behind.",
            "{name} made a comeback from {count} cards behind.",
            deficit,
            name=names[climber],
        )
        lines.append(f"📈 {comeback}")
    elif game.last and len(winners) == 1:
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
