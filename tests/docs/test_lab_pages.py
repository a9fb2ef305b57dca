import re

import pytest

from tests.docs.following import output_of, steps

pytestmark = pytest.mark.slow


def test_the_labs_examples_run(tmp_path):
    table, swept, script, on_dask = (output_of(it, tmp_path) for it in steps("lab.md", tmp_path))
    assert "Wins by place" in table
    assert "Best: draw = 3" in swept
    assert "draw = 3" in (tmp_path / "best.toml").read_text()
    assert "beyond_noise=True" in script
    assert on_dask == "20000\n"


def test_the_arenas_examples_run_and_their_bots_beat_random(tmp_path):
    levels, thief, searcher, script = (
        output_of(step, tmp_path) for step in steps("arena.md", tmp_path)
    )
    assert re.search(r"normal .*\n easy .*\n random ", levels)
    assert re.search(r"thief:Thief .*\*.*\n random ", thief)
    assert re.search(r"searcher:Searcher .*\n random ", searcher)
    assert script.startswith("Thief ")
    assert len((tmp_path / "thief.py").read_text().splitlines()) <= 10
