"""A tournament's one message, as a sign-up and then as a bracket, and word of its champion."""

from collections.abc import Mapping
from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.engine.modes import make_rules
from bot.engine.rules import MIN_SEATS
from bot.matches.view import Label
from bot.ui import pictures
from bot.ui.frames import notices, rulebook, text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import GOLD, GREEN, GREY, Frame
from bot.ui.i18n import N_, Translator
from cogs.tournaments import picture, table_screens
from cogs.tournaments.bracket import Hitch, How, Pairing
from cogs.tournaments.tournament import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    PAIRING_WAITS,
    TABLE_WAITS,
    Plan,
    Status,
    Tournament,
)

ENTER = "enter"
WITHDRAW = "withdraw"
REALLY_WITHDRAW = "really-withdraw"
BEGIN = "begin"
CALL_OFF = "call-off"
REALLY_CALL_OFF = "really-call-off"
_LONGEST_NAME = 16
_MOST_LINES = 24  # Past this, rounds that are over are left out.
_ENDS = {
    How.WALKOVER: N_("**{winner}** by walkover against {loser}"),
    How.AHEAD: N_("**{winner}** was ahead of {loser} when it closed"),
    How.SEEDED: N_("**{winner}** as the better seed than {loser}"),
}
_CALLED_OFF = {
    Status.CANCELLED: N_("The tournament was cancelled."),
    Status.TOO_FEW: N_("The tournament is off: fewer than {fewest} players had joined."),
    Status.UNSHOWN: N_(
        "The tournament is off, because I could not get one of its matches onto a table. "
        "Nobody gets the title."
    ),
}
_HITCHES = {
    Hitch.SLOW_THREADS: N_("Discord is making me wait for new threads."),
    Hitch.TROUBLE: N_("Discord is having trouble, so some tables are late."),
    Hitch.REFUSED: N_(
        "Discord will not let me post a table here. "
        "Ask a moderator to check my permissions and AutoMod."
    ),
}
_NO_THREADS = N_(
    "I cannot make threads here, so matches will be played in this channel, one at a "
    "time. I need Create Public Threads and Send Messages in Threads."
)


def mark(tournament: Tournament) -> str:
    """In its message's footer, by which that is found again."""
    return f"🏟️ {tournament.id}"


def champions_mark(tournament: Tournament) -> str:
    return f"👑 {tournament.id}"


def without_names(tournament: Tournament) -> Tournament:
    entrants = {n: each._replace(name="") for n, each in tournament.entrants.items()}
    return replace(
        tournament, entrants=entrants, plan=replace(tournament.plan, variant=None, name="")
    )


def title(t: Translator, plan: Plan) -> str:
    game = text.plain(text.game_name(t, plan.mode, plan.variant))
    if plan.name:
        return f"{text.plain(_raw_name(t, plan))} · {game}"
    return t("Tournament · {game}", game=game)


def tournament_frame(t: Translator, tournament: Tournament) -> Frame:
    status = tournament.plan.status

    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, Click(action, tournament.id), style)

    cancel = button(t("Cancel"), CALL_OFF)
    if status is Status.SIGN_UP:
        # Start is never disabled: a click that races with the third Join still needs an answer.
        rows = [
            [button(t("Join"), ENTER, ButtonStyle.primary), button(t("Leave"), WITHDRAW)],
            [button(t("Start"), BEGIN, ButtonStyle.success), cancel],
        ]
        return Frame(embeds=[_embed(t, tournament, _sign_up(t, tournament), GREEN)], rows=rows)
    if status in _CALLED_OFF:
        why = t(_CALLED_OFF[status], fewest=FEWEST_ENTRANTS)
        return Frame(embeds=[_embed(t, tournament, [why], GREY)])
    if tournament.over:
        colour = GOLD if tournament.champion else GREY
        return Frame(embeds=[_embed(t, tournament, _bracket(t, tournament), colour)])
    rows = [[button(t("Withdraw"), WITHDRAW), cancel]]
    return Frame(embeds=[_embed(t, tournament, _bracket(t, tournament), GREEN)], rows=rows)


def private_copy(t: Translator, tournament: Tournament) -> Frame:
    link = text.link(tournament.plan.venue, tournament.plan.message_id)
    words = t("This channel already has a tournament: {link}", link=link)
    return Frame(words, tournament_frame(t, tournament).embeds)


