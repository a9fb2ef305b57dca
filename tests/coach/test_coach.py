import random
import re

import pytest

from benchmarks import coach as measured
from tests.bots.test_levels import ODD_RULES, finish
from tests.engine.scene import HEIST, STEAL_WINE, Scene
from timebandits import CARDS, Game, Rules, make_bot, sample_game
from timebandits.bots.search import Search
from timebandits.coach import chances, hint, review, warnings
from timebandits.coach.judgement import Judgement
from timebandits.coach.verdicts import decisions
from timebandits.engine import PUBLISHED
from timebandits.match.offers import offers
from timebandits.match.sequels import reshuffled
from timebandits.text.words import Voice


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
        assert list(slip.better_moves) != game.moves[slip.index :][: len(slip.better_moves)]
        assert slip.hand == then.hand(0)
        assert hint(then.view(0)).offer.label in slip.better
    assert verdict.start + verdict.play + verdict.luck == pytest.approx(int(game.winner == 0))
    assert verdict.play <= -sum(costs) + 1e-9


def test_decisions_are_judged_only_on_what_the_player_could_know():
    game = finish(Game(3, 5), [make_bot(level, 1) for level in ("easy", "random", "easy")])
    own_draws = [name for name, seat in zip(game.deck, game.drawn_by, strict=True) if seat == 1]
    twin = sample_game(game.view(1), 9, own_draws)
    assert twin.deck != game.deck
    assert review(twin, 1).slips == review(game, 1).slips != []


def test_an_unfinished_game_has_no_review():
    with pytest.raises(ValueError, match="finished"):
        review(Game(2, 1), 0)


def test_a_hint_is_only_for_the_seat_that_is_asked():
    with pytest.raises(ValueError, match="not being asked"):
        hint(dealt().view(1))


def test_a_whole_discard_is_one_choice_and_the_better_one_begins_with_another_card():
    scene = Scene(f"{HEIST}, Tank, Knights, Archers, Cowboys", rules=Rules(deal=5))
    scene.until(0, "discard").play("The Titanic, Tank")
    game = finish(scene.game, [make_bot("normal")] * 2)
    first = next(slip for slip in review(game, 0).slips if slip.turn == 1 and "Disc" in slip.played)
    assert first.question == "Which 2 cards to discard?"
    assert first.played == "Discard The Titanic and Tank"
    assert first.better_move not in ("The Titanic", "Tank")
    assert first.better == f"Discard {first.better_move} and Tank"


def careless_game():
    return finish(Game(2, 3), [make_bot("random", 1), make_bot("normal")])


def test_moves_that_a_bot_made_for_the_player_are_left_out():
    game = careless_game()
    worst = review(game, 0).slips[0]
    taps = ({len(view.history) for view, _ in each} for each in decisions(game, 0, ()))
    without = review(game, 0, stood_in=next(each for each in taps if worst.index in each))
    assert worst not in without.slips
    assert without.play == pytest.approx(review(game, 0).play + worst.cost)
    nothing = review(game, 0, stood_in=range(len(game.moves)))
    assert (nothing.slips, nothing.best, nothing.play, nothing.decisions) == ([], None, 0, 0)
    assert nothing.summary == "There is no decision to judge: a bot played this seat."
    assert without.summary.endswith("is left out.")


def test_a_review_leads_with_how_often_the_best_move_was_found_and_adds_up_no_costs():
    found = review(careless_game(), 0)
    mistakes, worst = found.decisions - found.best_moves, round(100 * found.slips[0].cost)
    assert re.fullmatch(
        f"You found the best move, or one as good, in {found.best_moves} of the "
        f"{found.decisions} decisions that mattered. "
        rf"The {mistakes} mistakes each took \d% to {worst}% off the chance of winning.",
        found.summary,
    )
    assert found.best_moves < 0.75 * found.decisions < len(list(decisions(careless_game(), 0, ())))


def test_a_heist_is_one_decision_however_it_was_tapped():
    game = Scene(HEIST).play(STEAL_WINE).finish().game
    first = next(decisions(game, 0, ()))
    assert [len(view.history) for view, _ in first] == [0, 0, 1, 2]


def test_a_review_says_you_only_to_its_player():
    game = careless_game()
    assert review(game, 0).summary.startswith("You found")
    theirs = review(game, 0, voice=Voice(["Ada", "Bo"], you=1))
    assert theirs.summary.startswith("Ada found")
    assert not any("you" in f"{s.question} {s.reason}".lower() for s in theirs.slips)


def test_the_best_decision_is_one_that_the_coach_would_have_made():
    game = finish(Game(2, 4), [make_bot("hard", search=0), make_bot("normal")])
    best = review(game, 0).best
    assert best.gain > 0.01 and best.played != best.next_best
    assert best.played.startswith(hint(game.rewound(best.index).view(0)).offer.label)


def test_a_hint_and_its_warnings_share_one_judgement(monkeypatch):
    view, built = Scene(f"{HEIST}, Wally, Tank").view, []
    suspect = Search.suspect
    monkeypatch.setattr(Search, "suspect", lambda search: built.append(suspect(search)))
    assert Judgement(view).best and len(built) == 1
    hint(view)
    warnings(view)
    assert len(built) <= 2


def test_playing_on_keeps_what_the_player_knew_and_shuffles_the_rest():
    game = careless_game()
    then, again = game.rewound(40), [reshuffled(game, 0, 40, random.Random(n)) for n in range(8)]
    assert all(each.view(0) == then.view(0) for each in again)
    assert len({tuple(each.deck) for each in (then, *again)}) == 9
    assert len({each.hand(1) for each in again}) > 1


def test_no_position_is_certain_while_there_are_cards_to_draw():
    game = finish(Game(2, 5, rules=Rules(fidgit_price=1)), [make_bot("normal")] * 2)
    for index, point in enumerate(chances(game)):
        assert max(point) < 0.995 or game.rewound(index).view(None).deck_size == 0


@pytest.mark.slow
@pytest.mark.parametrize("games", [2, pytest.param(10, marks=pytest.mark.release)])
def test_a_player_who_follows_every_hint_gets_no_warning_and_no_slip(games):
    found = measured.following(games)
    assert found["warnings"] > 50
    assert found["hints with a warning"] == found["slips"] == 0


@pytest.mark.release
def test_slips_are_offers_that_were_on_screen_and_a_longer_look_confirms_them():
    found = measured.slips(10)
    assert found["as on screen, and different"] == found["slips"] > 10
    assert found["confirmed"] >= 0.9 * found["slips"]
    assert found["hinted on playing on"] == 0


@pytest.mark.release
def test_planted_blunders_are_found():
    found = measured.blunders(10)
    assert found["found"] >= 0.8 * found["planted"] >= 4


def test_every_decided_ending_is_shown_as_certain():
    found = measured.endings(50)
    assert found["shown as 100%"] == found["decided positions"] > 100


@pytest.mark.slow
def test_the_graph_is_calibrated_as_far_as_a_few_games_can_tell():
    for rated, won, margin in measured.calibration(60).values():
        assert abs(rated - won) < 3 + 1.5 * margin


def test_a_best_decision_is_among_those_that_mattered(monkeypatch):
    monkeypatch.setattr(Judgement, "matters", False)  # as it can seem at a glance
    games = (finish(Game(2, seed), [make_bot("normal", seed)] * 2) for seed in range(20))
    found = next(each for each in (review(game, 0) for game in games) if each.best)
    assert found.best_moves == 1
