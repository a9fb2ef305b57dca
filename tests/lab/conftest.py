import sys

import pytest
from click.testing import CliRunner

from timebandits.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, where the module `mine` may be written."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield tmp_path
    sys.modules.pop("mine", None)


@pytest.fixture
def command(folder):
    return lambda line: CliRunner().invoke(main, line, catch_exceptions=False)
