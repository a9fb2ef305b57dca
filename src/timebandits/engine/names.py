"""The one rule for names: of players, bots, cards and rule sets, and for lines of flavour.

Characters are listed here and not looked up, because each Python knows a different Unicode:
`str.isprintable` refuses the newest emoji, and the joiners that Persian and emoji are spelt with.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import Final
from unicodedata import bidirectional, normalize

LARGEST_CHARACTER: Final = 16  # code points; the largest emoji has 10
LONGEST_TEXT: Final = 4096  # code points: far past any name, and still quick to normalise

_CONTROLS: Final = "\x00-\x1f\x7f-\x9f\u2028\u2029\ufff0-\ufffb"
_DIRECTIONS: Final = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_HIDDEN: Final = (
    "\xad\u200b\u2060-\u2065\u206a-\u206f\ufeff\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff"
)
_NOT_TEXT: Final = (  # surrogates, private use and noncharacters
    r"\ud800-\uf8ff\ufdd0-\ufdef\U000f0000-\U0010ffff"
    + "".join(chr(plane << 16 | last) for plane in range(15) for last in (0xFFFE, 0xFFFF))
)
_TAGS: Final = "\U000e0020-\U000e007f"  # after a black flag they say whose it is, as for Wales
_UNSAFE: Final = (
    f"[{_CONTROLS}{_DIRECTIONS}{_HIDDEN}{_NOT_TEXT}]|(?<![\U0001f3f4{_TAGS}])[{_TAGS}]+"
)
_BLANKS: Final = r"[\s\u115f\u1160\u2800\u3164\uffa0]+"
# Joiners and variation selectors. They shape their neighbours, and show nothing themselves.
_SHAPERS: Final = "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"


def is_safe(text: str) -> bool:
    """Whether it stays on its line, and can neither reorder nor hide anything."""
    return text.isprintable() if text.isascii() else not re.search(_UNSAFE, text)


def composed(text: str) -> str:
    """With each accent joined to its letter (NFC)."""
    return normalize("NFC", text) if len(text) <= LONGEST_TEXT else text


def decomposed(text: str) -> str:
    """With each accent apart from its letter (NFD)."""
    return normalize("NFD", text) if len(text) <= LONGEST_TEXT else text


def as_seen(text: str) -> str:
    """With single spaces and composed accents; empty if it shows as nothing."""
    if text.isascii():
        return " ".join(text.split())
    name = composed(re.sub(_BLANKS, " ", text).strip())
    return name if re.sub(_SHAPERS, "", name).strip() else ""


def cleaned(typed: str, longest: int) -> str:
    """The name that is left without what is unsafe or too long. It may be empty."""
    return as_seen(shortened(_safe_part(typed), longest))


def plain(text: str) -> str:
    """Text as it is compared: without letter case, spacing or anything that does not show."""
    if text.isascii():
        return " ".join(text.lower().split())
    shown = re.sub(_SHAPERS, "", _safe_part(text))
    return as_seen(decomposed(shown).casefold())


def _safe_part(text: str) -> str:
    return as_seen(re.sub(_UNSAFE, "", as_seen(text)[:LONGEST_TEXT]))


def shortened(name: str, longest: int) -> str:
    """Its first `longest` characters, each whole. One of too many code points ends it."""
    if len(name) <= longest:
        return name
    first = islice(characters(name), longest)
    return "".join(takewhile(lambda character: len(character) <= LARGEST_CHARACTER, first))


def characters(text: str) -> Iterator[str]:
    """As a reader counts them: a letter with its accents is one, and so is any emoji."""
    if text.isascii():
        return iter(text)
    from wcwidth import iter_graphemes  # slow to import, and seldom needed

    return iter_graphemes(text)


def is_right_to_left(text: str) -> bool:
    """By its first letter."""
    strong = (way for way in map(bidirectional, text) if way in ("L", "R", "AL"))
    return next(strong, "L") != "L"


def isolated(text: str, names: Iterable[str]) -> str:
    """For display: a name with right-to-left letters keeps its punctuation, and its place."""
    if text.isascii():
        return text
    found = sorted((name for name in set(names) if name in text and _turns(name)), key=len)
    if not found:
        return text
    longest_first = "|".join(map(re.escape, reversed(found)))
    return re.sub(longest_first, "\N{FIRST STRONG ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", text)


def _turns(name: str) -> bool:
    return any(map(is_right_to_left, name))
