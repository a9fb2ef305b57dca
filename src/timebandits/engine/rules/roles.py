"""Cards as the rules tell them apart: those that play alike share a *role*.

The first fifteen roles are the published game's, whether or not a deck has them. Each other way
for a card to play is one more.
"""

from collections.abc import Sequence
from typing import Final, final

from timebandits.engine.rules.cards import Ability, Card
from timebandits.engine.rules.effects import NO_EFFECTS, Effects
from timebandits.engine.rules.kinds import Kind
from timebandits.engine.rules.values import RulesError

# The kinds, as numbers. The first eight are also the roles of their plain cards.
TRAVEL: Final = 0
LOCATION: Final = 1
TREASURE: Final = 2
FOE: Final = 3
DELAY: Final = 4
GOD: Final = 5
HELP: Final = 6  # an Ally or a Talk
SOLUTION: Final = 7
CHARACTER: Final = 8
EVENT: Final = 9
KINDS: Final = 10
# The roles of the published Characters, in the order of Ability.
FIRST_CHARACTER: Final = 8
DRAWS_ON_JOINING: Final = 8
PAYS_TO_DRAW: Final = 9
STEALS_TWICE: Final = 10
PAYS_FOR_SOLUTION: Final = 11
PAYS_FOR_TRAVEL: Final = 12
NO_ABILITY: Final = 14
PUBLISHED_ROLES: Final = 15

MOST_INVENTED: Final = 48  # a set of roles has 63 bits
MOST_ALIKE: Final = 31
MOST_CARDS: Final = 300

KIND_NUMBERS: Final = {
    Kind.TRAVEL: TRAVEL,
    Kind.LOCATION: LOCATION,
    Kind.TREASURE: TREASURE,
    Kind.FOE: FOE,
    Kind.DELAY: DELAY,
    Kind.GOD: GOD,
    Kind.ALLY: HELP,
    Kind.TALK: HELP,
    Kind.SOLUTION: SOLUTION,
    Kind.CHARACTER: CHARACTER,
    Kind.EVENT: EVENT,
}

# A kind, an ability, a value, and the name of a card that must be told from others like it.
_Way = tuple[int, Effects, object, str]


@final
class Roles:
    """The roles of one deck. Each list has an item for each role."""

    def __init__(self, cards: Sequence[Card], named: dict[Ability, Effects]) -> None:
        self._named = named
        distinct = list(dict.fromkeys(cards))
        needed = [self.effects_of(card).needs for card in distinct]
        ways: list[_Way] = [(kind, NO_EFFECTS, 1, "") for kind in range(CHARACTER)]
        ways += [(CHARACTER, effects, 1, "") for effects in [*named.values(), NO_EFFECTS]]
        alike = [(KIND_NUMBERS[it.kind], self.effects_of(it), it.value) for it in distinct]
        self._of: dict[str, int] = {}
        for card, usual in zip(distinct, alike, strict=True):
            is_needed = card.name in needed and alike.count(usual) > 1
            name = card.name if is_needed or isinstance(card.value, tuple) else ""
            way: _Way = (usual[0], usual[1], usual[2], name)
            if way not in ways:
                ways.append(way)
            self._of[card.name] = ways.index(way)
        self.kinds = [way[0] for way in ways]
        self.effects = [way[1] for way in ways]
        # The role of the Character that each needs, or None.
        self.needs = [self._of.get(effects.needs or "") for effects in self.effects]
        self.cards: list[list[Card]] = [[] for _ in ways]
        for card in cards:
            self.cards[self.of(card)].append(card)
        # A Treasure's points; in a set, each one's share of them all, rounded up.
        self.values = [int(role == TREASURE) for role in range(len(ways))]
        for card in distinct:
            if card.kind is Kind.TREASURE:
                self.values[self.of(card)] = -(-card.worth(card.copies) // card.copies)
        # As a hand is sorted: by kind, with Treasures by value.
        self.in_order = sorted(range(len(ways)), key=lambda it: (self.kinds[it], self.values[it]))
        self.invented = len(ways) - PUBLISHED_ROLES

    def effects_of(self, card: Card) -> Effects:
        ability = card.ability
        if isinstance(ability, Ability):
            return self._named[ability]
        return NO_EFFECTS if ability is None else ability

    def of(self, card: Card) -> int:
        return self._of[card.name]

    def check_limits(self) -> None:
        for role, alike in enumerate(self.cards):
            if len(alike) > MOST_ALIKE:
                sorts = [f"{card.kind} cards" for card in alike]
                if role >= FIRST_CHARACTER:
                    sorts = [f"cards like {alike[0]}"]
                sort = " and ".join(sorted(set(sorts)))
                raise RulesError(
                    f"the deck would hold {len(alike)} {sort}; the limit is {MOST_ALIKE}"
                )
        if self.invented > MOST_INVENTED:
            raise RulesError(
                f"the deck would hold {self.invented} invented abilities and Treasure values; "
                f"the limit is {MOST_INVENTED}"
            )
        if (cards := sum([len(alike) for alike in self.cards])) > MOST_CARDS:
            raise RulesError(f"the deck would hold {cards} cards; the limit is {MOST_CARDS}")