def scene(
    t: Translator, tournament: Tournament, portraits: pictures.Portraits
) -> pictures.Scene | None:
    if tournament.plan.status not in (Status.RUNNING, Status.FINISHED):
        return None
    bracket, names = tournament.bracket, _raw_names(t, tournament)

    def side(entrant: int | None, pairing: Pairing) -> picture.Side | None:
        if entrant is None:
            return None
        won, person = entrant == pairing.winner, tournament.entrants.get(entrant)
        if pairing is bracket.pairings[-1]:  # The picture crowns whoever wins that.
            won = won and tournament.champion is not None
        out = pairing.decided and entrant != pairing.winner
        face = portraits.get(person.user_id) if person else None
        return picture.side(names[entrant], bracket.seeds.index(entrant) + 1, won, out, face)

    rounds = [[bracket.pairings[number] for number in round] for round in bracket.rounds]
    return picture.bracket_scene(
        [[(side(p.sides[0], p), side(p.sides[1], p)) for p in r] for r in rounds]
    )


def alt_text(t: Translator) -> str:
    return t("The bracket, which the text above also gives.")


def champions_frame(t: Translator, tournament: Tournament) -> Frame:
    champion, bracket = tournament.champion, tournament.bracket
    name = text.plain(_raw_names(t, tournament)[bracket.last_one_in or 0])
    words = t.plural(
        "**{name}** is the champion, of {count} player!",
        "**{name}** is the champion, out of {count} players!",
        len(bracket.seeds),
        name=name,
    )
    if tournament.plan.name:
        words = f"🏟️ {title(t, tournament.plan)}\n{words}"
    link = text.link(tournament.plan.venue, tournament.plan.message_id)
    embed = discord.Embed(
        title="👑 " + t("We have a champion"),
        description=f"{words}\n" + t("The bracket is at {link}.", link=link),
        colour=GOLD,
    )
    pings = [champion.user_id] if champion else []
    mentions = " ".join(f"<@{user_id}>" for user_id in pings)
    return Frame(mentions, [embed.set_footer(text=champions_mark(tournament))], pings=pings)


def thread_names(t: Translator, tournament: Tournament, number: int) -> tuple[str, str, str]:
    """How every name of this pairing's thread starts; its name; and one with no user's text."""
    bracket, names = tournament.bracket, _raw_names(t, tournament)
    played = sum(pairing.how is not How.BYE for pairing in bracket.pairings[: number + 1])
    start, stage = f"🏟️ {played} · ", table_screens.round_name(t, bracket.players_left(number))
    players = t.listed(names[entrant] for entrant in bracket.seats(number))
    # `without_players` goes by the dots, so the tournament's name may bring none.
    own = f" ({_raw_name(t, tournament.plan).replace('·', '-')})" if tournament.plan.name else ""
    return start, f"{start}{stage}{own} · {players}", f"{start}{stage}"


def without_players(thread_name: str) -> str:
    """For a finished thread, whose name /forget-me could no longer reach."""
    return " · ".join(thread_name.split(" · ")[:2])


def confirm_cancelling(t: Translator, tournament: Tournament) -> Frame:
    if tournament.plan.status is Status.SIGN_UP:
        question = t(
            "Cancel the tournament? Its sign-up is lost, and everyone would have to join again."
        )
    else:
        question = t("Cancel the tournament? Its open matches close, and nobody gets the title.")
    frame = notices.confirm(
        t, question, t("Cancel tournament"), Click(REALLY_CALL_OFF, tournament.id)
    )
    ((yes, no),) = frame.rows
    return replace(frame, rows=[[yes, no._replace(label=t("Keep it"))]])


def confirm_withdrawing(t: Translator, tournament: Tournament) -> Frame:
    question = t(
        "Withdraw from the tournament? Your opponent goes through, and a match that you are "
        "playing counts as a loss."
    )
    if make_rules(tournament.plan.mode, tournament.plan.house, MIN_SEATS).has_choices:
        question += " " + t("After the first card, it costs rating points too.")
    return notices.confirm(t, question, t("Withdraw"), Click(REALLY_WITHDRAW, tournament.id))


def withdrawn(t: Translator) -> Frame:
    return Frame(t("You are out of the tournament."))


def slow_to_show(t: Translator) -> Frame:
    return Frame(t("That is saved. Discord is slow, so it may take a while to show."))


def cancelled(t: Translator) -> Frame:
    return Frame(t(_CALLED_OFF[Status.CANCELLED]))


def _embed(t: Translator, tournament: Tournament, lines: list[str], colour: int) -> discord.Embed:
    heading = "🏟️ " + title(t, tournament.plan)
    embed = discord.Embed(title=heading, description="\n".join(lines), colour=colour)
    return embed.set_footer(text=mark(tournament))


def _raw_name(t: Translator, plan: Plan) -> str:
    """Tidied as a variant's name is."""
    return text.game_name(t, plan.mode, Label(name=plan.name, code=""))


def _raw_names(t: Translator, tournament: Tournament) -> dict[int, str]:
    """Someone who has been forgotten is only "Player"."""
    entrants, bracket = tournament.entrants, tournament.plan.bracket
    numbers = sorted(bracket.seeds if bracket else entrants)
    names = [entrants[number].name if number in entrants else "" for number in numbers]
    return dict(zip(numbers, text.raw_distinct(t, names, _LONGEST_NAME), strict=True))


