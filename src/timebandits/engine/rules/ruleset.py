"""The numbers and the deck of a game: the published ones, or house rules."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property, partial
from typing import Final

from timebandits.engine.rules.by_place import ByPlace, checked_by_place, for_each_place
from timebandits.engine.rules.cards import CARDS, Card, named_effects
from timebandits.engine.rules.deck import Deck, PictureFile
from timebandits.engine.rules.effects import Effects
from timebandits.engine.rules.kinds import Kind
from timebandits.engine.rules.roles import Roles
from timebandits.engine.rules.values import (
    RulesError,
    checked_list,
    checked_name,
    checked_number,
    meant,
    quoted,
    within,
)

PLAYER_COUNTS: Final = range(2, 7)
# The rules that can differ by place, and their published values.
BY_PLACE: Final = {"deal": 4, "hand_limit": 5}
DECK_KEYS: Final = ("remove", "add", "change")


class TieBreak(StrEnum):
    CHARACTERS = "characters"
    TREASURES_IN_HAND = "treasures in hand"
    HEIGHT = "height"
    LATEST = "latest in turn order"


class Threats(StrEnum):
    """Who may threaten the player whose turn is ending."""

    LEFT = "left"
    ANYONE = "anyone"


@dataclass(frozen=True)
class Rules:
    """docs/house-rules.md describes each field."""

    name: str = "house rules"
    deal: ByPlace = BY_PLACE["deal"]
    draw: int = 2
    hand_limit: ByPlace = BY_PLACE["hand_limit"]
    turns_missed: int = 2
    kevin_draws: int = 3
    fidgit_price: int = 2
    strutter_price: int = 2
    dreamer_price: int = 3
    tie_breaks: tuple[TieBreak, ...] = (TieBreak.CHARACTERS, TieBreak.HEIGHT)
    remove: tuple[str, ...] = ()
    add: tuple[Card, ...] = ()
    change: tuple[Card, ...] = ()
    threats: Threats = Threats.LEFT
    last_round: bool = False
    crew: tuple[tuple[str, ...], ...] = ()
    # By card name. They are no part of the game: they are not compared, stored or pickled.
    pictures: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)
    picture_files: Mapping[str, PictureFile] = field(
        default_factory=dict, compare=False, repr=False
    )

    def __post_init__(self) -> None:
        # Lists and plain strings are welcome, but a Rules value must compare and hash.
        clean = partial(object.__setattr__, self)
        clean("name", checked_name("the name of the rules", self.name))
        for key in BY_PLACE:
            clean(key, checked_by_place(key, getattr(self, key)))
        for key in NUMBERS:
            clean(key, checked_number(key, getattr(self, key), least=1 if key == "draw" else 0))
        with within("tie_breaks"):
            tie_breaks = tuple(map(_tie_break, checked_list("tie_breaks", self.tie_breaks)))
            _check_tie_breaks(tie_breaks)
        clean("tie_breaks", tie_breaks)
        with within("threats"):
            clean("threats", Threats(meant("rule for threats", self.threats, Threats)))
        if not isinstance(self.last_round, bool):
            fault = f"last_round must be true or false, not {quoted(self.last_round)}"
            raise RulesError(fault).at("last_round")
        deck = Deck()
        deck.edit(*(checked_list(key, getattr(self, key)) for key in DECK_KEYS))
        deck.give_pictures(self.pictures, self.picture_files)
        for key, value in deck.as_rules().items():
            clean(key, value)
        with within("crew"):
            clean("crew", _checked_crew(self.crew, deck))
        self.roles.check_limits()
        if not self.player_counts:
            self.hand_sizes(PLAYER_COUNTS[0])

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Worked out once, since every cache of moves and numbers is asked by it."""
        return hash(tuple(getattr(self, key) for key in KEYS if key not in BY_PLACE))

    def __reduce__(self) -> tuple[object, ...]:
        if self is PUBLISHED:
            return _published, ()
        return Rules, tuple(getattr(self, key) for key in KEYS)

    @cached_property
    def printed(self) -> tuple[Card, ...]:
        """Every card under these rules, with every copy."""
        return tuple(card for card in self._with_gaps if card)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Those that are in play on screen: all but the `paper_cards`."""
        return tuple(card for card in self.printed if not card.paper_text)

    @cached_property
    def paper_cards(self) -> tuple[Card, ...]:
        """The cards that have `paper_text`, once each."""
        return tuple(card for card in dict.fromkeys(self.printed) if card.paper_text)

    @cached_property
    def crews(self) -> tuple[tuple[Card, ...], ...]:
        """The Characters that each of the six places starts with."""
        cards = {card.name: card for card in self.cards}
        named = (*self.crew, *[()] * (PLAYER_COUNTS[-1] - len(self.crew)))
        return tuple(tuple(cards[name] for name in crew) for crew in named)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """The cards that are shuffled: those in play, less the `crews`."""
        return tuple(card for card in self.uncut if card)

    @cached_property
    def uncut(self) -> tuple[Card | None, ...]:
        """The deck with gaps for cards left out. Shuffling this lets rule sets share deals."""
        added_on_paper = [card for card in self.add if card.paper_text]
        places = [card for card in self._with_gaps if card not in added_on_paper]
        places = [None if card and card.paper_text else card for card in places]
        for crew in self.crews:
            for card in crew:
                places[places.index(card)] = None
        return tuple(places)

    @cached_property
    def _with_gaps(self) -> tuple[Card | None, ...]:
        swaps = dict.fromkeys(self.remove) | {card.original: card for card in self.change}
        added = (card for card in self.add for _ in range(card.copies))
        further = (card for card in self.change for _ in range(card.copies - 1))
        return (*(swaps.get(card.name, card) for card in CARDS), *added, *further)

    @cached_property
    def roles(self) -> Roles:
        numbers = (self.kevin_draws, self.fidgit_price, self.strutter_price, self.dreamer_price)
        return Roles(self.cards, named_effects(*numbers))

    @cached_property
    def has_inventions(self) -> bool:
        """Whether play differs from the published game by more than numbers and copies."""
        return self.roles.invented > 0 or self.threats is not Threats.LEFT or self.last_round

    @cached_property
    def has_values(self) -> bool:
        """Whether some Treasure is worth other than one point."""
        return any(card.kind is Kind.TREASURE and card.value != 1 for card in self.cards)

    @cached_property
    def longest_game(self) -> int:
        """A number of moves that no game reaches."""
        # A card is played at most twice (the second time as a forfeit) and drawn at most once, by
        # a `use` or to begin a turn; a published turn has at most eight other moves.
        if not self.has_inventions:
            return 10 * len(self.cards)
        others = PLAYER_COUNTS[-1]
        a_turn = (
            10
            + others
            + sum(1 + it.rob for it in self.roles.effects if it.is_once_a_turn or it.rob)
        )
        if salvaged := sum(self.effects(card).salvage for card in self.cards):
            # Each is a move, and may be played again. An ability can be set off by every steal.
            steals = max(1, *(effects.steals for effects in self.roles.effects))
            a_turn += 3 * salvaged * steals
        return (3 + a_turn) * (len(self.cards) + others)

    def effects(self, card: Card) -> Effects:
        """What a card's ability does under these rules. Nothing is set if it has none."""
        return self.roles.effects_of(card)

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
        if (dealt := sum(self._by_place("deal", players))) >= len(self.deck):
            return (
                f"dealing {dealt} cards to {players} players leaves nothing to draw "
                f"from a deck of {len(self.deck)}"
            )
        return ""


