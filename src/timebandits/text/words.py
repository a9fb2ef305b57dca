"""Small pieces of English."""

from collections.abc import Container, Iterable, Sequence
from typing import final


def counted(number: int, noun: str) -> str:
    """As in "no cards", "1 card" and "2 cards"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s" if number else f"no {noun}s"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "AEIOUaeiou" else f"a {noun}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def sentences(*said: str) -> str:
    """Those that are not empty, as a paragraph."""
    return " ".join(capitalised(sentence) for sentence in said if sentence)


@final
class Voice:
    """How to speak of the players: by name, and to the reader as "you"."""

    def __init__(
        self, names: Sequence[str], you: int | None = None, by_lot: Container[int] = ()
    ) -> None:
        self.names = names
        self.you = you
        self.by_lot = by_lot  # the seats that drew lots in place of giving their height

    def who(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def subject(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def does(self, seat: int, verb: str, verb_for_you: str | None = None) -> str:
        """The start of a sentence: "You steal" or "Ada steals". Give the verb with its s."""
        if seat == self.you:
            return f"You {verb_for_you or verb.removesuffix('s')}"
        return f"{self.names[seat]} {verb}"
