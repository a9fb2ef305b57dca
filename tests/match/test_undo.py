"""Undo goes back to the last card drawn, or to the last answer from another seat."""

from tests.engine.games import at_every_table, positions
from tests.engine.scene import FOE, HEIST, STEAL_WINE, Scene
from timebandits.match.progress import undoable


def reach(scene):
    return [undoable(scene.game.history, seat) for seat in (0, 1)]


def test_your_own_run_of_moves_can_be_taken_back():
    assert reach(Scene(HEIST)) == [0, 0]
    assert reach(Scene(HEIST).play(STEAL_WINE)) == [4, 0]


def test_undo_stops_at_an_answer_from_another_seat():
    scene = Scene(HEIST, FOE).threaten(FOE)
    assert reach(scene) == [0, 1]
    assert reach(scene.play("Time Holes")) == [1, 0]


def test_undo_stops_at_a_card_drawn():
    scene = Scene(f"{HEIST}, Kevin").play("Time Holes, The Titanic, Kevin")
    assert reach(scene) == [0, 0]
    assert reach(scene.play("Fine Wine")) == [1, 0]
    assert reach(Scene().next_turn(1)) == [0, 0]


@at_every_table
def test_undo_never_puts_a_card_back_in_the_deck_or_in_another_hand(players, house_rules):
    for game, _ in positions(players, house_rules, games=2, share=0.3):
        for event in game.history[-1:]:
            before = game.rewound(len(game.moves) - undoable(game.history, event.seat))
            assert before.drawn_by == game.drawn_by
            others = set(range(players)) - {event.seat}
            assert all(before.hand(seat) == game.hand(seat) for seat in others)
