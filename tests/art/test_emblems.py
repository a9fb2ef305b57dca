import re
from xml.etree.ElementTree import fromstring

import pytest

from timebandits.art import emblem_svg, palette
from timebandits.art.emblem import FOLDER, file_of
from timebandits.engine import CARDS, Card, Kind
from timebandits.text.cards import TIME_OF_LEGENDS

FILES = sorted(FOLDER.glob("*.svg"))
COLOURS = {palette.BRASS, palette.PARCHMENT, palette.BRONZE, palette.INK, palette.DUSK}


def test_each_card_and_the_time_of_legends_has_an_emblem_of_its_own():
    assert set(FILES) == {file_of(name) for name in (*map(str, CARDS), TIME_OF_LEGENDS)}
    assert len({emblem_svg(card) for card in (*CARDS, None)}) == 84


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_an_emblem_keeps_to_the_style(file):
    source = file.read_text("utf-8")
    picture = fromstring(source)
    assert picture.get("viewBox") == "0 0 200 200"
    assert picture.findtext("{*}title")
    assert set(re.findall('(?:fill|stroke)="(.*?)"', source)) <= {*COLOURS, palette.EMBER, "none"}
    assert len(source) <= 6 << 10


def test_an_added_card_takes_the_emblem_of_its_kind():
    assert emblem_svg(Card("Dragon", Kind.FOE)) == emblem_svg(Card("../kevin", Kind.FOE))
    assert len({emblem_svg(Card("Dragon", kind)) for kind in Kind}) == len(Kind)


def test_so_does_one_that_reuses_the_name_of_a_removed_card():
    assert emblem_svg(Card("Tank", Kind.FOE)) == emblem_svg(Card("Dragon", Kind.FOE))
