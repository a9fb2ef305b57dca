"""Work that is done again takes no more memory: servers and training runs go on for days."""

import gc
import sys
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest

from scripts.environment import ROOT, SETTINGS
from tests.engine.expansions import RAIDERS
from timebandits import Game, make_bot
from timebandits.adapters.batch import Batch
from timebandits.adapters.pettingzoo import env
from timebandits.coach import chances, hint, review
from timebandits.engine import PRESETS, PUBLISHED
from timebandits.lab import arena, simulate


def played(level, players=2, rules=PUBLISHED, **options):
    game, bot = Game(players, seed=1, rules=rules), make_bot(level, seed=1, **options)
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def coaching():
    game = played("easy")
    for moves in range(0, len(game.moves), 10):
        then = game.rewound(moves)
        hint(then.view(then.to_move))
    chances(game)
    review(game, 0)


def observing():
    table = env(players=2)
    table.reset(seed=1)
    for _ in range(200):
        table.observe(table.agent_selection)
        table.state()


def stepping():
    batch = Batch(4, seed=1, clues=True)
    batch.reset()
    for _ in range(200):
        batch.step(batch.sample())
        batch.advice("normal")
        batch.state()


WORK = {
    "a game": partial(played, "normal"),
    "hard": partial(played, "hard", search=8),
    "hard under legends": partial(played, "hard", 4, PRESETS["legends"], search=2),
    "hard under Raiders": partial(played, "hard", 4, RAIDERS, search=2),
    "the coach": coaching,
    "simulate": partial(simulate, players=4, games=200, seed=1, jobs=1),
    "the arena": partial(arena, ["normal", "easy"], games=200, seed=1, jobs=1),
    "PettingZoo": observing,
    "a batch": stepping,
}


def blocks_after(work):
    work()
    gc.collect()
    return sys.getallocatedblocks()


@pytest.fixture
def fresh_heap():
    """Else each collection would go through all that earlier tests have left in memory."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.mark.slow
@pytest.mark.usefixtures("fresh_heap")
@pytest.mark.parametrize("name", WORK)
def test_doing_it_again_keeps_nothing_more(name):
    counts = [blocks_after(WORK[name]) for _ in range(4)]
    # Caches fill at first, and another thread may allocate at any time. A leak grows every time.
    assert min(after - before for before, after in pairwise(counts)) < 50


def test_only_compiled_modules_make_vecs():
    """Compiled code never frees a vec that interpreted code hands it."""
    users = {
        path.relative_to(ROOT)
        for path in (ROOT / "src").rglob("*.py")
        if "from librt.vecs import" in path.read_text(encoding="utf-8")
    }
    assert users <= set(map(Path, SETTINGS["tool"]["timebandits"]["compiled"]))
    assert users
