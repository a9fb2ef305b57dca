"""What a finished game offers."""

import pytest

from tests.terminal.driving import HEIST, TOGETHER, dealt, played_out, run, save, saved
from timebandits import Rules


@pytest.fixture
def finished(file):
    game = played_out(dealt(HEIST, rules=Rules(hand_limit=6)))
    everything = tuple(range(len(game.moves)))  # so that a review has nothing to judge
    return save(file, game, TOGETHER, heights=(1, 0), stood_in=everything)


def test_a_rematch_keeps_the_seats_rules_and_heights_and_deals_afresh(person, finished, data):
    before = finished.read_bytes()
    text = run("play", "--resume", finished, typing=["rematch"]).text
    old, (new,) = saved(finished), map(saved, (data / "games").iterdir())
    assert (new.participants, new.game.rules) == (TOGETHER, old.game.rules)
    assert new.game.deck != old.game.deck and new.occasion.stood_in == ()
    assert "Bo is the shortest" in text.partition("What next?")[2]
    assert finished.read_bytes() == before


def test_the_review_and_the_replay_lead_back_to_the_offer(person, finished):
    typing = ["review Zed", "review bo", "replay", "quit", ""]
    result = run("play", "--resume", finished, typing=typing)
    _, refused, reviewed, replayed, last = result.text.split("What next?")
    assert "nobody is called 'Zed'" in refused
    assert "Bo's play" in reviewed
    assert "Replay" in replayed
    assert f"timebandits review {finished}" in last and result.exit_code == 0


def test_one_move_too_many_starts_nothing(person, finished, data):
    assert "The game is over." in run("play", "--resume", finished, typing=["1", "again"]).text
    assert not data.exists()


def test_a_pipe_is_offered_nothing(finished, data):
    result = run("play", "--resume", finished, typing=["rematch"])
    assert result.exit_code == 0 and "What next?" not in result.text
    assert not data.exists()
