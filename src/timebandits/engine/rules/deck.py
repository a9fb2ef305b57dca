"""The deck that house rules make of the published one: cards removed, added and changed."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Final, NamedTuple

from timebandits.engine.names import plain
from timebandits.engine.rules.art import MIDDLE, Focus
from timebandits.engine.rules.cards import CARDS, Ability, Card
from timebandits.engine.rules.effects import Effects
from timebandits.engine.rules.kinds import Kind
from timebandits.engine.rules.legends import LEGEND_CARDS
from timebandits.engine.rules.pairings import checked_effects
from timebandits.engine.rules.places import NAMED, about
from timebandits.engine.rules.roles import MOST_ALIKE
from timebandits.engine.rules.values import (
    LARGEST_NUMBER,
    RulesError,
    checked_name,
    checked_number,
    meant,
    quoted,
    with_real_keys,
    within,
)

CARD_KEYS: Final = ("name", "kind", "ability", "value", "copies", "flavour", "paper_text", "art")
ADDED_CARD_KEYS: Final = (*CARD_KEYS, "looks_like")
LONGEST_FLAVOUR: Final = 60
LONGEST_PAPER_TEXT: Final = 200
VALUES: Final = range(-LARGEST_NUMBER, LARGEST_NUMBER + 1)
SET_VALUES: Final = range(-99, 100)
_PUBLISHED: Final = {card.name: card for card in CARDS}
# Pictures that no card of a preset has.
SPARE_PICTURES: Final = (
    "Concentrated Evil",
    "Iceberg",
    "Lifebelt",
    "Robert",
    "The King's Cups",
    "The Ogre's Net",
)
_DRAWN: Final = [*(card.name for card in (*CARDS, *LEGEND_CARDS)), *SPARE_PICTURES]
_NAMED_ABILITIES: Final = {card.name: card.ability for card in CARDS if card.kind is Kind.CHARACTER}


class PictureFile(NamedTuple):
    """What came of reading a card's `art`."""

    path: str
    picture: bytes | None  # None if it cannot be used
    fault: str = ""  # why not, or why it will not print well
    focus: Focus = MIDDLE


