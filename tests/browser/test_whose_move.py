"""The table says what is new in your hand, and whom it is waiting for."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import BOTS, dealt
from tests.browser.stories import DRAWS, HEIST, QUIET

pytestmark = pytest.mark.slow


def test_the_cards_just_drawn_are_marked_for_that_turn_and_the_table_waits_for_you(venue):
    ada = venue.table(dealt(*HEIST, *QUIET, *DRAWS), ["Ada", "Bo"])
    ada.sees("Waiting for you", "#ask")
    new = ada[".drawn[aria-label$='Just drawn.']"]
    assert set(new.evaluate_all("cards => cards.map(card => card.dataset.hand)")) == set(DRAWS)
    ada.press("Heist")
    ada.sees("Waiting for Bo", "#prompt")
    expect(ada["#cue"]).to_be_hidden()
    venue.visitor("Bo").press("Let them be")
    expect(ada[".drawn"]).to_have_count(0)


def test_the_table_never_waits_for_you_by_name(venue):
    ada = venue.table(dealt(*HEIST, *QUIET, *DRAWS), ["Ada", BOTS[0]], "--pace", "5")
    ada.press("Menu")
    ada.press("Let a bot play my seat")
    ada.sees("A bot is playing for you", "#prompt")
    assert "Waiting for" not in ada["#ask"].inner_text()
