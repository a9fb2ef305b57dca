"""House rules as plain data: the shape shared by rule files and records."""

import tomllib
from collections.abc import Iterable, Mapping
from typing import Any, Final

from timebandits.engine.cards import Card
from timebandits.engine.rules import NUMBERS, Rules, RulesError, meant

KEYS: Final = ("name", "deal", *NUMBERS, "tie_breaks", "remove", "add")
LONGEST_LIST: Final = 300


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """Every rule, the published ones too, so that stored data never leans on a default."""
    data = {key: getattr(rules, key) for key in KEYS}
    if isinstance(rules.deal, Mapping):
        data["deal"] = {str(players): sizes for players, sizes in rules.deal.items()}
    data["add"] = [
        {key: str(value) for key, value in card._asdict().items() if value} for card in rules.add
    ]
    return data


def rules_from_data(data: object, name: str = "house rules") -> Rules:
    values: dict[str, Any] = {"name": name} | _with_real_keys("rule", data, KEYS)
    for key in ("tie_breaks", "remove", "add"):
        if key in values:
            values[key] = _as_list(key, values[key])
    if "add" in values:
        values["add"] = [_card(entry) for entry in values["add"]]
    if isinstance(values.get("deal"), dict):
        counts = _with_real_keys("player count", values["deal"], "23456")
        values["deal"] = {int(players): sizes for players, sizes in counts.items()}
    return Rules(**values)


def rules_from_toml(text: str, name: str = "house rules") -> Rules:
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise RulesError(f"it is not valid TOML: {error}") from None
    except RecursionError:
        raise RulesError("its lists are nested too deeply") from None
    return rules_from_data(data, name)


def _with_real_keys(what: str, data: object, real_keys: Iterable[str]) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise RulesError(f"expected a table of {what}s, not {data!r:.40}")
    values: dict[str, Any] = {}
    for typed, value in data.items():
        key = meant(what, typed, real_keys)
        if key in values:
            raise RulesError(f"{key} is set twice")
        values[key] = value
    return values


def _as_list(key: str, value: object) -> list[Any]:
    items = list(value) if isinstance(value, list | tuple) else [value]
    if len(items) > LONGEST_LIST:
        raise RulesError(f"{key} lists {len(items)} items; the limit is {LONGEST_LIST}")
    return items


def _card(entry: object) -> Card:
    values = _with_real_keys("card field", entry, Card._fields)
    for key in ("name", "kind"):
        if key not in values:
            raise RulesError(f"an added card needs a {key}: {entry!r:.60}")
    return Card(**values)
