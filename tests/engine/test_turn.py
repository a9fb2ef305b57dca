"""A turn, and each row of the table of questions."""

import pytest

from tests.engine.scene import (
    HEIST,
    ONE_OF_EACH,
    STEAL_WINE,
    Scene,
    crewed,
    holding_every_kind,
    names,
)

# The start of a turn


def test_a_turn_begins_by_drawing_2_and_asking_travel():
    scene = Scene(then="Kevin, Og").next_turn(1)
    assert scene.hand(1) >= {"Kevin", "Og"}
    assert (scene.player(1).hand_size, scene.view.deck_size) == (6, 83 - 8 - 2 - 2)


def test_turns_go_clockwise_from_the_shortest_whatever_the_other_heights():
    history = Scene(heights=[2, 1, 0, 3]).next_turn(2).game.history
    assert [event.seat for event in history if event.question == "travel"] == [2, 3, 0, 1]


def test_a_draw_takes_what_is_left_if_the_deck_is_short():
    scene = Scene(last="Kevin").until_deck_holds(0)
    assert scene.asked == (1, "travel")
    assert "Kevin" in scene.hand(1)
    assert scene.player(1).hand_size == 5 + 1


def test_the_game_ends_when_a_turn_would_begin_with_the_deck_empty():
    scene = Scene().until_deck_holds(0).play("pass, pass, pass")
    assert scene.asked == (1, "discard")
    scene.play(min(scene.legal))
    assert scene.game.is_over
    assert scene.view.deck_size == 0  # the discards are never reshuffled


def test_the_end_of_the_game_comes_before_a_missed_turn():
    scene = Scene("", "Stone Maze").until_deck_holds(1).threaten("Stone Maze").finish()
    assert scene.player(0).turns_to_miss == 2


def test_a_missed_turn_takes_one_off_and_nothing_else_happens():
    scene = Scene("", "Stone Maze").threaten("Stone Maze").next_turn(1)
    hand, deck_size = scene.hand(0), scene.view.deck_size
    scene.next_turn(1)
    assert scene.player(0).turns_to_miss == 1
    assert (scene.hand(0), scene.view.deck_size) == (hand, deck_size - 2)


def test_if_everyone_is_trapped_the_first_to_be_free_plays():
    scene = Scene("Held Captive", "Stone Maze").threaten("Stone Maze").threaten("Held Captive")
    scene.next_turn(0)
    assert scene.game.history[-1].skipped == (0, 1, 0, 1)


# What each question takes


@pytest.mark.parametrize(
    ("moves", "question", "kind"),
    [
        ("", "travel", "Travel"),
        ("Time Holes", "destination", "Location"),
        ("pass", "recruit", "Character"),
        ("Time Holes, The Titanic, pass", "steal", "Treasure"),
    ],
)
def test_each_question_of_your_own_takes_one_kind_of_card_or_a_pass(moves, question, kind):
    scene = holding_every_kind("Time Holes, The Titanic").play(moves)
    assert scene.asked == (0, question)
    assert scene.legal - {"Time Holes", "The Titanic"} == {ONE_OF_EACH[kind], "pass"}


def test_threaten_takes_a_foe_god_or_delay_or_a_pass():
    scene = holding_every_kind().until(0, "threaten")
    assert scene.legal == {"Minotaur", "The Creator", "Lost at Sea", "pass"}


def test_a_question_is_asked_even_when_pass_is_its_only_move():
    scene = Scene("Time Holes, The Titanic", "Kevin, Og, Wally, Vermin")
    scene.play("Time Holes, The Titanic")
    for asked in [(0, "recruit"), (0, "steal"), (1, "threaten")]:
        assert (scene.asked, scene.legal) == (asked, {"pass"})
        scene.play("pass")


# travel


def test_a_travel_is_discarded_and_asks_for_a_destination():
    scene = Scene("Time Holes").play("Time Holes")
    assert scene.discards == ["Time Holes"]
    assert scene.asked == (0, "destination")


def test_travelling_discards_your_location():
    scene = Scene(f"{HEIST}, Mad Scheme").play(STEAL_WINE).next_turn(0).play("Mad Scheme")
    assert scene.discards[-2:] == ["Mad Scheme", "The Titanic"]
    assert scene.player(0).location is None


def test_passing_at_travel_stays_where_you_are_and_asks_recruit():
    scene = Scene(HEIST).play(STEAL_WINE).next_turn(0).play("pass")
    assert scene.player(0).location.name == "The Titanic"
    assert scene.asked == (0, "recruit")


# destination


def test_a_location_stays_in_front_of_you():
    scene = Scene(HEIST).play("Time Holes, The Titanic")
    assert scene.player(0).location.name == "The Titanic"
    assert scene.discards == ["Time Holes"]
    assert scene.asked == (0, "recruit")


