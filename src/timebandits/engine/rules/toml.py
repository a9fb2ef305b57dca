"""The text of a rule file as a table, or a refusal that names what pasting has done to it."""

import re
import tomllib
import unicodedata
from textwrap import shorten
from typing import Any, Final

from timebandits.engine.rules.values import RulesError

MOST_DOTS: Final = 200  # in one line: the cost of reading a.b.c = 1 grows as their square
_PLACE: Final = re.compile(r"\(at line (\d+), column (\d+)\)$")


def parse_toml(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > MOST_DOTS:
            raise RulesError(f"line {number} has more than {MOST_DOTS} dots")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = _PLACE.search(str(error))
        if place and (cause := _pasted(lines[int(place[1]) - 1], int(place[2]) - 1)):
            raise RulesError(f"line {place[1]} {cause}") from None
        raise RulesError(f"it is not valid TOML: {shorten(str(error), 160)}") from None
    except RecursionError:
        raise RulesError("its lists are nested too deeply") from None


def _pasted(line: str, column: int) -> str:
    if line.lstrip().startswith(("```", "~~~")):
        return (
            "is a Markdown fence, pasted with the rules; delete it and the one that pairs with it"
        )
    letter = line[column : column + 1]
    if not letter or letter.isascii():
        return ""
    category, name = unicodedata.category(letter), unicodedata.name(letter, "").lower()
    if category == "Zs":
        return f"has a {name} at column {column + 1}; type an ordinary space there"
    if category == "Cf":
        return f"has an invisible {name} at column {column + 1}; type the line again"
    if category in ("Pi", "Pf") or "quotation mark" in name:
        return f'has a curly quote at column {column + 1}; type a straight one, like "'
    return ""
