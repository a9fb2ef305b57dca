import pytest

from tests.docs.following import output_of, steps
from tests.engine.expansions import RAIDERS
from timebandits import load_rules


@pytest.mark.slow
@pytest.mark.parametrize("page", ["library.md", "house-rules.md"])
def test_every_example_runs(page, tmp_path):
    printed = [output_of(arguments, tmp_path) for arguments in steps(page, tmp_path)]
    assert len(printed) == 2
    assert printed[0].strip()


@pytest.mark.slow
def test_the_example_expansion_is_the_one_in_the_docs_and_runs(tmp_path):
    (simulate,) = steps("inventing.md", tmp_path)
    assert load_rules(tmp_path / "raiders.toml") == RAIDERS
    assert "Robin Hood" in output_of(simulate, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["../README.md", "deck.md"])
def test_the_python_example_runs(page, tmp_path):
    (example,) = (arguments for arguments in steps(page, tmp_path) if arguments[0] == "-c")
    output_of(example, tmp_path)  # which fails on any error
