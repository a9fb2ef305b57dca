"""One file that carries an expansion with its pictures."""

import io
import random
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
from click.testing import CliRunner
from PIL import Image

from tests.art.samples import RED, saved, svg
from tests.engine.expansions import RAIDERS, RAIDERS_FILE, random_expansion
from timebandits import Rules, RulesError, load_rules
from timebandits.art import emblem_svg
from timebandits.cli import main
from timebandits.engine import PRESETS
from timebandits.expansions.reading import read_expansion
from timebandits.expansions.writing import rule_file_text, write_expansion
from timebandits.pictures import PictureError, card_picture, checked, media_type
from timebandits.pictures.headers import sides_of
from timebandits.printing.pdf import deck_pdf

GRAIL = b'[[add]]\nname = "Grail"\nkind = "Treasure"\nart = "Art/Cup.jpg"'
PHOTO = saved(Image.effect_noise((700, 650), 40).convert("RGB"), "JPEG")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_any_rules_survive_the_file_and_its_text():
    own = replace(PRESETS["legends"], name="More", add=(*PRESETS["legends"].add, ("Z", "Foe")))
    assert 'extends = "legends"' in rule_file_text(own) and "Napoleon" not in rule_file_text(own)
    for rules in (*PRESETS.values(), own, *map(random_expansion, range(40))):
        assert read_expansion("other name.bandits", write_expansion(rules)) == rules
        assert read_expansion("link.toml", rule_file_text(rules).encode()) == rules


def test_pictures_survive_byte_for_byte_however_often_it_is_packed(tmp_path):
    filled = card_picture(svg('<rect width="100" height="100" fill="red"/>'))
    art = {"Napoleon": card_picture(PHOTO), "Og": filled, "Tank": RAIDERS.pictures["Crown Jewels"]}
    changes = [{"card": name, "art": picture} for name, picture in art.items()]
    rules = Rules("Art", add=PRESETS["legends"].add, change=changes)
    (tmp_path / "art.bandits").write_bytes(packed := write_expansion(rules))
    for again in (load_rules(tmp_path / "art.bandits"), read_expansion("art.bandits", packed)):
        assert again == rules and again.pictures == art
        assert write_expansion(again) == packed


def test_a_picture_on_a_card_that_is_otherwise_as_published_is_packed():
    rules = Rules(pictures={"Kevin": card_picture(PHOTO)})
    assert read_expansion("a.bandits", write_expansion(rules)).pictures == rules.pictures


def test_a_browsers_square_photograph_is_cut_round_there_and_on_the_command_line(tmp_path):
    rules = Rules(add=[{"name": "Grail", "kind": "Treasure", "art": PHOTO}])
    assert 'clip-path="circle()"' in emblem_svg(rules.add[0], rules)
    with pytest.raises(ValueError, match="card_picture"):  # rather than print it square
        deck_pdf(rules)
    (tmp_path / "a.bandits").write_bytes(write_expansion(rules))
    assert load_rules(tmp_path / "a.bandits").pictures == {"Grail": card_picture(PHOTO)}


def test_a_folder_that_a_mac_has_zipped_is_read(tmp_path):
    files = {"Mine/mine.toml": GRAIL, "Mine/art/cup.JPG": PHOTO, "__MACOSX/Mine/._mine.toml": b"\0"}
    (tmp_path / "Mine.zip").write_bytes(zipped(files))
    rules = load_rules(tmp_path / "Mine.zip")
    assert (rules.name, media_type(rules.pictures["Grail"])) == ("Mine", "webp")


def test_a_zip_may_begin_its_paths_with_a_dot_or_hold_a_list_with_tabs():
    assert read_expansion("a.zip", zipped({"./a.toml": GRAIL, "./Art/Cup.jpg": PHOTO})).pictures
    rows = "name\tkind\tcopies\nRex\tFoe\t30\nGem\tTreasure\t30"
    assert len(read_expansion("a.zip", zipped({"cards.tsv": rows})).cards) == 60


