import pytest

from tests.web import stand_in
from tests.web.server import Server


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Fails if it logged anything: nothing that a device sends should make it."""
    with Server(tmp_path_factory.mktemp("server") / "data") as running:
        yield running
        assert running.output.endswith("Press Ctrl-C to stop.\n")


@pytest.fixture
def tunnel(tmp_path, monkeypatch):
    """Puts a stand-in for cloudflared first on the PATH."""
    return stand_in.install(tmp_path / "bin", monkeypatch)
