"""A Rules value for one player count, as native integers that compiled code reads quickly."""

from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from timebandits.engine.core.dice import REMOVED
from timebandits.engine.core.packed import one
from timebandits.engine.rules.roles import DREAMER, FIDGIT, role_of
from timebandits.engine.rules.ruleset import Rules, TieBreak

# The keys that rank players. Treasures come first; the rest follow TieBreak's order.
BY_TREASURES: Final = 0
BY_CHARACTERS: Final = 1
BY_TREASURES_IN_HAND: Final = 2
BY_HEIGHT: Final = 3
BY_LATEST: Final = 4
KEY_NAMES: Final = ("treasures", *(str(tie_break) for tie_break in TieBreak))


@final
class Numbers:
    def __init__(self, rules: Rules, players: int) -> None:
        keys = (KEY_NAMES[BY_TREASURES], *rules.tie_breaks)
        self.rules: Final = rules
        self.hand_sizes: Final = vec[i64](rules.hand_sizes(players))
        self.players: Final[i64] = players
        self.draw: Final[i64] = rules.draw
        self.hand_limits: Final = vec[i64](rules.hand_limits(players))
        self.turns_missed: Final[i64] = rules.turns_missed
        self.kevin_draws: Final[i64] = rules.kevin_draws
        self.fidgit_price: Final[i64] = rules.fidgit_price
        self.strutter_price: Final[i64] = rules.strutter_price
        self.dreamer_price: Final[i64] = rules.dreamer_price
        self.deck_size: Final[i64] = len(rules.cards)
        self.deck: Final[i64] = sum(int(one(role_of(card))) for card in rules.cards)
        self.uncut: Final = vec[i64](
            [one(role_of(card)) if card else i64(REMOVED) for card in rules.uncut]
        )
        self.keys: Final = vec[i64]([KEY_NAMES.index(key) for key in keys])

    def price(self, ability: i64) -> i64:
        if ability == FIDGIT:
            return self.fidgit_price
        return self.dreamer_price if ability == DREAMER else self.strutter_price


numbers_of: Final = lru_cache(maxsize=128)(Numbers)
