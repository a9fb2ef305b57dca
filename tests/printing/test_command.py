import re
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from tests.art.samples import saved, svg, with_pictures
from tests.printing.reading import card_texts, pages_of, squeezed
from timebandits import CARDS
from timebandits.cli import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, ["print", *arguments])


def written(name="timebandits-deck.pdf"):
    return pages_of(Path(name).read_bytes())


def complaint(result):
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    return line


def test_by_default_it_writes_ten_a4_sheets_and_the_rules():
    assert "timebandits-deck.pdf" in run().stderr
    pages = written()
    assert len(pages) == 11
    assert pages[0].size == pytest.approx((210, 297), abs=0.01)
    assert squeezed("How to play (Classic)") in pages[-1].text


def test_every_option_reaches_the_page(tmp_path):
    (tmp_path / "ours.toml").write_text("kevin_draws = 5")
    run("-o", "deck.pdf", "--paper", "Letter", "--backs", "--ink-saver", "--rules", "ours.toml")
    first, *_ = pages = written("deck.pdf")
    assert len(pages) == 21
    assert first.size == pytest.approx((215.9, 279.4), abs=0.01)
    left, top, *_ = first.cards[0]
    assert first.picture(2).getpixel((2 * left - 2, 2 * top + 80)) == (255, 255, 255), "its bleed"
    assert "draw5cards" in first.text


@pytest.mark.parametrize("path", ["nowhere/deck.pdf", "."])
def test_a_path_that_cannot_be_written_gets_one_line_and_no_file(path, tmp_path):
    assert complaint(run("-o", path)).startswith("Error: cannot write ")
    assert list(tmp_path.iterdir()) == []


def test_it_replaces_a_pdf_but_never_a_saved_game(tmp_path):
    game, deck = tmp_path / "game.json", tmp_path / "deck.PDF"
    for file in (game, deck):
        file.write_text("old")
    assert "only a file ending in .pdf is replaced" in complaint(run("-o", "game.json"))
    assert game.read_text() == "old"
    run("-o", "deck.PDF")
    assert deck.read_bytes().startswith(b"%PDF")


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert "run pip install typst" in complaint(run())


@pytest.mark.parametrize(
    ("name", "kind"), [("cards.png", "png"), ("A.JPG", "png"), ("a.csv", "csv")]
)
def test_a_pdf_is_never_written_under_a_pictures_name(name, kind, tmp_path):
    assert f"timebandits export --format {kind}" in complaint(run("-o", name))
    assert list(tmp_path.iterdir()) == []


def test_only_new_prints_what_is_added_or_reads_differently_and_says_what_it_replaces(tmp_path):
    (tmp_path / "ours.toml").write_text(
        'kevin_draws = 5\nremove = ["Tank"]\n'
        'add = [{ name = "Crown", kind = "Treasure", value = 2, copies = 2 }]\n'
        'change = [{ card = "Wit", copies = 2 }, { card = "Og", name = "Ug" }]'
    )
    said = run("--rules", "ours.toml", "--only-new").stderr
    assert "Take Kevin, Og and Tank out of your Classic deck." in said
    (page,) = written()
    *cards, changes = card_texts([page])
    names = [re.search("Kevin|Ug|Crown|Wit|$", text)[0] for text in cards]
    assert names == ["Kevin", "Ug", "Crown", "Crown", "Wit"]
    assert squeezed("Take out Kevin, Og and Tank. Then shuffle in the 5 cards") in changes


def printed_cards(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return card_texts(written()), result.stderr


def test_an_expansion_is_marked_and_its_last_card_says_what_changes_and_no_more():
    (*cards, changes), said = printed_cards("--rules", "legends", "--only-new")
    assert [text.endswith("Legends") for text in cards] == [True] * 43
    for words in ("43 cards marked Legends", "Draw 4 cards", "2 players: 3, 5", "Most points"):
        assert squeezed(words) in changes
    assert "Keepatmost" not in changes and "--have" not in said


def test_a_file_that_extends_legends_offers_just_its_own_cards(tmp_path):
    (tmp_path / "ours.toml").write_text(
        'extends = "legends"\nlast_round = true\nadd = { name = "Rex", kind = "Foe" }\n'
        'change = { card = "Pansy", copies = 1 }'
    )
    (*cards, _), said = printed_cards("--rules", "ours.toml", "--only-new")
    assert [re.search("Legends$|Ours$", text)[0] for text in cards] == ["Legends"] * 42 + ["Ours"]
    assert "--have legends" in said
    (rex, changes), said = printed_cards("--rules", "ours.toml", "--have", "legends")
    assert "Rex" in rex and "Take Pansy out of your Legends deck" in said
    assert squeezed("finish the round") in changes and "Draw" not in changes


def test_changes_too_many_for_one_card_go_on_to_another(tmp_path):
    names = [card.name for card in CARDS[10:]]
    (tmp_path / "ours.toml").write_text(f"remove = {names}\nkevin_draws = 1\ndraw = 1")
    (_, *changes), _ = printed_cards("--rules", "ours.toml", "--only-new")
    assert len(changes) > 1 and "Draw1card" in changes[-1]
    text = re.sub("Seethenextcard.|OursWhatchanges|Deck", "", "".join(changes))
    assert [name for name in names if squeezed(name) not in text] == []


@pytest.mark.parametrize("command", ["print", "export", "export --format sheets"])
def test_a_missing_picture_is_refused_in_one_line(command, tmp_path, caplog):
    with_pictures(tmp_path, {"cup.png": b""})
    (tmp_path / "cup.png").unlink()
    result = CliRunner().invoke(main, f"{command} --rules rules.toml")
    assert "cup.png is missing" in complaint(result) and not caplog.text
    assert [path.name for path in tmp_path.iterdir()] == ["rules.toml"]


def test_a_picture_that_will_not_print_well_is_pointed_out(tmp_path):
    pictures = {f"{side}.jpg": saved(Image.new("RGB", (900, side)), "JPEG") for side in (479, 480)}
    own_font = svg('<style>@font-face { font-family: Own }</style><text y="50">GEM</text>')
    inks = saved(Image.new("CMYK", (480, 480)), "JPEG")
    with_pictures(tmp_path, pictures | {"font.svg": own_font, "inks.jpg": inks})
    _, small, font, inks = printed_cards("--rules", "rules.toml", "--only-new")[1].splitlines()
    assert "479.jpg is too small to print well" in small
    assert "needs 480 pixels on its shorter side, and has 479" in small
    assert "inks.jpg is CMYK with no colour profile" in inks
    assert "font.svg brings a font of its own" in font


def test_a_single_new_card_is_not_counted(tmp_path):
    (tmp_path / "ours.toml").write_text("kevin_draws = 1")
    (*_, changes), _ = printed_cards("--rules", "ours.toml", "--only-new")
    assert "shuffleinthecardmarked" in changes


def test_only_new_says_so_if_nothing_is():
    assert "no card of 'fair' differs" in complaint(run("--rules", "fair", "--only-new"))