class Deck:
    """Starts as published. `edit` takes the lists of one rule file."""

    def __init__(self) -> None:
        self._removed: list[str] = []
        self._added: list[Card] = []
        self._changed: dict[str, Card] = {}  # by published name
        self._pictures: dict[Card, bytes | PictureFile] = {}

    def edit(
        self, remove: Iterable[object], add: Iterable[object], change: Iterable[object]
    ) -> None:
        for key, entries, carry_out in (
            ("remove", remove, self._remove),
            ("add", add, self._add),
            ("change", change, self._change),
        ):
            for index, entry in enumerate(entries):
                with about(key, index, entry):
                    carry_out(entry)
        # Stored games may hold names that only look alike, so just a rule file is held to more.
        check_names(self.cards(), str.casefold)
        for card in self.cards():
            self._check_needs(card)

    def character(self, name: object) -> Card:
        """The Character in play that has or had a name."""
        card = self._find(name, Kind.CHARACTER)
        if isinstance(card, str):
            raise RulesError(f"{card!r} has been removed")
        if card.kind is not Kind.CHARACTER:
            raise RulesError(f"{card.name!r} is not a Character")
        if card.paper_text:
            raise RulesError(f"{card.name!r} has paper_text, so is left out of play")
        return card

    def _check_needs(self, card: Card) -> None:
        ability = card.ability
        if not isinstance(ability, Effects) or ability.needs is None:
            return
        try:
            needed = self.character(ability.needs)
            if needed == card:
                raise RulesError("a card cannot need itself")
        except RulesError as error:
            fault = f"{card.name!r}: in its ability's needs, {error}"
            raise RulesError(fault).at(NAMED, card.name, "ability") from None
        if needed.name != ability.needs:
            self._put(card, {"ability": ability._replace(needs=needed.name)})

    def give_pictures(
        self, pictures: Mapping[str, bytes], files: Mapping[str, PictureFile]
    ) -> None:
        """By name, to the cards that have none yet. A file goes only with its own picture."""
        for card in self.cards():
            picture, file = pictures.get(card.name), files.get(card.name)
            if art := file if file and file.picture == picture else picture:
                self._pictures.setdefault(card, art)

    def as_rules(self) -> dict[str, Any]:
        """The fields of Rules that make this deck."""
        art = {card.name: each for card, each in self._pictures.items()}
        files = {name: each for name, each in art.items() if isinstance(each, PictureFile)}
        pictures = art | {name: file.picture for name, file in files.items()}
        return {
            "remove": tuple(self._removed),
            "add": tuple(self._added),
            "change": tuple(self._changed.values()),
            "pictures": {name: picture for name, picture in pictures.items() if picture},
            "picture_files": files,
        }

    def cards(self) -> list[Card]:
        """One of each."""
        return [*self._kept().values(), *self._added]

    def _kept(self) -> dict[str, Card]:
        """By published name."""
        cards = _PUBLISHED | self._changed
        return {name: card for name, card in cards.items() if name not in self._removed}

    def _find(self, name: object, kind: Kind | None = None) -> Card | str:
        """The card that has or had a name; or just the name, if that card has been removed.

        Given a `kind`, only such cards in play are suggested for a slip.
        """
        cards = {card.name: card for card in self.cards()} | self._kept()
        names = [*self._removed, *cards]
        alike = (each for each in names if isinstance(name, str) and plain(each) == plain(name))
        real = name if isinstance(name, str) and name in cards else next(alike, None)
        if kind:
            names = [
                key for key, card in cards.items() if card.kind is kind and not card.paper_text
            ]
        real = real or meant(kind or "card", name, names)
        return cards.get(real, real)

    def _remove(self, name: object) -> None:
        if isinstance(name, Mapping):
            raise RulesError('remove takes no [heading]: write remove = ["Name"] at the top')
        card = self._find(name.name if isinstance(name, Card) else name)
        if isinstance(card, str):
            return
        self._pictures.pop(card, None)
        if card in self._added:
            self._added.remove(card)
        else:
            self._removed.append(card.original or card.name)
            self._changed.pop(card.original, None)

    def _add(self, entry: object) -> None:
        if isinstance(entry, list | tuple) and 2 <= len(entry) <= len(Card._fields):
            entry = card_to_data(Card(*entry))
        elif isinstance(entry, str):
            entry = {"name": entry}
        values = with_real_keys("card field", entry, ADDED_CARD_KEYS)
        if "name" not in values:
            raise RulesError("this card has no name; an added card needs a name and a kind")
        if "kind" not in values:
            name = quoted(values["name"])
            raise RulesError(f"{name} has no kind; an added card needs a name and a kind")
        looks = values.get("looks_like", "")
        with within("looks_like"):
            original = looks if looks in ("", *_DRAWN) else meant("card", looks, _DRAWN)
        self._added.append(self._altered(Card("", Kind.CHARACTER, original=original), values))

    def _change(self, entry: object) -> None:
        if isinstance(entry, Card):
            entry = change_to_data(entry)
        values = with_real_keys("card field", entry, ("card", *CARD_KEYS))
        if "card" not in values:
            raise RulesError("a change needs card, the name of the one to change")
        with within("card"):
            old = self._find(values.pop("card"))
        if isinstance(old, str):
            raise RulesError(f"{old!r} cannot be changed, since it has been removed")
        if not values:
            keys = ", ".join(CARD_KEYS)
            raise RulesError(f"the change to {old.name!r} sets nothing; give it any of {keys}")
        self._put(old, values)

    def _put(self, old: Card, values: dict[str, Any]) -> None:
        if old in self._added:
            self._added[self._added.index(old)] = self._altered(old, values)
        else:
            original = old.original or old.name
            self._changed[original] = self._altered(old._replace(original=original), values)

    def _altered(self, old: Card, values: dict[str, Any]) -> Card:
        name = checked_name("a card's name", values.get("name", old.name))
        try:
            card = _with_values(old._replace(name=name), values)
        except RulesError as error:
            raise error.after(f"{name!r}: ") from None
        picture = values.get("art", self._pictures.pop(old, None))
        if isinstance(picture, bytes | PictureFile):  # anything else is art that was not read
            self._pictures[card] = picture
        return card


