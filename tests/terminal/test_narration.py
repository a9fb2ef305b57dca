"""The story of a game, told as it goes."""

from tests.terminal.driving import played_out
from timebandits import Game
from timebandits.terminal import narration
from timebandits.terminal.narration import Story
from timebandits.text.story import tell
from timebandits.text.words import Voice

VOICE = Voice(["Ada", "Bo", "Cy"], 0)


def test_a_story_told_move_by_move_is_the_same_story_and_words_each_move_once(monkeypatch):
    finished = played_out(Game(3, seed=5))
    whole = Story(finished, VOICE, open_hands=[0]).lines()
    worded = []
    monkeypatch.setattr(narration, "tell", lambda *told: worded.append(told) or tell(*told))
    game = finished.rewound(0)
    story = Story(game, VOICE, open_hands=[0])
    for made, move in enumerate(finished.moves, 1):
        game.play(move)
        assert story.lines() == [line for line in whole if line.moves <= made]
    assert len(worded) == len(finished.moves)
