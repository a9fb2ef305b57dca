"""A player who knows the rules and makes no plans."""

from typing import final

from mypy_extensions import i64

from timebandits.bots.policy import Policy
from timebandits.engine.core.packed import PASS, has, nth, size
from timebandits.engine.core.table import ASK_THREATEN, ASK_TRAVEL, Table
from timebandits.engine.rules.roles import LOCATION, TRAVEL, TREASURE


@final
class EasyBot(Policy):
    """Steals, recruits and defends when it can, but is a soft attacker and discards blindly."""

    def decide(self, table: Table, hand: i64) -> i64:
        cards = table.playable(hand)
        if not cards:
            return PASS
        if table.question == ASK_TRAVEL:
            return TRAVEL if has(hand, LOCATION) and has(hand, TREASURE) else PASS
        if table.question == ASK_THREATEN and self.dice.below(2) == 0:
            return PASS
        return nth(cards, self.dice.below(size(cards)))
