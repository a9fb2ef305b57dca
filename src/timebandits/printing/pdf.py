"""Hands the faces and the rules to Typst, which lays them out by `deck.typ`."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Final

import typst

from timebandits.art import back_svg, face_svg, fonts, kind_badge_svg
from timebandits.art.faces import WIDTH
from timebandits.art.lettering import unstacked
from timebandits.art.palette import INK, inks
from timebandits.engine import PUBLISHED, Kind, Rules
from timebandits.errors import UserError
from timebandits.printing.aid import aid_svgs
from timebandits.printing.borrowed import with_lines_lifted
from timebandits.text.rulebook import rulebook

TEMPLATE: Final = Path(__file__).with_name("deck.typ")
PAPERS: Final = {"a4": "a4", "letter": "us-letter"}
_NO_GLYPH: Final = re.compile('the text `"(.+)"` could not be displayed')


def deck_pdf(
    rules: Rules = PUBLISHED, paper: str = "a4", backs: bool = False, ink_saver: bool = False
) -> bytes:
    """Every card, an aid for each seat, and last the rules sheet."""
    ink = inks(ink_saver)
    faces = [face_svg(card, rules, ink_saver) for card in rules.cards]
    aids = aid_svgs(rules, ink_saver)
    copies = Counter(card.kind for card in rules.cards)
    # Everything goes in as data, so that nothing in a name can be read as markup.
    deck = {
        "paper": PAPERS[paper],
        "faces": [with_lines_lifted(svg) for svg in faces + aids],
        "units-across": WIDTH,
        "back": back_svg(ink_saver) if backs else None,
        "colours": {"ground": ink.ground, "metal": ink.metal, "ink": INK},
        "fonts": {"title": fonts.TITLE_FAMILY, "text": fonts.TEXT_FAMILY},
        "name": "published rules" if rules == PUBLISHED else unstacked(rules.name),
        "kinds": [(kind, copies[kind], kind_badge_svg(kind)) for kind in Kind if copies[kind]],
        "rulebook": [(title, [*map(unstacked, words)]) for title, words in rulebook(rules)],
    }
    try:
        return typst.compile(
            str(TEMPLATE),
            font_paths=fonts.FOLDERS,
            sys_inputs={"deck": json.dumps(deck)},
            pdf_standards="a-2b",  # PDF/A refuses a character with no glyph, where PDF leaves a gap
        )
    except typst.TypstError as error:
        if missing := _NO_GLYPH.search(error.message):
            raise _no_font(missing[1], rules) from None
        raise


def _no_font(letter: str, rules: Rules) -> UserError:
    names = (
        unstacked(name)
        for name in (*map(str, rules.cards), *(card.flavour for card in rules.cards), rules.name)
    )
    name = next((name for name in names if letter in name), letter)
    return UserError(
        f"cannot print {name!r}: no font on this computer has {letter!r}; "
        "install one that does, such as a Noto font, or change the name"
    )
