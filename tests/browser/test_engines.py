"""The table works in Firefox and in Safari's engine, as it does in Chromium."""

import pytest

from tests.browser.engines import ENGINES, play_a_whole_game
from tests.web.server import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("engines") / "data") as server:
        yield server.url


@pytest.fixture(scope="module", params=ENGINES)
def engine(request, tmp_path_factory):
    with ENGINES[request.param](tmp_path_factory.mktemp(request.param)) as browser:
        yield browser


def test_a_whole_game_with_its_review_and_replay(engine, url):
    engine.resize(500, 720)
    play_a_whole_game(engine, url)
