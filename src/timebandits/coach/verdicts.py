"""The judgement of each decision that a seat made. Each stands alone, and is remembered."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from timebandits.coach.choices import Choice, cards_due, lets_go, letting_go, taken
from timebandits.engine import Game, View

_REMEMBERED: Final = 1024


class Verdict(NamedTuple):
    view: View
    played: Choice
    other: Choice | None = None  # the better choice or, for a good decision, the next best
    gain: float = 0.0  # of `played` over `other`: below zero only for a mistake


def verdicts(game: Game, seat: int, stood_in: Container[int]) -> Iterator[Verdict]:
    """On each decision in turn, less those that a stand-in shared in."""
    history = game.history
    moves = [event.move for event in history]
    now, settled = game.rewound(0), 0
    for index, event in enumerate(history):
        if event.seat == seat and index >= settled:
            view = now.view(seat)
            if played := taken(view, moves[index:]):
                settled = index + len(played.actions)
                if not any(each in stood_in for each in range(index, settled)):
                    verdict = _verdict(view, played)
                    if agreed := _agreed(verdict):  # the mistake came in a later decision
                        settled = index + agreed
                    else:
                        yield verdict
        now.play(event.move)


@lru_cache(maxsize=_REMEMBERED)
def _verdict(view: View, played: Choice) -> Verdict:
    from timebandits.coach.judgement import judge  # loads NumPy

    judgement = judge(view)
    edges = judgement.glance(played)
    if any(edge.is_likely for edge in edges.values()):
        loss = judgement.loss(played)
        if loss.is_real:
            return Verdict(view, played, _unlike_first(view, judgement.best, played), -loss.gain)
        return Verdict(view, played)
    rivals = [rival for rival in edges if not _begins(rival, played) and not _begins(played, rival)]
    if not rivals:
        return Verdict(view, played)
    next_best = max(rivals, key=lambda rival: edges[rival].gain)
    return Verdict(view, played, next_best, max(0.0, -edges[next_best].gain))


@lru_cache(maxsize=_REMEMBERED)
def borne_out(verdict: Verdict) -> Verdict | None:
    """A decision that looked good at a glance, if a closer look agrees."""
    from timebandits.coach.judgement import judge

    assert verdict.other is not None
    judgement = judge(verdict.view)
    edge = judgement.edge(verdict.played, verdict.other)
    if edge.is_real and _begins(judgement.best, verdict.played):
        other = _unlike_first(verdict.view, verdict.other, verdict.played)
        return verdict._replace(other=other, gain=edge.gain)
    return None


def _begins(part: Choice, choice: Choice) -> bool:
    return choice.actions[: len(part.actions)] == part.actions


def _agreed(verdict: Verdict) -> int:
    """How many moves of a mistake were just what the coach would have begun with."""
    view, played, better, gain = verdict
    if better is None or gain >= 0:
        return 0
    if cards_due(view):
        return int(played.moves[0].action in better.actions)
    return len(better.actions) if _begins(better, played) else 0


def _unlike_first(view: View, choice: Choice, played: Choice) -> Choice:
    """Of two discards or payments, name the cards that they share alike, and last."""
    if not (lets_go(view, choice.offers[0]) and lets_go(view, played.offers[0])):
        return choice
    unlike, shared = list(choice.actions), []
    for offer in played.offers:
        if offer.moves[0].action in unlike:
            unlike.remove(offer.moves[0].action)
            shared.append(offer)
    spare = list((Counter(choice.offers) - Counter(shared)).elements())
    return choice._replace(offers=(*letting_go(spare, unlike).offers, *shared))
