"""Records in one call, and arguments that are not what they should be."""

import numpy as np
import pytest

from tests.engine.expansions import RAIDERS
from timebandits import Game
from timebandits.coach import review
from timebandits.engine.record import read_record


def finished(**options):
    game = Game(3, seed=1, **options)
    while not game.is_over:
        game.play(game.legal_moves()[0])
    return game


def test_a_game_writes_and_reads_the_record_that_the_commands_use():
    game = finished(rules=RAIDERS)
    record = game.to_record(["Ada", "Bo", "Cy"])
    assert read_record(record).names == ["Ada", "Bo", "Cy"]
    for twin in (Game.from_record(record), Game.from_record(game.to_record().decode())):
        assert (twin.deck, twin.view(0)) == (game.deck, game.view(0))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: review(finished(), None), "a seat must be a whole number"),
        (lambda: finished().rewound(-1), "0 or more"),
        (lambda: Game(deck=5), "the deck must be a list"),
        (lambda: Game(height_order=5), "the height order must be a list"),
        (lambda: Game().supply("top", "Kevin"), "the index must be a whole number"),
        (lambda: Game().to_record(["Ada"]), "1 players for 2 seats"),
        (lambda: Game.from_record(5), "the bytes or the text"),
        (lambda: Game.from_record("game.json"), "not a Time Bandits record"),
    ],
)
def test_a_bad_argument_raises_value_error(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_supply_takes_numpys_integers():
    game = Game(seed=1)
    last = game.deck[-1]
    game.supply(np.int64(20), last)
    assert game.deck[20] == last
