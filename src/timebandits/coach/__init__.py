"""Hints during a game, and a review after it."""

from timebandits.coach.hints import Hint, hint
from timebandits.coach.reviews import Review, Slip, review

__all__ = ["Hint", "Review", "Slip", "hint", "review"]
