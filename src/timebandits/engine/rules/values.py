"""One value of a house rule, as someone typed it: made clean, or refused with the cause."""

import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from functools import lru_cache
from numbers import Integral
from typing import Any, Final

from timebandits.engine.names import as_seen, is_safe, plain, shortened

LARGEST_NUMBER: Final = 30
LONGEST_NAME: Final = 40
LONGEST_LIST: Final = 300
_LONGEST_QUOTE: Final = 60
_CLOSE: Final = 0.75  # how alike a slip is to the word that was meant, out of 1
_MOST_LISTED: Final = 20
# What people write, where it looks nothing like the word that they need.
_OTHER_WORDS: Final = {
    "kind": ("type", "cardtype", "category"),
    "name": ("title", "card", "cardname"),
    "copies": ("count", "number", "quantity", "qty", "amount"),
    "value": ("points", "worth"),
    "ability": ("effect", "power"),
    "art": ("image", "picture", "photo"),
    "paper_text": ("text", "description"),
    "pay": ("cost", "price"),
    "miss": ("turnsmissed", "skip"),
}

Place = tuple[str | int, ...]  # the keys that lead to a value, such as ("add", 2, "copies")


class RulesError(ValueError):
    """Rules that cannot be read or played."""

    where: Place = ()

    def at(self, *keys: str | int) -> "RulesError":
        self.where = (*keys, *self.where)
        return self

    def after(self, words: str) -> "RulesError":
        return RulesError(f"{words}{self}").at(*self.where)


@contextmanager
def within(*keys: str | int) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        error.at(*keys)
        raise


class _Quoter(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 2
        self.maxstring = _LONGEST_QUOTE

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to spell out a number of thousands of digits.
        return str(x) if x.bit_length() <= 128 else "a huge number"


def quoted(value: object) -> str:
    """A value of any size or depth, as it can stand in a one-line message."""
    return _Quoter().repr(value)[:_LONGEST_QUOTE]


def checked_number(key: str, value: object, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    fault = f"{key} must be a whole number from {least} to {most}, not {quoted(value)}"
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?\d{1,3}\s*", value):
        fault += f"; a number takes no quotes, so write {int(value)}"
    raise RulesError(fault).at(key)


def checked_name(what: str, text: object, longest: int = LONGEST_NAME) -> str:
    name = as_seen(text) if isinstance(text, str) else ""
    if not (name and is_safe(name)):
        raise RulesError(f"{what} must be printable text, not {quoted(text)}").at(what)
    if shortened(name, longest) != name:
        raise RulesError(f"{what} is longer than {longest} characters: {quoted(name)}").at(what)
    return name


def checked_list(key: str, value: object) -> list[Any]:
    """One item may stand for a list of one."""
    is_card = hasattr(value, "kind")
    if is_card or isinstance(value, str | dict) or not isinstance(value, Iterable):
        return [value]
    items = list(value)
    if len(items) > LONGEST_LIST:
        raise RulesError(f"{key} lists {len(items)} items; the limit is {LONGEST_LIST}")
    return items


def meant(what: str, word: object, real_words: Iterable[str]) -> str:
    """The real word that was meant, whatever its letter case; any other word is refused."""
    if not isinstance(word, str):
        raise RulesError(f"a {what} must be text, not {quoted(word)}")
    if word in (real_words := [*real_words]):
        return str(word)
    spellings = {letters(real): str(real) for real in real_words}
    typed = letters(word)
    if typed in spellings:
        return spellings[typed]
    unknown = f"there is no {what} called {quoted(word)}"
    close = [real for real in spellings if typed in _OTHER_WORDS.get(spellings[real], ())]
    close += get_close_matches(typed[:LONGEST_NAME], spellings, n=1, cutoff=_CLOSE)
    if close:
        raise RulesError(f"{unknown}; did you mean {spellings[close[0]]!r}?")
    if len(spellings) > _MOST_LISTED and what.endswith(("card", "Character")):
        raise RulesError(f"{unknown}; `timebandits cards` lists them")
    choices = ", ".join(spellings.values())
    raise RulesError(f"{unknown}; choose from {choices}" if choices else unknown)


def with_real_keys(what: str, data: object, real_keys: Iterable[str]) -> dict[str, Any]:
    """A table with each key spelt as it should be."""
    if not isinstance(data, Mapping):
        raise RulesError(f"expected a table of {what}s, not {quoted(data)}")
    values: dict[str, Any] = {}
    for typed, value in data.items():
        with within(str(typed)):
            key = meant(what, str(typed), real_keys)
            if key in values:
                raise RulesError(f"{key} is set twice")
        values[key] = value
    return values


@lru_cache(maxsize=256)
def letters(word: str) -> str:
    """A word without its letter case, spaces and punctuation, unless that is all it has."""
    return "".join(filter(str.isalnum, plain(word))) or plain(word)
