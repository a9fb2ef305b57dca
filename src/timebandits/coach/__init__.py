"""Hints and warnings during a game, and a review after it. NumPy loads only when one is weighed."""

from timebandits.coach.advice import Hint, doubts, hint, warnings
from timebandits.coach.graph import chances
from timebandits.coach.reviews import BestDecision, Decision, Review, Slip, review

__all__ = [
    "BestDecision",
    "Decision",
    "Hint",
    "Review",
    "Slip",
    "chances",
    "doubts",
    "hint",
    "review",
    "warnings",
]