def test_it_is_read_and_written_with_no_pillow_and_no_disk():
    script = (
        "import sys; sys.modules['PIL'] = None\n"
        "from timebandits.expansions.reading import read_expansion\n"
        "from timebandits.expansions.writing import write_expansion\n"
        "sys.stdout.buffer.write(write_expansion(read_expansion('a', sys.stdin.buffer.read())))"
    )
    packed = write_expansion(RAIDERS)
    done = subprocess.run([sys.executable, "-c", script], input=packed, capture_output=True)
    assert done.stdout == packed


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: write_expansion(RAIDERS)[:-30], "damaged or cut short"),
        (lambda: b"PK\3\4" + bytes(32 << 20), "the limit is 32 MiB"),
        (lambda: zipped({"a.toml": GRAIL, "b": bytes(64 << 20)}), "once it is unpacked"),
        (lambda: zipped({"a.toml": b"#" * 70_000}), "the limit is 64 KiB"),
        (lambda: zipped(dict.fromkeys(map(str, range(1001)), b"")), "more than 1000 files"),
        (lambda: zipped({"a.toml": GRAIL}, zipfile.ZIP_LZMA), "not compressed as a plain ZIP"),
        (lambda: zipped({"a.jpg": PHOTO}), "no rule file and no card list"),
        (lambda: zipped({"a.toml": GRAIL, "b.toml": GRAIL}), "both 'a.toml' and 'b.toml'"),
        (lambda: zipped({"a.toml": b'extends = "../b.toml"'}), "only a preset can be extended"),
        (lambda: zipped({"xl/workbook.xml": b""}), "save it as CSV"),
        (lambda: zipped({"Index/Document.iwa": b""}), "save it as CSV"),
        (lambda: b"<!doctype html><title>Sign in to download</title>", "damaged or cut short"),
    ],
)
def test_a_file_past_a_limit_or_of_another_kind_is_refused(make, cause):
    with pytest.raises(RulesError, match=rf"^cannot use a\.bandits: .*{cause}"):
        read_expansion("a.bandits", make())


def test_damage_anywhere_is_refused_or_costs_only_a_picture():
    rules = replace(RAIDERS, pictures={"Pansy": saved(Image.new("RGB", (8, 8)), "PNG")})
    packed, rng = write_expansion(rules), random.Random(1)
    refused = 0
    for place in range(0, len(packed), 3):
        damaged = packed[:place] + bytes([rng.randrange(256)]) + packed[place + 1 :]
        try:
            assert read_expansion("a.bandits", damaged) == rules
        except RulesError:
            refused += 1
    assert 0 < refused < len(packed) // 3


def test_a_packed_file_reaches_nothing_beside_it(tmp_path):
    (tmp_path / "cup.jpg").write_bytes(PHOTO)
    (tmp_path / "a.bandits").write_bytes(zipped({"a.toml": GRAIL.replace(b"Art/Cup", b"cup")}))
    rules = load_rules(tmp_path / "a.bandits")
    assert not rules.pictures and "is missing" in rules.picture_files["Grail"].fault


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("PNG", "RGBA", {}),
        ("JPEG", "RGB", {"comment": "before the frame"}),
        ("JPEG", "RGB", {"progressive": True}),
        ("WEBP", "RGB", {}),
        ("WEBP", "RGB", {"lossless": True}),
        ("WEBP", "RGBA", {}),
    ],
)
def test_without_pillow_a_picture_is_held_to_the_size_in_its_header(kind, mode, options):
    def picture(width):
        return saved(Image.new(mode, (width, 30), (*RED, 9)[: len(mode)]), kind, **options)

    assert sorted(sides_of(checked(picture(1024)))) == [30, 1024]
    with pytest.raises(PictureError, match="too large"):
        checked(picture(1025))
    with pytest.raises(PictureError, match="cut short"):
        checked(picture(10)[:20])


def test_the_command_packs_what_other_commands_then_take(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    packing = CliRunner().invoke(main, ["pack", "--rules", str(RAIDERS_FILE)])
    assert "Wrote raiders.bandits, with 1 picture." in packing.output
    assert load_rules("raiders.bandits").pictures == RAIDERS.pictures
    assert "Pansy" in CliRunner().invoke(main, ["cards", "--rules", "raiders.bandits"]).output
    slip = CliRunner().invoke(main, ["pack", "--rules", "raiders.bandits", "-o", "raiders.toml"])
    assert "end it in .bandits" in slip.output
