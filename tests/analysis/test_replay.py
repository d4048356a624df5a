import json
from dataclasses import asdict

import pytest

from bot.analysis.record import MAX_RECORD_BYTES, RecordError, write_record
from bot.analysis.replay import replay, verify
from bot.engine import game
from bot.engine.cards import code
from bot.engine.chance import fingerprint
from bot.engine.rules import Rules
from tests.engine.table import play_out

RULES = Rules(hand=True, rounds=100)
END = game.deal(RULES, 2, "abc")
LINES = play_out(END)
PLACES = [seat.place for seat in END.seats]
COUNTS = [seat.count() for seat in END.seats]
RECORD = write_record(RULES, 2, "abc", LINES, PLACES, COUNTS)
MOVES = json.loads(RECORD)["moves"]


def altered(**fields):
    return json.dumps(json.loads(RECORD) | fields).encode()


def refusal(record):
    with pytest.raises(RecordError) as caught:
        verify(record)
    reason = str(caught.value)
    assert reason.isprintable()
    assert len(reason) < 120
    return reason


def test_a_record_replays_to_its_result():
    verified = verify(RECORD)
    assert (verified.rules, verified.seats) == (RULES, 2)
    assert (verified.seed, verified.seed_hash) == ("abc", fingerprint("abc"))
    assert (verified.moves, verified.rounds) == (len(LINES), END.rounds)
    assert (list(verified.places), list(verified.counts)) == (PLACES, COUNTS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_saved_again_on_windows_still_verifies(encoding):
    assert verify(RECORD.decode().replace("\n", "\r\n").encode(encoding)) == verify(RECORD)


def test_a_replay_pauses_as_it_goes():
    assert len(list(replay(RECORD))) == len(LINES) // 50 > 1


def test_the_size_limit_fits_10000_rounds_of_8_picks_twice_over_and_discord():
    lines = ["pick 8 10S"] * 8 * 10_000 * 2
    record = write_record(RULES, 8, "f" * 64, lines, [1] * 8, [13] * 8)
    assert len(record.decode().replace("\n", "\r\n").encode("utf-16")) < MAX_RECORD_BYTES < 10 << 20


def test_a_legal_but_different_pick_is_named():
    hand = game.deal(RULES, 2, "abc").seats[1].hand
    other = next(p for p in (f"pick 2 {code(card)}" for card in hand) if p != LINES[1])
    moves = [MOVES[0], MOVES[1].replace(LINES[1], other), *MOVES[2:]]
    assert refusal(altered(moves=moves)).startswith("Move 2 was altered")


def test_a_flip_of_other_cards_is_named_even_when_the_checksums_are_made_to_fit():
    lines = play_out(game.deal(Rules(rounds=5), 2, "abc"))
    forged = write_record(Rules(rounds=5), 2, "abc", [*lines[:2], "flip AS AS"], [1, 2], [0, 0])
    assert refusal(forged) == f'Move 3 differs: the replay gives "{lines[2]}".'


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"moves": MOVES[:-1]}, "before the match is over"),
        ({"moves": []}, "before the match is over"),
        ({"moves": [*MOVES, MOVES[0]]}, f"Move {len(MOVES) + 1} comes after the end"),
        ({"moves": [MOVES[1], MOVES[0], *MOVES[2:]]}, "Move 1 was altered"),
        ({"moves": [MOVES[0], *MOVES]}, "Move 2 is not possible"),
        ({"moves": ["pick 1 \x1b[2J 00000000"]}, "Move 1 is not written as a move"),
        ({"moves": ["pick 9 AS 00000000"]}, "Move 1 is not written as a move"),
        ({"rules": asdict(RULES) | {"minutes": 5}}, "do not match the checksum"),
        ({"rules": asdict(RULES) | {"ties": "all"}}, "do not match the checksum"),
        ({"rules": asdict(RULES) | {"decks": 10**9}}, "decks must be 1 or 2"),
        ({"rules": asdict(RULES) | {"jokers": 2}}, "does not belong"),
        ({"rules": {}}, "rules, seats or seed were altered"),
        ({"seats": 3}, "do not match the checksum"),
        ({"seats": 10**9}, "2 to 8 players"),
        ({"seed": "abd"}, "does not match its hash"),
        ({"seed_hash": fingerprint("abd")}, "does not match its hash"),
        ({"seed": "abd", "seed_hash": fingerprint("abd")}, "do not match the checksum"),
        ({"seed": "a\nb", "seed_hash": fingerprint("a\nb")}, "not a short line"),
        ({"result": {"places": PLACES[::-1], "counts": COUNTS}}, f"the places {PLACES}"),
        ({"result": {"places": PLACES, "counts": [1, 51]}}, f"the counts {COUNTS}"),
        ({"result": {"places": list(map(float, PLACES)), "counts": COUNTS}}, "result differs"),
        ({"format": 2, "more": 1}, "newer release"),
        ({"rules_version": 99}, "newer release"),
        ({"winner": "me"}, "does not belong"),
    ],
)
def test_an_altered_record_is_refused_with_the_cause(fields, reason):
    assert reason in refusal(altered(**fields))


@pytest.mark.parametrize(
    "junk", [None, 1.0, -7, "\ud800", "\x1b" * 5_000, [[]], [None], {"a": {}}], ids=range(8)
)
def test_a_wrong_value_anywhere_is_refused_and_not_echoed(junk):
    records = [altered(**{name: junk}) for name in json.loads(RECORD)]
    records += [altered(rules=asdict(RULES) | {name: junk}) for name in asdict(RULES)]
    records += [altered(moves=[junk]), altered(result={"places": junk, "counts": junk})]
    assert all(refusal(record) for record in [*records, json.dumps(junk).encode()])


def test_true_is_not_a_number():
    assert "format" in refusal(altered(format=True))
    assert "decks" in refusal(altered(rules=asdict(RULES) | {"decks": True}))


def test_a_record_cut_off_anywhere_is_refused():
    assert all("cut off" in refusal(RECORD[:end]) for end in range(0, len(RECORD) - 1, 13))


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        pytest.param(RECORD + b" " * MAX_RECORD_BYTES, "too big", id="oversized"),
        pytest.param(b'{"moves":' + b"[" * 200_000, "nested too deeply", id="nested"),
        pytest.param(b'{"format":' + b"9" * 5_000 + b"}", "cannot take", id="long number"),
        pytest.param(b"\x89PNG\r\n\x1a\n", "not text", id="picture"),
        pytest.param(RECORD.replace(b"{", b'{"seed": "x",', 1), "twice", id="repeated field"),
    ],
)
def test_a_file_that_is_no_record_is_refused(record, reason):
    assert reason in refusal(record)
