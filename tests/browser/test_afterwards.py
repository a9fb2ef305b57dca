"""Once a game is over: the result, the replay, the record and the review."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import BOTS, finished
from timebandits import Game, make_bot

pytestmark = pytest.mark.slow

NAMES = ["Ada", "Vega", "Rigel"]


def test_the_result_says_why_and_the_replay_shows_every_hand(venue):
    game = finished(3)
    ada = venue.table(game, ["Ada", *BOTS[:2]])
    expect(ada["[data-winner]"]).to_have_attribute("data-winner", NAMES[game.winner])
    ada.sees("Treasure", "[data-winner]")
    ada.is_accessible()
    with ada.page.expect_download() as download:
        ada.press("Download")
    assert game.history[-1].move.text in download.value.path().read_text("utf-8")

    def shows_hands_of(moment):
        for seat in range(3):
            hand = ", ".join(card.name for card in moment.view(seat).hand)
            ada.sees(f"holds {hand}".strip(), f"#hands button:nth-child({seat + 1})")

    ada.press("Replay")
    shows_hands_of(game.rewound(0))
    ada.is_accessible()
    ada.press("Next move")
    expect(ada["#frame"]).to_have_value("1")
    ada["#frame"].press("End")
    shows_hands_of(game)
    ada.press("Leave the replay")
    expect(ada["[data-winner]"]).to_be_visible()


def test_the_review_draws_every_chance_and_plays_on_from_a_costly_decision(venue):
    game, bots = Game(2, seed=3), [make_bot("random", seed=1), make_bot("easy", seed=1)]
    while not game.is_over:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    ada = venue.table(game, ["Ada", BOTS[0]])
    ada.press("Review")
    expect(ada[".plot polyline"]).to_have_count(2)
    expect(ada[".slips li"]).to_have_count(3)
    expect(ada[".plot .mark"]).to_have_count(3)
    ada.is_accessible()
    moves = int(ada[".slips a"].first.get_attribute("href").partition("=")[2])
    ada.press("Play on from here")
    assert ada.hand() == [card.name for card in game.rewound(moves).view(0).hand]
