"""The coach's reason is true of the position, even for an odd move."""

from tests.engine.scene import HEIST, Scene
from timebandits import Move, Rules
from timebandits.text.reasons import reason


def test_only_a_hand_with_no_treasure_is_told_that_it_could_not_steal():
    empty_handed = Scene("Time Holes, The Titanic").play("Time Holes").view
    thief = Scene(HEIST).play("Time Holes").view
    assert "could not steal" in reason(empty_handed, Move(None))
    assert "could not steal" not in reason(thief, Move(None))


def test_a_delay_is_credited_with_missed_turns_only_if_there_will_be_some():
    for turns, words in ((2, "Missed turns"), (0, "miss no turn")):
        view = Scene("", "Stone Maze", rules=Rules(turns_missed=turns)).until(1, "threaten").view
        (delay,) = (move for move in view.legal_moves() if move == "Stone Maze")
        assert words in reason(view, delay)
