"""The final summary: who won and why, the places, the highlights and the seed."""

from collections.abc import Sequence

import discord

from bot.engine.state import Ending
from bot.engine.story import Story
from bot.engine.view import View
from bot.matches.match import Match
from bot.matches.scoring import Scorecard
from bot.ui import rulebook, text, wars
from bot.ui.buttons import Action, Button, Click
from bot.ui.frame import GOLD, Frame

_WHY_WON = {
    Ending.LAST_CARD: "Nobody else has a card left.",
    Ending.ROUND_LIMIT: "Most cards wins at the round limit.",
    Ending.TIME_LIMIT: "Time is up, and most cards wins.",
    Ending.MAX_ROUNDS: "Every match stops at 10,000 rounds, and most cards wins.",
    Ending.RESIGNATION: "Their last opponent resigned.",
}


def summary_frame(match: Match, scorecard: Scorecard) -> Frame:
    assert match.story
    view, names = match.view(), text.names(match)
    heading, why = verdict(view, names)
    order = sorted(range(len(names)), key=lambda seat: view.seats[seat].place or 0)
    places = [_place(view, match.story, seat, names[seat]) for seat in order]
    embed = discord.Embed(
        title=f"Match over · Round {view.round}",
        description="\n".join([f"## {heading}", why, "", *places]),
        colour=GOLD,
    )
    sections = {
        "Last round": _last_round(view, names),
        "Highlights": _highlights(view, match.story, names),
        "Head to head": _head_to_head(scorecard, names),
        "Ratings": [
            f"{names[seat]} is now rated {after:,} ({text.signed(after - before)})."
            for seat, (before, after) in scorecard.ratings.items()
        ],
        "Seed": [f"`{view.seed}`"],
    }
    for name, lines in sections.items():
        if lines:
            embed.add_field(name=name, value="\n".join(lines), inline=False)
    embed.set_footer(text=f"{rulebook.MODE_NAMES[match.mode]} · Match {match.id}")

    embeds = [embed]
    if match.last_war:
        embeds.append(wars.finished_war(match.last_war, view.rules, names))
    rematch = Button("Rematch", Click(Action.REMATCH, match.id), discord.ButtonStyle.success)
    return Frame(embeds=embeds, rows=[[rematch]])


def verdict(view: View, names: Sequence[str]) -> tuple[str, str]:
    assert view.ending
    winners = [name for name, seat in zip(names, view.seats, strict=True) if seat.place == 1]
    if len(winners) == 1:
        return f"{winners[0]} wins!", _WHY_WON[view.ending]
    if view.ending is Ending.DEADLOCK:
        return "It's a draw!", "The last war could not be finished: the cards ran out."
    return "It's a draw!", "The leaders hold the same number of cards at the limit."


def _place(view: View, story: Story, seat: int, name: str) -> str:
    known = view.seats[seat]
    medal = text.MEDALS.get(known.place or 0, f"`{known.place}`")
    held = "resigned" if known.resigned else text.cards(known.cards)
    facts = [text.counted(story.aces_dealt[seat], "ace dealt", "aces dealt")]
    if view.rules.wilds:
        facts.append(text.counted(story.wilds_played[seat], "wild played", "wilds played"))
    return f"{medal} **{name}** · {held}\n*{' · '.join(facts)}*"


def _last_round(view: View, names: Sequence[str]) -> list[str]:
    """The click that ends a match never shows its own round, so it is told here."""
    last = view.last
    if not last or last.wars or view.rules.speed or view.ending is Ending.RESIGNATION:
        return []
    cards = wars.face_up(last.layers[0].up, names)
    return [cards, *wars.wild_lines(last.wilds, names)[-1:], wars.taking(last, names)]


def _highlights(view: View, story: Story, names: Sequence[str]) -> list[str]:
    lines = []
    if pot := max(story.biggest_pot):
        taker = names[story.biggest_pot.index(pot)]
        lines.append(f"💰 {taker} took the biggest pot, {text.cards(pot)}.")
    winners = [seat for seat, known in enumerate(view.seats) if known.place == 1]
    climber = max(winners, key=story.furthest_behind.__getitem__)
    if deficit := story.furthest_behind[climber]:
        lines.append(f"📈 {names[climber]} made a comeback from {text.cards(deficit)} behind.")
    elif view.last and len(winners) == 1:
        lines.append(f"📈 {names[climber]} was never behind.")
    if story.wars:
        lines.append(f"⚔️ The match had {text.counted(story.wars, 'war', 'wars')}.")
    return lines


def _head_to_head(scorecard: Scorecard, names: Sequence[str]) -> list[str]:
    return [
        f"{names[one]} **{record.wins}–{record.losses}** {names[other]}"
        for (one, other), record in scorecard.head_to_head.items()
    ]
