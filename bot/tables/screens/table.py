"""The table while a match is being played."""

from collections.abc import Sequence

import discord

from bot.engine.cards import Card
from bot.engine.state import Phase
from bot.engine.view import View
from bot.matches.view import MatchView, Order
from bot.tables.screens import commentary, hints, illustration, table_buttons, wars
from bot.ui.frames import computers, text
from bot.ui.frames.frame import GREEN, PURPLE, RED, Frame
from bot.ui.frames.rule_words import tags
from bot.ui.i18n import N_, Translator

_HASH_DIGITS = 32  # As many as fit on one line of a phone.
_ORDER_MARKS = {
    Order.NONE: "",
    Order.FLIP: "✅",
    Order.NEXT_WAR: "⏩",
    Order.TO_THE_END: "🤖",
    Order.SAT_IN: "🤖",
}


def table_frame(
    t: Translator, match: MatchView, pictured: bool, notes: Sequence[str] = ()
) -> Frame:
    """With a picture, the text leaves out what that shows. `notes` go in the footer."""
    game, names = match.game, text.names(t, match)
    headline = f"**{_war_won(t, match, names) or commentary.headline(t, match, names)}**"
    news = commentary.news(t, match, names)
    if pictured and game.layers and len(game.wilds) == 1 and game.wilds[0].seat in game.contenders:
        words = N_("{name} played a wild {card}, and takes it unless it is topped.")
        seat, card = game.wilds[0]
        headline, news = f"**{t(words, name=names[seat], card=text.card(card))}**", news[1:]
    told = [*commentary.skipped(t, match, names), headline, *news]
    if pictured and game.rules.speed and game.layers:  # A picture may load too late to slap.
        told.insert(1, wars.face_up(game.layers[0].up, names))
    steps = (
        _waiting(t, match, names) if match.alone is None else hints.next_step(t, match, pictured)
    )
    steps += _standing_notes(t, match, names)
    if pictured:
        paragraphs = [[*told, *_resigned(t, game, names), *steps, *_legend(t, match, names)]]
    else:
        paragraphs = [told, _seat_lines(t, match, names), steps]
    embed = discord.Embed(
        title=_title(t, game),
        description="\n\n".join("\n".join(lines) for lines in paragraphs if lines),
        colour=RED if game.at_war else PURPLE if game.wilds else GREEN,
    )
    footer = [
        text.game_name(t, match.mode, match.variant),
        *tags(t, match.mode, match.rules, len(names)),
    ]
    footer += [*computers.at_the_table(t, match), *notes]
    if game.round == 0 and not match.hints:  # It would only puzzle a newcomer.
        footer.append(t("Seed hash {hash}", hash=game.seed_hash[:_HASH_DIGITS]))
    embed.set_footer(text=" · ".join(footer))

    embeds = [embed, *(wars.finished_war(t, war, match) for war in wars.just_finished(match))]
    if len(game.layers) > 1:
        embeds.append(wars.war_in_progress(t, game, names))
    return Frame(embeds=embeds, rows=table_buttons.rows(t, match))


def _war_won(t: Translator, match: MatchView, names: Sequence[str]) -> str | None:
    """The war's own embed tells the pot, so its headline does not."""
    war = match.game.done
    given_up = match.forfeit is not None and match.forfeit.round == match.game.round
    if war and war.won_at_war and len(war.takers) == 1 and not given_up:
        return t("{name} wins the war!", name=names[war.takers[0]])
    return None


def _resigned(t: Translator, game: View, names: Sequence[str]) -> list[str]:
    """The picture only shows that they are out."""
    gone = [name for name, seat in zip(names, game.seats, strict=True) if seat.resigned]
    if not gone:
        return []
    told = t.plural("{names} resigned.", "{names} resigned.", len(gone), names=t.listed(gone))
    return [f"🏳️ {told}"]


