"""House rules as plain data: the shape shared by rule files and records."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import fields
from textwrap import shorten
from typing import Any, Final

from timebandits.engine.rules.cards import Card
from timebandits.engine.rules.ruleset import BY_PLACE, Rules
from timebandits.engine.rules.values import RulesError, checked_list, letters, meant, quoted

KEYS: Final = tuple(each.name for each in fields(Rules))
BASE_DECK: Final = "published"  # the cards that `remove` and `add` change
MOST_DOTS: Final = 200  # in one line: the cost of reading a.b.c = 1 grows as their square


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """Every rule, the published ones too, so that stored data never leans on a default."""
    data: dict[str, Any] = {"base": BASE_DECK} | {key: getattr(rules, key) for key in KEYS}
    for key in BY_PLACE:
        if isinstance(data[key], Mapping):
            data[key] = {str(players): numbers for players, numbers in data[key].items()}
    data["add"] = [
        {key: str(value) for key, value in card._asdict().items() if value} for card in rules.add
    ]
    return data


def rules_from_data(data: object, name: str = Rules.name) -> Rules:
    values: dict[str, Any] = {"name": name} | _with_real_keys("rule", data, (*KEYS, "base"))
    meant("base deck", values.pop("base", BASE_DECK), [BASE_DECK])
    if "add" in values:
        values["add"] = [_card(entry) for entry in checked_list("add", values["add"])]
    for key in BY_PLACE:
        if isinstance(values.get(key), dict):
            counts = _with_real_keys("player count", values[key], "23456")
            values[key] = {int(players): numbers for players, numbers in counts.items()}
    return Rules(**values)


def rules_from_toml(text: str, name: str = Rules.name) -> Rules:
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MOST_DOTS:
            raise RulesError(f"line {number} has more than {MOST_DOTS} dots")
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise RulesError(f"it is not valid TOML: {shorten(str(error), 160)}") from None
    except RecursionError:
        raise RulesError("its lists are nested too deeply") from None
    return rules_from_data(data, name)


def _with_real_keys(what: str, data: object, real_keys: Iterable[str]) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise RulesError(f"expected a table of {what}s, not {quoted(data)}")
    values: dict[str, Any] = {}
    for typed, value in data.items():
        # In TOML, whatever follows a [heading] belongs to it.
        if letters(str(typed)) in set(map(letters, KEYS)).difference(map(letters, real_keys)):
            raise RulesError(f"{quoted(typed)} must come before the first [heading]")
        key = meant(what, str(typed), real_keys)
        if key in values:
            raise RulesError(f"{key} is set twice")
        values[key] = value
    return values


def _card(entry: object) -> Card:
    if isinstance(entry, str):
        entry = {"name": entry}
    values = _with_real_keys("card field", entry, Card._fields)
    for key in ("name", "kind"):
        if key not in values:
            raise RulesError(f"an added card needs a {key}: {quoted(entry)}")
    return Card(**values)
