"""Each kind of training runs for a moment, and writes what the bots can read."""

import numpy as np
import pytest

from timebandits import load_rules
from timebandits.bots.neural.network import Network, weights_file
from training import matches, tune_normal

pytestmark = pytest.mark.release


@pytest.fixture
def learner(monkeypatch):
    pytest.importorskip("torch", reason="check.py --release installs it")
    from training import learner

    monkeypatch.setattr(matches, "GAMES", 448)
    monkeypatch.setattr(learner, "STEPS", 4)
    # These are for a process that does nothing else.
    monkeypatch.setattr(learner.torch, "set_flush_denormal", lambda _: None)
    return learner


@pytest.mark.parametrize(("players", "preset"), [(3, "published"), (2, "legends"), (3, "legends")])
def test_self_play_goes_on_from_the_shipped_weights(learner, players, preset, tmp_path):
    rules, path = load_rules(preset), tmp_path / "weights.npz"
    games, shipped = matches.mixed_matches(players == 2, rules, 1), weights_file(players, rules)
    learner.train(games, 0.001, path, shipped)
    before, after = (Network(players, rules, it).preferences(games.rows) for it in (shipped, path))
    assert not np.array_equal(before, after)
    assert np.mean(before.argmax(1) == after.argmax(1)) > 0.8


def test_the_instinct_wins_half_of_its_games_against_itself(learner):
    from training.best_response import share_won

    share, games = share_won(Network(2, load_rules("published")), batches=1)
    assert abs(share - 0.5) < 2 / games**0.5


def test_tuning_rewrites_one_set_of_normals_habits(tmp_path, monkeypatch):
    before = tune_normal.HABITS.read_text().splitlines()
    monkeypatch.setattr(tune_normal, "HABITS", tmp_path / "habits.py")
    monkeypatch.setattr(tune_normal, "GAMES", 100)
    tune_normal.HABITS.write_text("\n".join(before))
    tune_normal.rewrite(True, tune_normal.tune(True, 1))
    after = tune_normal.HABITS.read_text().splitlines()
    assert after != before
    assert [it.partition(" if duel")[2] for it in after] == [
        it.partition(" if duel")[2] for it in before
    ]
