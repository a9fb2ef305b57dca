"""Today's heist at the prompt."""

import time
from datetime import UTC, datetime

import pytest

from tests.server.conftest import host  # noqa: F401
from tests.terminal.driving import run, saved
from timebandits.match import daily as shared
from timebandits.server import api
from timebandits.terminal import daily
from timebandits.text.passing_on import how_hard_did, to_share

DAY, NOON = "2027-01-01", datetime(2027, 1, 1, 12).timestamp()
ONES = ["1"] * 200


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [NOON]
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(shared, "HARD_SEARCH", 1)
    return now


@pytest.fixture
def first(data):
    return data / f"games/heist-{DAY}.json"


def test_the_same_answers_give_the_same_game_as_in_the_browser(host, first):  # noqa: F811
    run("daily", "--name", "Vega", typing=ONES[:3])
    run("play", "--resume", typing=ONES)
    host.code = host.call(api.daily, "Ada", b'{"name": "Vega"}').code
    page = host.open("Ada")
    while (match := host.find().match).phase != "over":
        page.send("answer", version=match.progress.version(0), offer=0)
    game, record = match.progress.game, saved(first)
    assert (record.game.deck, record.game.moves) == (game.deck, game.moves)
    assert record.names == match.setup.names


def test_it_ends_with_a_line_to_share_and_how_hard_did(first):
    result = run("daily", typing=ONES)
    line, strip = to_share(DAY, saved(first).game, 0, False).splitlines()
    assert f" {line}\n {strip}\n" in result.output
    assert how_hard_did(shared.played_by_hard(DAY).view(None), 0) in result.text


def test_the_first_try_is_the_one_that_counts(first, data):
    run("daily", "--name", "Ada", typing=ONES[:2])
    run("daily", "--again", typing=ONES)
    counted = first.read_bytes()
    assert "Your result" in run("daily", typing=ONES).text
    assert list(first.parent.iterdir()) == [first]
    again = run("daily", "--again", typing=ONES).text
    assert "At the table: Ada" in again and "(not my first try)" in again
    assert first.read_bytes() == counted


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set")
def test_the_day_is_the_players_own(clock):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", "America/Los_Angeles")
            time.tzset()
            clock[0] = datetime(2027, 1, 4, 23, tzinfo=UTC).timestamp()  # Monday at 15:00
            assert daily.today() == "2027-01-04"
            clock[0] += 26 * 3600
            assert daily.today() == "2027-01-05"
    finally:
        time.tzset()


def test_the_next_day_has_a_new_deal(clock, first):
    run("daily")
    clock[0] += 12 * 3600
    run("daily")
    assert saved(daily.first_try_file("2027-01-02")).game.deck != saved(first).game.deck


@pytest.mark.parametrize(("word", "same_deal"), [("again", True), ("rematch", False)])
def test_afterwards_comes_practice_or_a_fresh_deal(person, first, word, same_deal):
    run("daily", typing=ONES)
    run("daily", typing=[word])
    (other,) = (saved(path) for path in first.parent.iterdir() if path != first)
    assert (other.game.deck == saved(first).game.deck) == same_deal
    assert (other.occasion.day, other.occasion.practice) == (DAY if same_deal else None, same_deal)
