"""A player who knows the rules and makes no plans."""

from typing import final

from mypy_extensions import i64

from timebandits.bots.policy import Policy
from timebandits.engine.core.packed import PASS
from timebandits.engine.core.table import ASK_DISCARD, ASK_ROB, ASK_THREATEN, ASK_TRAVEL, Table
from timebandits.engine.rules.roles import LOCATION, TRAVEL


@final
class EasyBot(Policy):
    """Steals, recruits and defends when it can, but is a soft attacker and discards blindly."""

    def decide(self, table: Table, hand: i64) -> i64:
        cards = table.playable(hand)
        if not cards:
            return self.rob_anyone(table) if table.question == ASK_ROB else i64(PASS)
        if table.question == ASK_TRAVEL:
            return (
                TRAVEL
                if table.layout.has(hand, LOCATION) and hand & table.layout.treasures
                else PASS
            )
        if table.question == ASK_THREATEN and self.dice.below(2) == 0:
            return PASS
        # Mostly this is a discard, from a hand whose size is known.
        size = table.active.hand_size if table.question == ASK_DISCARD else table.layout.size(cards)
        return table.layout.nth(cards, self.dice.below(size))
