"""A Rules value for one player count, as native integers that compiled code reads quickly."""

from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from timebandits.engine.core.abilities import Abilities
from timebandits.engine.core.dice import REMOVED
from timebandits.engine.core.packed import Layout
from timebandits.engine.rules.kinds import ANSWERS
from timebandits.engine.rules.roles import FIRST_CHARACTER, KIND_ROLES, LOCATION, TRAVEL
from timebandits.engine.rules.ruleset import Rules, Threats, TieBreak

# The keys that rank players. Treasures' points come first; the rest follow TieBreak's order.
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
        roles = rules.roles
        layout = Layout(roles)
        self.rules: Final = rules
        self.layout: Final = layout
        self.abilities: Final = Abilities(roles, layout)
        self.hand_sizes: Final = vec[i64](rules.hand_sizes(players))
        self.players: Final[i64] = players
        self.draw: Final[i64] = rules.draw
        self.hand_limits: Final = vec[i64](rules.hand_limits(players))
        self.turns_missed: Final[i64] = rules.turns_missed
        self.anyone_threatens: Final = rules.threats is Threats.ANYONE
        self.last_round: Final = rules.last_round
        self.values: Final = vec[i64](roles.values)  # by role
        self.deck_size: Final[i64] = len(rules.cards)
        self.uncut: Final = vec[i64](
            [layout.one(roles.of(card)) if card else i64(REMOVED) for card in rules.uncut]
        )
        self.deck: Final[i64] = sum([int(card) for card in self.uncut if card != REMOVED])
        self.keys: Final = vec[i64]([KEY_NAMES.index(key) for key in keys])
        self.counts_held: Final = TieBreak.TREASURES_IN_HAND in rules.tie_breaks
        # Filters on a hand: the dangers, and by the role of each, the cards that answer it.
        self.dangers: i64 = 0
        self.answers: Final = vec[i64]([0] * FIRST_CHARACTER)
        for danger, answers in ANSWERS.items():
            self.dangers |= layout.only(KIND_ROLES[danger])
            for answer in answers:
                self.answers[KIND_ROLES[danger]] |= layout.only(KIND_ROLES[answer])
        # And by question, from `travel` to `threaten`, the cards that it asks for.
        journey = [layout.only(TRAVEL), layout.only(LOCATION)]
        filters = [*journey, layout.characters, layout.treasures, self.dangers]
        self.asked_for: Final = vec[i64](filters)


numbers_of: Final = lru_cache(maxsize=128)(Numbers)
