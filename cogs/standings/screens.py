"""The leaderboard."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

import discord

from bot.engine.modes import MODES, Mode
from bot.matches.scorecard import Record
from bot.matches.view import Label
from bot.runtime.calendar import Calendar
from bot.storage.damage import LATEST_TIME
from bot.tables.screens import counting
from bot.ui.frames import phone, text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import GOLD, Frame, add_sections
from bot.ui.graphemes import ELLIPSIS
from bot.ui.i18n import Translator
from bot.ui.pictures import Portraits
from bot.ui.pictures.names import drawable
from cogs.daily.board import NO_SKILL
from cogs.daily.screens import best_days_line, daily_score, play_button
from cogs.standings.boards import Board, Period, Season
from cogs.standings.menus import MEASURES, menus, period_name
from cogs.standings.picture import Placed, PodiumScene
from cogs.standings.queries.leaderboard import GAMES_FOR_A_WIN_RATE, Measure, Page, Standing

PAGE = "page"
_NOT_MONTHS = (Period.TODAY, Period.WEEK, Period.ALL)


class Detail(Enum):
    """How much of a record is told, fullest first. A list has the fullest that wraps least."""

    FULL = auto()
    NO_RATE = auto()
    WINS_AND_LOSSES = auto()


def leaderboard_frame(
    t: Translator,
    board: Board,
    page: Page,
    names: Mapping[int, str],
    calendar: Calendar,
    now: float,
    variant: Label | None,
) -> Frame:
    since, until = board.period.span(calendar, now)
    lines = standing_lines(t, board.by, page.standings, names) or _empty(t, board, until <= now)
    if board.by is Measure.DAILY and page.standings and board.period not in _NOT_MONTHS:
        lines.append(f"*{best_days_line(t)}*")
    everyone = [each for each in [*page.standings, page.own] if each]
    if any(each.provisional for each in everyone):
        lines.append(counting.provisional_until(t))
    if now < until < LATEST_TIME:
        lines.append("\n🔄 " + t("This board turns over: {when}", when=text.moment(until)))
    title = "🏆 " + t("Leaderboard · {measure}", measure=t(MEASURES[board.by]))
    embed = discord.Embed(title=title, description="\n".join(lines), colour=GOLD)
    listed = f" · #{page.own.rank}" if page.own and page.own in page.standings else ""
    add_sections(embed, {t("Your rank") + listed: _own(t, board.by, page, names, until <= now)})
    last_month = board.period is Period.LAST_MONTH
    scope = [period_name(t, Season.at(since, calendar) if last_month else board.period)]
    if board.mode or variant:
        scope.append(text.game_name(t, board.mode or Mode.WILD, variant))
    elif board.by is not Measure.DAILY:
        scope.append(t("All modes"))
    buttons = [_play(t, board.by)]
    if page.pages > 1:
        scope.append(t("Page {page} of {pages}", page=page.number + 1, pages=page.pages))
        back, on = max(page.number - 1, 0), page.number + 1
        buttons[:0] = [
            Button(t("Previous"), Click(PAGE, board.code, back), enabled=page.number > 0),
            Button(t("Next"), Click(PAGE, board.code, on), enabled=on < page.pages),
        ]
    key = ["▲▼ " + t("Places gained or lost today.")] * any(each.climbed for each in everyone)
    embed.set_footer(text="\n".join([" · ".join(scope), *key]))
    return Frame(embeds=[embed], rows=[buttons], menus=menus(t, board, variant))


def scene(
    t: Translator, by: Measure, page: Page, names: Mapping[int, str], faces: Portraits
) -> PodiumScene:
    raw = dict(zip(names, text.raw_distinct(t, list(names.values())), strict=True))

    def placed(each: Standing) -> Placed:
        name, face = drawable(raw[each.user_id]) or ELLIPSIS, faces.get(each.user_id)
        # Plain digits, because the picture's numerals lack some languages' separators.
        score = f"{each.score:.0%}" if by is Measure.WIN_RATE else str(round(each.score))
        if by is Measure.DAILY and each.score == NO_SKILL:
            score = str(each.cards)
        return Placed(each.rank, name, score, face, each.climbed, each.provisional)

    podium = [each for each in page.podium if each.has_scored]
    rest = [each for each in page.standings if each not in podium]
    movers = [
        max(moved, key=lambda each: abs(each.climbed))
        for way in (1, -1)
        if (moved := [each for each in rest if each.climbed * way > 0])
    ]
    return PodiumScene(tuple(map(placed, podium)), tuple(map(placed, movers)))


def _play(t: Translator, by: Measure) -> Button:
    if by is Measure.DAILY:
        return play_button(t)._replace(emoji=None)
    return Button(t("Play a friend"), Click("home", "friend"), discord.ButtonStyle.success)


def _own(t: Translator, by: Measure, page: Page, names: Mapping[int, str], over: bool) -> list[str]:
    own, ahead = page.own, page.ahead
    if own is None:
        if over or not page.standings:
            return []
        if by is not Measure.WIN_RATE:
            return [t("You are not on this board yet.")]
        return [
            t.plural(
                "Play {count} match to get on this board.",
                "Play {count} matches to get on this board.",
                GAMES_FOR_A_WIN_RATE,
            )
        ]
    line = [] if own in page.standings else standing_lines(t, by, [own], names)
    return [*line, _gap(t, by, own, ahead)]


def _gap(t: Translator, by: Measure, own: Standing, ahead: Standing | None) -> str:
    if ahead is None:
        return t("Nobody is ahead of you.")
    if own.provisional and not ahead.provisional:
        return t("Provisional ratings rank below the rest.")
    behind = ahead.score - own.score
    if by is Measure.WIN_RATE:
        gap = t.percent(max(behind, 0.01))
    elif by in (Measure.WINS, Measure.STREAK):
        gap = t.plural("{count} win", "{count} wins", round(behind))
    elif by is Measure.POT or not behind:
        gap = text.cards(t, round(behind) or ahead.cards - own.cards)
    elif by is Measure.DAILY and own.score == NO_SKILL:
        gap = t.number(max(round(ahead.score), 1))
    else:
        gap = t.number(round(behind))
    return t("Gap to #{rank}: {gap}", rank=ahead.rank, gap=gap)


def distinct_names(t: Translator, names: Mapping[int, str]) -> dict[int, str]:
    return dict(zip(names, text.distinct(t, list(names.values())), strict=True))


def standing_lines(
    t: Translator, by: Measure, standings: Sequence[Standing], names: Mapping[int, str]
) -> list[str]:
    shown = distinct_names(t, names)
    return phone.tidiest(
        [_standing(t, by, each, shown[each.user_id], detail) for each in standings]
        for detail in Detail
    )


def _empty(t: Translator, board: Board, over: bool) -> list[str]:
    if over:
        return [t("Nobody was on this board.")]
    if board.by is Measure.DAILY:
        return [t("Nobody here has finished the daily deal yet. Play it with `/war daily`.")]
    if board.by is Measure.TITLES:
        return [t("Nobody has won a tournament yet. `/war tournament` opens one.")]
    if board.by is Measure.RATING and board.mode and not MODES[board.mode].has_choices:
        return [t("Ratings move only with wilds or a hand of three, where choices matter.")]
    if board.by is Measure.RATING:
        return [t("Nobody is rated yet. Challenge someone to Wild Card War with `/war play`.")]
    how = t("Challenge someone with `/war play`. Matches between two or more people count.")
    takes = counting.what_a_win_takes(t, MODES[board.mode or Mode.WILD])
    if board.by is Measure.WIN_RATE:
        nobody = t.plural(
            "Nobody has played {count} match yet.",
            "Nobody has played {count} matches yet.",
            GAMES_FOR_A_WIN_RATE,
        )
        return [nobody, how, takes]
    return [t("Nobody is on this board yet."), how, takes]


def _standing(t: Translator, by: Measure, standing: Standing, name: str, detail: Detail) -> str:
    medal = text.MEDALS.get(standing.rank) if standing.has_scored else None
    line, climbed = f"{medal or f'`#{standing.rank}`'} **{name}**", standing.climbed
    move = f" {'▲' if climbed > 0 else '▼'}{abs(climbed)}" * bool(climbed)
    if by is Measure.WINS or (by is Measure.WIN_RATE and detail is Detail.FULL):
        if by is Measure.WINS and move and detail is Detail.FULL:
            detail = Detail.NO_RATE  # A phone's line has room for only one of them.
        return f"{line} · {record_line(t, standing.record, detail)}{move}"
    line += f" · {_score(t, by, standing)}{move}"
    if not standing.record.games:
        return line
    mark = f" · {counting.PROVISIONAL} {t('Provisional')}" * standing.provisional
    return f"{line}\n*{record_line(t, standing.record, detail)}*{mark}"


def _score(t: Translator, by: Measure, standing: Standing) -> str:
    score = round(standing.score)
    match by:
        case Measure.WIN_RATE:
            return t.percent(standing.score)
        case Measure.STREAK:
            return t.plural("{count} in a row", "{count} in a row", score)
        case Measure.WARS:
            return t.plural("{count} war won", "{count} wars won", score)
        case Measure.POT:
            return text.cards(t, score)
        case Measure.DAILY:
            return daily_score(t, score, standing.cards)
        case Measure.TITLES:
            return titles_line(t, score)
        case _:
            return t.number(score)


def titles_line(t: Translator, count: int) -> str:
    return t.plural("{count} tournament title", "{count} tournament titles", count)


def record_line(t: Translator, record: Record, detail: Detail = Detail.FULL) -> str:
    parts = [
        t.plural("{count} win", "{count} wins", record.wins),
        t.plural("{count} loss", "{count} losses", record.losses),
    ]
    if record.draws and detail is not Detail.WINS_AND_LOSSES:
        parts.append(t.plural("{count} draw", "{count} draws", record.draws))
    line = ", ".join(parts)
    return f"{line} · {t.percent(record.wins / record.games)}" if detail is Detail.FULL else line
