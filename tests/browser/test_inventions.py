"""The table with the example expansion."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import BOTS
from tests.engine.expansions import RAIDERS, RAIDERS_FILE
from tests.engine.scene import HEIST, Scene

pytestmark = pytest.mark.slow

SEATS = ["Ada", *BOTS[:2]]
JEWELS = "Crown Jewels"


def test_two_copies_lie_in_the_hand_with_their_picture_and_leave_it_one_at_a_time(venue):
    game = Scene(f"{HEIST}, {JEWELS}, {JEWELS}", players=3, rules=RAIDERS).game
    ada = venue.table(game, ["Ada", "Bo", "Cy"], "--rules", str(RAIDERS_FILE))
    assert ada.hand().count(JEWELS) == 2
    expect(ada["#hand image[href^='data:image/png']"]).to_have_count(2)
    ada.page.screenshot(path="/tmp/cards/s1.png")
    ada.press("Heist")
    ada.sees("You lead with 2 points", "#standing")
    assert ada.hand().count(JEWELS) == 1


def test_robin_hood_robs_a_chosen_rival_and_the_game_plays_out(venue):
    hands = "Robin Hood", f"Mad Scheme, Modern London, {JEWELS}", HEIST
    scene = Scene(*hands, rules=RAIDERS).play("pass, Robin Hood").next_turn(1)
    scene.play(f"Mad Scheme, Modern London, pass, {JEWELS}").next_turn(2)
    scene.play("Time Holes, The Titanic, pass, Fine Wine").next_turn(0)
    ada = venue.table(scene.play("use Robin Hood").pay().game, SEATS, "--rules", str(RAIDERS_FILE))
    ada.sees("Whom do you rob?", "#prompt")
    ada.is_accessible()
    ada.page.screenshot(path="/tmp/cards/s2.png")
    ada.press("Rob Vega")
    ada.sees(f"You rob Vega of {JEWELS}!", "#news")
    ada.page.set_viewport_size({"width": 1280, "height": 800})
    ada.page.wait_for_timeout(1500)
    ada.page.screenshot(path="/tmp/cards/s3.png")
    ada.start_tapping()
    ada.taps()
    ada.sees("Points", "#result")
    ada.page.screenshot(path="/tmp/cards/s4.png")
