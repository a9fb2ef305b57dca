"""What goes wrong at other online tables, as a player at this one meets it."""

import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.positions import dealt
from tests.browser.visitor import CODE, MOVE
from timebandits.server.storage.files import FILE_NAME

pytestmark = pytest.mark.slow

ADAS = ("Time Holes", "The Titanic", "Fine Wine", "Og")
BOS = ("Tank", "Luck", "Cowboys", "Knights")
DRAWS = ("Archers", "Ogres")
# Twice at once, and again on whatever button takes the first one's place.
DOUBLE_TAP = """(next) => new Promise((done) => {
    const tap = () => offers.firstChild.click();
    new MutationObserver((_, watch) => {
        tap();
        // Any later change, such as a warning, would bring a tap that is no double.
        if (document.getElementById("prompt").textContent.includes(next))
            done(watch.disconnect());
    }).observe(offers, {childList: true});
    setTimeout(done, 30000);
    tap();
    tap();
})"""


@pytest.fixture
def game():
    """Ada's heist pauses to recruit, so one question of hers follows another."""
    return dealt(*ADAS, *BOS, *DRAWS)


def test_a_reload_a_dropped_line_and_a_killed_server_give_back_the_same_position(venue, game):
    ada = venue.table(game, ["Ada", "Bo"], routed=True)
    ada.press("Heist")
    ada.sees("Recruit", "#prompt")
    hand = ada.hand()
    ada.page.reload()
    assert ada.hand() == hand

    ada.line.cut()
    ada.wait_until(lambda: ada.line.sockets == 2)
    expect(ada[MOVE].first).to_be_visible()
    venue.server.kill()
    expect(ada["#offline"]).to_be_visible()
    expect(ada[MOVE]).to_have_count(0)
    venue.server.start()
    expect(ada["#offline"]).to_be_hidden()
    assert ada.hand() == hand
    ada.press("Recruit Og")
    ada.sees("You recruit Og", "#news")


def test_taps_on_a_line_that_died_in_silence_are_not_played_later(venue, game):
    ada = venue.table(game, ["Ada", "Bo"], routed=True)
    ada.hand()
    ada.line.die_in_silence()
    ada[".offer.heist"].click(click_count=3)
    expect(ada[".offer.heist"]).to_be_enabled()
    assert ada.line.sockets > 1
    assert len(ada.sent("answer")) == 1
    ada.press("Heist")
    ada.sees("Recruit", "#prompt")


def test_the_second_half_of_a_double_tap_does_not_answer_the_next_question(venue, game):
    ada = venue.table(game, ["Ada", "Bo"], hurried=False)
    expect(ada[".offer.heist"]).to_be_enabled()
    ada.page.evaluate(DOUBLE_TAP, "Recruit")
    ada.sees("Recruit", "#prompt")
    assert len(ada.sent("answer")) == 1


def test_nor_does_it_set_a_pass_ahead(venue, game):
    game.play("pass")
    ada = venue.table(game, ["Ada", "Bo"], hurried=False)
    expect(ada[MOVE].first).to_be_visible()
    ada.page.evaluate(DOUBLE_TAP, "Waiting for Bo")
    ada.sees("Waiting for Bo", "#prompt")
    assert ada.sent("pass_ahead") == []


def test_a_second_tab_shows_the_game_and_a_seat_moves_to_another_device(venue, game):
    ada = venue.table(game, ["Ada", "Bo"])
    tab = ada.second_tab()
    ada.press("Heist")
    tab.sees("The Titanic", "#mine")
    ada.sees("Recruit", "#prompt")
    hand = ada.hand()

    ada.press("Menu")
    ada.press("Move my seat")
    code = ada[".seat-code"].inner_text()
    ada.is_accessible()
    phone = venue.visitor()
    phone.press("Bring my seat")
    phone.page.get_by_label("Seat code").fill(code)
    phone.press("Take the seat")
    assert phone.hand() == hand
    ada.sees("You are watching", "#prompt")
    expect(ada["[data-hand]"]).to_have_count(0)


def test_the_host_walks_away_a_bot_plays_on_and_the_seat_is_taken_back(venue, game):
    ada = venue.table(game, ["Ada", "Bo"], "--patience", "0.2")
    ada.hand()
    address = ada.page.url
    ada.page.goto("about:blank")
    bo = venue.visitor("Bo")
    bo.sees("away", "#rivals")
    bo.press("Let a bot play for Ada")
    bo.sees("Threaten Ada?", "#prompt")
    bo.sees("bot playing", "#rivals")
    ada.page.goto(address)
    ada.press("Take back")
    expect(bo["#rivals .absence"]).to_have_count(0)


def test_a_page_holds_and_fetches_no_card_beyond_its_view(venue, game):
    venue.store(game, ["Ada", "Bo"])
    venue.serve()
    for name, hand in (("Bo", BOS), (None, ())):
        visitor = venue.visitor(name)
        visitor.sees("Waiting for Ada")
        expect(visitor[".plain"]).to_have_count(0)
        fetched = visitor.page.evaluate("performance.getEntries().map(entry => entry.name)")
        cards = {card for url in fetched for card in parse_qs(urlsplit(url).query).get("card", [])}
        assert cards <= set(hand)
        source = visitor.page.content()
        assert {card for card in (*ADAS, *BOS, *DRAWS) if f'"{card}"' in source} == set(hand)


def test_a_damaged_game_or_a_wrong_code_says_so_and_other_tables_play_on(venue, game):
    venue.store(game, ["Ada", "Bo"])
    venue.store(game, ["Ada", "Bo"], "CCCCCC")
    with closing(sqlite3.connect(venue.folder / FILE_NAME)) as database, database:
        database.execute("UPDATE games SET moves = 'rubbish' WHERE code = ?", [CODE])
    venue.serve()
    ada = venue.visitor("Ada")
    ada.sees("damaged", "#notice")
    ada.is_accessible()
    ada.page.goto(f"{venue.server.url}/t/DDDDDD")
    ada.sees("no table", "#notice")
    ada.page.goto(f"{venue.server.url}/t/CCCCCC")
    assert set(ada.hand()) == {*ADAS, *DRAWS}