KEYS: Final = tuple(each.name for each in fields(Rules) if each.compare)
NUMBERS: Final = tuple(each.name for each in fields(Rules) if each.type is int)


def _tie_break(word: str) -> TieBreak:
    return TieBreak(meant("tie-break", word, TieBreak))


def _checked_crew(typed: object, deck: Deck) -> tuple[tuple[str, ...], ...]:
    places = checked_list("crew", typed)
    if not all(isinstance(place, list | tuple) for place in places):
        raise RulesError(
            'crew takes a list for each place in turn order, as in [["Og"], []], '
            f"not {quoted(typed)}"
        )
    if len(places) > PLAYER_COUNTS[-1]:
        raise RulesError(f"crew lists {len(places)} places, but at most 6 can play")
    try:
        crews = [[deck.character(name) for name in checked_list("crew", it)] for it in places]
    except RulesError as error:
        raise RulesError(f"in crew, {error}") from None
    for card, times in Counter(card for crew in crews for card in crew).items():
        if times > card.copies:
            raise RulesError(f"crew lists {card.name!r} {times} times; the deck has {card.copies}")
    while crews and not crews[-1]:
        crews.pop()
    return tuple(tuple(card.name for card in crew) for crew in crews)


def _check_tie_breaks(tie_breaks: tuple[TieBreak, ...]) -> None:
    for tie_break, times in Counter(tie_breaks).items():
        if times > 1:
            raise RulesError(f"tie_breaks lists '{tie_break}' {times} times")
    if TieBreak.HEIGHT not in tie_breaks and TieBreak.LATEST not in tie_breaks:
        raise RulesError(
            f"tie_breaks must include '{TieBreak.HEIGHT}' or '{TieBreak.LATEST}', "
            "so that every game has one winner"
        )


def _published() -> Rules:
    return PUBLISHED


PUBLISHED: Final = Rules("published")
