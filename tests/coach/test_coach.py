import random

import pytest

from tests.bots.test_levels import ODD_RULES, finish
from timebandits import CARDS, Game, make_bot, sample_game
from timebandits.coach import hint, review
from timebandits.coach.reviews import chances
from timebandits.engine import PUBLISHED
from timebandits.match.offers import offers


def dealt(*top):
    rest = [card.name for card in CARDS if card.name not in top]
    return Game(deck=[*top, *rest], height_order=[0, 1])


def test_a_hint_to_recruit_skips_the_travel_phase():
    game = dealt(
        "Kevin", "Tank", "Wit", "Ogres", "Og", "Luck", "Knights", "Archers", "Bandits", "Cowboys"
    )
    advice = hint(game.view(0))
    assert advice.offer.label == "Recruit Kevin"
    assert "draw 3 cards" in advice.reason


@pytest.mark.slow
@pytest.mark.parametrize(("players", "rules"), [(2, PUBLISHED), (5, PUBLISHED), (3, ODD_RULES[1])])
def test_a_hint_is_an_offer_with_a_reason_and_ignores_unseen_cards(players, rules):
    game, chance = Game(players, 8, rules=rules), random.Random(8)
    while not game.is_over:
        view = game.view(game.to_move)
        if chance.random() < 0.4:
            advice = hint(view)
            assert advice.offer in offers(view)
            assert advice.reason.endswith(".")
            assert hint(sample_game(view, 1).view(view.seat)) == advice
        game.play(chance.choice(game.legal_moves()))


@pytest.mark.parametrize("rules", [PUBLISHED, ODD_RULES[2]])
def test_a_review_charts_every_move_and_names_the_three_costliest_decisions(rules):
    game = finish(Game(2, 3, rules=rules), [make_bot("random", 1), make_bot("normal")])
    verdict = review(game, 0)
    assert len(verdict.chances) == len(game.moves) + 1
    assert all(sum(point) == pytest.approx(1, abs=1e-4) for point in verdict.chances)
    assert verdict.chances[-1][game.winner] == 1
    costs = [slip.cost for slip in verdict.slips]
    assert 0 < len(costs) <= 3
    assert costs == sorted(costs, reverse=True)
    turns = {sum(bool(event.luck) for event in game.history[: s.index]) for s in verdict.slips}
    assert len(turns) == len(costs)
    for slip in verdict.slips:
        then = game.rewound(slip.index)
        assert then.to_move == 0
        assert slip.better_move in then.legal_moves()
        assert slip.better_move != game.moves[slip.index]


def test_decisions_are_judged_only_on_what_the_player_could_know():
    game = finish(Game(3, 5), [make_bot("easy", 1)] * 3)
    own_draws = [name for name, seat in zip(game.deck, game.drawn_by, strict=True) if seat == 1]
    twin = sample_game(game.view(1), 9, own_draws)
    assert twin.deck != game.deck
    assert review(twin, 1).slips == review(game, 1).slips != []


def test_an_unfinished_game_has_no_review():
    with pytest.raises(ValueError, match="finished"):
        review(Game(2, 1), 0)


@pytest.mark.slow
def test_of_positions_rated_near_70_per_cent_about_70_are_won():
    won = []
    for seed in range(400):
        game = finish(Game(2, 70_000 + seed), [make_bot("normal")] * 2)
        for point in chances(game, every=10):
            won += [seat == game.winner for seat in (0, 1) if 0.65 <= point[seat] <= 0.75]
    assert len(won) > 500
    assert sum(won) / len(won) == pytest.approx(0.7, abs=0.05)
