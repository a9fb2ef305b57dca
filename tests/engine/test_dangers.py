"""The table of dangers, and the questions defend and forfeit."""

import pytest

from tests.engine.scene import (
    DELAY,
    FOE,
    GOD,
    HEIST,
    ONE_OF_EACH,
    STEAL_WINE,
    Scene,
    crewed,
    holding_every_kind,
    names,
    split,
)

FOE_OR_GOD = pytest.mark.parametrize("danger", [FOE, GOD])


@pytest.mark.parametrize(
    ("danger", "kinds"),
    [(FOE, "Travel, Solution, Ally, Talk"), (GOD, "Travel"), (DELAY, "Solution")],
)
def test_what_answers_each_danger(danger, kinds):
    scene = holding_every_kind(threats=danger).threaten(danger)
    assert scene.legal == {ONE_OF_EACH[kind] for kind in split(kinds)} | {"pass"}


@FOE_OR_GOD
def test_a_travel_is_an_escape_that_discards_your_location_and_asks_destination(danger):
    scene = Scene(f"{HEIST}, Mad Scheme", danger).play(f"{STEAL_WINE}, {danger}, Mad Scheme")
    assert scene.discards == ["Time Holes", danger, "Mad Scheme", "The Titanic"]
    assert scene.asked == (0, "destination")


@pytest.mark.parametrize(
    ("danger", "answer"), [(FOE, "Tank"), (FOE, "Con Artist"), (FOE, "Wit"), (DELAY, "Wit")]
)
def test_any_other_answer_is_discarded_and_you_keep_everything(danger, answer):
    scene = Scene(f"{HEIST}, {answer}", danger).play(f"{STEAL_WINE}, {danger}, {answer}")
    player = scene.player(0)
    assert scene.discards[-2:] == [danger, answer]
    assert (player.location.name, len(player.treasures)) == ("The Titanic", 1)
    assert (player.turns_to_miss, scene.view.danger) == (0, None)
    assert scene.asked == (1, "travel")


def test_an_unanswered_delay_misses_your_next_2_turns_after_the_last_phase():
    scene = Scene("", DELAY).threaten(DELAY).play("pass")
    assert (scene.asked, scene.player(0).turns_to_miss) == ((0, "discard"), 2)
    history = scene.next_turn(0).game.history
    assert [event.seat for event in history if event.question == "travel"] == [0, 1, 1, 1]


def test_a_delay_costs_no_character_and_no_treasure():
    scene = Scene(f"{HEIST}, Og", DELAY).play("Time Holes, The Titanic, Og, Fine Wine")
    player = scene.play(f"{DELAY}, pass").player(0)
    assert (len(player.crew), len(player.treasures)) == (1, 1)


@FOE_OR_GOD
def test_an_unanswered_foe_or_god_asks_you_to_forfeit_a_character_before_any_treasure(danger):
    scene = Scene(f"{HEIST}, Og, Wally", danger).play("Time Holes, The Titanic, Og, Fine Wine")
    scene.play(f"{danger}, pass")
    assert (scene.asked, scene.legal) == ((0, "forfeit"), {"Og"})
    scene.play("Og")
    assert (scene.player(0).crew, scene.discards[-1]) == ((), "Og")
    assert names(scene.player(0).treasures) == {"Fine Wine"}
    assert scene.asked == (1, "travel")


@FOE_OR_GOD
def test_with_no_character_in_play_you_forfeit_a_treasure_from_your_pile(danger):
    scene = Scene(f"{HEIST}, Og, Gold Bullion", danger).play(f"{STEAL_WINE}, {danger}, pass")
    assert (scene.asked, scene.legal) == ((0, "forfeit"), {"Fine Wine"})
    scene.play("Fine Wine")
    assert (scene.player(0).treasures, scene.discards[-1]) == ((), "Fine Wine")


@FOE_OR_GOD
def test_with_nothing_to_forfeit_comes_the_last_phase(danger):
    scene = Scene("Og, Fine Wine", danger).threaten(danger).play("pass")
    assert (scene.asked, scene.player(0).hand_size) == ((0, "discard"), 6)


def test_after_a_forfeit_comes_the_last_phase():
    scene = crewed("Unnamed Dwarf", threats=FOE).threaten(FOE).play("pass, Unnamed Dwarf")
    assert scene.asked == (0, "discard")
