"""The judgement of each decision that a seat made."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from timebandits.coach.choices import Choice, has_a_choice, lets_go, letting_go, taken
from timebandits.engine import Game, View
from timebandits.match.offers import offers


class Verdict(NamedTuple):
    view: View
    played: Choice
    other: Choice | None = None  # the better choice or, for a good decision, the next best
    gain: float = 0.0  # of `played` over `other`: below zero only for a mistake
    matters: bool = True  # False if every choice was about as good


def verdicts(game: Game, seat: int, stood_in: Container[int]) -> Iterator[Verdict]:
    """On each decision in turn. A heist or a discard is one, and is as bad as its worst tap."""
    for taps in decisions(game, seat, stood_in):
        judged = [_verdict(view, played) for view, played in taps]
        worst = min(judged, key=lambda verdict: verdict.gain)
        yield worst if worst.gain < 0 else max(judged, key=lambda each: (each.matters, each.gain))


def decisions(
    game: Game, seat: int, stood_in: Container[int]
) -> Iterator[list[tuple[View, Choice]]]:
    """A record has moves and not taps, so each comes with every tap that may have been part of it.

    That way, whichever of them was warned of is weighed again.
    """
    moves = [event.move for event in game.history]
    now, end, asked_at = game.rewound(0), 0, set[int]()
    taps: list[tuple[View, Choice]] = []
    for index, move in enumerate(moves):
        if now.to_move == seat and (index >= end or index in asked_at):
            view = now.view(seat)
            for played in taken(view, moves[index:]):
                tapped = range(index, index + len(played.offers[0].moves))
                asked_at.add(tapped.stop)
                end = max(end, index + len(played.actions))
                if has_a_choice(offers(view)) and not any(each in stood_in for each in tapped):
                    taps.append((view, played))
        if taps and index + 1 == end:
            yield taps
            taps = []
        now.play(move)


@lru_cache(maxsize=1024)
def _verdict(view: View, played: Choice) -> Verdict:
    from timebandits.coach.judgement import judge  # loads NumPy

    judgement = judge(view)
    best = judgement.best
    if (loss := judgement.loss(judgement.choice_of(played.offers[0]))).is_real:
        return Verdict(view, played, _unlike_first(view, best, played), -loss.gain)
    if played.actions == best.actions and (next_best := judgement.next_best()):
        return Verdict(view, played, next_best[0], max(0.0, next_best[1]), judgement.matters)
    return Verdict(view, played, matters=judgement.matters)


def borne_out(verdict: Verdict) -> Verdict | None:
    """A decision that looked good at a glance, if a closer look agrees."""
    from timebandits.coach.judgement import judge

    view, played, next_best, *_ = verdict
    assert next_best is not None
    loss = judge(view).loss(next_best)
    if not loss.is_real:
        return None
    return verdict._replace(other=_unlike_first(view, next_best, played), gain=loss.gain)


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
