"""The table with the example expansion."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import BOTS, asked
from tests.engine.expansions import RAIDERS, RAIDERS_FILE
from tests.engine.scene import HEIST, Scene

pytestmark = pytest.mark.slow

SEATS = ["Ada", "Bo", "Cy"]
JEWELS = "Crown Jewels"


def test_two_copies_lie_in_the_hand_with_their_picture_and_leave_it_one_at_a_time(venue):
    game = Scene(f"{HEIST}, {JEWELS}, {JEWELS}", players=3, rules=RAIDERS).game
    ada = venue.table(game, SEATS, "--rules", str(RAIDERS_FILE))
    assert ada.hand().count(JEWELS) == 2
    expect(ada["#hand image[href^='data:image/png']"]).to_have_count(2)
    ada.press("Heist")
    ada.sees("You lead with 2 points", "#standing")
    assert ada.hand().count(JEWELS) == 1


def test_robin_hood_robs_a_chosen_rival(venue):
    hands = "Robin Hood", f"Mad Scheme, Modern London, {JEWELS}", HEIST
    scene = Scene(*hands, rules=RAIDERS).play("pass, Robin Hood").next_turn(1)
    scene.play(f"Mad Scheme, Modern London, pass, {JEWELS}").next_turn(2)
    scene.play("Time Holes, The Titanic, pass, Fine Wine").next_turn(0)
    ada = venue.table(scene.play("use Robin Hood").pay().game, SEATS, "--rules", str(RAIDERS_FILE))
    ada.sees("Whom do you rob?", "#prompt")
    ada.is_accessible()
    ada.press("Rob Bo")
    ada.sees(f"You rob Bo of {JEWELS}!", "#news")


def test_a_game_ends_on_points(venue):
    game = asked("travel", players=3, deck=12, rules=RAIDERS)
    ada = venue.table(game, ["Ada", *BOTS[:2]], "--rules", str(RAIDERS_FILE))
    ada.start_tapping()
    ada.taps()
    ada.sees("Points", "#result")
