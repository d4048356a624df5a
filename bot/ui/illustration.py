"""Which picture goes on a match's table, and the alt text that tells it."""

from bot.engine.cards import label
from bot.matches.match import Match, Stage
from bot.ui import commentary, pictures, summary, text


def has_picture(match: Match) -> bool:
    return match.settings.pictures and match.stage in (Stage.PLAYING, Stage.FINISHED)


def scene(match: Match) -> pictures.Scene:
    assert match.story
    view, names = match.view(), text.raw_names(match)
    if view.ending:
        return pictures.chart_scene(view, match.story, names)
    return pictures.table_scene(view, names)


def alt_text(match: Match) -> str:
    view, names = match.view(), text.raw_names(match)
    if view.ending:
        return f"A chart of everyone's cards, round by round. {summary.verdict(view, names)[0]}"
    cards = commentary.face_up(view)
    seats = [
        f"{name} shows {label(cards[seat])} and has {text.cards(view.seats[seat].cards)}."
        if seat in cards
        else f"{name} has {text.cards(view.seats[seat].cards)}."
        for seat, name in enumerate(names)
    ]
    told = [f"Round {max(view.round, 1)}.", commentary.headline(match, view, names), *seats]
    return " ".join(told)
