"""A designer's picture on the screen, in the PDF and at the print shop."""

import io
from base64 import b64encode

import numpy as np
import pytest
from PIL import Image

from tests.art.samples import DRAWN, with_pictures
from tests.printing.reading import pages_of
from timebandits import load_rules
from timebandits.art import light_face_svg
from timebandits.art.palette import PARCHMENT
from timebandits.engine import PUBLISHED
from timebandits.printing.copies import copies_to_print
from timebandits.printing.export.print_shop import shop_files
from timebandits.printing.pdf import deck_pdf

pytestmark = pytest.mark.slow

SQUARE = (96, 115, 192, 211)  # in a face's units: the middle 96 of a whole picture's 116
TYPES = {"svg": "svg+xml", "jpg": "jpeg", "png": "png", "webp": "webp"}


def coarse(image, box):
    """In 16 by 16 patches, since no two programs smooth an edge alike."""
    return np.asarray(image.convert("RGB").resize((16, 16), Image.Resampling.BOX, box), int)


def square_of(image, left, top, scale):
    return coarse(image, [(left, top)[n % 2] + scale * side for n, side in enumerate(SQUARE)])


def test_each_picture_is_alike_in_all_three_and_like_its_file_in_a_browser(
    painting_chromium, tmp_path
):
    rules = load_rules(with_pictures(tmp_path, DRAWN))
    assert rules.pictures.keys() == DRAWN.keys()

    with painting_chromium.new_page(viewport={"width": 504, "height": 704}) as page:

        def shown(html):
            page.set_content(f'<body style="margin: 0; background: {PARCHMENT}">{html}')
            return Image.open(io.BytesIO(page.screenshot()))

        def original(name):
            link = (
                f"data:image/{TYPES[name.split('.')[1]]};base64,{b64encode(DRAWN[name]).decode()}"
            )
            return coarse(shown(f'<img width=464 height=464 src="{link}">'), (40, 40, 424, 424))

        screen = [square_of(shown(light_face_svg(card, rules)), 0, 0, 2) for card in rules.add]
        originals = [original(name) for name in DRAWN]

    pdf = []
    for sheet in pages_of(deck_pdf(rules, only_new=True)):
        image = sheet.picture(10, smooth=True)
        pdf += [square_of(image, 10 * left, 10 * top, 2.5) for left, top, *_ in sheet.cards]

    *files, _back = shop_files(copies_to_print(rules, PUBLISHED), rules, []).values()
    scale = 678 / 238
    corner = (411 - 126 * scale, 561 - 176 * scale)
    shop = [square_of(Image.open(io.BytesIO(png)), *corner, scale) for png in files]

    for n, name in enumerate(DRAWN):
        for where, picture in {"PDF": pdf[n], "shop": shop[n], "file": originals[n]}.items():
            apart = abs(picture - screen[n])
            assert apart.mean() < 3 and apart.max() < 30, f"{name}: the screen and the {where}"
