"""A designer's picture, as a phone or an editor saves it."""

import io
import re
from base64 import b64decode
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest
import typst
from PIL import Image

from tests.engine.expansions import RAIDERS
from timebandits import CARDS, Card, Game, Kind, RulesError, load_rules
from timebandits.art import emblem, emblem_svg, face_svg
from timebandits.pictures import media_type
from timebandits.text.flavour import flavour

RED = (200, 30, 30)
INKSCAPE = """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="50mm" height="50mm" viewBox="0 0 50 50" fill="#c81e1e" sodipodi:docname="private.svg"
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns="http://www.w3.org/2000/svg"
  xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">
<sodipodi:namedview id="view"/>
<g inkscape:label="Layer 1" inkscape:groupmode="layer"><rect width="50" height="50"/></g></svg>"""
ACTIVE = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"
  viewBox="0 0 9 9" onload="alert(1)"><script>alert(1)</script>
<style>@import "http://localhost/a.css"; rect { fill: url(http://localhost/b) }</style>
<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">alert</p></foreignObject>
<image x:href="http://localhost/c.png"/><a href="javascript:alert(1)"><use x:href="#kept"/></a>
<rect style="fill: URL( 'http://localhost/d' )"/></svg>"""


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def with_art(tmp_path):
    def load(data, name="art.png", typed=None):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        text = f'[[add]]\nname = "Grail"\nkind = "Treasure"\nart = "{typed or name}"'
        (tmp_path / "rules.toml").write_text(text)
        return load_rules(tmp_path / "rules.toml")

    return load


def printed(svg):
    """As the PDF's engine draws it, 100 dots square."""
    source = b"#set page(width: 100pt, height: 100pt, margin: 0pt)\n#image(bytes(sys.inputs.svg))"
    png = typst.compile(source, format="png", ppi=72, sys_inputs={"svg": svg})
    return Image.open(io.BytesIO(png)).convert("RGB")


def is_red(colour):
    return colour == pytest.approx(RED, abs=8)


@pytest.mark.parametrize(
    "data",
    [
        INKSCAPE,
        "\ufeff" + INKSCAPE.replace("\n", "\r\n"),
        '<svg width="900" height="900"><rect width="900" height="900" fill="#c81e1e"/></svg>',
        saved(Image.new("RGB", (30, 20), RED), "PNG"),
        saved(Image.new("RGBA", (30, 20), (*RED, 254)), "PNG"),
        saved(Image.new("RGB", (30, 20), RED).quantize(), "PNG"),
        saved(Image.new("RGB", (30, 20), RED).convert("CMYK"), "JPEG"),
    ],
    ids=["Inkscape", "Windows", "bare", "PNG", "see-through", "palette", "CMYK"],
)
def test_a_picture_prints_in_its_own_colours(with_art, data):
    rules = with_art(data)
    assert is_red(printed(emblem_svg(rules.add[0], rules)).getpixel((50, 50)))
    face = face_svg(rules.add[0], rules)
    assert "<image" in face and " id=" not in face  # a page inlines many faces


def test_a_phones_photograph_is_upright_small_and_without_its_notes(with_art):
    photo, notes = Image.new("RGB", (4000, 3000), "white"), Image.Exif()
    photo.paste(RED, (0, 0, 2000, 3000))
    notes.update({274: 6, 271: "Secret phone"})  # its left is its top
    rules = with_art(saved(photo, "JPEG", exif=notes), "IMG_1.JPG", typed="img_1.jpg")
    picture = printed(emblem_svg(rules.add[0], rules))
    assert is_red(picture.getpixel((70, 25))) and not is_red(picture.getpixel((30, 75)))
    assert b"Secret" not in rules.pictures["Grail"] and len(rules.pictures["Grail"]) < 50_000


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_card_picture_can_be_saved_and_read_again(with_art, mode):
    first = with_art(saved(Image.new(mode, (30, 20), (*RED, 99)[: len(mode)]), "PNG"))
    again = with_art(first.pictures["Grail"])
    assert media_type(again.pictures["Grail"]) == {"RGB": "webp", "RGBA": "png"}[mode]


def test_a_drawing_can_run_no_script_and_fetch_nothing(with_art):
    rules = with_art(ACTIVE, "art.svg")
    (image,) = fromstring(face_svg(rules.add[0], rules)).iterfind(".//{*}image")
    drawing = b64decode(image.get("href").removeprefix("data:image/svg+xml;base64,")).decode()
    assert not re.search("alert|localhost", drawing)
    assert 'href="#kept"' in drawing


def test_an_emblem_file_that_an_editor_saved_prints_in_its_own_colours(tmp_path, monkeypatch):
    (tmp_path / "kevin.svg").write_text(INKSCAPE)
    monkeypatch.setattr(emblem, "FOLDER", tmp_path)
    monkeypatch.setattr(emblem, "_read", emblem._read.__wrapped__)
    assert is_red(printed(emblem_svg(CARDS[0])).getpixel((50, 50)))


def test_missing_art_is_the_kinds_emblem_and_is_pointed_out(with_art, caplog):
    rules = with_art(b"", typed="gone.png")
    assert emblem_svg(rules.add[0], rules) == emblem_svg(Card("Other", Kind.TREASURE))
    assert "gone.png" in caplog.text


def test_a_changed_card_keeps_its_picture_and_its_line(with_art, tmp_path):
    assert emblem_svg(RAIDERS.change[0], RAIDERS) == emblem_svg(CARDS[2])
    assert flavour(RAIDERS.change[0]) == flavour(CARDS[2])
    parent = with_art(INKSCAPE)
    (tmp_path / "heir.toml").write_text(
        'extends = "rules.toml"\nchange = {card = "Grail", name = "Cup"}'
    )
    assert load_rules(tmp_path / "heir.toml").pictures == {"Cup": parent.pictures["Grail"]}


def test_a_game_keeps_the_pictures_of_its_own_rules():
    bare = Game(rules=replace(RAIDERS, pictures={}))
    assert Game(rules=RAIDERS).view(0).rules.pictures and not bare.view(0).rules.pictures


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a whole PNG, JPEG or SVG"),
        (b"\0\0\0\x18ftypheic", "not a whole PNG, JPEG or SVG"),
        ("<html></html>", "not a whole PNG, JPEG or SVG"),
        (saved(Image.effect_noise((99, 99), 50), "PNG")[:300], "damaged or cut short"),
        (saved(Image.new("1", (8000, 8000)), "PNG"), "more than 50 million pixels"),
        (f"<svg>{'<g>' * 5000}{'</g>' * 5000}</svg>", "nested more than 100 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_picture_is_named_with_the_cause(with_art, data, cause):
    with pytest.raises(RulesError, match=rf"the picture \S*art\.png .*{cause}"):
        with_art(data)


def test_a_picture_outside_the_rule_files_folder_is_refused(with_art):
    with pytest.raises(RulesError, match="must be in the rule file's folder"):
        with_art(b"", typed="../art.png")
