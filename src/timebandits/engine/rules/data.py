"""House rules as plain data: the shape shared by rule files and records."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Final

from timebandits.engine.names import is_safe, plain
from timebandits.engine.rules.art import MIDDLE, Focus, checked_focus
from timebandits.engine.rules.deck import (
    ADDED_CARD_KEYS,
    CARD_KEYS,
    Deck,
    PictureFile,
    card_to_data,
    change_to_data,
    check_names,
)
from timebandits.engine.rules.effects import Effects
from timebandits.engine.rules.places import about, by_line
from timebandits.engine.rules.presets import preset
from timebandits.engine.rules.ruleset import BY_PLACE, DECK_KEYS, KEYS, PUBLISHED, Rules
from timebandits.engine.rules.toml import BACKSLASH, lines_of, parse_toml
from timebandits.engine.rules.values import (
    RulesError,
    checked_list,
    letters,
    quoted,
    with_real_keys,
    within,
)

BASE_DECK: Final = "published"  # the cards that `remove`, `add` and `change` start from
_FILE_KEYS: Final = (*KEYS, "extends", "cards")
PICTURE_KEYS: Final = ("art", "focus")  # in a file. Only the finished picture is kept
_HEADINGS: Final = {letters(key): "add" for key in ADDED_CARD_KEYS if key != "name"} | {
    "card": "change"
}

FindPicture = Callable[[str, Focus], PictureFile | None]


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """Every rule, the published ones too, so that stored data never leans on a default."""
    data: dict[str, Any] = {"base": BASE_DECK} | {key: getattr(rules, key) for key in KEYS}
    for key in BY_PLACE:
        if isinstance(data[key], Mapping):
            data[key] = {str(players): numbers for players, numbers in data[key].items()}
    if not rules.crew:  # so that a game without one is stored as it always was
        del data["crew"]
    data["add"] = [card_to_data(card) for card in rules.add]
    data["change"] = [change_to_data(card) for card in rules.change]
    return data


def _no_card_list(name: str) -> Deck:
    raise RulesError(f"cards names {quoted(name)}, which only a rule file can do")


@dataclass(frozen=True)
class _Stored:
    """Plain data as a key. In its text, unlike in a comparison, 1 and True differ."""

    text: str
    data: object = field(compare=False)


def rules_from_data(data: object, name: str = Rules.name) -> Rules:
    """No file is read."""
    return _stored_rules(_Stored(repr(data), data), name)


@lru_cache(maxsize=16)  # games share rules, which take far longer to check than a game to replay
def _stored_rules(stored: _Stored, name: str) -> Rules:
    return _built(stored.data, name, preset, lambda art, focus: None, _no_card_list)


def _built(
    data: object,
    name: str,
    find_rules: Callable[[str], Rules],
    find_picture: FindPicture,
    find_cards: Callable[[str], Deck],
) -> Rules:
    """The functions look up what `extends`, `art` and `cards` name."""
    _check_headings(data)
    values: dict[str, Any] = {"name": name} | with_real_keys(
        "rule", _without_base(data), _FILE_KEYS
    )
    parent = (
        find_rules(_path("extends", values.pop("extends"))) if "extends" in values else PUBLISHED
    )
    for key in BY_PLACE:
        if isinstance(values.get(key), dict):
            with within(key):
                counts = _under_heading("player count", values[key], "23456")
            values[key] = {int(players): numbers for players, numbers in counts.items()}
    if "cards" in values:
        deck = find_cards(_path("cards", values.pop("cards")))
    else:
        deck = Deck()
        deck.edit(parent.remove, parent.add, parent.change)
        deck.give_pictures(parent.pictures, parent.picture_files)
    edit_deck(deck, values, find_picture)
    return replace(parent, **values | deck.as_rules())


def edit_deck(deck: Deck, values: Mapping[str, Any], find_picture: FindPicture) -> None:
    """By the `remove`, `add` and `change` of one file."""
    lists = {key: checked_list(key, values.get(key, ())) for key in DECK_KEYS}
    for key, keys in (("add", ADDED_CARD_KEYS), ("change", ("card", *CARD_KEYS))):
        for index, entry in enumerate(lists[key]):
            with about(key, index, entry):
                lists[key][index] = _card(entry, keys, find_picture)
    deck.edit(*lists.values())


def rules_from_toml(
    text: str,
    name: str = Rules.name,
    find_rules: Callable[[str], Rules] = preset,
    find_picture: FindPicture = lambda art, focus: None,
    find_cards: Callable[[str], Deck] = _no_card_list,
) -> Rules:
    data = parse_toml(text)
    if not data:
        raise RulesError("it is empty, so it changes nothing; has it been saved?")
    with by_line(data, lines_of(text)):
        rules = _built(data, name, find_rules, find_picture, find_cards)
        check_names(dict.fromkeys(rules.printed), plain)
    return rules


def _check_headings(data: object) -> None:
    """Before the first heading, a card's fields are taken for rules."""
    keys = list(data) if isinstance(data, Mapping) else []
    for at, typed in enumerate(keys):
        if heading := _HEADINGS.get(letters(str(typed))):
            hint = f"put [[{heading}]] on a line of its own, above the card's first field"
            if at and letters(str(typed)) == "ability" and keys[at - 1] in ("add", "change"):
                hint = "it takes no [heading], so write ability = { } among the card's fields"
            raise RulesError(f"{quoted(typed)} belongs to a card; {hint}").at(typed)


