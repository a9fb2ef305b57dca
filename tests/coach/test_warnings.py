"""Every offer is weighed, a warning comes only before a clear mistake, and the review agrees."""

import re
import subprocess
import sys

import pytest

from benchmarks import coach as measured
from tests.engine.scene import DELAY, DREAMER, FOE, HEIST, STEAL_WINE, Scene, crewed
from timebandits import Game, Rules, make_bot
from timebandits.coach import advice, doubts, hint, review, warnings
from timebandits.coach.reasons.drawbacks import drawback
from timebandits.coach.reasons.facts import Facts
from timebandits.engine import PRESETS, Question
from timebandits.match.offers import offers


def by_label(scene, found):
    return {offers(scene.view)[index].label: words for index, words in found.items()}


def doubted(scene):
    return by_label(scene, doubts(scene.view, offers(scene.view)))


def warned(scene):
    return by_label(scene, warnings(scene.view))


@pytest.mark.parametrize(
    ("hand", "lacking"),
    [
        ("Time Holes", "a Location and a Treasure"),
        ("Time Holes, Fine Wine", "a Location"),
        ("Time Holes, The Titanic", "a Treasure"),
    ],
)
def test_travelling_with_nothing_to_steal(hand, lacking):
    assert doubted(Scene(hand)) == {
        "Travel by Time Holes": f"Without {lacking} in hand, this journey has nothing to steal."
    }


def test_the_dreamers_journey_is_doubted_like_any_other():
    assert list(doubted(crewed(DREAMER))) == [f"Use {DREAMER}: pay 3 to Travel"]
    assert doubted(crewed(DREAMER, "The Titanic, Fine Wine")).keys() == {"End turn"}


def test_a_payment_that_must_break_the_heist():
    scene = crewed(DREAMER, "The Titanic, Fine Wine", rules=Rules(deal=1, hand_limit=7))
    assert len(scene.view.hand) == 4
    assert "must break up the heist" in warned(scene)[f"Use {DREAMER}: pay 3 to Travel"]


def test_with_two_steals_a_treasure_is_doubted_unless_it_is_among_the_two_richest():
    hand = f"{HEIST}, Golden Hand, Mask of Mycenae"
    scene = crewed("Randall", hand, rules=PRESETS["legends"]).play("Time Holes, The Titanic, pass")
    assert doubted(scene).keys() == {"Steal Fine Wine", "End turn"}


def positions(rules, question, seeds):
    for seed in seeds:
        game, bot = Game(4, seed=seed, rules=PRESETS[rules]), make_bot("easy", seed=seed)
        while not game.is_over:
            view = game.view(game.to_move)
            if view.question is question and len(view.legal_moves()) > 1:
                yield view
            game.play(bot.choose(view))


def test_no_hint_is_a_threat_that_would_cost_the_victim_nothing():
    views = [v for v in positions("published", Question.THREATEN, range(6)) if Facts(v).harmless]
    assert len(views) > 20
    assert [
        advice
        for advice in map(hint, views)
        if "victim nothing" in advice.reason and advice.offer.card
    ] == []


def test_a_warning_names_a_rival_as_the_buttons_do():
    names = ["Ada", "Bo", "Cy", "Di"]
    said = (
        w
        for v in positions("legends", Question.ROB, range(20))
        for w in warnings(v, names).values()
    )
    assert re.match("Better: “Rob (Ada|Bo|Cy|Di): take", next(said))


def test_spending_a_location_on_an_escape():
    assert warned(Scene(HEIST, FOE).threaten(FOE).play("Time Holes")) == {
        "Go to The Titanic": "You cannot steal after an escape, so this spends The Titanic for "
        "nothing."
    }


def test_taking_a_penalty_that_a_card_in_hand_would_stop():
    assert warned(Scene("Wit", DELAY).threaten(DELAY)) == {
        "Take it: miss 2 turns": "You will miss 2 turns, though Wit would stop it."
    }
    assert warned(Scene(f"{HEIST}, Agamemnon", FOE).play(f"{STEAL_WINE}, {FOE}")) == {
        "Take it: lose Fine Wine": "You will lose a Treasure, though Agamemnon would stop it."
    }


