"""The rule-of-thumb player."""

from typing import final

from mypy_extensions import i64

from timebandits.bots.policy import Policy
from timebandits.engine.packed import LOCATION, PASS, TRAVEL, TREASURE, has, nth, size
from timebandits.engine.table import ASK_TRAVEL, Table


@final
class NormalBot(Policy):
    def decide(self, table: Table, hand: i64) -> i64:
        cards = table.playable(hand)
        if not cards:
            return PASS
        if table.question == ASK_TRAVEL:
            return TRAVEL if has(hand, LOCATION) and has(hand, TREASURE) else PASS
        return nth(cards, size(cards) - 1)
