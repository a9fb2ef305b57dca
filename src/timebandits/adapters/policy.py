"""From a function of an observation and a mask to a bot that can sit at any table."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from timebandits.adapters.encoding import action_mask, moves_by_action, observation
from timebandits.bots.policy import moves_to_choose_from
from timebandits.engine import IllegalMove, Move, View


@dataclass(frozen=True)
class PolicyBot:
    """`policy` is shown one game's arrays, as a Batch has them, and only when there is a choice."""

    policy: Callable[[NDArray[np.uint8], NDArray[np.bool_]], SupportsIndex]
    clues: bool = False

    def choose(self, view: View) -> Move:
        first = moves_to_choose_from(view)[0]
        moves = moves_by_action(view)
        if len(moves) == 1:
            return first
        action = self.policy(observation(view, view.packed_hand, self.clues), action_mask(view))
        try:
            return moves[operator.index(action)]
        except TypeError:
            raise IllegalMove(f"a policy must give one whole number, not {action!r:.40}") from None
        except KeyError:
            raise IllegalMove(f"the policy chose {action}, which its mask forbids") from None
