"""What a sweep can vary, and the rules that a setting makes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Final

from timebandits.engine import Ability, Card, Effects, Rules, RulesError
from timebandits.engine.rules.by_place import for_each_place
from timebandits.engine.rules.deck import Deck
from timebandits.engine.rules.ruleset import BY_PLACE, NUMBERS, PLAYER_COUNTS
from timebandits.engine.rules.values import letters, meant, quoted
from timebandits.text.rulebook import PLACES

Value = int | bool | str
Settings = dict[str, Value]

_RULES: Final = (*BY_PLACE, *NUMBERS, "threats", "last_round")
_ON_A_CARD: Final = ("copies", "value", *Effects._fields)
_CARD_WORDS: Final = {letters(part): part for part in _ON_A_CARD} | {"price": "pay"}
_OWN_RULES: Final[dict[tuple[object, ...], str]] = {
    (Ability.KEVIN, "draw"): "kevin_draws",
    (Ability.FIDGIT, "pay"): "fidgit_price",
    (Ability.STRUTTER, "pay"): "strutter_price",
    (Ability.DREAMER, "pay"): "dreamer_price",
}
_RANGE: Final = re.compile(r"(\d{1,3}) *(?:\.\.|-) *(\d{1,3})")
_NUMBER: Final = re.compile(r"-?\d{1,9}")


def read_axes(typed: Iterable[str]) -> list[tuple[str, list[Value]]]:
    """From texts like "draw=2,3,4" and "hand_limit=5..7"."""
    axes = []
    for text in typed:
        key, _, values = text.rpartition("=")
        items = [item.strip() for item in values.split(",") if item.strip()]
        if not (key.strip() and items):
            raise RulesError(f"say what to vary and how, as in draw=2,3,4, not {quoted(text)}")
        axes.append((key, [value for item in items for value in _values(item)]))
    return axes


def _values(item: str) -> Iterable[Value]:
    if ends := _RANGE.fullmatch(item):
        low, high = sorted(map(int, ends.groups()))
        return range(low, high + 1)
    if _NUMBER.fullmatch(item):
        return [int(item)]
    return [{"true": True, "false": False}.get(item.lower(), item)]


def real_key(typed: str, rules: Rules) -> str:
    """A key spelt as it should be: `draw`, `deal.4`, `deal.2nd`, `deal.4.2nd` or `Kevin.draw`."""
    first, *parts = typed.split(".")
    if not parts:
        return meant("rule to vary", first, _RULES)
    if letters(first) in map(letters, BY_PLACE) and letters(parts[-1]) not in _CARD_WORDS:
        return _place_key(meant("rule", first, BY_PLACE), parts)
    if len(parts) == 1 and letters(first) in map(letters, _RULES):
        raise RulesError(f"{first.strip()} is one value, so there is no {quoted(typed)}")
    name, _, part = typed.rpartition(".")
    name = re.sub(r"(?i)\.ability$", "", name)
    names = [card.name for card in rules.cards]
    name = name if name in names else meant("card", name, names)
    return f"{name}.{meant('number on a card', _CARD_WORDS.get(letters(part), part), _ON_A_CARD)}"


def _place_key(rule: str, typed: list[str]) -> str:
    counts = [str(count) for count in PLAYER_COUNTS]
    parts = [meant("player count or place", part, [*counts, *PLACES]) for part in typed]
    count, *places = parts = sorted(parts, key=len)
    key = ".".join((rule, *parts))
    if places and not (count in counts and places[1:] == [] and places[0] in PLACES[: int(count)]):
        raise RulesError(f"{quoted(key)} is no place at a table; {rule}.4.2nd is one")
    return key


def with_settings(rules: Rules, settings: Mapping[str, Value]) -> Rules:
    """All at once, since half of them may make rules that cannot be played."""
    changes: dict[str, Any] = {}
    cards: dict[str, Settings] = {}
    for key in sorted(settings, key=lambda key: key.count(".")):  # the particular over the general
        rule, *parts = key.split(".")
        if not parts:
            changes[rule] = settings[key]
        elif parts[-1] in _ON_A_CARD:
            cards.setdefault(key.rpartition(".")[0], {})[parts[-1]] = settings[key]
        else:
            old = changes.get(rule, getattr(rules, rule))
            changes[rule] = _by_place(rule, old, parts, settings[key])
    deck = Deck()
    deck.edit(rules.remove, rules.add, rules.change)
    deck.give_pictures(rules.pictures, rules.picture_files)
    for card in dict.fromkeys(rules.cards):
        if card.name in cards:
            changes |= _alter(deck, card, cards[card.name], rules)
    return replace(rules, **changes | deck.as_rules())


def _alter(deck: Deck, card: Card, numbers: Settings, rules: Rules) -> Settings:
    """Changes a card in the deck. A number that has a rule of its own comes back as that rule."""
    if numbers.get("copies") == 0:
        deck.edit([card.name], [], [])
        return {}
    change: dict[str, Any] = {key: numbers[key] for key in ("copies", "value") if key in numbers}
    parts = {key: value for key, value in numbers.items() if key not in change}
    own_rule = {}
    is_unique = all(other == card for other in rules.roles.cards[rules.roles.of(card)])
    if is_unique and len(parts) == 1 and (rule := _OWN_RULES.get((card.ability, *parts))):
        (own_rule[rule],) = parts.values()  # so it stays a published ability, which `hard` knows
    elif parts:
        change["ability"] = rules.effects(card).parts() | parts
    if change:
        deck.edit([], [], [{"card": card.name} | change])
    return own_rule


def _by_place(rule: str, old: Any, parts: list[str], value: Value) -> dict[int, list[Value]]:
    def is_meant(players: int, place: int) -> bool:
        return set(parts) <= {str(players), PLACES[place]}

    tables = {players: for_each_place(old, players, BY_PLACE[rule]) for players in PLAYER_COUNTS}
    return {
        players: [value if is_meant(players, place) else it for place, it in enumerate(numbers)]
        for players, numbers in tables.items()
        if len(numbers) == players
    }


def described(settings: Mapping[str, Value]) -> str:
    return ", ".join(f"{key} = {value_text(value)}" for key, value in settings.items())


def value_text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
