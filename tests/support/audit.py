"""Checking a screen's text against a replay of the match's record, until no number is left."""

import re
from dataclasses import dataclass, field

from bot.engine import notation
from bot.engine.cards import label
from bot.engine.game import deal, play
from bot.engine.moves import legal_moves
from bot.engine.state import Ending

NAME = r"(Alice|Bob|Carol|(?:Pip|Otto|Nyx)(?: [A-H](?![♠♥♦♣]))?)"
CARD = r"(?:10|[2-9JQKA])[♠♥♦♣]"
WAR_TITLE = re.compile(r"⚔️ (?:\S+ w|W)ar in round (\d+)")


@dataclass
class Replay:
    """The engine alone, fed the seed and the logged moves."""

    state: object
    names: list
    rounds: dict = field(default_factory=dict)  # The finished ones, by number.
    given_up: set = field(default_factory=set)
    played: int = 0
    counts: list = field(default_factory=list)  # Each time that the score was plain to see.
    ratings: dict = field(default_factory=dict)  # Before and after, by seat, from the database.
    new_badges: list = field(default_factory=list)  # How many, for each who has any.

    @classmethod
    def of(cls, match, names):
        replay = cls(deal(match.rules, len(names), match.game.chance.seed), names)
        replay.dealt = [seat.count() for seat in replay.state.seats]
        held = [seat.pile + seat.hand + seat.wilds for seat in replay.state.seats]
        replay.aces = [sum(label(card)[0] == "A" for card in cards) for cards in held]
        return replay

    def catch_up(self, lines):
        for line in lines[self.played :]:
            if finished := play(self.state, notation.read(line)):
                self.rounds[finished.number] = finished
                if line.startswith("resign"):
                    self.given_up.add(finished.number)
                self.counts.append(finished.counts)
            elif self.state.rules.speed:
                self.counts.append([seat.count() for seat in self.state.seats])
        self.played = len(lines)

    def round(self, number):
        """It has `layers` and `wilds`, whether it is finished or on the table."""
        on_the_table = self.state.layers and number == self.state.rounds
        return self.state if on_the_table else self.rounds[number]

    def pot(self, number):
        round = self.round(number)
        return sum(len(seat.laid) for seat in round.seats) if round is self.state else round.pot

    def cards(self, number, name):
        """Those that this player has face up in that round."""
        round, seat = self.round(number), self.names.index(name)
        up = [layer.up[seat] for layer in round.layers if seat in layer.up]
        return [label(card) for card in up + [card for by, card in round.wilds if by == seat]]


class Page:
    """Text from which each claim is struck out as it is checked."""

    def __init__(self, text):
        self.text = text

    def claims(self, pattern):
        found = [match.groups() for match in re.finditer(pattern, self.text)]
        self.text = re.sub(pattern, "", self.text)
        return [[int(g) if g and g.isdigit() else g for g in groups] for groups in found]

    def assert_nothing_is_left(self):
        assert not re.search(r"\d", self.text), f"Unchecked: {self.text}"


def audit(text, replay):
    """Returns the rounds whose war has its result on this screen."""
    page = Page(text)
    told = _audit_ending(page, replay)
    table, *wars = WAR_TITLE.split(page.text)
    _audit_table(Page(table), replay)
    return told | _audit_wars(wars, replay)


def _audit_ending(page, replay):
    """A finished match tells the round that decided it. Returns the rounds that it tells."""
    state, told = replay.state, set()
    if not state.ending:
        return told
    heading = rf"(?:{WAR_TITLE.pattern}|🏁 .+)\n"
    for war, cards, outcome in page.claims(rf"{heading}(.+)\n((?:✨.+\n)*.+)"):
        round = replay.rounds[war or state.rounds]
        assert bool(war) == bool(round.wars)
        turned = Page(cards)
        shown = {row[0]: row[1].split() for row in turned.claims(rf"{NAME}((?: {CARD})+)")}
        turned.assert_nothing_is_left()
        for name, up in shown.items():
            seat = replay.names.index(name)
            assert up == [label(layer.up[seat]) for layer in round.layers if seat in layer.up]
        assert len(shown) >= min(3, len(round.fighters or round.layers[0].up))
        assert re.findall(rf"{NAME} (?:played|answered with) a wild ({CARD})", outcome) == [
            (replay.names[seat], label(card)) for seat, card in round.wilds
        ]
        result = Page(re.sub(r"first by [\d,]+ ms", "", outcome))
        assert _audit_round(result, replay, round.number)
        result.assert_nothing_is_left()
        told.add(round.number)
    decided = state.ending is not Ending.RESIGNATION and replay.rounds.get(state.rounds)
    assert not decided or decided.number in told
    assert bool(page.claims("Then piles were swapped")) == bool(decided and decided.swapped)
    return told


def _audit_wars(wars, replay):
    told = set()
    for number, war in zip(map(int, wars[::2]), wars[1::2], strict=True):
        page = Page(re.sub(r"Match \w{10}", "", war))
        _audit_war(page, replay, number)
        if _audit_round(page, replay, number):
            told.add(number)
        page.assert_nothing_is_left()
    return told


