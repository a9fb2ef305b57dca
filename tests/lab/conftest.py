import subprocess
import sys

import psutil
import pytest
from click.testing import CliRunner

from tests.web.server import wait_until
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


STALLS = """\
import pathlib, time
games = 0

class Bot:
    def __init__(self):
        global games
        games += 1

    def choose(self, view):
        if games > {after}:
            pathlib.Path("stalled").touch()
            while True:
                time.sleep(0.01)
        return view.legal_moves()[0]
"""


@pytest.fixture
def stalled(tmp_path):
    """Starts a command, and waits until its bot has begun a move that never ends."""
    started = []

    def start(line, after=200):
        (tmp_path / "stalls.py").write_text(STALLS.format(after=after))
        process = subprocess.Popen(
            [sys.executable, "-m", "timebandits", *line.split(), "--games", "1000000", "--json"],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        started.append(process)
        wait_until((tmp_path / "stalled").exists)
        return process, psutil.Process(process.pid).children(recursive=True)

    yield start
    for process in started:
        process.kill()
