"""The leaderboard and a player's statistics."""

import discord

from bot.matches.boards import Board, Period
from bot.storage.leaderboard import GAMES_FOR_A_WIN_RATE, Measure, Page, Record, Standing
from bot.storage.results import RATED_MODES, Outcome
from bot.storage.stats import RecentMatch, Stats
from bot.ui import rulebook, text
from bot.ui.buttons import Action, Button, Click
from bot.ui.frame import GOLD, GREEN, Frame

MEASURES = {
    Measure.WINS: "Wins",
    Measure.WIN_RATE: "Win rate",
    Measure.STREAK: "Best streak",
    Measure.WARS: "Wars won",
    Measure.POT: "Biggest pot",
    Measure.RATING: "Rating",
}
PERIODS = {Period.ALL: "All time", Period.MONTH: "This month", Period.WEEK: "This week"}

_OUTCOMES = {Outcome.WIN: "🏆 Won", Outcome.LOSS: "▫️ Lost", Outcome.DRAW: "🤝 Drew"}
_HOW_TO_START = "Challenge someone with `/war play`. Matches between two or more people count."


def leaderboard_frame(board: Board, page: Page) -> Frame:
    lines = [_standing(board.by, standing) for standing in page.standings] or [_empty(board)]
    embed = discord.Embed(
        title=f"🏆 Leaderboard · {MEASURES[board.by]}", description="\n".join(lines), colour=GOLD
    )
    if page.own and page.own not in page.standings:
        embed.add_field(name="Your rank", value=_standing(board.by, page.own), inline=False)
    scope = [PERIODS[board.period], rulebook.MODE_NAMES[board.mode] if board.mode else "All modes"]
    if page.pages == 1:
        return Frame(embeds=[embed.set_footer(text=" · ".join(scope))])

    embed.set_footer(text=" · ".join([*scope, f"Page {page.number + 1} of {page.pages}"]))
    back, on = max(page.number - 1, 0), page.number + 1
    buttons = [
        Button("Previous", Click(Action.PAGE, board.code, back), enabled=page.number > 0),
        Button("Next", Click(Action.PAGE, board.code, on), enabled=on < page.pages),
    ]
    return Frame(embeds=[embed], rows=[buttons])


def _empty(board: Board) -> str:
    if board.by is Measure.RATING and board.mode not in (None, *RATED_MODES):
        return "Ratings move only in Wild Card War and Hand of Three, where choices matter."
    if board.by is Measure.RATING:
        return "Nobody is rated yet. Challenge someone to Wild Card War with `/war play`."
    if board.by is Measure.WIN_RATE:
        return f"Nobody has played {GAMES_FOR_A_WIN_RATE} matches yet.\n{_HOW_TO_START}"
    return f"Nobody is on this board yet.\n{_HOW_TO_START}"


def _standing(by: Measure, standing: Standing) -> str:
    rank = text.MEDALS.get(standing.rank, f"`#{standing.rank}`")
    score = round(standing.score)
    extra = {
        Measure.STREAK: f"{score:,} in a row",
        Measure.WARS: text.counted(score, "war won", "wars won"),
        Measure.POT: text.cards(score),
        Measure.RATING: f"{score:,}",
    }
    line = f"{rank} **{text.plain(standing.name)}**"
    if by in extra:
        return f"{line} · {extra[by]}\n*{_record(standing.record)}*"
    return f"{line} · {_record(standing.record)}"


def _record(record: Record) -> str:
    parts = [
        text.counted(record.wins, "win", "wins"),
        text.counted(record.losses, "loss", "losses"),
    ]
    if record.draws:
        parts.append(text.counted(record.draws, "draw", "draws"))
    return f"{', '.join(parts)} · {record.wins / record.games:.0%}"


def stats_frame(name: str, stats: Stats) -> Frame:
    embed = discord.Embed(title="📊 War record", colour=GREEN)
    lines = [f"### {text.plain(name)}"]
    if stats.by_mode:
        records = stats.by_mode.values()
        totals = zip(*((r.wins, r.losses, r.draws) for r in records), strict=True)
        lines += [
            _record(Record(*map(sum, totals))),
            f"🔥 Their streak is {stats.streak:,}, and their best is {stats.best_streak:,}.",
            f"⚔️ They have won {text.counted(stats.wars_won, 'war', 'wars')}.",
            f"💰 Their biggest pot held {text.cards(stats.biggest_pot)}.",
        ]
    elif not stats.recent:
        lines.append("They have not finished a match here yet. Start one with `/war play`.")
    if stats.rating is not None:
        lines.append(f"📈 Their rating is {stats.rating:,}.")
    embed.description = "\n".join(lines)

    computer = stats.against_computer
    sections = {
        "By mode": [
            f"{rulebook.MODE_NAMES[mode]} · {_record(record)}"
            for mode, record in sorted(stats.by_mode.items(), key=lambda item: -item[1].games)
        ],
        "Rivals": [f"{text.plain(r.name)} · {_record(r.record)}" for r in stats.rivals],
        "Against the computer": [_record(computer)] if computer.games else [],
        "Recent matches": [_recent(match) for match in stats.recent],
    }
    for heading, section in sections.items():
        if section:
            embed.add_field(name=heading, value="\n".join(section), inline=False)
    return Frame(embeds=[embed])


def _recent(match: RecentMatch) -> str:
    mode = rulebook.MODE_NAMES[match.mode] + ("" if match.ranked else " 🤖")
    return f"{_OUTCOMES[match.outcome]} · {mode} · {text.countdown(match.ended_at)}"