def _legend(t: Translator, match: MatchView, names: Sequence[str]) -> list[str]:
    seats = illustration.unnamed(t, match)
    return [" · ".join(f"{text.seat_mark(seat)} {names[seat]}" for seat in seats)] if seats else []


def _seat_lines(t: Translator, match: MatchView, names: Sequence[str]) -> list[str]:
    cards = commentary.face_up(match.game)
    return [_seat_line(t, match, seat, name, cards.get(seat)) for seat, name in enumerate(names)]


def _title(t: Translator, game: View) -> str:
    number, limit = str(game.current_round), game.rules.rounds  # Scripts read it, so no commas.
    if game.overtime:
        return t("Round {round} · overtime", round=number)
    if limit:
        return t("Round {round} of {limit}", round=number, limit=str(limit))
    return t("Round {round}", round=number)


def _seat_line(t: Translator, match: MatchView, seat: int, name: str, card: Card | None) -> str:
    known, player = match.game.seats[seat], match.players[seat]
    mark = f"{text.seat_mark(seat)} " if len(match.players) > 2 else ""
    if known.place is not None:
        words = N_("**{name}** resigned.") if known.resigned else N_("**{name}** is out.")
        return mark + t(words, name=name)
    who = f"{mark}**{name}**"
    facts = [f"{who} {text.card(card)}" if card else who, text.cards(t, known.cards)]
    if seat in match.game.sitting_out:
        facts.insert(1, t("not in the war"))
    if known.wilds:
        facts.append(t.plural("{count} wild", "{count} wilds", known.wilds))
    if aces := match.aces[seat]:
        facts.append(t.plural("{count} known ace", "{count} known aces", aces))
    order = "" if player.computer else _ORDER_MARKS[player.order]
    return f"{' · '.join(facts)} {order}".rstrip()


def _waiting(t: Translator, match: MatchView, names: Sequence[str]) -> list[str]:
    game, lines = match.game, []
    if match.awaited:
        who = t.listed(names[seat] for seat in match.awaited)
        if game.phase is Phase.PICK:
            lines.append("⏳ " + t("Waiting for {names} to pick from **{My_hand}**.", names=who))
        elif game.last_call:
            lines.append(
                "⏳ " + t("Last chance for {names}: play a wild, or **{Pass}**.", names=who)
            )
        elif game.deciding == match.awaited:
            words = N_("Waiting for {names} to **{Flip}** or open **{Wild_cards}**.")
            lines.append("⏳ " + t(words, names=who))
        else:
            lines.append("⏳ " + t("Waiting for {names} to **{Flip}**.", names=who))
            if game.deciding:
                able = t.listed(names[seat] for seat in game.deciding)
                lines.append("✨ " + t("{names} may open **{Wild_cards}** first.", names=able))
        if match.shot_clock_ends:
            when = text.countdown(match.shot_clock_ends)
            lines.append("⏰ " + t("Play goes on anyway {when}.", when=when))
    return lines


def _standing_notes(t: Translator, match: MatchView, names: Sequence[str]) -> list[str]:
    game, lines = match.game, []
    away = [
        names[seat]
        for seat, player in enumerate(match.players)
        if player.automatic and not player.computer and game.seats[seat].place is None
    ]
    if away:
        words = N_("The computer plays for {names} until they click **{button}**.")
        lines.append(
            "🤖 " + t(words, names=t.listed(away), button=table_buttons.main_label(t, match))
        )
    missed = [
        names[seat]
        for seat, player in enumerate(match.players)
        if player.missed and not player.automatic and game.seats[seat].place is None
    ]
    if missed:
        lines.append("⏰ " + t("The shot clock made the move for {names}.", names=t.listed(missed)))
    if match.racing and match.resting:
        lines.append("⏸️ " + t("Paused. Click **{button}** to go on.", button=t("Slap")))
    lines += commentary.overtime(t, game)
    if match.ends_at:
        lines.append("⏱️ " + t("Time runs out {when}.", when=text.countdown(match.ends_at)))
    return lines