def _sign_up(t: Translator, tournament: Tournament) -> list[str]:
    plan, names = tournament.plan, _raw_names(t, tournament).values()
    rules = make_rules(plan.mode, plan.house, MIN_SEATS)
    in_force = [*rulebook.differences(t, plan.mode, rules, MIN_SEATS), rulebook.goal(t, rules)]
    lines = [
        t("A knockout for {fewest} to {most}.", fewest=FEWEST_ENTRANTS, most=MOST_ENTRANTS),
        *(f"• {line}" for line in in_force),
        "",
    ]
    if plan.starts_at:
        when = {"when": text.moment(plan.starts_at), "countdown": text.countdown(plan.starts_at)}
        lines.append("⏱️ " + t("It starts {countdown}: {when}", **when))
    else:
        lines.append("⏱️ " + t("It starts when its host clicks **{Start}**."))
    lines.append("🔔 " + t("You are pinged for each match, and forfeit it if you do not come."))
    if not plan.threads:
        lines.append("⚠️ " + t(_NO_THREADS))
    joined = t.plural("{count} has joined", "{count} have joined", len(names))
    listed = " · ".join(map(text.plain, names))
    return [*lines, "", f"**{joined}**\n{listed}" if names else t("Nobody has joined yet.")]


def _bracket(t: Translator, tournament: Tournament) -> list[str]:
    """The latest round first, because that is where people look."""
    bracket = tournament.bracket
    names = {number: text.plain(name) for number, name in _raw_names(t, tournament).items()}
    lines = _ending(t, tournament, names) if tournament.over else _warnings(t, tournament)
    for round in reversed(bracket.rounds):
        told = [line for number in round if (line := _pairing(t, tournament, number, names))]
        pairings = [bracket.pairings[number] for number in round]
        if byes := [names[p.winner] for p in pairings if p.how is How.BYE and p.winner]:
            told.append("▫️ " + t("Byes: {names}", names=t.listed(byes)))
        if all(pairing.decided for pairing in pairings) and len(lines) + len(told) > _MOST_LINES:
            break
        lines += [f"**{table_screens.round_name(t, 2 * len(round))}**", *told] if told else []
    return lines


def _ending(t: Translator, tournament: Tournament, names: Mapping[int, str]) -> list[str]:
    last, heading = tournament.bracket.last_one_in, "## " + t("No champion")
    if last is None:
        return [heading, t("Nobody was left to play the final.")]
    if tournament.champion:
        return ["## 👑 " + t("{name} wins!", name=names[last])]
    if not tournament.bracket.has_played(last):
        words = N_("{name} is the last one in, but only by walkovers. A title is won by playing.")
        return [heading, t(words, name=names[last])]
    return [heading]


def _warnings(t: Translator, tournament: Tournament) -> list[str]:
    plan, lines = tournament.plan, []
    if hitch := next(iter(tournament.hitches.values()), None):
        then = t(
            "No clock runs until a table is there. If none comes in {minutes} min, it is all off.",
            minutes=TABLE_WAITS // 60,
        )
        lines.append(f"{t(_HITCHES[hitch])} {then}")
    if not plan.threads:
        lines.append(t(_NO_THREADS))
    if tournament.has_thread(plan.venue.channel_id):
        sharing = t(
            "Matches here are played one at a time. Any other is closed if it keeps them waiting "
            "for {minutes} min.",
            minutes=PAIRING_WAITS // 60,
        )
        lines.append(sharing)
    return [f"⚠️ {line}" for line in lines]


def _pairing(
    t: Translator, tournament: Tournament, number: int, names: Mapping[int, str]
) -> str | None:
    pairing, seats = tournament.bracket.pairings[number], tournament.bracket.seats(number)
    sides = [names[each] for each in seats]
    if pairing.how is How.BYE or not sides:
        return None
    if len(sides) == 1 and seats[0] in tournament.plan.withdrawn:
        return "▫️ " + t("{name} has withdrawn", name=sides[0])
    if pairing.how is How.NOBODY:
        return "▫️ " + t("Out without playing: {names}", names=t.listed(sides))
    if pairing.how is How.UNOPPOSED:
        return "✅ " + t("**{winner}** had nobody to play", winner=sides[0])
    if pairing.winner is not None:
        (loser,) = (names[each] for each in seats if each != pairing.winner)
        words = _ENDS.get(pairing.how or How.PLAYED, N_("**{winner}** beat {loser}"))
        return "✅ " + t(words, winner=names[pairing.winner], loser=loser)
    if len(sides) == 1:
        return "⏳ " + t("{name} awaits an opponent", name=sides[0])
    line = "⚔️ " + t("{one} v {other}", one=sides[0], other=sides[1])
    return f"{line} <#{pairing.thread_id}>" if pairing.thread_id else line
