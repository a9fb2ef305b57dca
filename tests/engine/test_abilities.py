"""The table of Characters, and the rules of `use`."""

import pytest

from tests.engine.scene import DELAY, DREAMER, FOE, GOD, HEIST, Scene, crewed, names


def test_kevin_draws_3_on_entering_play():
    scene = Scene("Kevin", then="Og, Wally, Vermin").play("pass, Kevin")
    assert scene.hand(0) >= {"Og", "Wally", "Vermin"}
    assert scene.player(0).hand_size == 6 - 1 + 3


def test_kevin_draws_in_time_to_steal():
    scene = Scene("Time Holes, The Titanic, Kevin", then="Fine Wine")
    assert "Fine Wine" in scene.play("Time Holes, The Titanic, Kevin").legal


def test_kevin_draws_only_once():
    assert crewed("Kevin").player(0).hand_size == 5 + 2


def test_kevin_takes_what_is_left_of_a_short_deck():
    scene = Scene("Kevin", last="Og").until_deck_holds(1).play("pass, Kevin")
    assert (scene.game.history[-1].drew, scene.view.deck_size) == (1, 0)
    assert "Og" in scene.hand(0)


def test_fidgit_pays_2_cards_from_hand_to_draw_1():
    scene = Scene("Fidgit, Tank, Wit", then="Og").play("pass, Fidgit, pass, use Fidgit, Tank")
    assert "Og" not in scene.hand(0)
    scene.play("Wit")
    assert scene.discards == ["Tank", "Wit"]
    assert "Og" in scene.hand(0)
    assert scene.player(0).hand_size == 5 - 2 + 1


def test_randall_gives_a_second_steal_each_turn_and_no_third():
    scene = crewed("Randall", f"{HEIST}, Gold Bullion, Works of Art")
    scene.play("Time Holes, The Titanic, pass, Fine Wine, Gold Bullion")
    assert names(scene.player(0).treasures) == {"Fine Wine", "Gold Bullion"}
    assert scene.asked == (1, "threaten")


def test_randall_steals_twice_again_in_a_later_turn():
    scene = Scene(f"{HEIST}, Randall, Mad Scheme, Modern London", then="Og, Wally, Gold Bullion")
    scene.play("Time Holes, The Titanic, Randall, Fine Wine").next_turn(0)
    assert scene.play("Mad Scheme, Modern London, pass, Gold Bullion").asked == (0, "steal")


@pytest.mark.parametrize("danger", [FOE, DELAY])
def test_strutter_pays_2_cards_from_hand_and_counts_as_a_solution(danger):
    scene = Scene("Strutter, Og, Wally", danger).play(f"pass, Strutter, {danger}")
    player = scene.play("use Strutter, Og, Wally").player(0)
    assert (names(player.crew), player.turns_to_miss, player.hand_size) == ({"Strutter"}, 0, 3)
    assert scene.asked == (1, "travel")


def test_the_dreamer_pays_3_cards_from_hand_and_counts_as_a_travel():
    scene = crewed(DREAMER, "The Titanic, Fine Wine, Og, Wally, Vermin")
    scene.play(f"use {DREAMER}, Og, Wally, Vermin, The Titanic, pass, Fine Wine")
    assert names(scene.player(0).treasures) == {"Fine Wine"}


@pytest.mark.parametrize("danger", [FOE, GOD])
def test_the_dreamer_escapes_as_a_travel_does(danger):
    scene = crewed(DREAMER, "The Titanic", danger).threaten(danger)
    assert scene.play(f"use {DREAMER}").pay().asked == (0, "destination")
    assert scene.play("The Titanic").asked == (1, "travel")


@pytest.mark.parametrize(("character", "danger"), [("Strutter", GOD), (DREAMER, DELAY)])
def test_an_ability_answers_only_what_its_card_would(character, danger):
    assert crewed(character, threats=danger).threaten(danger).legal == {"pass"}


