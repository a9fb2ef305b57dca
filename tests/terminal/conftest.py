import pytest

from tests.terminal.driving import Terminal
from timebandits.terminal.screen import Screen


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """A data folder of the test's own, and an ordinary 80-column terminal."""
    monkeypatch.setenv("TIMEBANDITS_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "data"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def terminal():
    """Starts the program in a real pseudo-terminal."""
    pytest.importorskip("termios")
    started = []

    def start(*args):
        started.append(Terminal(*args))
        return started[-1]

    yield start
    for each in started:
        each.child.close(force=True)


@pytest.fixture
def person(monkeypatch):
    """`run` passes for someone at a terminal that has no line editing."""
    monkeypatch.setattr(Screen, "is_interactive", True)
    monkeypatch.setattr(Screen, "can_edit", False)
