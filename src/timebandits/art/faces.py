"""The face of a card, and the back. Four units make a millimetre."""

from functools import cache, lru_cache
from math import ceil
from typing import Final

from timebandits.art.chart import astrolabe, compass_points, constellation, star_dust
from timebandits.art.emblem import emblem
from timebandits.art.fonts import BOLD, ITALIC, REGULAR, TITLE
from timebandits.art.kinds import KIND_COLOURS, badge, lettering_colour, shape
from timebandits.art.lettering import LEADING, Box, lettered, width_of, wrapped
from timebandits.art.palette import BRONZE, INK, SEPIA, Inks, inks
from timebandits.art.svg import document, placed, short, tag
from timebandits.engine import Card, Kind, Rules
from timebandits.text.cards import (
    DANGERS,
    MINUS,
    TIME_OF_LEGENDS,
    beaten_by,
    beats,
    effect,
    own_words,
    remedy,
)
from timebandits.text.flavour import flavour

WIDTH: Final = 252
HEIGHT: Final = 352

# The index is a pennant down the left 35% of the card, which is all that a fanned hand shows.
_TAB: Final = "M8 14q0-6 6-6h74v52q0 12-12 12H8z"
_PENNANT: Final = "M8 14q0-6 6-6h74v52q0 12-12 12H50q-12 0-12 12v260l-15-11-15 11z"
_KIND_WORD: Final = Box(11, 46, 74, 24)
_SPINE: Final = Box(78, -37, 250, 28)  # before its quarter turn
_NAME: Final = Box(95, 11, 146, 58)
_SKY: Final = Box(44, 12, 198, 240)
_CHART: Final = (144, 163)
_CHART_RADIUS: Final = 89
_PANEL: Final = (
    "M51 {top}h186a7 7 0 0 0 7 7v{side}a7 7 0 0 0-7 7H51a7 7 0 0 0-7-7v-{side}a7 7 0 0 0 7-7z"
)
_EFFECT: Final = Box(50, 270, 188, 42)
_ANSWER_EFFECT: Final = Box(50, 260, 188, 38)
_DANGER_EFFECT: Final = Box(52, 259, 184, 32)
_REMEDY: Final = Box(49, 290, 190, 16)
_FLAVOUR: Final = Box(51, 326, 186, 14)
_FLAVOUR_ROOM: Final = 18
# Words that would be smaller than the first size get a taller panel, at up to the second.
_SMALLEST_IN_PLACE: Final = 12
_EASY_SIZE: Final = 14
_MOST_RISE: Final = 72
_BETWEEN: Final = 3
_SLACK: Final = 0.1  # so that rounding never costs a size


def card_svg(ground: str, *drawings: str) -> str:
    """Anything drawn on a blank card."""
    blank = tag("rect", width=WIDTH, height=HEIGHT, rx=12, fill=ground)
    # Otherwise a browser rounds the width of each letter, and small text outgrows its box.
    return document(WIDTH, HEIGHT, blank, tag("g", *drawings, text_rendering="geometricPrecision"))


def face_svg(card: Card, rules: Rules, ink_saver: bool = False) -> str:
    """A face that looks the same wherever it is opened, with its lettering drawn in."""
    from timebandits.art.outlines import outlined  # which a browser's Python cannot load

    return outlined(light_face_svg(card, rules, ink_saver))


def light_face_svg(
    card: Card, rules: Rules, ink_saver: bool = False, mark: str = "", art: bytes | None = None
) -> str:
    """A fraction of the size, for a page or a document that has the deck's fonts.

    `mark` names the expansion that the card belongs to. `art` stands in for its picture.
    """
    own = "" if card.kind is Kind.CHARACTER else own_words(card, rules)
    usual = effect(card, rules).removesuffix(own).strip()
    words = (usual, own) if usual else (own, "")
    return _face(card, *words, ink_saver, art or rules.pictures.get(card.name), mark)


@lru_cache(maxsize=1024)
def _face(card: Card, usual: str, own: str, ink_saver: bool, art: bytes | None, mark: str) -> str:
    """`own` is what the card does besides what is `usual` for its kind."""
    ink = inks(ink_saver)
    panel, rise = _panel(card, usual, own, ink)
    shrunk = 1 - rise / (2 * _CHART_RADIUS)

    def in_the_sky(drawing: str) -> str:
        """The chart keeps its top, and gives up what the panel needs."""
        x, y = _CHART[0] * (1 - shrunk), (_CHART[1] - _CHART_RADIUS) * (1 - shrunk)
        return placed(drawing, x, y, shrunk) if rise else drawing

    return card_svg(
        ink.ground,
        star_dust(card.name, _SKY, 44, ink),
        in_the_sky(astrolabe(*_CHART, _CHART_RADIUS, ink)),
        constellation(card.name, Box(46, 76, 198, 70), ink),
        _index(card, ink_saver),
        lettered(card.name, _NAME, TITLE, 23, ink.title),
        panel,
        in_the_sky(emblem(card, *_CHART, 168, ink_saver, art)),
        _coin(card.value) if card.value != 1 else "",
        _moved(_mark(mark, ink_saver), -rise) if mark else "",
    )


def _moved(drawing: str, down: float) -> str:
    return tag("g", drawing, transform=f"translate(0 {short(down)})") if down else drawing


def _mark(name: str, ink_saver: bool) -> str:
    """A tab on the panel's top right corner, as wide as the name needs."""
    width = min(width_of(name, BOLD, 11) + 6, 168)
    left, ink = 230 - width, inks(ink_saver)
    outline = f"M{short(left - 11)} 256l6-12q1-2 3-2H233q4 0 4 4v10z"
    tab = tag("path", d=outline, fill=ink.panel if ink_saver else ink.metal, stroke=ink.metal)
    return tab + lettered(name, Box(left, 242.5, width + 2, 13), BOLD, 11, INK)


