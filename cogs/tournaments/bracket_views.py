"""A bracket in words, and as what its picture shows."""

from collections.abc import Mapping

from bot.ui import pictures
from bot.ui.frames import text
from bot.ui.i18n import N_, Translator
from cogs.tournaments import picture, table_screens
from cogs.tournaments.bracket import Hitch, How, Pairing
from cogs.tournaments.names import raw_names
from cogs.tournaments.tournament import (
    PAIRING_WAITS,
    TABLE_WAITS,
    Status,
    Tournament,
)

_MOST_LINES = 24  # Past this, rounds that are over are left out.
_ENDS = {
    How.WALKOVER: N_("**{winner}** by walkover against {loser}"),
    How.AHEAD: N_("**{winner}** was ahead of {loser} when it closed"),
    How.SEEDED: N_("**{winner}** as the better seed than {loser}"),
}
_HITCHES = {
    Hitch.SLOW_THREADS: N_("Discord is making me wait for new threads."),
    Hitch.TROUBLE: N_("Discord is having trouble, so some tables are late."),
    Hitch.REFUSED: N_(
        "Discord will not let me post a table here. "
        "Ask a moderator to check my permissions and AutoMod."
    ),
}
NO_THREADS = N_(
    "I cannot make threads here, so matches will be played in this channel, one at a "
    "time. I need Create Public Threads and Send Messages in Threads."
)


def scene(
    t: Translator, tournament: Tournament, portraits: pictures.Portraits
) -> pictures.Scene | None:
    if tournament.plan.status not in (Status.RUNNING, Status.FINISHED):
        return None
    bracket, names = tournament.bracket, raw_names(t, tournament)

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


def bracket_lines(t: Translator, tournament: Tournament) -> list[str]:
    """The latest round first, because that is where people look."""
    bracket = tournament.bracket
    names = {number: text.plain(name) for number, name in raw_names(t, tournament).items()}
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
        lines.append(t(NO_THREADS))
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
