"""Who wins, and how the others rank."""

import pytest

from tests.engine.scene import HEIST, STEAL_WINE, Scene
from timebandits import Rules


def test_most_treasures_in_the_pile_wins():
    scene = Scene("Og, Wally", HEIST).play("pass, Og").next_turn(1).play(STEAL_WINE).finish()
    assert (scene.game.winner, scene.view.decided_by) == (1, "treasures")


def test_among_those_tied_most_characters_in_play_wins():
    scene = Scene("", "Og").next_turn(1).play("pass, Og").finish()
    assert (scene.game.winner, scene.view.decided_by) == (1, "characters")


def test_among_those_still_tied_the_shortest_wins():
    scene = Scene("Og", "Wally", heights=[2, 1, 0])
    scene.next_turn(0).play("pass, Og").next_turn(1).play("pass, Wally").finish()
    assert (scene.game.winner, scene.view.decided_by) == (1, "height")


def test_the_same_three_keys_rank_everyone_else():
    scene = Scene("", "", "Og", HEIST, heights=[4, 1, 0, 2, 3])
    scene.next_turn(2).play("pass, Og").next_turn(3).play(STEAL_WINE).finish()
    assert scene.game.ranking == [3, 2, 4, 1, 0]


def test_cards_in_hand_count_for_nothing():
    scene = Scene("", "Fine Wine, Gold Bullion, Og, Wally").finish()
    assert scene.hand(1) >= {"Fine Wine", "Gold Bullion", "Og", "Wally"}
    assert (scene.game.winner, scene.view.treasures_held) == (0, None)


@pytest.mark.parametrize(
    ("tie_breaks", "ranking"),
    [
        (["height"], [1, 0, 2]),
        (["latest in turn order"], [0, 2, 1]),
        (["characters", "latest in turn order"], [2, 0, 1]),
        (["height", "characters"], [1, 0, 2]),
    ],
)
def test_house_rules_choose_the_tie_breaks_and_their_order(tie_breaks, ranking):
    scene = Scene("", "", "Og", heights=[1, 0, 2], rules=Rules(tie_breaks=tie_breaks))
    assert scene.next_turn(2).play("pass, Og").finish().game.ranking == ranking


def test_treasures_in_hand_break_a_tie_only_once_the_game_is_over():
    rules = Rules(tie_breaks=["treasures in hand", "height"])
    scene = Scene("", "Fine Wine, Gold Bullion, Works of Art", rules=rules).until_deck_holds(0)
    assert (scene.game.ranking, scene.view.treasures_held) == ([0, 1], None)
    scene.finish()
    assert (scene.game.ranking, scene.view.decided_by) == ([1, 0], "treasures in hand")
    assert scene.view.treasures_held[1] >= 3
