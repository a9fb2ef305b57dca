"""A whole deck as a table for a spreadsheet: a row for each card, a column for each field."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, NamedTuple

from timebandits.engine import CARDS, PUBLISHED, Ability, Card, Effects, Kind, Rules, RulesError
from timebandits.engine.rules.data import PICTURE_KEYS
from timebandits.engine.rules.deck import ADDED_CARD_KEYS, card_to_data
from timebandits.engine.rules.values import Place, letters, meant, quoted
from timebandits.text.cards import rules_text
from timebandits.text.flavour import FLAVOUR, flavour
from timebandits.text.spreadsheet import as_typed, csv_text

_FIRST: Final = ("name", "kind", "copies", "value", "text", "flavour", "ability", *Effects._fields)
# `replaces` is the published card that a row changes, where that has another name.
COLUMNS: Final = tuple(dict.fromkeys((*_FIRST, *ADDED_CARD_KEYS, *PICTURE_KEYS, "replaces")))
_FOR_PEOPLE: Final = ("text", "notes")
_WORDS: Final = {"art", *(key for key, held in Card.__annotations__.items() if held is str)}
_PUBLISHED: Final = {letters(card.name): card for card in CARDS}
_FLAVOUR: Final = {letters(name): line for name, line in FLAVOUR.items()}
_HEADINGS: Final = set(map(letters, COLUMNS))
_MOST_TITLE_ROWS: Final = 20
_NUMBER: Final = re.compile(r"([-+]?\d{1,9})(?:[.,]00?)?")  # a cell may be formatted so

_Row = dict[str, Any]


class CardList(NamedTuple):
    """What makes this deck of the published one, as a rule file would say it."""

    edits: dict[str, list[Any]]
    lines: dict[Place, int]  # of each entry, such as ("add", 0)


def card_list(cards: Sequence[Card], rules: Rules, art: Mapping[str, str]) -> bytes:
    """`art` has the path of each card's picture."""
    rows = [
        _row(card, rules) | {"copies": copies, "art": art.get(card.name)}
        for card, copies in Counter(cards).items()
    ]
    table = [COLUMNS, *([_cell(row.get(column)) for column in COLUMNS] for row in rows)]
    return csv_text(table).encode("utf-8-sig")  # without the mark, Excel garbles every accent


def _row(card: Card, rules: Rules) -> _Row:
    row = card_to_data(card) | {"text": rules_text(card, rules), "flavour": flavour(card)}
    if card.kind is Kind.TREASURE:
        row["value"] = card.value
    if card in rules.change and row.pop("looks_like") != card.name:
        row["replaces"] = card.original
    # A published ability goes by its name, unless these rules have given it another number.
    effects = rules.effects(card)
    if not (isinstance(card.ability, Ability) and effects == PUBLISHED.effects(card)):
        row |= {"ability": None} | effects.parts()
    return row


def _cell(value: object) -> object:
    """Without its brackets, a spreadsheet may take a list for a decimal or a date."""
    return str(list(value)) if isinstance(value, tuple | list) else value


def read_card_list(text: str) -> CardList:
    rows = dict(_rows(text))
    if not rows:
        raise RulesError("it lists no card below its headings")
    listed = CardList({"remove": [], "add": [], "change": []}, {})
    kept = _published_in(rows)
    for line, row in rows.items():
        published = kept.get(line)
        if entry := _change(published, row) if published else _addition(row):
            key = "change" if published else "add"
            listed.lines[key, len(listed.edits[key])] = line
            listed.edits[key].append(entry)
    listed.edits["remove"] += [card.name for card in CARDS if card not in kept.values()]
    return listed


def _published_in(rows: dict[int, _Row]) -> dict[int, Card]:
    """By line, the published card that a row is, or that it replaces."""
    lines: dict[Card, int] = {}
    for line, row in rows.items():
        if name := row.pop("replaces", None):
            try:
                card = _PUBLISHED[letters(meant("published card", str(name), map(str, CARDS)))]
            except RulesError as error:
                raise RulesError(f"line {line}: {error}") from None
            if lines.setdefault(card, line) != line:
                raise RulesError(f"lines {lines[card]} and {line} both replace {card.name!r}")
    for line, row in rows.items():
        same = _PUBLISHED.get(letters(row["name"]))
        if same and same not in lines and line not in lines.values() and not row.get("looks_like"):
            lines[same], row["name"] = line, same.name
    return {line: card for card, line in lines.items()}


