"""Looking back at a finished game."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from timebandits.coach.graph import points
from timebandits.coach.reasons.facts import THEY, YOU
from timebandits.coach.reasons.merits import reason
from timebandits.coach.verdicts import Verdict, borne_out, verdicts
from timebandits.engine import Card, Game, Move
from timebandits.engine.deal import checked_seat
from timebandits.text.looking_back import how_it_went, situation
from timebandits.text.words import Voice

_SLIPS: Final = 3
_SECOND_LOOKS: Final = 4  # for the best decision
_GRAPHS_SHARE: Final = 0.25  # of the work, roughly
Graph = list[tuple[float, ...]]


@dataclass(frozen=True)
class Decision:
    index: int  # the moves made before it
    turn: int  # counting everyone's, from 1
    question: str
    hand: tuple[Card, ...]
    played: str
    reason: str


@dataclass(frozen=True)
class Slip(Decision):
    better: str
    better_moves: tuple[Move, ...]
    cost: float  # in chance of winning, 0 to 1

    @property
    def better_move(self) -> Move:
        return self.better_moves[0]


@dataclass(frozen=True)
class BestDecision(Decision):
    next_best: str
    gain: float


@dataclass(frozen=True)
class Review:
    chances: Graph  # for each seat, after 0, 1, 2, ... moves
    slips: list[Slip]  # up to three, each from a different turn, the costliest first
    best: BestDecision | None
    decisions: int  # the player's own, less those in which every choice was about as good
    best_moves: int  # those in which the coach finds no mistake
    # The result (1 or 0) is the sum of these three.
    start: float  # the chance of winning after the deal
    play: float  # less than zero by the cost of every mistake, listed or not
    luck: float  # the cards, and what the others did with theirs
    summary: str


class Step(NamedTuple):
    done: float  # from 0 to 1
    graph: Graph | None = None  # in the step that finishes it
    review: Review | None = None  # in the last step


def review(
    game: Game, seat: int, *, stood_in: Container[int] = (), voice: Voice | None = None
) -> Review:
    """Decisions are judged from the seat's view at the time, and nothing else.

    `stood_in` has the indices of moves that a bot made for the player. `voice` has the players'
    names and says who is reading; by default, the player is.
    """
    if not game.is_over:
        raise ValueError("only a finished game can be reviewed")
    seat = checked_seat(seat, game.players)
    voice = voice or Voice([f"seat {each}" for each in range(game.players)], seat)
    *_, last = review_in_steps(game, seat, stood_in, voice)
    assert last.review is not None
    return last.review


def review_in_steps(
    game: Game, seat: int, stood_in: Container[int], voice: Voice
) -> Iterator[Step]:
    """One pass for the graph and one for the decisions, with a pause after each piece of work."""
    positions = len(game.history) + 1
    graph = []
    for point in points(game):
        graph.append(point)
        yield Step(_GRAPHS_SHARE * len(graph) / positions)
    yield Step(_GRAPHS_SHARE, graph)
    judged = []
    for verdict in verdicts(game, seat, stood_in):
        judged.append(verdict)
        yield Step(_GRAPHS_SHARE + (1 - _GRAPHS_SHARE) * len(verdict.view.history) / positions)
    yield Step(1, review=_summed_up(game, seat, stood_in, voice, graph, judged))


def _summed_up(
    game: Game,
    seat: int,
    stood_in: Container[int],
    voice: Voice,
    graph: Graph,
    judged: list[Verdict],
) -> Review:
    judged = sorted(judged, key=lambda each: each.gain)
    mistakes = [verdict for verdict in judged if verdict.gain < 0]
    # One blunder can take several moves, such as a pointless Travel and then its Location.
    worst_of_each_turn: dict[int, Verdict] = {}
    for verdict in mistakes:
        worst_of_each_turn.setdefault(verdict.view.turns_played, verdict)
    slips = [_slip(verdict, voice) for verdict in list(worst_of_each_turn.values())[:_SLIPS]]
    promising = [verdict for verdict in reversed(judged) if verdict.gain > 0][:_SECOND_LOOKS]
    best = next(filter(None, map(borne_out, promising)), None)
    start, play = graph[0][seat], float(sum(verdict.gain for verdict in mistakes))
    luck = graph[-1][seat] - start - play
    own_moves = (index for index, event in enumerate(game.history) if event.seat == seat)
    covered = any(index in stood_in for index in own_moves)
    mattered = sum(verdict.matters for verdict in judged)
    mattered += bool(best and not best.matters)  # a second look has shown that it did
    summary = how_it_went(voice, seat, mattered, [-each.gain for each in mistakes], covered)
    counts = mattered, mattered - len(mistakes)
    finest = BestDecision(*_told(best, voice), best.gain) if best else None
    return Review(graph, slips, finest, *counts, start, play, luck, summary)


def _told(verdict: Verdict, voice: Voice) -> tuple[int, int, str, tuple[Card, ...], str, str, str]:
    """The fields of a Decision, and the other choice's label."""
    view, played, other, gain, _ = verdict
    assert other is not None
    better, worse = (other, played) if gain < 0 else (played, other)
    why = reason(view, better.moves, worse.moves, YOU if voice.you == view.seat else THEY)
    setting = len(view.history), view.turns_played, situation(view, voice), view.hand
    return *setting, played.label(view, voice), why, other.label(view, voice)


def _slip(verdict: Verdict, voice: Voice) -> Slip:
    assert verdict.other is not None
    return Slip(*_told(verdict, voice), verdict.other.moves, -verdict.gain)
