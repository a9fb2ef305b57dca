"""The numbers and the deck of a game: the published ones, or house rules."""

from collections import Counter
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property, partial
from typing import Final

from timebandits.engine.rules.by_place import ByPlace, checked_by_place, for_each_place
from timebandits.engine.rules.cards import CARDS, Ability, Card, Kind, plain
from timebandits.engine.rules.roles import capacity, role_of
from timebandits.engine.rules.values import (
    RulesError,
    checked_list,
    checked_name,
    checked_number,
    meant,
    quoted,
)

PLAYER_COUNTS: Final = range(2, 7)
# The rules that can differ by place, and their published values.
BY_PLACE: Final = {"deal": 4, "hand_limit": 5}


class TieBreak(StrEnum):
    CHARACTERS = "characters"
    TREASURES_IN_HAND = "treasures in hand"
    HEIGHT = "height"
    LATEST = "latest in turn order"


@dataclass(frozen=True)
class Rules:
    """docs/house-rules.md describes each field."""

    name: str = "house rules"
    deal: ByPlace = field(default=BY_PLACE["deal"], hash=False)
    draw: int = 2
    hand_limit: ByPlace = field(default=BY_PLACE["hand_limit"], hash=False)
    turns_missed: int = 2
    kevin_draws: int = 3
    fidgit_price: int = 2
    strutter_price: int = 2
    dreamer_price: int = 3
    tie_breaks: tuple[TieBreak, ...] = (TieBreak.CHARACTERS, TieBreak.HEIGHT)
    remove: tuple[str, ...] = ()
    add: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        # Lists and plain strings are welcome, but a Rules value must compare and hash.
        clean = partial(object.__setattr__, self)
        clean("name", checked_name("the name of the rules", self.name))
        for key in BY_PLACE:
            clean(key, checked_by_place(key, getattr(self, key)))
        for key in NUMBERS:
            clean(key, checked_number(key, getattr(self, key), least=1 if key == "draw" else 0))
        clean("tie_breaks", tuple(map(_tie_break, checked_list("tie_breaks", self.tie_breaks))))
        removed = map(_published_name, checked_list("remove", self.remove))
        clean("remove", tuple(dict.fromkeys(removed)))
        clean("add", tuple(map(_added_card, checked_list("add", self.add))))
        _check_tie_breaks(self.tie_breaks)
        _check_cards(self.cards)
        if not self.player_counts:
            self.hand_sizes(PLAYER_COUNTS[0])

    def __reduce__(self) -> tuple[object, ...]:
        if self is PUBLISHED:
            return _published, ()
        return Rules, tuple(getattr(self, each.name) for each in fields(self))

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The deck under these rules."""
        return tuple(card for card in self.uncut if card)

    @cached_property
    def uncut(self) -> tuple[Card | None, ...]:
        """The deck with gaps for removed cards. Shuffling this lets rule sets share deals."""
        return (*(None if card.name in self.remove else card for card in CARDS), *self.add)

    @cached_property
    def player_counts(self) -> tuple[int, ...]:
        """The numbers of players that these rules can deal to."""
        return tuple(count for count in PLAYER_COUNTS if not self._why_no_deal(count))

    def hand_sizes(self, players: int) -> tuple[int, ...]:
        """The cards dealt to each place in turn order."""
        if players not in self.player_counts:
            raise RulesError(self._why_no_deal(players))
        return self._by_place("deal", players)

    def hand_limits(self, players: int) -> tuple[int, ...]:
        """The hand limit of each place in turn order, before its Characters add to it."""
        return self._by_place("hand_limit", players)

    def _by_place(self, key: str, players: int) -> tuple[int, ...]:
        return for_each_place(getattr(self, key), players, BY_PLACE[key])

    def _why_no_deal(self, players: int) -> str:
        if players not in PLAYER_COUNTS:
            return f"the game is for 2 to 6 players, not {quoted(players)}"
        for key in BY_PLACE:
            if (hands := len(self._by_place(key, players))) < players:
                return f"{key} lists {hands} of the {players} players' hands"
        if (dealt := sum(self._by_place("deal", players))) >= len(self.cards):
            return (
                f"dealing {dealt} cards to {players} players leaves nothing to draw "
                f"from a deck of {len(self.cards)}"
            )
        return ""


NUMBERS: Final = tuple(each.name for each in fields(Rules) if each.type is int)


def _tie_break(word: str) -> TieBreak:
    return TieBreak(meant("tie-break", word, TieBreak))


def _published_name(card: Card | str) -> str:
    name = card.name if isinstance(card, Card) else card
    return meant("card", name, (each.name for each in CARDS))


def _added_card(card: object) -> Card:
    if not (isinstance(card, list | tuple) and len(card) in (2, 3)):
        raise RulesError(f"an added card needs a name and a kind, not just {quoted(card)}")
    name, kind, ability = Card(*card)
    name = checked_name("an added card's name", name)
    if plain(name) == "pass" or plain(name).startswith("use ") or name.isdigit():
        raise RulesError(f"a card cannot be called {name!r}: that would read as another move")
    kind = Kind(meant("kind of card", kind, Kind))
    if not ability:
        return Card(name, kind)
    if kind is not Kind.CHARACTER:
        raise RulesError(f"{name!r} is not a Character, so it cannot have an ability")
    abilities: dict[str, Ability | None] = {
        each.name: each.ability for each in CARDS if each.kind is Kind.CHARACTER
    }
    return Card(name, kind, abilities[meant("Character's ability", ability, abilities)])


def _check_tie_breaks(tie_breaks: tuple[TieBreak, ...]) -> None:
    for tie_break, times in Counter(tie_breaks).items():
        if times > 1:
            raise RulesError(f"tie_breaks lists '{tie_break}' {times} times")
    if TieBreak.HEIGHT not in tie_breaks and TieBreak.LATEST not in tie_breaks:
        raise RulesError(
            f"tie_breaks must include '{TieBreak.HEIGHT}' or '{TieBreak.LATEST}', "
            "so that every game has one winner"
        )


def _check_cards(cards: tuple[Card, ...]) -> None:
    for name, times in Counter(plain(card.name) for card in cards).items():
        if times > 1:
            raise RulesError(f"the deck would hold {times} cards called {name!r}")
    for role, copies in Counter(map(role_of, cards)).items():
        if copies > capacity(role):
            alike = {_likeness(card) for card in cards if role_of(card) == role}
            raise RulesError(
                f"the deck would hold {copies} {' and '.join(sorted(alike))}; "
                f"the limit is {capacity(role)}"
            )


def _likeness(card: Card) -> str:
    if card.kind is not Kind.CHARACTER:
        return f"{card.kind} cards"
    return f"Characters like {card.ability or 'the Unnamed Dwarf'}"


def _published() -> Rules:
    return PUBLISHED


PUBLISHED: Final = Rules("published")
