"""Hints and warnings during a game, and a review after it. NumPy loads only when one is weighed."""

from timebandits.coach.cautions import doubts, warnings
from timebandits.coach.graph import chances
from timebandits.coach.hints import Hint, hint
from timebandits.coach.reviews import BestDecision, Decision, Review, Slip, prepare, review

__all__ = [
    "BestDecision",
    "Decision",
    "Hint",
    "Review",
    "Slip",
    "chances",
    "doubts",
    "hint",
    "prepare",
    "review",
    "warnings",
]
