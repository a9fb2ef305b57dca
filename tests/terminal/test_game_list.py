"""The list of saved games."""

import re

import pytest
from rich.cells import cell_len

from tests.terminal.driving import HEIST, TOGETHER, aged, dealt, played_out, run, save, saved
from timebandits.terminal import saves
from timebandits.terminal.game_list import PAGE


@pytest.fixture
def games(data):
    """From the latest: one in play, a damaged one and a finished one."""
    over = played_out(dealt(HEIST))
    everything = tuple(range(len(over.moves)))  # so that a review has nothing to judge
    done = aged(save(data / "games/a.json", over, TOGETHER, stood_in=everything), 30)
    (damaged := data / "games/b.json").write_text("{")
    return aged(save(data / "games/c.json", dealt(HEIST)), 10), aged(damaged, 20), done


def test_a_pipe_gets_every_game_with_its_file_the_latest_first(games):
    _, going, damaged, done = run("games").text.split("•")
    assert f"73 cards left Ada and 1 normal bot {games[0]}" in going
    assert "cannot open b.json: it is truncated" in damaged
    record = saved(games[2])
    assert f"{record.names[record.game.winner]} won Ada and Bo {games[2]}" in done


def test_a_days_heist_is_listed_by_its_day(data):
    save(data / "games/a.json", dealt(HEIST), day="2027-01-31", practice=True)
    assert "Ada (heist of 2027-01-31, practice)" in run("games").text


def test_with_no_games_it_says_how_to_start_one():
    assert "no saved games yet" in run("games").text


@pytest.mark.parametrize("typed", ["1", "resume 1"])
def test_a_number_resumes_that_game(person, games, typed):
    run("games", typing=[typed, "time holes"])
    assert saved(games[0]).game.moves == ["Time Holes"]


def test_a_replay_and_a_review_lead_back_to_the_list(person, games):
    text = run("games", typing=["replay 3", "quit", "review 3"]).text
    _, replayed, reviewed, _ = text.split("Saved games")
    assert "Replay" in replayed and "Chance of winning" in reviewed


@pytest.mark.parametrize(
    ("typed", "why"),
    [("2", "truncated"), ("review 1", "not finished"), ("4", "from 1 to 3"), ("eat 1", "1 to 3")],
)
def test_a_bad_choice_is_explained_and_another_can_be_made(person, games, typed, why):
    result = run("games", typing=[typed, "1", "time holes"])
    assert why in result.text.partition(">")[2]
    assert saved(games[0]).game.moves == ["Time Holes"]


def test_of_200_games_only_the_pages_that_are_shown_are_read(person, data, monkeypatch):
    game = dealt(HEIST)
    for age in range(200):
        aged(save(data / f"games/{age}.json", game), age)
    opened, read = [], saves.read_start
    monkeypatch.setattr(saves, "read_start", lambda *args: opened.append(args[0]) or read(*args))
    text = run("games", typing=["more", "quit"]).text
    assert re.findall(r"\d+ to \d+ of 200", text) == ["1 to 10 of 200", "11 to 20 of 200"]
    assert [int(path.stem) for path in opened] == list(range(2 * PAGE))


@pytest.mark.parametrize("width", [30, 64, 80])
def test_the_list_fits_the_terminal(person, games, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    output = run("games").output
    assert max(map(cell_len, output.splitlines())) <= width and "…" not in output
