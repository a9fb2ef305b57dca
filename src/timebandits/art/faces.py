"""The face of a card, and the back. Four units make a millimetre."""

from functools import cache, lru_cache
from typing import Final

from timebandits.art.chart import astrolabe, constellation, star_dust
from timebandits.art.emblem import emblem
from timebandits.art.fonts import BOLD, ITALIC, REGULAR, TITLE
from timebandits.art.kinds import KIND_COLOURS, badge, lettering_colour, shape
from timebandits.art.lettering import Box, lettered
from timebandits.art.palette import BRONZE, INK, Inks, inks
from timebandits.art.svg import picture, tag
from timebandits.engine import Card, Rules
from timebandits.text.cards import TIME_OF_LEGENDS, beaten_by, effect, remedy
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
_PANEL: Final = "M51 256h186a7 7 0 0 0 7 7v74a7 7 0 0 0-7 7H51a7 7 0 0 0-7-7v-74a7 7 0 0 0 7-7z"
_EFFECT: Final = Box(52, 260, 184, 61)
_DANGER_EFFECT: Final = Box(52, 259, 184, 32)
_REMEDY: Final = Box(49, 290, 190, 16)
_FLAVOUR: Final = Box(51, 326, 186, 14)


def card_svg(ground: str, *drawings: str) -> str:
    """Anything drawn on a blank card."""
    blank = tag("rect", width=WIDTH, height=HEIGHT, rx=12, fill=ground)
    return picture(WIDTH, HEIGHT, blank, *drawings)


def face_svg(card: Card, rules: Rules, ink_saver: bool = False) -> str:
    return _face(card, effect(card, rules), ink_saver)


@lru_cache(maxsize=1024)
def _face(card: Card, effect_text: str, ink_saver: bool) -> str:
    ink = inks(ink_saver)
    return card_svg(
        ink.ground,
        star_dust(card.name, _SKY, 44, ink),
        astrolabe(*_CHART, 89, ink),
        constellation(card.name, Box(46, 76, 198, 70), ink),
        emblem(card, *_CHART, 168, ink_saver),
        _index(card, ink_saver),
        lettered(card.name, _NAME, TITLE, 23, ink.title),
        _panel(card, effect_text, ink),
    )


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


def _panel(card: Card, effect_text: str, ink: Inks) -> str:
    parts = [tag("path", d=_PANEL, fill=ink.panel, stroke=ink.metal)]
    if answers := beaten_by(card.kind):
        first = _CHART[0] - 9.5 * (len(answers) - 1)
        parts += [
            lettered(effect_text, _DANGER_EFFECT, REGULAR, 14, INK),
            lettered(remedy(card), _REMEDY, BOLD, 14, INK),
            *(badge(kind, first + 19 * place, 314, 15) for place, kind in enumerate(answers)),
        ]
    else:
        parts.append(lettered(effect_text, _EFFECT, REGULAR, 17, INK))
    return "".join(
        (
            *parts,
            tag("path", d="M84 325h120", stroke=BRONZE, stroke_width=0.5),
            lettered(flavour(card), _FLAVOUR, ITALIC, 12, "#5e4318"),
        )
    )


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
        astrolabe(*middle, 96, ink),
        emblem(None, *middle, 164, ink_saver),
        lettered("Time Bandits", Box(24, 28, 204, 36), TITLE, 28, ink.metal),
        lettered(TIME_OF_LEGENDS, Box(24, 290, 204, 28), TITLE, 19, ink.title),
    )
