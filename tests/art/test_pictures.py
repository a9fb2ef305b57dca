"""A designer's picture, as a phone or an editor saves it."""

import io
import re
import threading
import unicodedata
from dataclasses import replace

import pytest
import typst
from PIL import Image

from tests.art.samples import BLUE, CMYK_BLUE, INKSCAPE, RED, REFUSED, saved, svg, with_pictures
from tests.engine.expansions import RAIDERS
from tests.terminal.driving import run
from timebandits import CARDS, Card, Game, Kind, Rules, RulesError, load_rules, pictures
from timebandits.art import emblem, emblem_svg, face_svg
from timebandits.errors import UserError
from timebandits.expansions import loading
from timebandits.pictures import PictureError, card_picture, media_type
from timebandits.printing.pdf import deck_pdf
from timebandits.text.flavour import flavour


@pytest.fixture
def with_art(tmp_path):
    def load(data, name="art.png", typed=None, more=""):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        text = f'[[add]]\nname = "Grail"\nkind = "Treasure"\nart = "{typed or name}"\n{more}'
        (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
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
        "\ufeff" + INKSCAPE.decode().replace("\n", "\r\n"),
        INKSCAPE.decode().replace("UTF-8", "UTF-16").encode("utf-16"),
        '<svg width="900" height="900"><rect width="900" height="900" fill="#c81e1e"/></svg>',
        saved(Image.new("RGB", (30, 20), RED), "PNG"),
        saved(Image.new("RGBA", (30, 20), (*RED, 254)), "PNG"),
        saved(Image.new("RGB", (30, 20), RED).quantize(), "PNG"),
        saved(Image.new("RGB", (30, 20), RED).convert("CMYK"), "JPEG"),
    ],
    ids=["Inkscape", "Windows", "UTF-16", "bare", "PNG", "see-through", "palette", "CMYK"],
)
def test_a_picture_prints_in_its_own_colours(with_art, data):
    rules = with_art(data)
    assert is_red(printed(emblem_svg(rules.add[0], rules)).getpixel((50, 50)))
    face = face_svg(rules.add[0], rules)
    assert "<image" in face and " id=" not in face  # a page inlines many faces


@pytest.mark.parametrize(
    ("focus", "left", "right"),
    [
        ("", False, False),
        ("focus = [0, 50]", True, False),
        ("focus = [100, 50]", False, False),
        ("focus = [0, 0, 200]", True, True),
        ("focus = [0, 100, 400]", False, False),
    ],
)
def test_focus_chooses_the_part_of_a_photograph_that_shows(with_art, focus, left, right):
    photo = Image.new("RGB", (900, 300), "white")
    photo.paste(RED, (0, 0, 150, 200))
    rules = with_art(saved(photo, "JPEG"), "wide.jpg", more=focus)
    picture = Image.open(io.BytesIO(rules.pictures["Grail"])).convert("RGB")
    assert [is_red(picture.getpixel((x, 320))) for x in (100, 540)] == [left, right]


@pytest.mark.parametrize(
    ("focus", "cause"),
    [
        ('"top"', r"must be \[across, down\]"),
        ("[50, 101]", "a place in focus must be a whole number from 0 to 100"),
        ("[50, 50, 2]", "the zoom in focus must be a whole number from 100 to 800"),
    ],
)
def test_a_focus_that_is_no_place_is_refused(with_art, focus, cause):
    with pytest.raises(RulesError, match=cause):
        with_art(saved(Image.new("RGB", (30, 20)), "PNG"), more=f"focus = {focus}")


def test_a_focus_with_nothing_to_move_is_not_ignored(with_art, tmp_path):
    rules = with_art(saved(Image.new("RGBA", (400, 400), (*RED, 9)), "PNG"), more="focus = [0, 0]")
    assert "its focus does nothing" in rules.picture_files["Grail"].fault
    (tmp_path / "bare.toml").write_text('[[change]]\ncard = "Og"\nfocus = [0, 0]')
    with pytest.raises(RulesError, match="needs art beside it"):
        load_rules(tmp_path / "bare.toml")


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


def test_a_colour_profile_is_heeded():
    blue = Image.open(io.BytesIO(card_picture(CMYK_BLUE))).getpixel((320, 320))
    assert blue == pytest.approx((*BLUE, 255), abs=5)


def test_a_drawing_becomes_pixels_and_nothing_else():
    picture = card_picture(svg('<script>alert(1)</script><circle r="50" onload="alert(1)"/>'))
    image = Image.open(io.BytesIO(picture))
    assert (image.format, image.size, image.info) == ("PNG", (640, 640), {})


def test_an_svg_cannot_reach_a_face_undrawn():
    rules = Rules(add=[{"name": "Grail", "kind": "Treasure", "art": INKSCAPE}])
    with pytest.raises(ValueError, match="card_picture"):
        face_svg(rules.add[0], rules)


def test_text_in_a_font_that_this_computer_lacks_is_still_drawn():
    picture = card_picture(svg('<text y="50" font-size="30" font-family="No Such">GEM</text>'))
    left, _, right, _ = Image.open(io.BytesIO(picture)).getbbox()
    assert right - left > 300


