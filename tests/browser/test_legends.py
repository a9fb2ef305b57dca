import pytest

pytestmark = [pytest.mark.slow, pytest.mark.shared]


def test_the_front_page_offers_the_expansion_and_a_game_of_it_is_played_to_the_end(venue):
    venue.serve()
    ada = venue.visitor(path="/")
    ada["#legends"].click()
    ada.hand()
    ada.page.keyboard.press("r")
    ada.sees("Rules in force: legends", "#sheet")
    ada.press("Close")
    ada.start_tapping()
    ada.taps()
    ada.sees("points", "#result")
