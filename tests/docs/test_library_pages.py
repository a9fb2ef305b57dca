import pytest

from tests.docs.following import output_of, steps


@pytest.mark.slow
@pytest.mark.parametrize("page", ["library.md", "house-rules.md"])
def test_every_example_runs(page, tmp_path):
    printed = [output_of(arguments, tmp_path) for arguments in steps(page, tmp_path)]
    assert len(printed) == 2
    assert printed[0].strip()


@pytest.mark.slow
@pytest.mark.parametrize("page", ["../README.md", "deck.md"])
def test_the_python_example_runs(page, tmp_path):
    (example,) = (arguments for arguments in steps(page, tmp_path) if arguments[0] == "-c")
    output_of(example, tmp_path)  # which fails on any error