def _coin(value: int | tuple[int, ...]) -> str:
    """In the index, so that a fanned hand shows it. A set is a pile, and a loss is dark."""
    is_a_loss = isinstance(value, int) and value < 0
    kind = Kind.FOE if is_a_loss else Kind.TREASURE
    words = str(value).replace("-", MINUS) if isinstance(value, int) else "Set"
    coins = [
        tag("circle", cx=66, cy=y, r=21, fill=KIND_COLOURS[kind], stroke=INK)
        for y in ((102,) if isinstance(value, int) else (112, 107, 102))
    ]
    return "".join(coins) + lettered(words, Box(49, 85, 34, 34), BOLD, 30, lettering_colour(kind))


def _index(card: Card, ink_saver: bool) -> str:
    colour, lettering = KIND_COLOURS[card.kind], lettering_colour(card.kind)
    name = lettered(card.name, _SPINE, BOLD, 24, INK if ink_saver else lettering, centred=False)
    return "".join(
        (
            tag("path", d=_TAB if ink_saver else _PENNANT, fill=colour),
            tag("path", d=_PENNANT, fill="none", stroke=inks(ink_saver).metal),
            shape(card.kind, lettering, 48, 30, 34),
            lettered(card.kind, _KIND_WORD, BOLD, 21, lettering),
            tag("g", name, transform="rotate(90)"),
        )
    )


def _panel(card: Card, usual: str, own: str, ink: Inks) -> tuple[str, float]:
    """With how far its top has risen, for a card with much to say."""
    line, below = flavour(card), ""
    if card.kind in DANGERS:
        box, largest = _DANGER_EFFECT, 14
        below = lettered(remedy(card), _REMEDY, REGULAR if own else BOLD, 14, INK)
        below += _badges(beaten_by(card.kind), 314, 15)
    elif dangers := beats(card.kind):
        box, largest, below = _ANSWER_EFFECT, 16, _badges(dangers, 309, 20)
    else:
        box, largest = _EFFECT, 16

    spare = 0 if line else _FLAVOUR_ROOM
    if own or _height(usual, own, _SMALLEST_IN_PLACE, box) > box.height:
        if box is _EFFECT:  # which has room to spare on either side
            box = Box(box.x, _ANSWER_EFFECT.y, box.width, 62)
        sizes = (size / 2 for size in range(2 * _EASY_SIZE, 0, -1))
        room = box.height + spare - 2 * _BETWEEN  # with a margin above and below
        size = next(it for it in sizes if _height(usual, own, it, box) <= room + _MOST_RISE)
        rise = max(0, ceil(_height(usual, own, size, box) - room))
        top = box.y + _BETWEEN - rise
        words = _paragraphs(usual, own, size, box._replace(y=top, height=room + rise))
        words += _moved(below, spare)
    else:
        rise, words = 0, _moved(lettered(usual, box, REGULAR, largest, INK) + below, spare / 2)

    if line:
        words += tag("path", d="M84 325h120", stroke=BRONZE, stroke_width=0.5)
        words += lettered(line, _FLAVOUR, ITALIC, 12, SEPIA)
    outline = _PANEL.format(top=256 - rise, side=74 + rise)
    return tag("path", d=outline, fill=ink.panel, stroke=ink.metal) + words, rise


def _height(usual: str, own: str, size: float, box: Box) -> float:
    lines = len(wrapped(usual, REGULAR, size, box.width) + wrapped(own, BOLD, size, box.width))
    return lines * size * LEADING + (_BETWEEN if own else 0) + _SLACK


def _paragraphs(usual: str, own: str, size: float, box: Box) -> str:
    """What is the card's own is in bold, since that is what a player does not know already."""
    top = box.y + (box.height - _height(usual, own, size, box)) / 2
    first = box._replace(y=top, height=_height(usual, "", size, box))
    words = lettered(usual, first, REGULAR, size, INK)
    if own:
        below = top + first.height + _BETWEEN - _SLACK
        rest = box._replace(y=below, height=_height("", own, size, box) - _BETWEEN)
        words += lettered(own, rest, BOLD, size, INK)
    return words


def _badges(kinds: tuple[Kind, ...], y: float, size: float) -> str:
    step = size + 4
    first = _CHART[0] - step * (len(kinds) - 1) / 2
    return "".join(badge(kind, first + step * place, y, size) for place, kind in enumerate(kinds))


@cache
def back_svg(ink_saver: bool = False) -> str:
    """The back of every card, which is also the marker for the Time of Legends.

    It has no border, and nothing near its edges, so that a printer's slip does not show.
    """
    ink = inks(ink_saver)
    middle = (WIDTH / 2, HEIGHT / 2)
    return card_svg(
        ink.ground,
        star_dust("back", Box(14, 14, WIDTH - 28, HEIGHT - 28), 130, ink),
        constellation("north", Box(18, 60, 216, 34), ink),
        constellation("south", Box(18, 258, 216, 34), ink),
        compass_points(*middle, 84, 111, ink.metal, ink.ground, ink.metal),
        astrolabe(*middle, 88, ink),
        emblem(None, *middle, 152, ink_saver),
        lettered("Time Bandits", Box(26, 24, 200, 36), TITLE, 28, ink.metal),
        lettered(TIME_OF_LEGENDS, Box(26, 296, 200, 28), TITLE, 19, ink.title),
    )
