"""Looking back at a finished game."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Final

from timebandits.bots.policy import move_for
from timebandits.bots.search import Search, is_familiar
from timebandits.engine import Game, Move, View
from timebandits.engine.core.dice import Dice
from timebandits.text.prompts import label
from timebandits.text.reasons import reason

_SLIPS: Final = 3
_USUAL_MOVES: Final = 160
_SMALLEST_SLIP: Final = 0.002
# Deals for a point of the graph, a first look at a decision, and a second look.
_LEARNED_DEALS: Final = (16, 48, 400)
_PLAYED_OUT_DEALS: Final = (400, 200, 2000)


@dataclass(frozen=True)
class Slip:
    index: int  # the moves made before it: play on from game.rewound(index)
    played: str
    better: str
    better_move: Move
    cost: float  # in chance of winning, 0 to 1
    reason: str


@dataclass(frozen=True)
class Review:
    chances: list[tuple[float, ...]]  # for each seat, after 0, 1, 2, ... moves
    slips: list[Slip]  # up to three, each from a different turn, the costliest first


def review(game: Game, seat: int) -> Review:
    if not game.is_over:
        raise ValueError("only a finished game can be reviewed")
    return Review(chances(game), slips(game, seat))


def chances(game: Game, every: int = 1) -> list[tuple[float, ...]]:
    """Between equal players, knowing every hand but not the order of the deck."""
    now = game.rewound(0)
    points = []
    deals = _deals(game)[0]
    for index, move in enumerate(game.moves):
        if index % every == 0:
            search = _search(now.view(now.to_move))
            search.show([now.view(seat).packed_hand for seat in range(game.players)])
            points.append(tuple(search.chances(deals).tolist()))
        now.play(move)
    return [*points, tuple(float(seat == game.winner) for seat in range(game.players))]


def slips(game: Game, seat: int) -> list[Slip]:
    """Judged from the seat's view at the time, and nothing else."""
    now = game.rewound(0)
    suspects = []
    _, first_look, second_look = _deals(game)
    for event in game.history:
        view = now.view(seat)
        actions = sorted({move.action for move in view.legal_moves()})
        if len(actions) > 1:
            search = _search(view)
            search.suspect()
            worth = search.weigh(actions, first_look).mean(axis=0)
            cost = float(worth.max() - worth[actions.index(event.move.action)])
            if cost > 0:
                suspects.append((cost, view, event.move, actions[worth.argmax()]))
        now.play(event.move)
    # The worst-looking decisions owe some of that to luck, so they are weighed on new deals.
    suspects.sort(key=lambda suspect: -suspect[0])
    found = [_slip(*suspect[1:], second_look) for suspect in suspects[: 3 * _SLIPS]]
    found.sort(key=lambda slip: -slip.cost)
    # One blunder can take several moves, such as a pointless Travel and then its Location.
    turns = list(accumulate((bool(event.luck) for event in game.history), initial=0))
    worst_of_each_turn: dict[int, Slip] = {}
    for slip in found:
        worst_of_each_turn.setdefault(turns[slip.index], slip)
    return [slip for slip in worst_of_each_turn.values() if slip.cost >= _SMALLEST_SLIP][:_SLIPS]


def _slip(view: View, played: Move, action: int, deals: int) -> Slip:
    search = _search(view, seed=1)
    search.suspect()
    best, actual = search.weigh([action, played.action], deals).mean(axis=0).tolist()
    better = move_for(view, action)
    labels = (label(view, played), label(view, better))
    return Slip(len(view.history), *labels, better, best - actual, reason(view, better))


def _search(view: View, seed: int = 0) -> Search:
    return Search(view, Dice(seed), learned=is_familiar(view.rules, view.players))


def _deals(game: Game) -> tuple[int, ...]:
    if is_familiar(game.rules, game.players):
        return _LEARNED_DEALS
    # A longer game has both more positions and longer playouts from each.
    lengths = max(1, len(game.moves) // _USUAL_MOVES)
    return tuple(deals // lengths + 1 for deals in _PLAYED_OUT_DEALS)
