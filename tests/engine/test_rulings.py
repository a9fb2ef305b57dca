"""What the published game leaves open, one test to a ruling."""

from collections import Counter

import pytest

from tests.engine.scene import DELAY, DREAMER, FOE, HEIST, STEAL_WINE, Scene, crewed, names
from timebandits import Game, IllegalMove


def test_2_to_6_play():
    assert [Game(players=players).players for players in range(2, 7)] == [2, 3, 4, 5, 6]
    for players in (1, 7):
        with pytest.raises(ValueError, match="2 to 6"):
            Game(players=players)


def test_fleeing_with_a_travel_moves_you():
    scene = Scene(f"{HEIST}, Mad Scheme, Modern London", FOE).play(f"{STEAL_WINE}, {FOE}")
    assert scene.play("Mad Scheme, Modern London").player(0).location.name == "Modern London"


def test_a_location_reached_by_fleeing_allows_no_steal():
    scene = Scene(HEIST, FOE).threaten(FOE).play("Time Holes, The Titanic")
    assert scene.asked == (1, "travel")
    assert scene.next_turn(0).play("pass, pass").asked == (1, "threaten")


def test_staying_at_a_location_allows_no_steal_next_turn():
    scene = Scene(f"{HEIST}, Gold Bullion").play(STEAL_WINE).next_turn(0)
    assert scene.play("pass, pass").asked == (1, "threaten")


def test_randalls_second_steal_needs_no_second_location_and_works_on_the_turn_he_joins():
    scene = Scene(f"{HEIST}, Randall, Gold Bullion")
    scene.play("Time Holes, The Titanic, Randall, Fine Wine, Gold Bullion")
    assert names(scene.player(0).treasures) == {"Fine Wine", "Gold Bullion"}


def test_fidgit_works_any_number_of_times_while_you_can_pay():
    scene = crewed("Fidgit")
    for left in (6, 5, 4, 3, 2, 1):
        assert scene.play("use Fidgit").pay().player(0).hand_size == left
    assert "use Fidgit" not in scene.legal


def test_fidgit_can_dig_for_an_answer_once_a_danger_is_shown():
    scene = Scene("Fidgit", DELAY, then="Wit").play(f"pass, Fidgit, {DELAY}")
    assert scene.legal == {"use Fidgit", "pass"}
    assert scene.play("use Fidgit").pay().play("Wit").player(0).turns_to_miss == 0


@pytest.mark.parametrize(
    ("moves", "question"),
    [
        ("Time Holes", "destination"),
        ("use Fidgit", "pay"),
        (f"pass, pass, {FOE}, pass", "forfeit"),
    ],
)
def test_fidgit_never_works_in_the_middle_of_a_journey_a_payment_or_a_forfeit(moves, question):
    scene = crewed("Fidgit", "Time Holes", FOE).play(moves)
    assert scene.asked == (0, question)
    assert "use Fidgit" not in scene.legal


def test_fidgit_works_only_in_your_own_turn():
    scene = crewed("Fidgit")
    assert "use Fidgit" not in scene.until(1, "threaten").legal
    assert "use Fidgit" not in scene.until(0, "threaten").legal


@pytest.mark.parametrize("in_play", ["Fidgit", "The Titanic", "Fine Wine"])
def test_only_cards_from_hand_pay_for_an_ability(in_play):
    scene = crewed("Fidgit", HEIST).play(f"{STEAL_WINE}, pass, use Fidgit")
    with pytest.raises(IllegalMove):
        scene.play(in_play)


def test_strutters_solution_cannot_be_kept_for_later():
    scene = crewed("Strutter", HEIST)
    for move in ["Time Holes", "The Titanic", "pass", "pass", "pass"]:
        assert "use Strutter" not in scene.legal
        scene.play(move)


def test_the_dreamers_travel_is_played_at_once_and_moves_you_like_any_travel():
    scene = crewed(DREAMER, HEIST).play(STEAL_WINE).next_turn(0).play(f"use {DREAMER}").pay()
    assert (scene.asked, scene.discards[-1]) == ((0, "destination"), "The Titanic")


def test_you_need_not_answer_a_danger_even_if_you_can():
    scene = Scene("Wit", DELAY).threaten(DELAY)
    assert scene.legal == {"Wit", "pass"}
    assert scene.play("pass").player(0).turns_to_miss == 2


@pytest.mark.parametrize(("lost", "kept"), [("Og", "Wally"), ("Wally", "Og")])
def test_the_victim_picks_the_forfeited_card(lost, kept):
    scene = crewed("Og, Wally", threats=FOE).threaten(FOE).play("pass")
    assert scene.asked == (0, "forfeit")
    assert names(scene.play(lost).player(0).crew) == {kept}


def test_a_trapped_player_can_threaten():
    scene = Scene(FOE, DELAY).threaten(DELAY).until(0, "threaten")
    assert scene.player(0).turns_to_miss == 2
    assert scene.play(FOE).asked == (1, "defend")


def test_a_trapped_player_cannot_be_threatened():
    scene = Scene("", DELAY, players=3).threaten(DELAY).next_turn(0)
    threatened = [event.turn for event in scene.game.history if event.question == "threaten"]
    assert threatened == [0, 1, 2, 1, 2, 1, 2]


def test_hand_bonuses_add_up():
    player = crewed("Og, Wally, Vermin, Horseflesh").next_turn(1).player(0)
    assert player.hand_size == player.hand_limit == 9


def test_you_cannot_discard_while_within_the_limit():
    scene = Scene("Fidgit, Tank").play("pass, Fidgit, pass")
    assert scene.asked == (0, "discard")
    with pytest.raises(IllegalMove):
        scene.play("Tank")


def test_you_may_go_to_the_time_of_legends_with_a_location_in_hand():
    scene = Scene(HEIST).play("Time Holes, pass")
    assert (scene.player(0).location, scene.discards) == (None, ["Time Holes"])
    assert "The Titanic" in scene.hand(0)


@pytest.mark.parametrize("onlooker", [1, None])
def test_discards_and_treasure_piles_are_face_up(onlooker):
    view = Scene(HEIST).play(STEAL_WINE).game.view(onlooker)
    assert names(view.discards) == {"Time Holes"}
    assert names(view.player(0).treasures) == {"Fine Wine"}


def test_unknown_heights_are_drawn_by_lot_and_shown():
    orders = Counter(Game(players=3, seed=seed).view(None).height_order for seed in range(600))
    assert len(orders) == 6
    assert all(70 < times < 130 for times in orders.values())
