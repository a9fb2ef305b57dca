"""The words of a review, for the player or for anyone else who reads it."""

import math

from timebandits.engine import Question, View
from timebandits.text.prompts import only_stealing_is_left
from timebandits.text.words import Voice, counted


def situation(view: View, voice: Voice) -> str:
    """The question that was asked, in words that address nobody."""
    assert view.question is not None and view.turn is not None
    player = view.player(view.turn)
    extra = player.hand_size - player.hand_limit
    last_chance = "Use an ability?" if view.rules.has_inventions else "Trade cards?"
    steals = view.question is Question.RECRUIT and only_stealing_is_left(view)
    return {
        Question.TRAVEL: "How to begin the turn?",
        Question.DESTINATION: "Where to escape to?" if view.danger else "Where to go?",
        Question.RECRUIT: "Recruit a Character?",
        Question.STEAL: "Steal a Treasure?",
        Question.THREATEN: f"Threaten {voice.names[view.turn]}?",
        Question.DEFEND: f"How to answer {view.danger}?",
        Question.FORFEIT: f"What to give up to {view.danger}?",
        Question.PAY: f"How to pay {counted(view.owed, 'card')} to {view.paying_for}?",
        Question.ROB: "Whom to rob?",
        Question.SHED: _which_to_discard(view.owed),
        Question.DISCARD: (_which_to_discard(extra) if extra > 0 else last_chance),
    }[Question.STEAL if steals else view.question]


def _which_to_discard(cards: int) -> str:
    return f"Which {counted(cards, 'card') if cards > 1 else 'card'} to discard?"


def whole_points(won: bool, start: float, play: float) -> tuple[int, int, int]:
    """The deal, play and luck, rounded so that they add up to the result."""
    began, lost = (math.floor(100 * round(part, 4) + 0.5) for part in (start, -play))
    return began, -lost, 100 * won - began + lost


def luck_and_play(
    voice: Voice, seat: int, won: bool, start: float, play: float, mistakes: int
) -> str:
    began, by_play, luck = whole_points(won, start, play)
    played = f"{counted(mistakes, 'mistake')} cost {counted(-by_play, 'point')} of winning chance"
    fortune = f"{'added' if luck > 0 else 'took'} {counted(abs(luck), 'point')}"
    return (
        f"{voice.does(seat, 'began')} with a chance of {began}%, and "
        f"{'won' if won else 'lost'}. Play: {played if mistakes else 'no mistakes'}. "
        f"Luck: the cards and the others' moves {fortune}."
    )
