import pytest

from tests.docs.following import output_of, steps


@pytest.mark.slow
@pytest.mark.parametrize("page", ["library.md", "house-rules.md"])
def test_every_example_runs(page, tmp_path):
    printed = [output_of(arguments, tmp_path) for arguments in steps(page, tmp_path)]
    assert len(printed) == 2
    assert printed[0].strip()
