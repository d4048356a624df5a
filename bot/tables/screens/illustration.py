"""Which picture goes on a match's table, and the alt text that tells it."""

from bot.engine.cards import label
from bot.matches.view import MatchView, Stage
from bot.tables.pictures.chart import chart_scene
from bot.tables.pictures.position import Faces
from bot.tables.pictures.table import table_scene
from bot.tables.screens import commentary
from bot.tables.screens.winner import announced
from bot.ui.frames import text
from bot.ui.i18n import Translator
from bot.ui.pictures import Portraits, Scene
from bot.ui.pictures.names import illegible


def has_picture(match: MatchView) -> bool:
    return match.settings.pictures and match.stage in (Stage.PLAYING, Stage.FINISHED)


def scene(t: Translator, match: MatchView, portraits: Portraits) -> Scene:
    names = text.raw_names(t, match)
    faces: Faces = {
        seat: match.level if player.computer else portraits.get(player.user_id or 0)
        for seat, player in enumerate(match.players)
    }
    if match.tally:
        return chart_scene(match.game, match.tally, names, faces)
    return table_scene(match.game, names, faces, match.aces)


def unnamed(t: Translator, match: MatchView) -> list[int]:
    """The seats whose names the picture cannot write, or cannot tell apart."""
    return illegible(text.raw_names(t, match))


def alt_text(t: Translator, match: MatchView) -> str:
    """What only the picture shows. The round and the headline are in the text above it."""
    game, names = match.game, text.raw_names(t, match)
    if game.ending:
        chart = t("A chart of everyone's cards, round by round.")
        return f"{chart} {announced(t, game, names)[0]}"
    told, cards = [], commentary.face_up(game)
    for seat, name in enumerate(names):
        held = game.seats[seat].cards
        told.append(
            t.plural(
                "{name} shows {card} and has {count} card.",
                "{name} shows {card} and has {count} cards.",
                held,
                name=name,
                card=label(cards[seat]),
            )
            if seat in cards
            else t.plural("{name} has {count} card.", "{name} has {count} cards.", held, name=name)
        )
        if wilds := game.seats[seat].wilds:
            told.append(
                t.plural("{name} has {count} wild.", "{name} has {count} wilds.", wilds, name=name)
            )
        if aces := match.aces[seat]:
            told.append(
                t.plural(
                    "{name} is known to hold {count} ace.",
                    "{name} is known to hold {count} aces.",
                    aces,
                    name=name,
                )
            )
    return " ".join(told)
