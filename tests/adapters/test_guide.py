"""docs/research.md says what the code does."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.following import output_of, steps, with_options
from tests.web.device import Device
from tests.web.server import Server
from timebandits.adapters.batch import Batch
from timebandits.adapters.pettingzoo import env
from timebandits.bots.observation import MOMENT_FIELDS, SEAT_FIELDS

ROOT = Path(__file__).parents[2]
AGENT = "examples.train_agent:bot"
GUIDE = (ROOT / "docs" / "research.md").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("heading", "has_played"),
    [
        ("Gymnasium", lambda names: names["env"].unwrapped.game.is_over),
        ("A batch of games", lambda names: names["observation"].shape == (1024, 77)),
        ("PettingZoo", lambda names: names["table"].game.is_over),
        ("OpenSpiel", lambda names: names["state"].game.is_over),
    ],
)
@pytest.mark.parametrize("is_short", [True, pytest.param(False, marks=pytest.mark.release)])
def test_each_example_plays(heading, has_played, is_short):
    example, names = re.search(f"## {heading}\n.*?```python\n(.*?)```", GUIDE, re.DOTALL)[1], {}
    exec(re.sub(r"(?<=max_simulations=)\d+", "2", example) if is_short else example, names)
    assert has_played(names)


def test_the_table_of_fields_is_the_encoding():
    published = GUIDE.split("## Observations")[1].split("Each [invented]")[0]
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \|", published, re.MULTILINE)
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


def test_the_table_of_roles_is_their_numbering():
    rows = re.findall(r"^\| \d+–\d+ \| (.*) \|", GUIDE.split("## Observations")[0], re.M)  # noqa: RUF001
    assert tuple(", ".join(rows).split(", ")) == Batch(1).actions


@pytest.mark.slow
def test_the_guide_leads_from_training_to_the_arena_and_the_table(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TIMEBANDITS_DATA", str(tmp_path / "data"))
    tiny, followed = {"--minutes": "0.001", "--games": "6"}, []
    for step in steps("research.md", tmp_path):
        words = with_options(step, tiny)
        if words[0] == "-c":
            if "parquet" in words[1]:  # the others have a test of their own
                output_of(words, tmp_path)
        else:
            followed.append(follow(words[2:] if words[1] == "python" else words, tmp_path))
    _, arena, replay, prompt, table, _ = followed
    assert "Rating" in arena and AGENT in arena and "win" in replay
    assert AGENT in prompt and "takes over" not in prompt + table


def follow(words, folder):
    if words[2] == "play":
        command = [sys.executable, "-X", "utf8", *words]
        return subprocess.check_output(command, input="1\n" * 20, encoding="utf-8")
    if words[2] != "serve":
        return output_of(words, folder)
    with Server(folder / "tables", *words[3:]) as server:
        ada = Device(server.url)
        assert AGENT in ada.hello()["levels"]
        with ada.open(ada.create(name="Ada", bots=[AGENT], start=True)) as tab:
            tab.play_to_the_end()
        return server.output
