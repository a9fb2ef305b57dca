import re

import pytest

from tests.docs.following import output_of, steps, with_options

pytestmark = pytest.mark.slow


def test_the_labs_examples_run(tmp_path):
    *examples, _on_dask = steps("lab.md", tmp_path)
    table, swept, script = (output_of(it, tmp_path) for it in examples)
    assert "Wins by place" in table
    assert "Best: draw = 3" in swept
    assert "draw = 3" in (tmp_path / "best.toml").read_text()
    assert "beyond_noise=True" in script


@pytest.mark.release
def test_the_labs_example_runs_on_a_cluster(tmp_path):
    *_, on_dask = steps("lab.md", tmp_path)
    assert output_of(on_dask, tmp_path) == "20000\n"


@pytest.mark.parametrize("fewer", [{"--games": "4"}, pytest.param({}, marks=pytest.mark.release)])
def test_the_arenas_examples_run_and_their_bots_beat_random(tmp_path, fewer):
    levels, thief, searcher, script = (
        output_of(with_options(step, fewer) if "searcher:Searcher" in step else step, tmp_path)
        for step in steps("arena.md", tmp_path)
    )
    assert re.search(r"normal .*\n easy .*\n random ", levels)
    assert re.search(r"thief:Thief .*\*.*\n random ", thief)
    assert re.search(r"searcher:Searcher .*\n random ", searcher)
    assert script.startswith("Thief ")
    assert len((tmp_path / "thief.py").read_text().splitlines()) <= 10
