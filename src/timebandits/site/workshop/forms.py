"""The form of a card, and that of the rules. Each holds what has been typed, right or wrong."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final, Literal

from timebandits.engine import CARDS, Card, Effects, Kind, Rules
from timebandits.engine.names import cleaned
from timebandits.engine.rules.by_place import for_each_place
from timebandits.engine.rules.data import rules_to_data
from timebandits.engine.rules.deck import (
    LONGEST_FLAVOUR,
    LONGEST_PAPER_TEXT,
    SET_VALUES,
    VALUES,
    card_to_data,
    change_to_data,
)
from timebandits.engine.rules.legends import LEGEND_CARDS
from timebandits.engine.rules.roles import MOST_ALIKE
from timebandits.engine.rules.ruleset import BY_PLACE, NUMBERS, PLAYER_COUNTS
from timebandits.engine.rules.values import LARGEST_NUMBER, LONGEST_NAME
from timebandits.site.workshop.abilities import (
    NOTHING,
    ability_fields,
    first_ability,
    for_kind,
    numbers,
    with_answer,
)
from timebandits.site.workshop.draft import Art, Data, places, with_card
from timebandits.site.workshop.screen import Choice, Field
from timebandits.text.forms import CHOICES, HINTS, NO_MORE, NONE, NOTES, label
from timebandits.text.result import TIE_BREAKS
from timebandits.text.rulebook import PLACES

TEXTS: Final = {"name": LONGEST_NAME, "flavour": LONGEST_FLAVOUR, "paper_text": LONGEST_PAPER_TEXT}
_PUBLISHED: Final = {card.name: card for card in CARDS}
_EMBLEMS: Final = sorted(card.name for card in (*CARDS, *LEGEND_CARDS))
_USUAL_SET: Final = 3  # copies
_ANY_NUMBER: Final = range(LARGEST_NUMBER + 1)


class CardForm:
    def __init__(self, rules: Rules, place: str) -> None:
        self.place = place
        self.card = places(rules)[place]
        self._ability = rules.effects(self.card)

    def fields(self, rules: Rules, art: Art | None) -> Iterator[Field]:
        card, ability = self.card, self._ability
        yield _text("name", card.name)
        yield _choice("kind", card.kind, {kind: kind for kind in Kind})
        control: Literal["picture", "photograph"] = (
            "photograph" if art and art.source else "picture"
        )
        yield Field("picture", label("picture"), control, removable=bool(art))
        if card.kind is Kind.TREASURE:
            yield from self._value_fields()
        yield Field("ability", label("ability"), "heading")
        may_be_empty = card.kind is not Kind.EVENT or bool(card.paper_text)
        yield from ability_fields(card.kind, ability._replace(needs=None), may_be_empty)
        if ability.does:
            own = places(rules)[self.place].name
            others = [name for name in _characters(rules) if name != own]
            yield _name_or_none("needs", ability.needs or "", others)
        yield Field("more", label("more"), "heading")
        yield numbers("copies", label("copies"), card.copies, range(1, MOST_ALIKE + 1))
        yield _text("flavour", card.flavour)
        if self.place not in _PUBLISHED and not art:
            yield _name_or_none("looks_like", card.original, _EMBLEMS)
        yield Field("paper", label("paper"), "heading")
        yield _text("paper_text", card.paper_text)

    def _value_fields(self) -> Iterator[Field]:
        value = self.card.value
        if isinstance(value, int):
            yield numbers("value", label("value"), value, VALUES)
        else:
            yield _several_numbers("value", label("value"), value, SET_VALUES, NOTES["value"])
        yield _choice("set", "" if isinstance(value, int) else "yes", CHOICES["set"])

    def set(self, key: str, values: list[str]) -> None:
        card = self.card
        if key == "paper_text" and values[0] and self._has_only_a_stand_in:
            self._give(NOTHING)
        if key in TEXTS:
            self._change(**{key: values[0]})
        elif key == "looks_like":
            self._change(original=values[0])
        elif key == "kind":
            self._change(kind=Kind(values[0]), value=1)
            self._give(for_kind(self.card.kind, self._ability))
        elif key == "copies":
            self._count(int(values[0]), is_set=not isinstance(card.value, int))
        elif key == "set":
            is_set = bool(values[0])
            self._count(_USUAL_SET if is_set and card.copies == 1 else card.copies, is_set)
        elif key == "value":
            self._change(value=tuple(map(int, values)) if len(values) > 1 else int(values[0]))
        elif key == "needs":
            self._give(self._ability._replace(needs=values[0] or None))
        else:
            self._give(with_answer(card.kind, self._ability, key, values))
        if self.card.kind is Kind.EVENT and not (self._ability.does or self.card.paper_text):
            self._give(first_ability(Kind.EVENT))

    @property
    def _has_only_a_stand_in(self) -> bool:
        """An Event must do something, so it is given an ability until it has words of its own."""
        is_bare_event = self.card.kind is Kind.EVENT and not self.card.paper_text
        return is_bare_event and self._ability == first_ability(Kind.EVENT)

    def sketch(self, key: str, text: str) -> Card:
        """As `set` would leave the card, near enough to be drawn."""
        own = {"original": self.place} if self.place in _PUBLISHED else {}
        changes: Data = own | {key: cleaned(text, TEXTS[key])}
        if changes.get("paper_text") and self._has_only_a_stand_in:
            changes["ability"] = None
        card = self.card._replace(**changes)
        return card._replace(name=cleaned(card.name, LONGEST_NAME) or "?")

    def _change(self, **changes: Any) -> None:
        self.card = self.card._replace(**changes)

    def _give(self, ability: Effects) -> None:
        self._ability = ability
        self._change(ability=ability if ability.does else None)

    def _count(self, copies: int, is_set: bool) -> None:
        """A set has a value for each copy. New ones go on as 1, 3, 6 and 10 do."""
        old = self.card.value
        value = [old] if isinstance(old, int) else list(old[:copies])
        while is_set and len(value) < copies:
            step = value[0] * (len(value) + 1)
            value.append(min(max(value[-1] + step, SET_VALUES[0]), SET_VALUES[-1]))
        self._change(copies=copies, value=tuple(value) if is_set and copies > 1 else value[0])

    def data(self, rules: Rules, has_picture: bool) -> Data:
        """The rules with this card in them. Whatever names it follows a new name."""
        card, data = self.card, rules_to_data(rules)
        old = places(rules)[self.place].name
        for entry in (*data["add"], *data["change"]):
            if isinstance(ability := entry.get("ability"), dict) and ability.get("needs") == old:
                ability["needs"] = card.name
        data["crew"] = [[card.name if it == old else it for it in crew] for crew in rules.crew]
        if not (published := _PUBLISHED.get(self.place)):
            return with_card(data, self.place, card_to_data(card))
        as_it_was = card._replace(ability=published.ability, original="") == published
        if as_it_was and self._ability == rules.effects(published) and not has_picture:
            return data | {"change": [it for it in data["change"] if it["card"] != self.place]}
        return with_card(data, self.place, change_to_data(card._replace(original=self.place)))


class RulesForm:
    def __init__(self, rules: Rules) -> None:
        self.typed: Data = rules_to_data(rules) | {"crew": list(rules.crew)}

    def fields(self, rules: Rules) -> Iterator[Field]:
        data = self.typed
        yield _text("name", data["name"])
        yield _choice("threats", data["threats"], CHOICES["threats"])
        yield _choice("last_round", "yes" if data["last_round"] else "", CHOICES["last_round"])
        for key in NUMBERS:
            yield numbers(
                key, label(key), data[key], _ANY_NUMBER[1:] if key == "draw" else _ANY_NUMBER
            )
        for key in BY_PLACE:
            yield from self._by_place_fields(key)
        yield Field("ties", label("tie_breaks"), "heading")
        yield _several_names("tie_breaks", "In order", data["tie_breaks"], TIE_BREAKS)
        yield Field("crews", label("crew"), "heading")
        characters = {name: name for name in _characters(rules)}
        for place, crew in enumerate(self._crews()):
            yield _several_names(f"crew.{place}", f"{PLACES[place]} player", crew, characters)

    def _by_place_fields(self, key: str) -> Iterator[Field]:
        rule = self.typed[key]
        yield Field(f"{key}s", label(key), "heading")
        spread = "" if isinstance(rule, int) else "table" if isinstance(rule, dict) else "place"
        yield _choice(f"{key}.spread", spread, CHOICES["spread"], "For whom")
        if isinstance(rule, int):
            yield numbers(key, "Cards", rule, _ANY_NUMBER)
        elif isinstance(rule, dict):
            for count in PLAYER_COUNTS:
                row = self._row(key, count)
                yield _several_numbers(f"{key}.{count}", f"{count} players", row, _ANY_NUMBER)
        else:
            yield _several_numbers(f"{key}.places", "Cards", rule, _ANY_NUMBER)

    def _row(self, key: str, players: int) -> list[int]:
        """A number for each of the players, even if the rule has too few."""
        rule = self.typed[key]
        rule = rule.get(str(players), BY_PLACE[key]) if isinstance(rule, dict) else rule
        row = for_each_place(rule, players, BY_PLACE[key])
        return [*row, *row[-1:] * (players - len(row))]

    def _crews(self) -> list[Sequence[str]]:
        return [*self.typed["crew"], *[()] * PLAYER_COUNTS[-1]][: PLAYER_COUNTS[-1]]

    def set(self, field: str, values: list[str]) -> None:
        key, _, part = field.partition(".")
        self.typed[key] = self._value(key, part, values)

    def _value(self, key: str, part: str, values: list[str]) -> object:
        if key in ("name", "threats"):
            return values[0]
        if key == "last_round":
            return bool(values[0])
        if key == "tie_breaks":
            return list(dict.fromkeys(filter(None, values)))
        if key == "crew":
            chosen = list(filter(None, values))
            return [chosen if at == int(part) else crew for at, crew in enumerate(self._crews())]
        if part == "spread":
            table = {str(players): self._row(key, players) for players in PLAYER_COUNTS}
            fullest = self._row(key, PLAYER_COUNTS[-1])
            return {"": fullest[0], "place": fullest, "table": table}[values[0]]
        row = [int(value) for value in values]
        return self.typed[key] | {part: row} if part.isdigit() else row if part else row[0]


def described(card: Card, does: str) -> str:
    return f"{card.name}, {card.kind}. {does}"


def _characters(rules: Rules) -> list[str]:
    return sorted({card.name for card in rules.cards if card.kind is Kind.CHARACTER})


def _text(key: str, value: str) -> Field:
    hint, note = HINTS.get(key, ""), NOTES.get(key, "")
    return Field(key, label(key), "text", [value], longest=TEXTS[key], hint=hint, note=note)


def _choice(key: str, value: str, choices: Mapping[Any, str], name: str = "") -> Field:
    offered = [Choice(*each) for each in choices.items()]
    return Field(key, name or label(key), "choice", [value], offered)


def _name_or_none(key: str, value: str, names: Iterable[str]) -> Field:
    return _choice(key, value, {"": NONE[key]} | {name: name for name in names})


def _several_numbers(
    key: str, name: str, values: Iterable[int], choices: range, note: str = ""
) -> Field:
    offered = numbers(key, name, "", choices).choices
    return Field(key, name, "several", list(map(str, values)), offered, note=note)


def _several_names(key: str, name: str, values: Iterable[str], names: Mapping[Any, str]) -> Field:
    """With a blank at the end, in which to choose one more."""
    offered = [Choice("", NO_MORE), *(Choice(*each) for each in names.items())]
    return Field(key, name, "several", [*values, ""], offered)
