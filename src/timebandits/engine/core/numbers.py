"""A Rules value for one player count, as native integers that compiled code reads quickly."""

from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from timebandits.engine.core.abilities import Abilities
from timebandits.engine.core.dice import REMOVED
from timebandits.engine.core.packed import Layout, Pile
from timebandits.engine.rules.effects import SALVAGE
from timebandits.engine.rules.kinds import ANSWERS
from timebandits.engine.rules.roles import KIND_NUMBERS, KINDS, LOCATION, MOST_ALIKE, TRAVEL
from timebandits.engine.rules.ruleset import Rules, Threats, TieBreak

# The keys that rank players. Treasures' points come first; the rest follow TieBreak's order.
BY_TREASURES: Final = 0
BY_CHARACTERS: Final = 1
BY_TREASURES_IN_HAND: Final = 2
BY_HEIGHT: Final = 3
BY_LATEST: Final = 4
KEY_NAMES: Final = ("treasures", *(str(tie_break) for tie_break in TieBreak))
_WORTHS: Final = MOST_ALIKE + 2  # from none to one more than there can be


@final
class Numbers:
    def __init__(self, rules: Rules, players: int) -> None:
        keys = (KEY_NAMES[BY_TREASURES], *rules.tie_breaks)
        roles = rules.roles
        layout = Layout(roles)
        self.rules: Final = rules
        self.layout: Final = layout
        self.abilities: Final = Abilities(roles, layout)
        salvagers = self.abilities.having[SALVAGE]
        self.salvageable: Final[i64] = ~salvagers if salvagers else 0
        self.hand_sizes: Final = vec[i64](rules.hand_sizes(players))
        self.players: Final[i64] = players
        self.draw: Final[i64] = rules.draw
        self.hand_limits: Final = vec[i64](rules.hand_limits(players))
        self.turns_missed: Final[i64] = rules.turns_missed
        self.anyone_threatens: Final = rules.threats is Threats.ANYONE
        self.last_round: Final = rules.last_round
        self.values: Final = vec[i64](roles.values)  # by role
        self._worths: Final = vec[i64]([0] * (len(roles.cards) * _WORTHS))
        for role, cards in enumerate(roles.cards):
            if layout.has(layout.treasures, role):
                for copies in range(_WORTHS):
                    self._worths[role * _WORTHS + copies] = cards[0].worth(copies)
        self.deck_size: Final[i64] = len(rules.deck)
        self.uncut: Final = vec[i64]([roles.of(card) if card else REMOVED for card in rules.uncut])
        self.deck: Final = Pile(layout)
        for card in rules.deck:
            self.deck.add(roles.of(card))
        self.has_crews: Final = any(rules.crews)
        self.crews: Final = [[roles.of(card) for card in crew] for crew in rules.crews]  # by place
        self.keys: Final = vec[i64]([KEY_NAMES.index(key) for key in keys])
        self.counts_held: Final = BY_TREASURES_IN_HAND in self.keys
        # Sets of roles: the dangers, and by the kind of each, the cards that answer it.
        self.dangers: i64 = 0
        self.answers: Final = vec[i64]([0] * KINDS)
        for danger, answers in ANSWERS.items():
            self.dangers |= layout.kinds[KIND_NUMBERS[danger]]
            for answer in answers:
                self.answers[KIND_NUMBERS[danger]] |= layout.kinds[KIND_NUMBERS[answer]]
        # And by question, from `travel` to `threaten`, the cards that it asks for.
        journey = [layout.kinds[TRAVEL], layout.kinds[LOCATION]]
        filters = [*journey, layout.characters, layout.treasures, self.dangers]
        self.asked_for: Final = vec[i64](filters)

    def worth(self, role: i64, copies: i64) -> i64:
        """The points for so many such Treasures in one pile."""
        return self._worths[role * _WORTHS + copies]


numbers_of: Final = lru_cache(maxsize=128)(Numbers)
