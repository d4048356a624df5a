import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from bot.analysis import simulation
from bot.cli import simulate as command
from bot.engine.modes import Mode

app = typer.Typer()
app.command()(command.simulate)


def run(flags="", *piles):
    return CliRunner().invoke(app, [*flags.split(), *(f"--pile={pile}" for pile in piles)])


def report(flags="", *piles):
    result = run(f"{flags} --json", *piles)
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


@pytest.mark.parametrize("mode", Mode)
def test_every_mode_plays_and_every_game_is_counted(mode):
    found = report(f"--mode {mode.upper()} --players 3 --games 5 --seed s")
    assert (found["mode"], found["games"], len(found["wins"])) == (mode, 5, 3)
    assert sum(found["wins"]) + found["draws"] == 5
    assert sum(bar["games"] for bar in found["histogram"]) == 5


def test_the_default_is_1000_classic_games_for_two():
    found = report("--rounds 1")
    assert (found["mode"], found["games"], found["players"]) == ("classic", 1000, 2)


def test_each_house_rule_has_a_flag_in_any_letter_case():
    rules = report(
        "--games 1 --face-down DIE --ranking Ace-High --pickup seat-order --out-of-cards LOSE"
        " --ties Trump --decks 2 --half-deck --swap --wilds 2 --rounds 7"
    )["rules"]
    assert rules == {
        "face_down": "die",
        "ranking": "ace-high",
        "pickup": "seat-order",
        "out_of_cards": "lose",
        "ties": "trump",
        "decks": 2,
        "half_deck": True,
        "swap": True,
        "wilds": 2,
        "hand": False,
        "speed": False,
        "rounds": 7,
        "minutes": 0,
    }


@pytest.mark.parametrize("seed", ["0", "héllo♠", "[/bold]", "\udcff"], ids=ascii)
def test_any_text_is_a_seed_that_makes_a_run_repeatable(seed):
    flags = f"--games 3 --seed {seed}"
    assert report(flags) == report(flags)
    assert report(flags)["mean_rounds"] != report(f"{flags}x")["mean_rounds"]
    assert run(flags).exit_code == 0


def test_a_run_without_a_seed_prints_the_one_that_repeats_it():
    found = report("--games 3")
    assert report(f"--games 3 --seed {found['seed']}") == found


def test_given_piles_play_one_game_and_show_how_it_ended():
    found = report("--pickup winner-first", "7s 2s 9s 3s 4s", "7H 2H 9H 3H KH")
    assert (found["games"], found["wins"], found["draws"]) == (1, [0, 1], 0)
    assert (found["mean_rounds"], found["median_rounds"], found["mean_wars"]) == (1, 1, 2)
    assert (found["mean_cards_laid"], found["first_flip_ties"]) == (5, 1)
    assert found["piles"] == ["", "7H 2H 9H 3H KH 7S 2S 9S 3S 4S"]


def test_given_piles_set_the_players_and_have_no_default_limit():
    found = report("--mode hand", "AS", "2H", "3D")
    assert (found["wins"], found["rules"]["rounds"]) == ([1, 0, 0], 0)


@pytest.mark.parametrize(
    ("piles", "wins", "draws"),
    [(("", "2S"), [0, 1], 0), (("", ""), [0, 0], 1), (("AS AS", "AS AS"), [0, 0], 1)],
)
def test_piles_may_be_empty_or_hold_duplicates(piles, wins, draws):
    found = report("", *piles)
    assert (found["wins"], found["draws"]) == (wins, draws)


def test_a_deal_that_cycles_is_reported_as_stopped():
    assert "Stopped at 10,000 rounds" in run("--pickup seat-order", "AS 2S", "2H AH").stdout


def test_piles_are_shuffled_only_when_asked():
    flags, piles = "--games 20 --rounds 1 --seed s", ("AS 2S", "7H 7D")
    assert report(flags, *piles)["wins"] == [20, 0]
    assert min(report(f"{flags} --shuffle-piles", *piles)["wins"]) > 0


def test_a_random_seat_loses_to_the_computer():
    wins = report("--mode hand --games 200 --seed s --random-seat 1")["wins"]
    assert wins[0] < 90 < 110 < wins[1]


def test_the_table_shows_wins_lengths_and_a_histogram():
    lines = [" ".join(line.split()) for line in run("--games 4", "AS", "2H").stdout.splitlines()]
    assert "Seat 1 wins 4 (100.0%)" in lines
    assert "Rounds mean 1.0, median 1, from 1 to 1" in lines
    assert lines[-1] == "1 4 " + "█" * 40


def test_the_histogram_is_drawn_on_a_console_without_unicode():
    result = CliRunner(charset="ascii").invoke(app, ["--games", "3", "--seed", "é"])
    assert "####" in result.stdout


def test_a_long_run_shows_progress_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    command.simulate(games=100, rounds=1, as_json=True)
    printed = capsys.readouterr()
    assert "Playing" in printed.err
    assert json.loads(printed.out)["games"] == 100


@pytest.mark.parametrize(
    ("flags", "piles", "reason"),
    [
        ("", ("AS 1H", "2C"), "'1H' is not a card"),
        ("", ("AS",), "one --pile for each player"),
        ("--players 3", ("AS", "2C"), "one --pile for each player"),
        ("", ("AS " * 5_001, "2C"), "at most 5,000"),
        ("--mode wild", ("AS", "2C"), "takes no wilds"),
        ("--decks 2", ("AS", "2C"), "takes no wilds, --decks"),
        ("--games 0", (), "1 or more"),
        ("--players 0", (), "2 to 8 players"),
        ("--players 9", (), "2 to 8 players"),
        ("--rounds -1", (), "from 0 to 10000"),
        ("--mode low --wilds 3", (), "ace-high"),
        ("--shuffle-piles", (), "needs --pile"),
        ("--mode hand --random-seat 3", (), "from 1 to 2"),
        ("--random-seat 1", (), "a game with choices"),
    ],
)
def test_a_mistake_is_one_line_on_stderr_and_exit_code_2(flags, piles, reason):
    result = run(flags, *piles)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert reason in line


def test_the_command_does_not_load_discord():
    script = "import sys, bot.cli.simulate; print('discord' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_a_level_for_each_seat_plays_there_and_says_so():
    found = report("--mode wild --level easy --level NORMAL --level easy --games 90 --seed s")
    assert found["levels"] == ["easy", "normal", "easy"]
    assert found["wins"][1] == max(found["wins"])
    assert "Seat 1 (hard) wins" in run("--mode hand --level hard --random-seat 2 --games 2").stdout


@pytest.mark.parametrize("flags", ["--level hard", "--players 2" + " --level easy" * 3])
def test_too_few_or_too_many_levels_are_refused(flags):
    result = run(flags)
    assert (result.exit_code, "once for each of the 2 seats" in result.stderr) == (2, True)


def test_a_run_gives_the_same_figures_on_any_number_of_cores(monkeypatch):
    flags = "--mode wild --rounds 6 --level hard --level normal --games 12 --seed s"
    monkeypatch.setattr(simulation, "cores", lambda: 3)
    on_three = report(flags)
    monkeypatch.setattr(simulation, "cores", lambda: 1)
    assert report(flags) == on_three
