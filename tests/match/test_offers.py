"""Offers save taps, and take no choice away."""

import pytest

from tests.engine.games import asked_views, at_every_table
from tests.engine.scene import FOE, HEIST, Scene, crewed
from timebandits import Question
from timebandits.match.offers import Purpose, offers

OWN_PHASES = (Question.TRAVEL, Question.RECRUIT, Question.STEAL)


def offered(scene):
    return {offer.label: ", ".join(map(str, offer.moves)) for offer in offers(scene.view)}


def test_a_whole_heist_is_one_offer_and_comes_first():
    assert list(offered(Scene(HEIST)).items()) == [
        ("Heist: steal Fine Wine from The Titanic", "Time Holes, The Titanic, pass, Fine Wine"),
        ("Travel by Time Holes", "Time Holes"),
        ("End turn", "pass, pass"),
    ]


def test_a_heist_pauses_to_recruit_if_the_hand_holds_a_character():
    scene = Scene(f"{HEIST}, Og")
    scene.play(offered(scene)["Heist: go to The Titanic, then recruit and steal"])
    assert list(offered(scene).items()) == [
        ("Recruit Og", "Og"),
        ("Steal Fine Wine without recruiting", "pass, Fine Wine"),
        ("End turn", "pass, pass"),
    ]


def test_recruiting_says_that_it_skips_the_heist_and_one_offer_does_both():
    by_label = {offer.label: offer for offer in offers(Scene(f"{HEIST}, Kevin").view)}
    both = by_label["Go to The Titanic: recruit Kevin, then steal"]
    assert both.moves == ("Time Holes", "The Titanic", "Kevin")
    assert by_label["Recruit Kevin without the heist"].rather == both.moves


def test_randalls_second_steal_is_offered():
    scene = crewed("Randall", f"{HEIST}, Gold Bullion")
    scene.play(offered(scene)["Heist: steal Fine Wine from The Titanic"])
    assert offered(scene) == {
        "Steal Gold Bullion too, with Randall": "Gold Bullion",
        "End turn": "pass",
    }


def test_a_character_can_be_recruited_without_first_declining_to_travel():
    assert offered(Scene("Og")) == {"Recruit Og": "pass, Og", "End turn": "pass, pass"}


def test_only_a_question_without_a_real_choice_has_one_offer():
    assert list(offered(Scene())) == ["End turn"]
    assert len(offered(Scene("Og"))) == len(offered(crewed("Fidgit"))) == 2
    assert list(offered(crewed("Og", threats=FOE).threaten(FOE).play("pass"))) == ["Give up Og"]


def test_nothing_is_offered_to_a_seat_that_is_not_asked():
    scene = Scene(HEIST, "Og")
    assert offers(scene.game.view(1)) == offers(scene.game.view(None)) == []
    assert offers(scene.finish().game.view(0)) == []


@at_every_table
def test_every_offer_is_legal_and_only_its_last_move_can_draw(players, house_rules):
    for game, view in asked_views(players, house_rules, games=3):
        choices = offers(view)
        assert len({offer.label for offer in choices}) == len(choices)
        assert {offer.moves[0] for offer in choices} == set(view.legal_moves())
        assert (choices[-1].purpose is Purpose.PASS) == ("pass" in view.legal_moves())
        for offer in choices:
            twin = game.copy()
            for move in offer.moves:
                assert (twin.to_move, twin.drawn_by) == (view.seat, game.drawn_by)
                twin.play(move)


def lines_of_play(game, steps_from):
    """Each way through the player's own phases, up to an ability or a draw, without the passes.

    Leaving out passes makes Fidgit before a pass the same line as Fidgit after it, which gives up
    nothing.
    """
    lines = set()
    for moves in steps_from(game.view(game.to_move)):
        twin = game.copy()
        for move in moves:
            twin.play(move)
        line = tuple(move for move in moves if not move.is_pass)
        goes_on = twin.question in (*OWN_PHASES, Question.DESTINATION)
        if goes_on and twin.drawn_by == game.drawn_by and not moves[-1].is_use:
            lines |= {line + rest for rest in lines_of_play(twin, steps_from)}
        else:
            lines.add(line)
    return lines


@pytest.mark.parametrize("house_rules", [False, True])
def test_every_line_of_play_stays_within_reach(house_rules):
    for game, view in asked_views(3, house_rules, games=40):
        if view.question in OWN_PHASES and len(view.hand) <= 12:
            by_moves = lines_of_play(game, lambda view: [[move] for move in view.legal_moves()])
            by_offers = lines_of_play(game, lambda view: [offer.moves for offer in offers(view)])
            assert by_offers == by_moves
