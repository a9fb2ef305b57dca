"""The strategy guide says the same everywhere, and only what has been measured."""

from pathlib import Path

import pytest

from benchmarks import strategy as measured
from timebandits.text.strategy import CLAIMS

SAID = {name: words for claims in CLAIMS.values() for name, words in claims.items()}


def test_the_page_and_the_table_make_the_claims_that_are_measured():
    page = (Path(__file__).parents[2] / "docs/strategy.md").read_text("utf-8")
    assert SAID.keys() == measured.CLAIMS.keys()
    assert all(words in page for words in SAID.values())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["shield", "late", "stay", "parts", "trapped", "cheap"])
@pytest.mark.parametrize("games", [200, pytest.param(400, marks=pytest.mark.release)])
def test_the_weightier_claims_show_even_in_a_few_games(name, games):
    _, least, _ = measured.worth(measured.CLAIMS[name], players=2, games=games)
    assert least > 0
