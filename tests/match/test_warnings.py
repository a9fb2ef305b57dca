"""A warning comes before a likely slip, and before nothing else."""

import pytest

from tests.engine.scene import DELAY, DREAMER, FOE, HEIST, STEAL_WINE, Scene, crewed
from timebandits.match.offers import offers


def warnings(scene):
    return {offer.label: offer.warning for offer in offers(scene.view) if offer.warning}


@pytest.mark.parametrize(
    ("hand", "lacking"),
    [
        ("Time Holes", "a Location and a Treasure"),
        ("Time Holes, Fine Wine", "a Location"),
        ("Time Holes, The Titanic", "a Treasure"),
    ],
)
def test_travelling_with_nothing_to_steal(hand, lacking):
    assert warnings(Scene(hand)) == {
        "Travel by Time Holes": f"Without {lacking} in hand, this journey has nothing to steal."
    }


def test_the_dreamers_journey_is_warned_of_like_any_other():
    assert list(warnings(crewed(DREAMER))) == [f"Use {DREAMER}: pay 3 to Travel"]
    assert warnings(crewed(DREAMER, "The Titanic, Fine Wine")) == {}


def test_spending_a_location_on_an_escape():
    assert warnings(Scene(HEIST, FOE).threaten(FOE).play("Time Holes")) == {
        "Go to The Titanic": "You cannot steal after an escape, so this spends The Titanic for "
        "nothing."
    }


def test_taking_a_penalty_that_a_card_in_hand_would_stop():
    assert warnings(Scene("Wit", DELAY).threaten(DELAY)) == {
        "Take it: miss 2 turns": "You will miss 2 turns, though Wit would stop it."
    }
    assert warnings(Scene(f"{HEIST}, Agamemnon", FOE).play(f"{STEAL_WINE}, {FOE}")) == {
        "Take it: lose a Treasure": "You will lose a Treasure, though Agamemnon would stop it."
    }


def test_no_warning_where_the_penalty_costs_nothing_or_cannot_be_stopped():
    assert warnings(Scene("Tank", FOE).threaten(FOE)) == {}
    assert warnings(Scene("Tank", DELAY).threaten(DELAY)) == {}
    last_turn = Scene(DELAY, "Wit").until_deck_holds(0).threaten(DELAY)
    assert "Wit" in last_turn.legal
    assert warnings(last_turn) == {}


@pytest.mark.parametrize(
    ("moves", "label"),
    [
        ("", "End turn"),
        ("Time Holes", "Go to the Time of Legends"),
        ("Time Holes, The Titanic", "End turn"),
        ("Time Holes, The Titanic, pass", "End turn"),
    ],
)
def test_giving_up_a_heist_at_any_step(moves, label):
    assert list(warnings(Scene(HEIST).play(moves))) == [label]
