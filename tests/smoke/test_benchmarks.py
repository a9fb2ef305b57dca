"""Each benchmark runs, at a tiny size. Peers that only the extra `bench` installs are left out.

Those of the coach, the strategy guide and expansions are run by the tests of their subjects.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import balance, batch, bots, engine, environments
from timebandits.adapters.pettingzoo import env

pytestmark = pytest.mark.release


@pytest.mark.parametrize(
    ("line", "figure"),
    [
        ("lab --games 2000 --repeats 1", r"\dx"),
        ("links --games 2 --hard 1", "1 of 1 games"),
        ("old_games --games 20", r"\d MB"),
        ("prices --games 20", r"'rob': 1} +4( +[\d.]+%){5} rise \d"),
        ("ratings --matches 1", r"normal against easy, 200 games: \d"),
        ("tables --alone --tables 2 --rate 0", r"CPU second +[\d,.]+"),
        ("workshop --games 2000", r"A fair price: \d"),
        ("ismcts --deals 1 --simulations 2 --jobs 1", r"\d%"),
        pytest.param(
            "guests --runs 1",
            r"In the lobby after \d",
            marks=pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="needs root"),
        ),
        ("journey --games 2 castiglione", r"won +\d"),
        ("site_import --games 2", r"2 games: \d"),
        ("site_speed long --runs 1 --mbit 1000 --ms 0", r"The slips of a game .* \| \d"),
        ("everything --seed 1 import invitation", r"\| Invitation \| phone \| 83 cards \| \d"),
        ("everything --seed 1 --usual guest", r"3 guests, \d+ moves \| \d|needs root"),
        (
            "everything --seed 1 --usual 'links, b' 'link, b' 'challenge, b' 'chapter, b'",
            r"(?s)(browser \| [^|]+ moves \| \d.*){4}",
        ),
        ("everything --seed 1 --usual 'card list' pack", r"(?s)(cards \| \d.*){8}"),
    ],
    ids=lambda text: text.split()[0] if " --" in text else "",
)
def test_a_benchmark_prints_its_figures(line, figure):
    command = [sys.executable, "-m", *shlex.split(f"benchmarks.{line}")]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert re.search(figure, done.stdout) and not done.returncode, done.stdout + done.stderr


def test_the_engine_is_compared_with_its_peer(capsys, monkeypatch):
    monkeypatch.setattr(engine, "ROUNDS", 1)
    engine.compare("Loop", lambda: engine.our_loop(20), lambda: engine.their_loop(20))
    assert re.fullmatch(r"Loop +[\d,]+ +[\d,]+ +[\d.]+x\n", capsys.readouterr().out)


def test_our_side_of_the_environments_makes_steps():
    assert batch.steps_a_second(batch.ours(in_numpy=True), 0.01) > 0
    assert environments.steps_a_second(lambda: environments.aec_game(env(2)), 0.01) > 0


def test_bots_and_presets_are_measured(capsys):
    bots.match(bots.flat_5ms, bots.estimating, games=2)
    balance.table("normal", 40, ["fair"])
    printed = capsys.readouterr().out
    assert "flat_5ms" in printed and "| 6 | fair |" in printed
