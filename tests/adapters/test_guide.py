"""docs/research.md says what the code does."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from timebandits.adapters.pettingzoo import env
from timebandits.bots.observation import MOMENT_FIELDS, SEAT_FIELDS

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "research.md").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    "code", re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL), ids=["PettingZoo", "OpenSpiel"]
)
def test_each_example_plays_a_game_to_its_end(code):
    names = {}
    exec(code, names)
    assert (names.get("table") or names["state"]).game.is_over


def test_the_table_of_fields_is_the_encoding():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \|", GUIDE.split("## Observations")[1], re.MULTILINE)
    assert [(name, int(length)) for name, length in rows] == [*MOMENT_FIELDS, *SEAT_FIELDS]


def test_the_table_of_actions_is_their_numbering():
    moves, listed = env().moves, []
    for first, last, meaning in re.findall(r"^\| (\d+)(?: to (\d+))? \| (.*) \|", GUIDE, re.M):
        row = moves[int(first) : int(last or first) + 1]
        listed += row
        if meaning.startswith(("A ", "An ")):
            assert all(move.card.kind in meaning for move in row)
        else:
            assert meaning.replace("`", "") == ", ".join(map(str, row))
    assert listed == list(moves)


@pytest.mark.slow
def test_the_training_example_runs():
    pytest.importorskip("sb3_contrib", reason="needs the extra `train`")
    command = [sys.executable, ROOT / "examples" / "train_ppo.py", "--steps=1", "--games=5"]
    assert re.search(r"beat random in \d of 5 games", subprocess.check_output(command, text=True))
