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


def test_the_front_cards_keep_their_shape_after_a_resize_and_are_not_text(engine, url):
    engine.resize(1280, 800)
    engine.goto(url)
    engine.screenshot()  # so that it has been laid out at this size
    engine.resize(500, 720)
    width, height, selection = engine.call("""() => {
        const card = document.querySelector(".showcase .face");
        return [card.offsetWidth, card.offsetHeight, getComputedStyle(card).webkitUserSelect];
    }""")
    assert width / height == pytest.approx(63 / 88, abs=0.01)
    assert selection == "none"