def audit_panel(text, replay, name):
    page, state = Page(text), replay.state
    seat = replay.names.index(name)
    _audit_ending(page, replay)
    for number, cards in page.claims(r"for round (\d+)\. You have (\d+) card"):
        assert (number, cards) == (state.rounds + (not state.layers), state.seats[seat].count())
    for (card,) in page.claims(rf"You picked ({CARD})"):
        assert card == label(state.seats[seat].pick)
    for (card,) in page.claims(rf"You played ({CARD})"):
        assert card == replay.cards(state.rounds, name)[-1]
    for (cards,) in page.claims(r"The war took (.+) from your hand"):
        assert cards.split() == [
            label(c) for layer in state.layers for c in layer.down.get(seat, ())
        ]
    for cards, pot in page.claims(r"a wild over (.+) to take the pot of (\d+)"):
        assert (cards.split(), pot) == (
            [*map(label, state.showing.values())],
            replay.pot(state.rounds),
        )
    _audit_swaps(page, replay)
    if state.rounds:
        _audit_round(page, replay, state.rounds)
    page.assert_nothing_is_left()


def audit_review(text, replay):
    """The odds are sampled, and have tests of their own."""
    review, *war = WAR_TITLE.split(text.partition("🎲 The odds")[0])
    page, seat_of, rounds = Page(review), replay.names.index, replay.rounds.values()
    page.claims(rf"match[ :]\w{{10}}|{replay.state.chance.seed}")
    for name, aces, wilds in page.claims(rf"{NAME} · (\d) aces? dealt(?: · (\d) wild)?"):
        played = sum(wild.seat == seat_of(name) for round in rounds for wild in round.wilds)
        assert (aces, wilds or 0) == (replay.aces[seat_of(name)], played)
    _audit_highlights(page, replay)
    ((wars,),) = page.claims(r"The match had (\d+) war") or [(0,)]
    assert wars == sum(round.wars > 0 for round in rounds)
    for one, wins, losses, other in page.claims(rf"{NAME} (\d)–(\d) {NAME}"):
        first, second = (replay.state.seats[seat_of(name)].place for name in (one, other))
        assert (wins, losses) == (first < second, first > second)
    if replay.state.rounds in replay.rounds:
        page.claims(r"first by [\d,]+ ms")
        _audit_round(page, replay, replay.state.rounds)
    page.assert_nothing_is_left()
    assert _audit_wars(war, replay) == {*[r.number for r in rounds if r.wars][-1:]}


def _audit_highlights(page, replay):
    seat_of, rounds = replay.names.index, replay.rounds.values()
    for names, pot in page.claims(r"💰 (.+) took (?:the biggest pot,|a pot of) (\d+)"):
        assert pot == max(round.pot for round in rounds)
        won = [r for r in rounds if len(r.takers) == 1 and r.number not in replay.given_up]
        takers = {replay.names[round.takers[0]] for round in won if round.pot == pot}
        assert {*re.findall(NAME, names)} == takers
    for name, gap in page.claims(rf"{NAME} (?:made a comeback from (\d+)|was never behind)"):
        assert (gap or 0) == max(max(counts) - counts[seat_of(name)] for counts in replay.counts)


def _audit_badges(page, replay):
    for (line,) in page.claims(r"🏅 (.+)"):
        told = Page(line)
        assert all(more + 1 in replay.new_badges for (more,) in told.claims(r"\+(\d+)"))
        assert told.claims(r"(\d) players") in ([], [[len(replay.new_badges)]])
        told.assert_nothing_is_left()


def _number(written):
    return int(str(written).replace("−", "-").replace("±", "").replace(",", ""))


def _audit_swaps(page, replay):
    for times, last in page.claims(r"swapped (?:(\d+) times, last )?after round (\d+)"):
        swaps = [round.number for round in replay.rounds.values() if round.swapped]
        assert last == max(swaps)
        assert (times or 1) <= len(swaps)