def test_taking_a_penalty_is_not_doubted_if_it_costs_nothing_or_cannot_be_stopped():
    last_turn = Scene(DELAY, "Wit").until_deck_holds(0).threaten(DELAY)
    assert "Wit" in last_turn.legal
    for scene in (
        Scene("Tank", FOE).threaten(FOE),
        Scene("Tank", DELAY).threaten(DELAY),
        last_turn,
    ):
        assert not any(label.startswith("Take it") for label in doubted(scene))


@pytest.mark.parametrize("moves", ["Time Holes, The Titanic", "Time Holes, The Titanic, pass"])
def test_arriving_and_not_stealing(moves):
    assert list(warned(Scene(HEIST).play(moves))) == ["End turn"]


def test_discarding_part_of_a_heist_rather_than_a_spare_card():
    scene = Scene(f"{HEIST}, Tank, Knights, Archers").until(0, "discard")
    assert set(warned(scene)) == {f"Discard {name}" for name in HEIST.split(", ")}


def test_holding_a_heist_back_is_doubted_but_not_warned_of_where_it_is_right():
    scene = Scene("Time Holes, The Titanic, Fine Wine, Ogres, Bandits, Soldiers", players=4)
    assert hint(scene.view).offer.label == "End turn"
    assert "End turn" in doubted(scene)
    assert "End turn" not in warned(scene)


def test_doubts_and_tips_need_no_numpy():
    script = "import sys, timebandits.coach, timebandits.coach.tips; exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_warning_does_not_urge_the_heist_that_the_hint_puts_off():
    view = Scene(f"{HEIST}, Og").view
    recruit, end = (o.moves for o in offers(view) if o.moves[0].is_pass)
    assert "whole heist" in drawback(Facts(view), end)
    assert drawback(Facts(view), end, recruit).startswith("You hold a Character")


def test_taking_a_penalty_that_a_character_would_stop():
    scene = crewed("Strutter", "", DELAY).threaten(DELAY)
    assert "though Strutter would stop it" in warned(scene)["Take it: miss 2 turns"]


def test_no_hint_spends_a_travel_on_nothing_in_the_last_turn():
    for seed in range(12):
        game, bot = Game(4, seed, rules="fair"), make_bot("normal", 1)
        while not game.is_over:
            view = game.view(game.to_move)
            if view.deck_size == 0 and view.question == "travel":
                assert not drawback(Facts(view), hint(view).offer.moves).startswith("Without")
            game.play(bot.choose(view))


def test_an_offer_with_nothing_plainly_wrong_is_weighed_too(monkeypatch):
    monkeypatch.setattr(advice, "doubts", lambda *_: {})
    scene = Scene(HEIST).play("Time Holes, The Titanic")
    assert list(warned(scene)) == ["End turn"]


def test_recruiting_in_place_of_a_last_heist_asks_first():
    scene = Scene(f"{HEIST}, Og", "Wally", rules=Rules(hand_limit=7)).play("pass, pass, pass")
    scene.play("pass, Wally").until_deck_holds(3).next_turn(0)
    assert "Recruit Og without the heist" in warned(scene)


def test_a_steal_that_forfeits_a_second_asks_first():
    scene = crewed("Clytemnestra", f"{HEIST}, Golden Hand", rules=PRESETS["legends"], players=4)
    found = warned(scene.play("Time Holes, The Titanic"))
    assert "Steal Fine Wine without Clytemnestra's extra steal" in found


def test_a_delay_taken_despite_the_warning_is_the_one_mistake_in_the_review():
    game, bot = Game(players=2, seed=123), make_bot("normal", seed=123)
    for _ in range(11):
        game.play(bot.choose(game.view(game.to_move)))
    seat = game.to_move
    assert len(offers(game.view(seat))) - 1 in warnings(game.view(seat))
    game.play("pass")
    while not game.is_over:
        view = game.view(game.to_move)
        measured.play(game, hint(view).offer.moves if view.seat == seat else [bot.choose(view)])
    found = review(game, seat)
    assert [(slip.index, slip.played) for slip in found.slips] == [(11, "Take it: miss 2 turns")]
    assert found.best_moves == found.decisions - 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("games", "first"), [(2, 3), pytest.param(5, 0, marks=pytest.mark.release)]
)
def test_costly_taps_ask_first_hints_never_do_and_warned_taps_are_mistakes(games, first):
    found = measured.careless(games, first)
    assert found["costly taps that asked first"] == found["costly taps"] > 0
    assert found["warned taps that are mistakes in the review"] == found["warned taps"] > 0
    assert found["hints with a warning"] == 0
