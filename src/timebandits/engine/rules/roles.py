"""Cards as the rules tell them apart: those that play alike share a *role*.

The first fifteen roles are the published game's, whether or not a deck has them. Each invented
ability and each further Treasure value is one more.
"""

from collections.abc import Sequence
from typing import Final, final

from timebandits.engine.rules.cards import Ability, Card
from timebandits.engine.rules.effects import Effects
from timebandits.engine.rules.kinds import Kind
from timebandits.engine.rules.values import RulesError

TRAVEL: Final = 0
LOCATION: Final = 1
TREASURE: Final = 2  # worth one point
FOE: Final = 3
DELAY: Final = 4
GOD: Final = 5
HELP: Final = 6  # an Ally or a Talk
SOLUTION: Final = 7
# The published Characters follow, in the order of Ability.
FIRST_CHARACTER: Final = 8
DRAWS_ON_JOINING: Final = 8
PAYS_TO_DRAW: Final = 9
STEALS_TWICE: Final = 10
PAYS_FOR_SOLUTION: Final = 11
PAYS_FOR_TRAVEL: Final = 12
NO_ABILITY: Final = 14
PUBLISHED_ROLES: Final = 15

MOST_INVENTED: Final = 25
MOST_OF_A_KIND: Final = 31
MOST_WITH_AN_ABILITY: Final = 7
ROOM: Final = 63  # the bits of a packed pile

KIND_ROLES: Final = {
    Kind.TRAVEL: TRAVEL,
    Kind.LOCATION: LOCATION,
    Kind.TREASURE: TREASURE,
    Kind.FOE: FOE,
    Kind.DELAY: DELAY,
    Kind.GOD: GOD,
    Kind.ALLY: HELP,
    Kind.TALK: HELP,
    Kind.SOLUTION: SOLUTION,
    Kind.CHARACTER: NO_ABILITY,
}


@final
class Roles:
    """The roles of one deck. Each list has an item for each role."""

    def __init__(self, cards: Sequence[Card], named: dict[Ability, Effects]) -> None:
        self._named = named
        self.effects = [Effects()] * FIRST_CHARACTER + [*named.values(), Effects()]
        self.values = [int(role == TREASURE) for role in range(PUBLISHED_ROLES)]
        for card in cards:
            effects = self.effects_of(card)
            value = card.value if card.kind is Kind.TREASURE else 0
            if effects not in self.effects or value not in self.values:
                self.effects.append(effects)
                self.values.append(value)
        self.cards: list[list[Card]] = [[] for _ in self.values]
        for card in cards:
            self.cards[self.of(card)].append(card)
        # As a hand is sorted: by kind, with Treasures by value.
        self.in_order = sorted(range(len(self.cards)), key=self._place)

    def effects_of(self, card: Card) -> Effects:
        ability = card.ability
        if isinstance(ability, Ability):
            return self._named[ability]
        return Effects() if ability is None else ability

    def of(self, card: Card) -> int:
        if card.kind is Kind.TREASURE:
            return self.values.index(card.value)
        if card.kind is Kind.CHARACTER:
            return self.effects.index(self.effects_of(card), FIRST_CHARACTER)
        return KIND_ROLES[card.kind]

    def is_character(self, role: int) -> bool:
        return role >= FIRST_CHARACTER and not self.values[role]

    def width(self, role: int) -> int:
        """The bits that it takes to count this role's cards."""
        return len(self.cards[role]).bit_length()

    def check_limits(self) -> None:
        roles = range(len(self.cards))
        treasures = [card for role in roles if self.values[role] for card in self.cards[role]]
        for role in roles:
            alike = treasures if self.values[role] else self.cards[role]
            if self.is_character(role):
                _check_count(
                    alike, MOST_WITH_AN_ABILITY, [f"Characters like {c}" for c in alike[:1]]
                )
            else:
                _check_count(alike, MOST_OF_A_KIND, [f"{card.kind} cards" for card in alike])
        if (invented := len(roles) - PUBLISHED_ROLES) > MOST_INVENTED:
            raise RulesError(
                f"the deck would hold {invented} invented abilities and Treasure values; "
                f"the limit is {MOST_INVENTED}"
            )
        if (needed := sum([self.width(role) for role in roles])) > ROOM:
            raise RulesError(
                f"the deck is too varied: it needs {needed} units of room, and the limit is "
                f"{ROOM}. Each kind, ability and Treasure value needs 1 for one card, 2 for up to "
                "3, 3 for up to 7, and so on; use fewer abilities or fewer copies"
            )

    def _place(self, role: int) -> tuple[int, int]:
        return (TREASURE if self.values[role] else role), self.values[role]


def _check_count(alike: list[Card], most: int, names: list[str]) -> None:
    if len(alike) > most:
        sort = " and ".join(sorted(set(names)))
        raise RulesError(f"the deck would hold {len(alike)} {sort}; the limit is {most}")