def _addition(row: _Row) -> _Row:
    entry = {key: value for key, value in row.items() if value is not None}
    if _is_usual(entry.get("flavour"), str(entry.get("looks_like"))):
        del entry["flavour"]
    return entry


def _change(published: Card, row: _Row) -> _Row:
    """Empty for a card that is as published. What has no column stays as it was."""
    if _is_usual(row.get("flavour"), published.name):
        del row["flavour"]
    usual = card_to_data(published) | {"value": published.value, "copies": published.copies}
    entry = {
        key: value
        for key, value in row.items()
        if value is not None and not _is_alike(value, usual.get(key))
    }
    if row["name"] != published.name:
        entry["name"] = row["name"]
    if "ability" in row and row["ability"] is None and published.ability:
        entry["ability"] = {}
    return entry and {"card": published.name} | entry


def _is_usual(line: object, card: str) -> bool:
    """Whether this is the flavour that the card of that name has anyway."""
    return line is not None and _is_alike(line, _FLAVOUR.get(letters(card)))


def _is_alike(one: object, other: object) -> bool:
    """A spreadsheet may change letter case and punctuation as someone types."""
    if isinstance(one, str) and isinstance(other, str):
        return letters(one) == letters(other)
    return one == other


def _rows(text: str) -> Iterator[tuple[int, _Row]]:
    """Each card's line, and its fields. An empty cell is None."""
    tables = (_table(text, delimiter) for delimiter in ",;\t")
    (line, headings), *rest = max(tables, key=lambda table: _known(table[0][1]))
    columns = _columns(line, headings) if _known(headings) else []
    if "name" not in columns:
        raise RulesError("it has no row of headings with a column called name")
    for line, cells in rest:
        typed = {key: cell for key, cell in zip(columns, cells, strict=False) if key and cell}
        if any(cells[len(columns) :]):
            raise RulesError(f"line {line} has more cells than there are headings")
        if not typed or cells == headings or cells[0].startswith("```"):  # pasted from Markdown
            continue
        if "name" not in typed:
            raise RulesError(f"line {line}: this card has no name")
        row = {key: _value(key, typed[key]) if key in typed else None for key in columns if key}
        parts = {key: part for key in Effects._fields if (part := row.pop(key, None)) is not None}
        if parts and row.get("ability"):
            raise RulesError(
                f"line {line}: {quoted(row['name'])} has both ability and {next(iter(parts))}; "
                "to give it an ability of its own, empty the cell under ability"
            )
        if "=" in str(row.get("ability")):
            raise RulesError(
                f"line {line}: {quoted(row['name'])}: in a card list each part of an ability has "
                "a column, such as when or draw; fill those in, and empty the cell under ability"
            )
        if row.get("copies") != 0:
            yield line, row | ({"ability": parts} if parts else {})


def _table(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """The rows from the headings down, numbered as a spreadsheet shows them."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(n, [*map(as_typed, cells)]) for n, cells in enumerate(reader, 1)] or [(1, [])]
    except csv.Error as error:
        raise RulesError(f"line {reader.line_num} cannot be read ({error})") from None
    top = max(rows[:_MOST_TITLE_ROWS], key=lambda row: _known(row[1]))
    return rows[top[0] - 1 :]


def _known(headings: list[str]) -> int:
    return len(_HEADINGS.intersection(map(letters, headings)))


def _columns(line: int, headings: list[str]) -> list[str]:
    """Empty for one that is only for people. Any other is refused, since it may be a slip."""
    try:
        columns = [
            meant("column", heading, (*COLUMNS, *_FOR_PEOPLE)) if heading[:1] not in "#" else ""
            for heading in headings
        ]
    except RulesError as error:
        hint = "a column of your own needs # before its heading"
        raise RulesError(f"line {line}: {error} ({hint})") from None
    columns = ["" if column in _FOR_PEOPLE else column for column in columns]
    for column, times in Counter(columns).items():
        if column and times > 1:
            raise RulesError(f"line {line} has {times} columns called {column}")
    return columns


def _value(key: str, cell: str) -> object:
    """A number, a list of them, or else words, which the card's own checks then judge."""
    if key in _WORDS:
        return cell
    if number := _NUMBER.fullmatch(cell.replace("\N{MINUS SIGN}", "-")):
        return int(number[1])
    if re.fullmatch(r"\[.*\]|.*[,;] .*|.*,.*,.*", cell):  # but 1,5 may be a decimal
        items = re.split(r"\s*[,;]\s*", cell.strip("[] "))
        if all(map(_NUMBER.fullmatch, items)):
            return [_value(key, item) for item in items]
    return cell