def _audit_table(page, replay):
    state, seat_of = replay.state, replay.names.index
    rules = state.rules
    page.claims(r"Seed hash \w+|Match \w{10}|<t:\d+:R>|first by [\d,]+ ms")
    for (rounds,) in page.claims(r"Unrated: that takes (\d+)"):
        assert state.rounds < rounds == 10
    for name, rating, change in page.claims(
        rf"(?<=[🥇🥈🥉\d] )(?={NAME}.* · rated ([\d,]+) \((.+?)\))"
    ):
        before, after = replay.ratings[seat_of(name)]
        assert (_number(rating), _number(change)) == (after, after - before)
    page.claims(r"rated [\d,]+ \(.+?\)")
    ((number, limit),) = page.claims(r"(?m)Round (\d+)(?: of (\d+))?(?: · overtime)?$")
    picking = rules.hand and not state.layers
    assert number == (state.rounds if state.ending else max(state.rounds + picking, 1))
    assert limit in (None, rules.rounds)
    for count, what in page.claims(r"· (\d+) (rounds?|flips?|face down|decks?|wilds each)"):
        truth = {"rou": rules.rounds, "fli": rules.rounds, "fac": rules.face_down}
        assert str(count) == str((truth | {"dec": rules.decks, "wil": rules.wilds})[what[:3]])

    mark = "[Ⓐ-Ⓗ] " if len(state.seats) > 2 else ""
    seat_line = (
        rf"(?m)^{mark}{NAME}(?: ({CARD}))?(?: · not in the war)? · (\d+) cards?(?: · (\d) wilds?)?"
    )
    seats = page.claims(seat_line + r"(?: · ([1-9]) known ace)?")
    assert len(seats) == (0 if state.ending else len(state.playing))
    for name, card, cards, wilds, aces in seats:
        seat = state.seats[seat_of(name)]
        theirs = seat.pile + seat.won + seat.hand + seat.laid
        assert (aces or 0) <= sum(label(each)[0] == "A" for each in theirs)
        assert aces or not (state.layers and card and card[0] == "A")
        assert (cards, wilds or 0) == (seat.count(), len(seat.wilds))
        assert card is None or card == replay.cards(state.rounds, name)[-1]
    for medal, name, cards in page.claims(rf"(🥇|🥈|🥉|#\d|▫️) {NAME} · (?:(\d+) cards?|resigned)"):
        seat = state.seats[seat_of(name)]
        if state.rounds:
            assert seat.place == ("🥇🥈🥉".find(medal) + 1 or int(medal[1]))
        assert seat.resigned if cards is None else cards == seat.count()
    for (wilds,) in page.claims(r"· (\d) wilds"):
        assert wilds == rules.wilds

    for first, last in page.claims(r"⏩ (?:In round|Rounds) (\d+)(?: to (\d+))?:"):
        _audit_recap(page, replay, first, last or first)
    _audit_highlights(page, replay)
    _audit_badges(page, replay)
    _audit_own_cards(page, replay)
    _audit_swaps(page, replay)
    if state.rounds and not state.ending:
        _audit_round(page, replay, state.rounds)
    page.assert_nothing_is_left()


def _audit_own_cards(page, replay):
    """What is said to Alice when she plays alone."""
    state = replay.state
    for (cards,) in page.claims(r"The war took (.+) from your hand"):
        assert cards.split() == [label(c) for layer in state.layers for c in layer.down.get(0, ())]
    for (card,) in page.claims(
        rf"💡 Click (?:\w+(?:, and (?:save|keep)|: a higher wild could top your) )?({CARD})"
    ):
        verb = "pick" if state.rules.hand else "wild"
        assert notation.read(f"{verb} 1 {card}") in legal_moves(state, 0)
    for card, fate in page.claims(rf"Your ({CARD}) (joins|went)"):
        assert card == replay.cards(state.rounds, "Alice")[-1]
        assert (0 in state.last.takers) == (fate == "joins")
    for (wilds,) in page.claims(r"You never played (\d)"):
        assert wilds == len(state.seats[0].wilds)
    if page.claims("You have no wilds left"):
        assert not state.seats[0].wilds


def _audit_recap(page, replay, first, last):
    rounds = [replay.rounds[number] for number in range(first, last + 1)]
    before = replay.rounds[first - 1].counts if first > 1 else replay.dealt
    for name, pots, change in page.claims(rf"{NAME} took (\d+) pots? \((\S+)\)"):
        seat = replay.names.index(name)
        assert pots == sum(seat in round.takers for round in rounds)
        assert _number(change) == rounds[-1].counts[seat] - before[seat]
    ((wars,),) = page.claims(r"That included (\d+) war") or [(0,)]
    assert wars == sum(round.wars > 0 for round in rounds)


def _audit_war(page, replay, number):
    layers, seat_of = replay.round(number).layers[1:], replay.names.index
    laid = [{s: len(d) for s, d in layer.down.items() if s not in layer.short} for layer in layers]
    for (cards,) in page.claims(r"(\d) cards? each goe?s? face down"):
        assert {cards} in [set(layer.values()) for layer in laid]
    for name, cards in page.claims(rf"{NAME} lays (\d) cards? face down"):
        assert cards in [layer.get(seat_of(name)) for layer in laid]
    if rolls := page.claims(r"The die shows (\d)"):
        assert rolls == [[layer.roll] for layer in layers]
    for name, cards in page.claims(rf"{NAME} (?:had|lost|lost .+?, with) ((?:{CARD} )+)face down"):
        assert number in replay.rounds, "cards are shown that are still face down"
        down = [card for layer in layers for card in layer.down.get(seat_of(name), ())]
        assert cards.split() == list(map(label, down))


def _audit_round(page, replay, number):
    """Returns whether it says who took the pot."""
    for (pot,) in page.claims(r"(?:fight for|pot holds|heap holds) (\d+) card"):
        assert pot == replay.pot(number)
    for name, card in page.claims(rf"{NAME} (?:(?:played|answered with) a wild )?({CARD})"):
        assert card in replay.cards(number, name)
    taken = page.claims(
        rf"{NAME} (?:slapped ?, and takes|takes|cannot fight on, and share) (\d+) card"
    )
    for name, pot in taken:
        assert replay.names.index(name) == replay.rounds[number].takers[-1]
        assert pot == replay.pot(number)
    return bool(taken)
