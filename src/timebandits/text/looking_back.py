"""The words of a review, for the player or for anyone else who reads it."""

import math
from collections.abc import Sequence
from typing import Final

from timebandits.engine import Question, View
from timebandits.text.prompts import kind_lacking, only_stealing_is_left
from timebandits.text.words import Voice, counted

GRAPH_KNOWS_MORE: Final = (
    "The graph knows every hand. Decisions are judged only on what could be known at the time, "
    "so their costs need not match its drops."
)


def situation(view: View, voice: Voice) -> str:
    """The question that was asked, in words that address nobody."""
    assert view.question is not None and view.turn is not None
    if kind_lacking(view):
        return "Use an ability?"
    extra = view.player(view.turn).over_limit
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
        Question.SALVAGE: "What to take from the discards?",
        Question.SHED: _which_to_discard(view.owed),
        Question.DISCARD: _which_to_discard(extra) if extra else last_chance,
    }[Question.STEAL if steals else view.question]


def _which_to_discard(cards: int) -> str:
    return f"Which {counted(cards, 'card') if cards > 1 else 'card'} to discard?"


def whole_points(won: bool, start: float, play: float) -> tuple[int, int, int]:
    """The deal, play and luck, rounded so that they add up to the result."""
    began, lost = (math.floor(100 * round(part, 4) + 0.5) for part in (start, -play))
    return began, -lost, 100 * won - began + lost


def how_it_went(
    voice: Voice, seat: int, decisions: int, costs: Sequence[float], covered: bool
) -> str:
    """How often the best move was found, and what the mistakes cost. Their sum is no chance."""
    if not decisions:
        why = "a bot played this seat" if covered else "no choice made a real difference"
        return f"There is no decision to judge: {why}."
    best = decisions - len(costs)
    found = f"in {best or 'none'} of the {counted(decisions, 'decision')}"
    said = [f"{voice.does(seat, 'found')} the best move, or one as good, {found} that mattered."]
    if costs:
        least, most = (round(100 * cost) for cost in (min(costs), max(costs)))
        each = f"about {most}%" if least == most else f"{least}% to {most}%"
        many = f"The {len(costs)} mistakes each" if len(costs) > 1 else "The one mistake"
        said.append(f"{many} took {each} off the chance of winning.")
    if covered:
        said.append("What a bot or another player did in this seat is left out.")
    return " ".join(said)


def move_up(level: str, wins: int, games: int, share: float, next_level: str) -> str:
    return (
        f"You won {wins} of your last {games} games against {level} bots, where an equal share "
        f"is {share:.1f}. Try {next_level}."
    )