def check_names(cards: Collection[Card], compared: Callable[[str], str]) -> None:
    """A card's name is a move, so it must differ from every other move."""
    names = {card.name: compared(card.name) for card in cards}
    counts = Counter(names[card.name] for card in cards)
    for name, move in names.items():
        if move == "pass" or move.startswith(("use ", "rob seat ")) or move.isdigit():
            fault = f"a card cannot be called {name!r}: that would read as another move"
            raise RulesError(fault).at(NAMED, name, "name")
        if counts[move] > 1:
            raise RulesError(
                f"the deck would hold {counts[move]} cards called {name!r}; "
                "use copies for more of a card, or [[change]] to alter one"
            ).at(NAMED, name, "name")


def card_to_data(card: Card) -> dict[str, Any]:
    """An entry of `add`, without the fields that are as for any card."""
    return _fields(card) | ({"looks_like": card.original} if card.original else {})


def _fields(card: Card) -> dict[str, Any]:
    data = {key: getattr(card, key) for key in CARD_KEYS if key in Card._fields}
    if isinstance(card.ability, Effects):
        data["ability"] = card.ability.parts()
    usual = Card._field_defaults
    return {key: value for key, value in data.items() if key not in usual or value != usual[key]}


def change_to_data(card: Card) -> dict[str, Any]:
    """An entry of `change` that leans on nothing in the published card but its looks."""
    unset = {"card": card.original or card.name, "ability": {}, "value": 1, "copies": 1}
    return unset | _fields(card)


def _with_values(old: Card, values: dict[str, Any]) -> Card:
    with within("kind"):
        kind = Kind(meant("kind of card", values.get("kind", old.kind), Kind))
    if kind is not old.kind:
        old = old._replace(ability=None, value=1)
    flavour = values.get("flavour", old.flavour)
    paper_text = values.get("paper_text", old.paper_text)
    copies = checked_number("copies", values.get("copies", old.copies), 1, MOST_ALIKE)
    with within("ability"):
        ability = _ability(values["ability"], kind) if "ability" in values else old.ability
    with within("value"):
        value = _value(values.get("value", old.value), kind, copies)
    card = old._replace(
        kind=kind,
        ability=ability,
        value=value,
        copies=copies,
        flavour="" if flavour == "" else checked_name("flavour", flavour, LONGEST_FLAVOUR),
        paper_text=""
        if paper_text == ""
        else checked_name("paper_text", paper_text, LONGEST_PAPER_TEXT),
    )
    if kind is Kind.EVENT and not (card.ability or card.paper_text):
        raise RulesError("an Event does only what it says, so it needs an ability or paper_text")
    return card


def _value(typed: object, kind: Kind, copies: int) -> int | tuple[int, ...]:
    if typed != 1 and kind is not Kind.TREASURE:
        raise RulesError("it is not a Treasure, so it cannot have a value")
    if not isinstance(typed, list | tuple):
        return checked_number("value", typed, VALUES[0], VALUES[-1])
    if len(typed) < copies or len(typed) > MOST_ALIKE:
        raise RulesError(
            f"value lists {len(typed)} numbers but copies is {copies}; a list says what one, two "
            "and so on are worth together, so it needs a number for each copy"
        )
    if copies == 1 and len(typed) > 1:
        raise RulesError(
            f"value lists what up to {len(typed)} are worth together, but the deck holds only "
            f"one; add copies = {len(typed)}"
        )
    together = [checked_number("value", each, SET_VALUES[0], SET_VALUES[-1]) for each in typed]
    return tuple(together) if copies > 1 else _value(together[0], kind, copies)


def _ability(typed: object, kind: Kind) -> Ability | Effects | None:
    if not typed:
        return None
    if not isinstance(typed, Effects | Mapping | str):
        raise RulesError(
            f"its ability must be one table, such as {{ pay = 2, draw = 1 }}, or a published "
            f"Character's name, not {quoted(typed)}"
        )
    if isinstance(typed, str):
        if len(typed.split()) > 2:  # more words than any published Character's name
            raise RulesError(
                f"an ability is made of parts such as draw = 2, not of words like {quoted(typed)}; "
                "words that are only to be printed go in paper_text"
            )
        if kind is not Kind.CHARACTER:
            raise RulesError(
                "only a Character can take an ability by name; give it a table, "
                f'such as {{ when = "played", draw = 1 }}, not {quoted(typed)}'
            )
        return _NAMED_ABILITIES[meant("Character's ability", typed, _NAMED_ABILITIES)]
    try:
        effects = checked_effects(typed, kind)
    except RulesError as error:
        raise error.after("in its ability, ") from None
    return effects if effects.parts() else None
