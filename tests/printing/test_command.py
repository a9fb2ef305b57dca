import re
import sys

import pdfplumber
import pytest
from click.testing import CliRunner

from tests.printing.reading import card_texts, size, text_of
from timebandits.cli import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, ["print", *arguments])


def complaint(result):
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    return line


def test_by_default_it_writes_ten_a4_sheets_and_the_rules():
    assert "timebandits-deck.pdf" in run().stderr
    with pdfplumber.open("timebandits-deck.pdf") as pdf:
        assert len(pdf.pages) == 11
        assert size(pdf.pages[0]) == pytest.approx((210, 297), abs=0.01)


def test_every_option_reaches_the_page(tmp_path):
    (tmp_path / "ours.toml").write_text("kevin_draws = 5")
    run("-o", "deck.pdf", "--paper", "Letter", "--backs", "--ink-saver", "--rules", "ours.toml")
    with pdfplumber.open("deck.pdf") as pdf:
        first = pdf.pages[0]
        assert len(pdf.pages) == 21
        assert size(first) == pytest.approx((215.9, 279.4), abs=0.01)
        assert set(first.rects[0]["non_stroking_color"]) == {1}
        assert "draw5cards" in text_of(first)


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
    assert 'pip install ".[print]"' in complaint(run())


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
    assert "Take Kevin, Og and Tank out" in run("--rules", "ours.toml", "--only-new").stderr
    with pdfplumber.open("timebandits-deck.pdf") as pdf:
        (page,) = pdf.pages
        names = [re.search("Kevin|Ug|Crown|Wit|$", text)[0] for text in card_texts([page])]
    assert names == ["Kevin", "Ug", "Crown", "Crown", "Wit"]


def test_only_new_says_so_if_nothing_is():
    assert "no card of 'fair' differs" in complaint(run("--rules", "fair", "--only-new"))
