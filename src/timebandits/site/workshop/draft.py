"""A draft: a deck as it has been at each step of the designer's work."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, Final, Self

from msgspec import DecodeError, Struct, json

from timebandits.engine import CARDS, PUBLISHED, Card, Rules
from timebandits.engine.names import plain
from timebandits.engine.rules.data import rules_from_data, rules_to_data
from timebandits.engine.rules.deck import check_names
from timebandits.engine.rules.presets import LEGENDS
from timebandits.engine.rules.values import RulesError
from timebandits.errors import UserError
from timebandits.pictures import PictureError, checked, media_type
from timebandits.printing.copies import builds_on_legends

FORMAT: Final = 1
MOST_STEPS: Final = 50
_ADDED: Final = "new-"

Data = dict[str, Any]


class Art(Struct, frozen=True):
    """Pictures go by their digests, so that the steps of a draft share them."""

    picture: str
    source: str = ""  # of which `picture` is a square. Empty if it lies whole on the card
    focus: tuple[int, int, int] = (50, 50, 100)


class UndoStep(Struct):
    rules: Data
    art: dict[str, Art]  # by card name
    place: str = ""  # whose form it was made in


class _Heading(Struct):
    format: int


class _Kept(_Heading):
    start: Data
    steps: list[UndoStep]
    at: int


class Draft:
    def __init__(self, kept: _Kept, pictures: Mapping[str, bytes]) -> None:
        self._kept = kept
        self._pictures = dict(pictures)
        self._last_change: object = None
        self.start = rules_from_data(kept.start)
        self.base = LEGENDS if builds_on_legends(self.start) else PUBLISHED
        self.rules = self._rules_of(self.step)

    @classmethod
    def begin(cls, start: Rules, name: str) -> Self:
        pictures = {_digest(picture): picture for picture in start.pictures.values()}
        art = {
            card: Art(_digest(it), "" if media_type(it) == "png" else _digest(it))
            for card, it in start.pictures.items()
        }
        data = rules_to_data(start)
        return cls(_Kept(FORMAT, data, [UndoStep(data | {"name": name}, art)], 0), pictures)

    @classmethod
    def resume(cls, text: str, pictures: str) -> Self:
        """It may have come in someone else's export."""
        try:
            if json.decode(text, type=_Heading).format > FORMAT:
                raise UserError("that draft was saved by a newer Time Bandits")
            return cls(json.decode(text, type=_Kept), json.decode(pictures, type=dict[str, bytes]))
        except (DecodeError, RecursionError, LookupError, RulesError, PictureError):
            raise UserError("that draft is damaged") from None

    @property
    def step(self) -> UndoStep:
        return self._kept.steps[self._kept.at]

    @property
    def art(self) -> dict[str, Art]:
        """By place."""
        art = self.step.art
        return {at: art[card.name] for at, card in places(self.rules).items() if card.name in art}

    @property
    def text(self) -> str:
        return json.encode(self._kept).decode()

    @property
    def pictures(self) -> dict[str, bytes]:
        """Those of every step."""
        art = (each for step in self._kept.steps for each in step.art.values())
        wanted = {digest for each in art for digest in (each.picture, each.source)}
        return {digest: data for digest, data in self._pictures.items() if digest in wanted}

    def can_go(self, steps: int) -> bool:
        return 0 <= self._kept.at + steps < len(self._kept.steps)

    def go(self, steps: int) -> str:
        """Undo or redo. Gives the place of the change."""
        kept = self._kept
        place = kept.steps[max(kept.at, kept.at + steps)].place
        try:
            self.rules = self._rules_of(kept.steps[kept.at + steps])
        except (LookupError, RulesError, PictureError):
            raise UserError("that step of the draft is damaged") from None
        kept.at += steps
        self._last_change = None
        return place

    def change(
        self, data: Data, place: str, art: Mapping[str, Art] | None = None, run: str | None = None
    ) -> None:
        """`art` is by place. Changes of one `run`, as of a name's letters, are undone together."""
        rules = _checked_rules(data)
        cards = places(rules).items()
        if art is None:
            named = {it.name: self.step.art[it.name] for _, it in cards if it.name in self.step.art}
        else:
            named = {card.name: art[at] for at, card in cards if at in art}
        if (rules, named) == (self.rules, self.step.art):
            return
        self.rules = self._with_pictures(rules, named)
        kept, goes_on = self._kept, run and (place, run) == self._last_change
        earlier = kept.steps[: kept.at if goes_on else kept.at + 1]
        kept.steps = [*earlier, UndoStep(rules_to_data(rules), named, place)][-MOST_STEPS:]
        kept.at, self._last_change = len(kept.steps) - 1, (place, run)

    def picture(self, digest: str) -> bytes:
        return self._pictures.get(digest, b"")

    def keep_picture(self, data: bytes) -> str:
        self._pictures[_digest(data)] = data
        return _digest(data)

    def _rules_of(self, step: UndoStep) -> Rules:
        return self._with_pictures(_checked_rules(step.rules), step.art)

    def _with_pictures(self, rules: Rules, art: Mapping[str, Art]) -> Rules:
        pictures = {name: checked(self._pictures[each.picture]) for name, each in art.items()}
        return replace(rules, pictures=pictures) if pictures else rules


def _checked_rules(data: Data) -> Rules:
    rules = rules_from_data(data)
    check_names(dict.fromkeys(rules.printed), plain)  # as for a rule file, which it may become
    return rules


def places(rules: Rules) -> dict[str, Card]:
    """Each card, by what stays the same while it is edited."""
    published = {card.name: card for card in CARDS} | {card.original: card for card in rules.change}
    kept = {name: card for name, card in published.items() if name not in rules.remove}
    return kept | {added_place(index): card for index, card in enumerate(rules.add)}


def added_place(index: int) -> str:
    return f"{_ADDED}{index + 1}"


def with_card(data: Data, place: str, entry: Data | None) -> Data:
    """With this entry of `add` or `change`, or else without the card."""
    entries = [] if entry is None else [entry]
    if place.startswith(_ADDED):
        index = int(place.removeprefix(_ADDED)) - 1
        return data | {"add": [*data["add"][:index], *entries, *data["add"][index + 1 :]]}
    changes = {each["card"]: each for each in data["change"]} | {place: entry}
    gone = [] if entries else [place]
    return data | {"change": [*filter(None, changes.values())], "remove": [*data["remove"], *gone]}


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]
