import pytest
from playwright.sync_api import expect

from tests.browser.positions import BOTS, asked
from tests.engine.scene import HEIST, crewed
from timebandits.engine.rules.presets import PRESETS

pytestmark = [pytest.mark.slow, pytest.mark.shared]


def test_the_front_page_offers_the_expansion(venue):
    venue.coached = False
    venue.serve()
    ada = venue.visitor(path="/")
    ada["#legends"].click()
    ada.hand()
    ada.page.keyboard.press("r")
    ada.sees("Rules in force: legends", "#sheet")


def test_a_game_of_it_has_hints_and_ends_on_points(venue):
    game = asked("travel", players=2, deck=8, rules=PRESETS["legends"])
    ada = venue.table(game, ["Ada", BOTS[0]])
    ada.press("Hint")
    expect(ada["[data-hinted]"]).to_have_count(1)
    ada.start_tapping()
    ada.taps()
    ada.sees("points", "#result")


def test_a_card_in_the_hand_is_not_taken_for_its_twin_and_says_what_it_gives_up(venue):
    scene = crewed("Benson", f"Benson, {HEIST}", rules=PRESETS["legends"])
    ada = venue.table(scene.game, ["Ada", BOTS[0]])
    ada["[data-hand='Benson']"].click()
    both, at_once = "recruit Benson, then steal", "Recruit Benson without the heist"
    expect(ada["#offers .offer"]).to_contain_text([both, at_once])
    ada.press(both)
    ada.sees("Steal a Treasure?", "#prompt")
    assert "Benson" not in ada.hand()
