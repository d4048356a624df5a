"""The final summary: who won and why, places, ratings and the last round. Review has the rest."""

from collections.abc import Sequence

import discord

from bot.engine.computer import Level
from bot.matches.view import Event, MatchView, Scorecard
from bot.tables.pictures.chart import CROWD
from bot.tables.screens import counting, highlights, hints, illustration, last_round
from bot.tables.screens.winner import announced, unplayed
from bot.ui.frames import computers, phone, text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.frame import GOLD, PURPLE, Frame
from bot.ui.frames.request import COMPUTER, Request
from bot.ui.i18n import Translator

_BADGE_LETTERS = 22  # As many as fit on a phone's line, after its label.
_ROWS_IN_A_CROWD = 16  # With its chart, 700 px.


def summary_frame(
    t: Translator,
    match: MatchView,
    pictured: bool,
    then: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> Frame:
    """`then` says what follows from it, and `notes` go in the footer."""
    game, names = match.game, text.names(t, match)
    heading, why = announced(t, game, names)
    card = match.scorecard or Scorecard()
    lines = [f"## {heading}", why]
    if card.first_win_over_hard:
        occasion = t("A first win over {name}!", name=computers.COMPUTERS[Level.HARD].name)
        lines = [
            f"## 👑 {occasion}",
            t("{name} has beaten the strongest computer.", name=names[match.alone or 0]),
        ]
    unnamed = illustration.unnamed(t, match) if pictured else []
    for seat in sorted(range(len(names)), key=lambda seat: game.seats[seat].place or 0):
        name = f"{text.seat_mark(seat)} {names[seat]}" if seat in unnamed else names[seat]
        lines.append(_place(t, match, seat, name, pictured))
    if match.in_chat and len(score := counting.head_to_head(match, names)) == 1:
        lines.append(f"🤝 {score[0]}")
    advice = hints.after_the_match(t, match)
    climb = counting.climb(t, match)
    highlight = [] if advice or climb else highlights.best(t, match)
    lines += [*new_badges(t, match), *climb, *highlight]
    lines += last_round.in_brief(t, match)
    if any(item.event is Event.HEAP_TAKEN_BACK and item.round == game.round for item in match.news):
        lines.append(t("Everyone took their own cards back from the heap."))
    lines += [*counting.after_the_match(t, match), *then, *advice]
    if pictured and len(names) >= CROWD:
        lines = phone.shed(lines, [*highlight, why], _ROWS_IN_A_CROWD)
    embed = discord.Embed(
        title=t("Match over · Round {round}", round=str(game.round)),
        description="\n".join(lines),
        colour=PURPLE if card.first_win_over_hard else GOLD,
    )
    footer = [text.game_name(t, match.mode, match.variant), *computers.at_the_table(t, match)]
    footer += [f"{counting.PROVISIONAL} {t('Provisional')}"] if card.provisional else []
    footer += notes
    embed.set_footer(text=" · ".join([*footer, t("Match {id}", id=match.id)]))
    return Frame(embeds=[embed], rows=[_buttons(t, match, card)])


def new_badges(t: Translator, match: MatchView) -> list[str]:
    """One line, however many there are."""
    earned = match.scorecard.badges if match.scorecard else {}
    if not earned:
        return []
    if match.alone is not None:
        badges = earned[match.alone]
        named = _named(t, badges, _BADGE_LETTERS)
        line = t.plural("New badge: {badges}", "New badges: {badges}", len(badges), badges=named)
    elif len(earned) > 2:
        line = t.plural(
            "{count} player has new badges in `/stats`.",
            "{count} players have new badges in `/stats`.",
            len(earned),
        )
    else:
        names = text.names(t, match)
        line = " · ".join(f"{names[seat]}: {_named(t, earned[seat], 0)}" for seat in sorted(earned))
    return [f"🏅 {line}"]


def _named(t: Translator, badges: Sequence[str], letters: int) -> str:
    """All of them if they fit in so many letters, or else the first and a count."""
    names = [t(badge) for badge in badges]
    if len(names) == 1 or len(", ".join(names)) <= letters:
        return f"**{', '.join(names)}**"
    return f"**{names[0]}** {t.signed(len(names) - 1)}"


def _buttons(t: Translator, match: MatchView, card: Scorecard) -> list[Button]:
    rematch = Button(t("Rematch"), Click(Action.REMATCH, match.id))
    buttons = [rematch, Button(t("Review"), Click(Action.REVIEW, match.id))]
    if onward := card.next_opponent:
        variant = match.variant.code if match.variant else None
        request = Request(match.mode, onward.house, onward.level, COMPUTER, variant)
        buttons.insert(0, Button(t("Next opponent"), request.click(Action.PLAY)))
    return [buttons[0]._replace(style=discord.ButtonStyle.success), *buttons[1:]]


def _place(t: Translator, match: MatchView, seat: int, name: str, pictured: bool) -> str:
    known = match.game.seats[seat]
    rating = match.scorecard.ratings.get(seat) if match.scorecard else None
    place = "▫️" if unplayed(match.game) else text.MEDALS.get(known.place or 0, f"`#{known.place}`")
    facts = [f"{place} **{name}**"]
    if known.resigned:
        facts.append(t("resigned"))
    elif not (rating and pictured):  # The chart has the count, and a phone's line fits only one.
        facts.append(text.cards(t, known.cards))
    if rating:
        before, after = rating
        facts.append(t("rated {rating} ({change})", rating=after, change=t.signed(after - before)))
    if match.scorecard and seat in match.scorecard.provisional:
        facts[-1] += f" {counting.PROVISIONAL}"
    return " · ".join(facts)