@pytest.mark.parametrize("character", ["Og", "Wally", "Vermin", "Horseflesh"])
def test_og_wally_vermin_and_horseflesh_each_raise_the_hand_limit_by_1(character):
    player = crewed(character).next_turn(1).player(0)
    assert player.hand_size == player.hand_limit == 6


def test_the_unnamed_dwarf_has_no_ability():
    scene = Scene(f"{HEIST}, Unnamed Dwarf, Gold Bullion")
    scene.play("Time Holes, The Titanic, Unnamed Dwarf, Fine Wine")
    assert (scene.player(0).hand_size, scene.player(0).hand_limit) == (2, 5)
    assert scene.asked == (1, "threaten")
    assert scene.next_turn(0).legal == {"pass"}


def test_no_ability_works_from_the_hand():
    scene = Scene(f"Fidgit, Strutter, {DREAMER}, Og, Randall, Kevin", FOE)
    assert (scene.legal, scene.player(0).hand_limit) == ({"pass"}, 5)
    assert scene.threaten(FOE).legal == {"pass"}


def test_no_ability_works_for_another_player():
    scene = crewed(f"Fidgit, {DREAMER}, Og").next_turn(1)
    assert (scene.legal, scene.player(1).hand_limit) == ({"pass"}, 5)


def test_an_ability_is_lost_with_its_character():
    scene = crewed("Fidgit", threats=FOE).threaten(FOE).play("pass, Fidgit").next_turn(0)
    assert "use Fidgit" not in scene.legal


@pytest.mark.parametrize(
    ("character", "steal", "held", "usable"),
    [
        (DREAMER, "pass", 3, True),
        (DREAMER, "Fine Wine", 2, False),
        ("Fidgit", "Fine Wine", 2, True),
        ("Strutter", "Fine Wine", 2, True),
    ],
)
def test_use_needs_at_least_its_price_in_hand(character, steal, held, usable):
    scene = Scene(f"{HEIST}, {character}", FOE)
    scene.play(f"Time Holes, The Titanic, {character}, {steal}, {FOE}")
    assert scene.player(0).hand_size == held
    assert (f"use {character}" in scene.legal) is usable


@pytest.mark.parametrize(
    ("moves", "question"),
    [
        ("", "travel"),
        ("pass", "recruit"),
        ("Time Holes, The Titanic, pass", "steal"),
        (f"pass, pass, {FOE}", "defend"),
        ("pass, pass, pass", "discard"),
    ],
)
def test_after_fidgits_draw_the_same_question_is_asked_again(moves, question):
    scene = crewed("Fidgit", HEIST, FOE).play(moves)
    danger = scene.view.danger
    scene.play("use Fidgit").pay()
    assert (scene.asked, scene.view.danger) == ((0, question), danger)


@pytest.mark.parametrize(
    ("before", "after"), [("", "Fine Wine, Gold Bullion"), ("Fine Wine", "Gold Bullion")]
)
def test_after_fidgits_draw_the_same_steals_are_left(before, after):
    scene = crewed("Fidgit", f"{HEIST}, Randall, Gold Bullion")
    scene.play("Time Holes, The Titanic, Randall").play(before).play("use Fidgit").pay()
    assert scene.play(after).asked == (1, "threaten")
    assert len(scene.player(0).treasures) == 2


def test_from_discard_fidgit_leads_to_the_last_phase_again():
    scene = Scene(f"{HEIST}, Fidgit").play("Time Holes, The Titanic, Fidgit, Fine Wine, pass")
    scene.play("use Fidgit").pay()
    assert scene.player(0).hand_size == 1  # too few to use him again
    assert scene.asked == (1, "travel")


def test_with_an_empty_deck_fidgit_cannot_be_used_even_in_the_last_phase():
    scene = crewed("Fidgit").until_deck_holds(1).play("use Fidgit").pay()
    assert (scene.asked, scene.view.deck_size) == ((0, "travel"), 0)
    assert "use Fidgit" not in scene.legal
    scene.play("pass, pass, pass")
    assert "use Fidgit" not in scene.legal
    scene.play(min(scene.legal))
    assert scene.player(0).hand_size == 5
    assert scene.game.is_over
