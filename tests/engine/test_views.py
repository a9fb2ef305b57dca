"""A view holds what a player may know, and nothing else."""

import pickle
from collections import Counter
from collections.abc import Sized
from dataclasses import replace

import pytest

from tests.engine.games import at_every_table, new_games, positions, random_move, reshuffled
from tests.engine.scene import DELAY, HEIST, Scene, names
from timebandits import Game, sample_game


def alike(one, other):
    """Whether all that can be reached from two objects is the same, private attributes included."""
    if one is other or type(one) is not type(other):
        return one is other
    if isinstance(one, str | int):
        return one == other
    if isinstance(one, Sized):
        return len(one) == len(other) and all(map(alike, one, other))
    fields = [name for name in dir(one) if not name.startswith("__")]
    pairs = [(getattr(one, name), getattr(other, name)) for name in fields]
    return all(alike(mine, theirs) for mine, theirs in pairs if not callable(mine))


def any_seat(game, rng):
    return rng.choice([game.to_move, game.to_move, None, *range(game.players)])


def test_what_a_player_may_know():
    scene = Scene(f"{HEIST}, Og", f"{DELAY}, Kevin, Wally, Vermin", players=3)
    view = scene.play(f"Time Holes, The Titanic, Og, Fine Wine, {DELAY}, pass").game.view(1)
    thief = view.player(0)
    assert names(view.hand) >= {"Kevin", "Wally", "Vermin"}
    assert [str(event.move) for event in view.history] == scene.game.moves
    assert (thief.location.name, thief.turns_to_miss) == ("The Titanic", 2)
    assert (names(thief.crew), names(thief.treasures)) == ({"Og"}, {"Fine Wine"})
    assert names(view.discards) == {"Time Holes", DELAY}
    assert (view.deck_size, [player.hand_size for player in view.seats]) == (67, [2, 5, 4])


def test_only_the_seat_being_asked_is_shown_its_moves():
    game = Scene(HEIST).game
    assert game.view(0).legal_moves() == game.legal_moves()
    assert game.view(1).legal_moves() == game.view(None).legal_moves() == []


def test_alike_sees_a_hidden_card():
    one, other = Scene(HEIST, "Og").game, Scene(HEIST, "Wally").game
    assert not alike(one.view(1), other.view(1))
    assert not alike(one, other)


@at_every_table
def test_a_view_does_not_depend_on_unseen_cards(players, house_rules):
    for game, rng in positions(players, house_rules, games=3, share=0.05):
        seat = any_seat(game, rng)
        view, other = game.view(seat), reshuffled(game, seat, rng).view(seat)
        assert view == other and hash(view) == hash(other)
        assert pickle.dumps(view) == pickle.dumps(other)
        assert (repr(view), view.legal_moves()) == (repr(other), other.legal_moves())
        assert alike(view, other)


@at_every_table
def test_who_is_asked_and_who_leads_never_depend_on_hidden_cards(players, house_rules):
    for dealt, rng in new_games(players, house_rules, 5):
        rules = replace(dealt.rules, tie_breaks=["treasures in hand", "height"])
        game = Game(players, rng.getrandbits(64), rules=rules)
        while not game.is_over:
            if rng.random() < 0.1 or game.view(None).deck_size == 0:
                twin = reshuffled(game, None, rng)
                assert (game.to_move, game.question) == (twin.to_move, twin.question)
                assert game.ranking == twin.ranking == game.view(game.to_move).ranking
            game.play(random_move(game, rng))


@pytest.mark.slow
@at_every_table
def test_a_view_stays_as_it_was_and_survives_pickling(players, house_rules):
    kept = []
    for game, rng in positions(players, house_rules, games=2, share=0.1):
        seat = any_seat(game, rng)
        kept.append((game.view(seat), pickle.dumps(game.view(seat)), game.copy(), seat))
    for view, pickled, game_then, seat in kept:
        assert alike(view, game_then.view(seat))
        restored = pickle.loads(pickled)
        assert restored == view
        for field in ("seats", "hand", "discards", "history", "ranking", "danger", "paying_for"):
            assert getattr(restored, field) == getattr(view, field)


@at_every_table
def test_a_sampled_game_gives_the_same_view(players, house_rules):
    for game, rng in positions(players, house_rules, games=4, share=0.1):
        seat = any_seat(game, rng)
        view, seed = game.view(seat), rng.getrandbits(64)
        sample = sample_game(view, seed)
        assert (sample.view(seat), sample.ranking) == (view, game.ranking)
        assert sample.deck == sample_game(reshuffled(game, seat, rng).view(seat), seed).deck


def draws_of(game, seat):
    return [card for card, taker in zip(game.deck, game.drawn_by, strict=False) if taker == seat]


@at_every_table
def test_a_sampled_game_can_keep_the_order_of_your_own_draws(players, house_rules):
    for game, rng in positions(players, house_rules, games=2, share=0.1):
        seat = rng.randrange(players)
        sample = sample_game(game.view(seat), 1, draws_of(game, seat))
        assert draws_of(sample, seat) == draws_of(game, seat)
        assert sample.view(seat) == game.view(seat)


def test_own_draws_that_do_not_fit_the_view_are_refused():
    with pytest.raises(ValueError, match="each card that this seat has drawn"):
        sample_game(Scene(HEIST).view, 1, ["Kevin"])


def test_each_unseen_card_is_as_likely_as_the_next_to_be_in_a_sampled_hand():
    view = Scene(HEIST).view
    held = Counter(card for seed in range(1540) for card in sample_game(view, seed).hand(1))
    assert set(held) == set(view.unseen)
    assert sum((times - 80) ** 2 / 80 for times in held.values()) < 120  # chi-squared, as 1 in 1000
