"""Today's heist and Your record."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.mark.shared
def test_todays_heist_is_played_shared_and_put_on_the_record(venue):
    venue.serve()
    ada = venue.visitor(path="/")
    ada.press("Your record")
    ada.sees("heist to begin a daily streak.")
    ada.press("Close")
    ada["#daily"].click()
    ada.hand()
    ada.start_tapping()
    ada.taps()
    ada.sees("the hard bot came", "#daily-result")
    assert "the heist of 2" in ada["#daily-result textarea"].input_value()
    ada.sees("Lots stand in for heights.", "#final-standings")
    ada.press("Copy result")
    ada.sees("Result copied.")
    ada.is_accessible()
    ada.press("Review")
    expect(ada["#headline .dial"]).to_be_visible()
    ada.press("Back to the result")
    ada.press("Front page")
    ada.sees("See your result · 1-day streak", "#daily")
    ada.sees("The heist of ", "#games")
    ada.press("Your record")
    ada.sees("3 normal", "#sheet")
    ada.sees("Play and luck", "#sheet")
    ada.is_accessible()