def _without_base(data: object) -> object:
    """Stored rules say which deck they change. It is no rule, so nobody is offered it as one."""
    if not isinstance(data, Mapping):
        return data
    if (base := data.get("base", BASE_DECK)) != BASE_DECK:
        raise RulesError(f"there is no base deck {quoted(base)}; to build on rules, use extends")
    return {key: value for key, value in data.items() if key != "base"}


def _under_heading(what: str, table: dict[str, Any], real_keys: Iterable[str]) -> dict[str, Any]:
    """In TOML, whatever follows a [heading] belongs to it."""
    real = set(map(letters, real_keys))
    for typed in table:
        if letters(str(typed)) not in real and (home := _home_of(typed, what == "card field")):
            raise RulesError(f"{quoted(typed)} {home}").at(typed)
    return with_real_keys(what, table, real_keys)


def _home_of(typed: object, is_on_a_card: bool) -> str:
    key = letters(str(typed))
    is_a_rule = key in map(letters, _FILE_KEYS)
    at_the_top = "must come before the first [heading]"
    if not is_on_a_card:
        return at_the_top if is_a_rule else ""
    if key in map(letters, Effects._fields):
        return f"{at_the_top}, or inside ability = {{ }}" if is_a_rule else "goes in ability = { }"
    if key == letters("turns_missed"):
        return (
            f"is for every Delay, so it {at_the_top}; to make one Delay a turn longer, give it "
            'ability = { when = "unanswered", miss = 1 }'
        )
    if key == "card":
        return "goes under [[change]]; a new card has a name"
    return f"is a rule for the whole game, so it {at_the_top}" if is_a_rule else ""


def _card(entry: object, keys: Iterable[str], find_picture: FindPicture) -> object:
    if not isinstance(entry, dict):
        return entry
    values = _under_heading("card field", entry, (*keys, *PICTURE_KEYS))
    if "art" in values:
        with within("focus"):
            focus = checked_focus(values.pop("focus", MIDDLE))
        values["art"] = find_picture(_path("art", values["art"]), focus)
    elif "focus" in values:
        needs = "focus says which part of a picture shows, so it needs art beside it"
        raise RulesError(needs).at("focus")
    return values


def _path(key: str, value: object) -> str:
    if isinstance(value, str) and value.strip() and is_safe(value):
        return value.strip()
    if isinstance(value, str) and set(value) & set("\b\t\n\f\r"):  # as in "art\new.png"
        raise RulesError(f"{key} has {BACKSLASH}").at(key)
    raise RulesError(f"{key} must be a name in quotes, not {quoted(value)}").at(key)
