"""The text of a rule file as a table, or a refusal that names what pasting or typing did to it."""

import re
import tomllib
import unicodedata
from textwrap import shorten
from typing import Any, Final

from timebandits.engine.rules.values import RulesError

MOST_DOTS: Final = 200  # in one line: the cost of reading a.b.c = 1 grows as their square
_BARE_WORDS: Final = re.compile(r"[A-Za-z][\w. -]{0,38}\w|[A-Za-z]", re.ASCII)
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
        number, column = map(int, place.groups()) if place else (len(lines), len(lines[-1]) + 1)
        line = lines[number - 1].rstrip("\r")
        if cause := _pasted(line, column - 1):
            raise RulesError(f"line {number} {cause}") from None
        cause = _mistyped(line, column - 1)
        detail = f"line {number} {cause}" if cause else shorten(str(error), 160)
        raise RulesError(f"it is not valid TOML: {detail}") from None
    except RecursionError:
        raise RulesError("its lists are nested too deeply") from None


def _mistyped(line: str, column: int) -> str:
    """The slips of someone who has never written TOML."""
    before, rest = line[:column].rstrip(), line[column:]
    if rest.startswith(":"):
        return "has : where = is needed"
    if before.endswith("=") and (word := _BARE_WORDS.match(rest)):
        if word[0].lower() in ("true", "false"):
            return f"needs {word[0].lower()} in small letters"
        return f'needs quotes round its text, as in "{word[0]}"'
    if not rest.strip() and before.count("{") > before.count("}"):
        return "has a { that is not closed; all between { and } must be on one line"
    return ""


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
