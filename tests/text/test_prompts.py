"""A refused move is told why, and a hand what it lacks."""

import pytest

from tests.engine.scene import DREAMER, FOE, GOD, HEIST, STEAL_WINE, Scene, crewed
from timebandits import Rules
from timebandits.engine.moves import vocabulary_of
from timebandits.text.prompts import heist_status, who_went_first, why_not
from timebandits.text.words import Voice


def refusal(view, text):
    assert text not in view.legal_moves()
    return why_not(view, vocabulary_of(view.rules).find(text))


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "Kevin", "Kevin is not in your hand."),
        ("", "use Fidgit", "Fidgit is not in your crew."),
        ("", "The Titanic", "You reach a Location by playing a Travel first."),
        ("", "Fine Wine", "To steal a Treasure, first Travel to a Location in the same turn."),
        ("", "Tank", "Keep it until you are threatened by a Foe."),
        ("", FOE, "Play a Foe on the player before you, when their turn is ending."),
        ("pass", "Time Holes", "Play a Travel at the start of your turn, or to escape a Foe or"),
        ("Time Holes", "Og", "You recruit one Character in your turn, after any journey"),
        ("Time Holes, The Titanic", "Fine Wine", "Recruit a Character or pass first"),
        (f"pass, pass, {GOD}", "Tank", f"An Ally does not stop {GOD}: you need a Travel."),
        (f"pass, Og, {GOD}, pass", "Tank", "You must give up one of your crew."),
        (f"{STEAL_WINE}, {GOD}, pass", "Og", "You must give up one of your stolen Treasures."),
        ("pass, pass, pass", "pass", "You cannot pass. Discard 1 card: your hand limit is 5."),
    ],
)
def test_why_a_move_is_refused(moves, move, reason):
    view = Scene(f"{HEIST}, Og, Tank, {FOE}", GOD).play(moves).view
    assert refusal(view, move).startswith(reason)


def test_why_an_ability_cannot_be_used():
    short = Scene(f"{HEIST}, {DREAMER}", FOE)
    short.play(f"Time Holes, The Titanic, {DREAMER}, Fine Wine, {FOE}")
    assert refusal(short.view, f"use {DREAMER}") == f"{DREAMER} costs 3 cards, and you hold 2."
    assert "stands in for a Solution" in refusal(crewed("Strutter").view, "use Strutter")
    journey = crewed("Fidgit", "Time Holes").play("Time Holes")
    assert "not during a journey" in refusal(journey.view, "use Fidgit")
    last_card = crewed("Fidgit").until_deck_holds(1).play("use Fidgit").pay()
    assert "deck is empty" in refusal(last_card.view, "use Fidgit")


def test_why_no_card_can_be_played():
    assert refusal(Scene("", "Og").game.view(1), "Og") == "It is not your move."
    assert refusal(Scene().finish().game.view(0), "pass") == "The game is over."
    within_limit = Scene("Fidgit, Og").play("pass, Fidgit, pass")
    assert "only when you are over your hand limit" in refusal(within_limit.view, "Og")


def test_a_hand_is_told_what_it_lacks_for_a_heist():
    assert heist_status(Scene(HEIST).view) == "You hold a heist."
    lacking = "For a heist you still need a Travel and a Treasure."
    assert heist_status(Scene("The Titanic").view) == lacking


def test_the_heist_line_counts_a_dreamer_whom_the_hand_can_pay_and_keep_its_heist():
    view = crewed("Quixotic Dreamer", "The Titanic, Fine Wine").view
    assert len(view.hand) >= 5
    assert heist_status(view) == "You hold a heist, if you pay Quixotic Dreamer for the Travel."
    dear = crewed(
        "Quixotic Dreamer", "The Titanic, Fine Wine", rules=Rules(dreamer_price=len(view.hand) - 1)
    )
    assert heist_status(dear.view) == "For a heist you still need a Travel."


def test_the_heist_line_counts_the_parts_that_this_turn_has_played():
    scene = Scene(f"{HEIST}, Og")
    for move in ("Time Holes", "The Titanic", "Og"):
        assert heist_status(scene.play(move).view) == "Your heist is under way."


@pytest.mark.parametrize(
    ("moves", "ending"), [("pass", ", and played no card."), (STEAL_WINE, ": see the log.")]
)
def test_the_log_is_pointed_at_only_if_those_who_went_first_played_something(moves, ending):
    view = Scene(HEIST, rules=Rules(hand_limit=9)).play(moves).next_turn(1).view
    assert who_went_first(view, Voice(["Vega", "Ada"], 1)) == f"Vega went first{ending}"


def test_the_parts_of_a_heist_stay_counted_while_an_ability_is_paid_for():
    scene = Scene(f"{HEIST}, Fidgit").play("Time Holes, The Titanic, Fidgit, use Fidgit")
    assert scene.asked == (0, "pay") and heist_status(scene.view) == "Your heist is under way."


@pytest.mark.parametrize("moves", ["Time Holes", "Time Holes, The Titanic"])
def test_and_while_a_parts_own_ability_asks_something(moves):
    change = {"card": moves.split(", ")[-1], "ability": {"when": "played", "rivals_discard": 1}}
    scene = Scene(HEIST, rules=Rules(change=[change])).play(moves)
    assert scene.asked == (1, "shed")
    assert heist_status(scene.game.view(0)) == "Your heist is under way."