@pytest.mark.parametrize("name", REFUSED)
def test_a_drawing_that_cannot_be_drawn_still_plays_and_is_never_printed(with_art, name, caplog):
    data, cause = REFUSED[name]
    rules = with_art(data, name)
    assert emblem_svg(rules.add[0], rules) == emblem_svg(Card("Other", Kind.TREASURE))
    assert re.search(f"{name} .*{cause}", caplog.text)
    with pytest.raises(UserError, match=f"{name} .*{cause}"):
        deck_pdf(rules)


def test_a_drawing_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(pictures, "_DRAWING_SECONDS", 0.3)
    doubling = "".join(f"--v{n + 1}: var(--v{n}) var(--v{n});" for n in range(40))
    with pytest.raises(PictureError, match="seconds to draw"):
        card_picture(svg(f'<circle r="9" style="{doubling} fill: var(--v40)"/>'))


@pytest.mark.parametrize(("on_disk", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_name_is_found_in_any_letter_case_and_form_of_accents(with_art, on_disk, typed):
    name = unicodedata.normalize(on_disk, "Épées/Café.PNG")
    art = unicodedata.normalize(typed, r"épées\\café.png")
    assert with_art(saved(Image.new("RGB", (9, 9)), "PNG"), name, art).pictures


def test_an_emblem_file_that_an_editor_saved_prints_in_its_own_colours(tmp_path, monkeypatch):
    (tmp_path / "kevin.svg").write_bytes(INKSCAPE)
    monkeypatch.setattr(emblem, "FOLDER", tmp_path)
    monkeypatch.setattr(emblem, "_read", emblem._read.__wrapped__)
    assert is_red(printed(emblem_svg(CARDS[0])).getpixel((50, 50)))
    # The site packs it drawn, and then needs no renderer.
    (tmp_path / "kevin.svg").write_bytes(emblem.plain_svg(tmp_path / "kevin.svg"))
    monkeypatch.delattr(emblem, "card_picture")
    assert is_red(printed(emblem_svg(CARDS[0])).getpixel((50, 50)))


def test_missing_art_is_the_kinds_emblem_and_is_pointed_out(with_art, caplog):
    rules = with_art(b"", typed="gone.png")
    assert emblem_svg(rules.add[0], rules) == emblem_svg(Card("Other", Kind.TREASURE))
    assert "gone.png" in caplog.text


@pytest.mark.parametrize("line", ["cards grail", "simulate --games 8", "arena easy --games 2"])
def test_a_command_that_shows_no_picture_draws_none(line, with_art, tmp_path, monkeypatch):
    with_art(saved(Image.new("RGB", (9, 9)), "PNG"))
    monkeypatch.delattr("timebandits.expansions.loading.picture_and_flaw")
    assert run(*line.split(), "--rules", tmp_path / "rules.toml").exit_code == 0


def test_a_missing_picture_stays_with_its_card_until_an_heir_replaces_it(with_art, tmp_path):
    with_art(saved(Image.new("RGB", (9, 9)), "PNG"), typed="gone.png")

    def heir(change):
        (tmp_path / "heir.toml").write_text(f'extends = "Rules.TOML"\n{change}')
        return load_rules(tmp_path / "heir.toml")

    with pytest.raises(UserError, match=r"gone\.png is missing"):
        deck_pdf(heir('change = {card = "Grail", name = "Cup"}'), only_new=True)
    assert deck_pdf(heir('change = {card = "Grail", art = "art.png"}'), only_new=True)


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
def test_a_bad_picture_still_plays_and_is_never_printed(with_art, data, cause, caplog):
    rules, message = with_art(data), rf"the picture \S*art\.png .*{cause}"
    assert not rules.pictures and re.search(message, caplog.text)
    with pytest.raises(UserError, match=message):
        deck_pdf(rules)


def test_a_wide_gamut_colour_gives_way_to_the_srgb_one_before_it():
    figma = svg('<circle r="99" style="fill:#c81e1e;fill:color(display-p3 0.72 0.19 0.16)"/>')
    assert Image.open(io.BytesIO(card_picture(figma))).getpixel((99, 99)) == (*RED, 255)


def test_a_renderer_is_used_again_and_one_drawing_does_not_spoil_the_next(tmp_path, monkeypatch):
    children, start = [], pictures._started
    monkeypatch.setattr(pictures, "_started", lambda: children.append(start()) or children[-1])
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    art = {1: REFUSED["ring.svg"][0], 2: INKSCAPE, 3: REFUSED["colour.svg"][0], 4: INKSCAPE}
    drawn = load_rules(with_pictures(tmp_path, {f"{n}.svg": art[n] for n in art})).pictures
    assert list(drawn) == ["2.svg", "4.svg"] and drawn["2.svg"] == drawn["4.svg"]
    assert [child.returncode == 0 for child in children] == [False, True]


def test_pictures_are_drawn_side_by_side(tmp_path, monkeypatch):
    both = threading.Barrier(2, timeout=20)

    def draw(data, *_):
        both.wait()
        return data, ""

    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr(loading, "picture_and_flaw", draw)
    art = {"a.png": b"first", "b.png": b"second"}
    assert load_rules(with_pictures(tmp_path, art)).pictures == art


def test_a_picture_outside_the_rule_files_folder_is_refused(with_art):
    with pytest.raises(RulesError, match="must be in the rule file's folder"):
        with_art(b"", typed="../art.png")
