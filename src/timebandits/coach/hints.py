"""The best choice, as one of the offers in front of the player."""

from dataclasses import dataclass

from timebandits.coach.reasons.merits import reason
from timebandits.engine import View
from timebandits.match.offers import Offer


@dataclass(frozen=True)
class Hint:
    offer: Offer  # of a discard or payment, the first card; the reason names them all
    reason: str


def hint(view: View) -> Hint:
    from timebandits.coach.judgement import Judgement  # loads NumPy

    best = Judgement(view).best
    return Hint(best.offers[0], reason(view, best.moves))
