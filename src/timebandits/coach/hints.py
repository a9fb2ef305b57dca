"""The best choice, as one of the offers in front of the player."""

from dataclasses import dataclass

from timebandits.engine import View
from timebandits.match.offers import Offer
from timebandits.text.reasons import reason


@dataclass(frozen=True)
class Hint:
    offer: Offer  # of a discard or payment, the first card; the reason names them all
    reason: str


def hint(view: View) -> Hint:
    from timebandits.coach.judgement import Judgement  # loads NumPy

    best = Judgement(view).best
    return Hint(best.offers[0], reason(view, best.moves))
