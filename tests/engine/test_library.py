"""The library's face, a test to a sentence."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest

from tests.engine.scene import HEIST, Scene, names
from timebandits import CARDS, LEVELS, Game, IllegalMove, make_bot

NAMES = [card.name for card in CARDS]


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_plays_a_game_from_views(level):
    game = Game(players=3, seed=7)
    bot = make_bot(level, seed=1, think_ms=1)
    while not game.is_over:
        seat = game.to_move
        assert type(seat) is int
        game.play(bot.choose(game.view(seat)))
    assert game.winner == game.ranking[0]
    assert sorted(game.ranking) == [0, 1, 2]


def test_a_game_takes_a_deck_top_first_and_a_height_order():
    game = Game(deck=NAMES, height_order=[2, 0, 1])
    assert (game.players, game.to_move, game.deck) == (3, 2, NAMES)
    assert names(game.hand(2)) >= set(NAMES[:4])


def test_questions_and_moves_are_written_as_text():
    game = Scene("Time Holes").game
    assert str(game.question) == "travel"
    assert [str(move) for move in game.legal_moves()] == ["Time Holes", "pass"]


def test_play_takes_a_move_or_its_text_in_any_letter_case():
    game = Scene(HEIST).game
    for move in [game.legal_moves()[0], "the  TITANIC ", "Pass", "Fine Wine"]:
        game.play(move)
    assert game.moves == ["Time Holes", "The Titanic", "pass", "Fine Wine"]


@pytest.mark.parametrize("move", ["Fine Wine", "Mad Scheme", "use Fidgit", "use Og", "", None, 3])
def test_an_illegal_move_raises_and_changes_nothing(move):
    game = Scene(HEIST).game
    before = game.view(0)
    with pytest.raises(IllegalMove, match="not a legal move for seat 0 at travel") as refusal:
        game.play(move)
    assert game.view(0) == before
    assert "Time Holes" not in str(refusal.value)


def test_moves_come_in_the_same_order_each_time():
    script = "from timebandits import Game; print(Game(2, seed=3).legal_moves())"
    here = Game(2, seed=3).legal_moves()
    assert len(here) > 2
    for hash_seed in "12":
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        there = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
        assert there.strip() == str(here)


def test_changing_the_list_of_moves_does_not_change_the_game():
    game = Scene("Time Holes").game
    game.legal_moves().clear()
    game.ranking.clear()
    assert (game.legal_moves(), game.ranking) == (["Time Holes", "pass"], [0, 1])


def test_views_are_equal_when_they_hold_the_same_knowledge():
    one, other = Scene(HEIST, "Og, Wally"), Scene(HEIST, "Kevin, Fidgit", then="Og")
    assert one.view == other.view
    assert hash(one.view) == hash(other.view)


def test_views_differ_when_their_knowledge_does():
    views = [
        Scene(HEIST, players=3).view,
        Scene(HEIST, players=3).game.view(1),
        Scene(HEIST, players=3).game.view(None),
        Scene(HEIST, players=3).play("pass").view,
        Scene(HEIST, players=3).play("Time Holes, pass").view,
        Scene(HEIST, heights=[0, 2, 1]).view,
        Scene(HEIST.replace("Fine Wine", "Gold Bullion"), players=3).view,
    ]
    for index, view in enumerate(views):
        assert view not in views[index + 1 :]


def test_once_the_game_is_over_nobody_is_asked_and_no_move_is_legal():
    game = Scene().finish().game
    assert (game.to_move, game.question, game.legal_moves()) == (None, None, [])
    with pytest.raises(IllegalMove, match="the game is over"):
        game.play("pass")


def test_until_then_there_is_no_winner_and_ranking_gives_the_standings():
    scene = Scene("", "Og")
    assert (scene.game.winner, scene.game.ranking) == (None, [0, 1])
    scene.next_turn(1).play("pass, Og")
    assert (scene.game.winner, scene.game.ranking) == (None, [1, 0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": 0}, "2 to 6 players, not 0"),
        ({"players": 7}, "2 to 6 players, not 7"),
        ({"players": 10**30}, "2 to 6 players"),
        ({"players": 2.5}, "number of players must be a whole number"),
        ({"seed": "seven"}, "seed must be a whole number"),
        ({"deck": NAMES[1:]}, "83 cards.*has 82: Kevin is missing"),
        ({"deck": [*NAMES, "Og"]}, "has 84: Og is there 2 times"),
        ({"deck": ["Og", *NAMES[1:]]}, "Og is there 2 times, Kevin is missing"),
        ({"deck": ["Keven", *NAMES[1:]]}, "'Keven', which is not one of the cards"),
        ({"deck": ["pass", *NAMES[1:]]}, "'pass', which is not one of the cards"),
        ({"deck": []}, "has 0"),
        ({"height_order": [0, 0]}, "height order must list each of the seats 0 to 1"),
        ({"height_order": [1, 2]}, "height order must list"),
        ({"height_order": ["0", "1"]}, "height order must be a whole number"),
        ({"players": 3, "height_order": [0, 1]}, "seats 0 to 2"),
        ({"rules": "publised"}, "did you mean 'published'"),
    ],
)
def test_a_bad_argument_raises_value_error_naming_what_is_wrong(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Game(**arguments)


@pytest.mark.parametrize("seat", [-1, 2])
def test_there_is_no_view_hand_or_player_for_a_seat_that_is_not_there(seat):
    game = Game(players=2)
    for look in (game.view, game.hand, game.view(0).player):
        with pytest.raises(ValueError, match=f"no seat {seat}"):
            look(seat)


def test_numpy_numbers_serve_as_numbers():
    game, zero = Game(np.int64(2), np.int64(7), height_order=np.arange(2)), np.int64(0)
    assert game.deck == Game(2, 7).deck
    assert game.view(zero).hand == game.hand(zero)
    assert game.view(0).player(zero) == game.view(0).seats[0]
    assert game.rewound(zero).moves == []


def test_a_seed_fixes_the_deal():
    """test_stored.py holds the deals themselves, for every platform and Python version."""
    one, same, other = Game(4, seed=7), Game(4, seed=7), Game(4, seed=8)
    assert (one.deck, one.height_order) == (same.deck, same.height_order)
    assert one.deck != other.deck


def test_without_a_seed_the_shuffle_comes_from_the_operating_system(monkeypatch):
    def deal(system_seed):
        system, asked = random.Random(system_seed), []
        monkeypatch.setattr(
            os, "urandom", lambda size: asked.append(size) or system.randbytes(size)
        )
        deck = Game(players=2).deck
        assert 8 * sum(asked) > 414  # the bits in an order of 83 cards: too many to search
        return deck

    assert deal(1) == deal(1) != deal(2)


def test_a_seeded_shuffle_puts_a_card_anywhere_alike():
    places = np.bincount([Game(2, seed).deck.index("Kevin") for seed in range(8300)], minlength=83)
    assert ((places - 100) ** 2 / 100).sum() < 127  # chi-squared, exceeded once in a thousand
