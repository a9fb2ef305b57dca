"""The numbers and the deck of a game: the published ones, or house rules."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from typing import Final

from timebandits.engine.cards import CARDS, Ability, Card, Kind, plain
from timebandits.engine.packed import capacity, role_of

PLAYER_COUNTS: Final = range(2, 7)
PUBLISHED_DEAL: Final = 4
LARGEST_NUMBER: Final = 30
LONGEST_NAME: Final = 40


class RulesError(ValueError):
    """Rules that cannot be read or played."""


class TieBreak(StrEnum):
    CHARACTERS = "characters"
    TREASURES_IN_HAND = "treasures in hand"
    HEIGHT = "height"
    LATEST = "latest in turn order"


@dataclass(frozen=True)
class Rules:
    """`deal` is one number, or one for each place in turn order, or either by player count."""

    name: str = "house rules"
    deal: int | Sequence[int] | Mapping[int, int | Sequence[int]] = field(
        default=PUBLISHED_DEAL, hash=False
    )
    draw: int = 2
    hand_limit: int = 5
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
        object.__setattr__(self, "tie_breaks", tuple(map(_tie_break, self.tie_breaks)))
        object.__setattr__(self, "remove", tuple(map(_published_name, self.remove)))
        object.__setattr__(self, "add", tuple(map(_added_card, self.add)))
        object.__setattr__(self, "deal", _deal(self.deal))
        _check_text("the name of the rules", self.name)
        for key in NUMBERS:
            _check_number(key, getattr(self, key), least=1 if key == "draw" else 0)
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
        return self._dealt(players)

    def _dealt(self, players: int) -> tuple[int, ...]:
        deal = self.deal
        sizes = deal if isinstance(deal, int | Sequence) else deal.get(players, PUBLISHED_DEAL)
        return (sizes,) * players if isinstance(sizes, int) else tuple(sizes[:players])

    def _why_no_deal(self, players: int) -> str:
        if players not in PLAYER_COUNTS:
            return f"the game is for 2 to 6 players, not {players}"
        sizes = self._dealt(players)
        if len(sizes) < players:
            return f"deal lists {len(sizes)} of the {players} players' hands"
        if sum(sizes) >= len(self.cards):
            return (
                f"dealing {sum(sizes)} cards to {players} players leaves nothing to draw "
                f"from a deck of {len(self.cards)}"
            )
        return ""


NUMBERS: Final = tuple(each.name for each in fields(Rules) if each.type is int)


def _check_number(key: str, value: object, least: int = 0) -> None:
    if type(value) is not int or not least <= value <= LARGEST_NUMBER:
        raise RulesError(
            f"{key} must be a whole number from {least} to {LARGEST_NUMBER}, not {value!r:.40}"
        )


def _check_text(what: str, text: object) -> None:
    if not (isinstance(text, str) and text.strip() and text.isprintable()):
        raise RulesError(f"{what} must be printable text, not {text!r:.60}")
    if len(text) > LONGEST_NAME:
        raise RulesError(f"{what} is longer than {LONGEST_NAME} characters: {text!r:.60}")


def _hand_sizes(sizes: int | Sequence[int]) -> int | tuple[int, ...]:
    if not isinstance(sizes, list | tuple):
        _check_number("deal", sizes)
        return sizes  # type: ignore[return-value]
    if len(sizes) > PLAYER_COUNTS[-1]:
        raise RulesError(f"deal lists {len(sizes)} hands, but at most 6 can play")
    for size in sizes:
        _check_number("deal", size)
    return tuple(sizes)


def _deal(deal: int | Sequence[int] | Mapping[int, int | Sequence[int]]) -> object:
    if not isinstance(deal, Mapping):
        return _hand_sizes(deal)
    for players, sizes in deal.items():
        if players not in PLAYER_COUNTS:
            raise RulesError(f"deal names {players!r:.40} players, but the game is for 2 to 6")
        if isinstance(sizes, list | tuple) and len(sizes) != players:
            raise RulesError(f"deal lists {len(sizes)} hands for {players} players")
    return {players: _hand_sizes(sizes) for players, sizes in sorted(deal.items())}


def meant(what: str, word: object, real_words: Iterable[str]) -> str:
    """The real word that was meant, whatever its letter case; a misspelling names the nearest."""
    if not isinstance(word, str):
        raise RulesError(f"a {what} must be text, not {word!r:.40}")
    spellings = {_letters(real): str(real) for real in real_words}
    typed = _letters(word)
    if typed not in spellings:
        nearest = spellings[get_close_matches(typed[:LONGEST_NAME], spellings, n=1, cutoff=0)[0]]
        raise RulesError(f"there is no {what} called {word!r:.60}; did you mean {nearest!r}?")
    return spellings[typed]


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))


def _tie_break(word: str) -> TieBreak:
    return TieBreak(meant("tie-break", word, TieBreak))


def _published_name(name: str) -> str:
    return meant("card", name, (card.name for card in CARDS))


def _added_card(card: Card) -> Card:
    name, kind, ability = card
    _check_text("an added card's name", name)
    name = " ".join(name.split())
    if plain(name) == "pass" or plain(name).startswith("use ") or name.isdigit():
        raise RulesError(f"a card cannot be called {name!r}: that would read as another move")
    kind = Kind(meant("kind of card", kind, Kind))
    if ability is None:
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
            f"tie_breaks must end with '{TieBreak.HEIGHT}' or '{TieBreak.LATEST}', "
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