def test_passing_at_destination_goes_to_the_time_of_legends():
    scene = Scene("Time Holes").play("Time Holes, pass")
    assert scene.player(0).location is None
    assert scene.asked == (0, "recruit")


@pytest.mark.parametrize("destination", ["The Titanic", "pass"])
def test_after_an_escape_comes_the_last_phase(destination):
    scene = Scene(f"{HEIST}, Og", "Ogres").threaten("Ogres").play(f"Time Holes, {destination}")
    assert scene.asked == (1, "travel")


# recruit


def test_one_character_joins_your_crew():
    scene = Scene("Og, Wally").play("pass, Og")
    assert names(scene.player(0).crew) == {"Og"}
    assert scene.asked == (1, "threaten")


@pytest.mark.parametrize("recruit", ["Og", "pass"])
@pytest.mark.parametrize(
    ("journey", "asked"),
    [
        ("Time Holes, The Titanic", (0, "steal")),
        ("Time Holes, pass", (1, "threaten")),
        ("pass", (1, "threaten")),
    ],
)
def test_after_recruit_comes_steal_only_if_you_played_a_location(journey, recruit, asked):
    assert Scene(f"{HEIST}, Og").play(f"{journey}, {recruit}").asked == asked


# steal


def test_one_treasure_goes_to_your_pile():
    scene = Scene(f"{HEIST}, Gold Bullion").play(STEAL_WINE)
    assert names(scene.player(0).treasures) == {"Fine Wine"}
    assert scene.asked == (1, "threaten")


def test_passing_at_steal_asks_threaten_even_with_randall():
    scene = Scene(f"{HEIST}, Randall").play("Time Holes, The Titanic, Randall, pass")
    assert scene.player(0).treasures == ()
    assert scene.asked == (1, "threaten")


# threaten


@pytest.mark.parametrize(("heights", "left"), [([0, 2, 1], 1), ([1, 0, 2], 2), ([2, 1, 0], 0)])
def test_threaten_is_asked_of_the_player_on_the_left(heights, left):
    scene = Scene(heights=heights).play("pass, pass")
    assert scene.asked == (left, "threaten")
    assert scene.view.turn == heights[0]


def test_a_danger_is_discarded_and_asks_defend():
    scene = Scene("", "Ogres").play("pass, pass, Ogres")
    assert (scene.discards, scene.view.danger.name) == (["Ogres"], "Ogres")
    assert "Ogres" not in scene.hand(1)
    assert scene.asked == (0, "defend")


def test_passing_at_threaten_leads_to_the_last_phase():
    assert Scene().play("pass, pass, pass").asked == (0, "discard")


# The Last Phase and discard


def test_within_the_limit_of_5_the_turn_ends_unasked():
    scene = Scene("Unnamed Dwarf").play("pass, Unnamed Dwarf, pass")
    assert scene.player(0).hand_size == 5
    assert scene.asked == (1, "travel")


def test_over_the_limit_you_discard_any_card_and_cannot_pass():
    scene = Scene("Og, Time Holes, The Titanic, Fine Wine, Ogres, Wit").until(0, "discard")
    assert scene.legal == scene.hand(0)


def test_after_a_discard_comes_the_last_phase_again():
    scene = Scene("Time Holes, Kevin, Ogres, Wit").play("pass, Kevin, pass")
    for card in ["Time Holes", "Ogres", "Wit"]:  # discarded, they do nothing
        assert scene.asked == (0, "discard")
        scene.play(card)
    assert scene.discards == ["Time Holes", "Ogres", "Wit"]
    assert scene.asked == (1, "travel")


def test_within_the_limit_discard_is_asked_if_you_could_use_fidgit_and_pass_ends_the_turn():
    scene = Scene("Fidgit").play("pass, Fidgit, pass")
    assert (scene.asked, scene.legal) == ((0, "discard"), {"use Fidgit", "pass"})
    assert scene.play("pass").asked == (1, "travel")


def test_the_limit_counts_bonuses_as_they_stand_now():
    scene = crewed("Og", threats="Ogres").threaten("Ogres").play("pass, Og").next_turn(1)
    assert scene.player(0).hand_size == scene.player(0).hand_limit == 5


# pay


def test_pay_is_asked_once_per_card_takes_any_card_and_cannot_be_abandoned():
    scene = crewed("Quixotic Dreamer", "Time Holes, Kevin, Ogres").play("use Quixotic Dreamer")
    for owed, card in [(3, "Time Holes"), (2, "Kevin"), (1, "Ogres")]:
        assert (scene.asked, scene.legal) == ((0, "pay"), scene.hand(0))
        assert (scene.view.owed, scene.view.paying_for.name) == (owed, "Quixotic Dreamer")
        scene.play(card)
    assert scene.discards[-3:] == ["Time Holes", "Kevin", "Ogres"]
    assert (scene.view.owed, scene.view.paying_for) == (0, None)
    assert scene.asked == (0, "destination")
