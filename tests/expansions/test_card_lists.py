"""A whole deck in a spreadsheet."""

import csv
import io
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given

from tests.engine.expansions import RAIDERS, RAIDERS_FILE, random_expansion
from tests.engine.fuzzing import assert_one_line, fuzz, mangled
from timebandits import CARDS, Effects, Rules, RulesError, load_rules
from timebandits.art import light_face_svg
from timebandits.cli import main
from timebandits.engine import PRESETS, PUBLISHED
from timebandits.expansions.card_list import card_list
from timebandits.expansions.reading import read_expansion
from timebandits.text.flavour import flavour

ODD = Rules(
    add=[
        {"name": '=1+1; "é", so', "kind": "Treasure", "value": [-1, 5], "copies": 2},
        {"name": "'@home", "kind": "Treasure", "value": 0, "flavour": "1, 2, 3"},
        {"name": "Время", "kind": "Event", "paper_text": "- Stand up.", "looks_like": "Luck"},
        {"name": "Mum", "kind": "Character", "ability": {"hand_limit": -1, "needs": "Kev"}},
    ],
    change=[
        {"card": "Kevin", "name": "Kev"},
        {"card": "Og", "ability": {}},
        {"card": "Wally", "name": "WALLY", "kind": "Foe"},
        {"card": "Fidgit", "ability": "Randall"},
    ],
    remove=["Tank"],
    strutter_price=1,
)


def deck_of(rules):
    return Counter(
        (it.name, it.kind, it.value, rules.effects(it) if it in rules.cards else None, flavour(it))
        for it in rules.printed
    )


def listed(rules):
    return card_list(rules.printed, rules, {})


def read(text):
    return read_expansion("cards.csv", text if isinstance(text, bytes) else text.encode())


@pytest.mark.parametrize("name", ["published", "legends"])
def test_a_presets_list_reads_back_as_its_very_cards(name):
    assert read(listed(PRESETS[name])).cards == PRESETS[name].cards


def test_any_deck_reads_back_with_the_same_cards_and_faces():
    for rules in (ODD, *map(random_expansion, range(25))):
        assert deck_of(read(listed(rules))) == deck_of(rules)
    again = read(listed(ODD))
    for ours, theirs in zip(again.printed, ODD.printed, strict=True):
        if ours not in CARDS:
            assert light_face_svg(ours, again) == light_face_svg(theirs, ODD)


def test_every_part_of_an_ability_has_a_column():
    headings = listed(PUBLISHED).decode("utf-8-sig").splitlines()[0].split(",")
    assert headings[:6] == ["name", "kind", "copies", "value", "text", "flavour"]
    assert set(Effects._fields) < set(headings)


def resaved(change=lambda rows: rows, **dialect):
    rows = [*csv.reader(io.StringIO(listed(ODD).decode("utf-8-sig")))]
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(change(rows))
    return text.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        resaved(delimiter=";"),
        resaved(delimiter="\t", lineterminator="\r"),
        resaved(quoting=csv.QUOTE_ALL),
        resaved(lambda rows: [["My cards", "by name"], [], *rows, [""] * 30], delimiter=";"),
        resaved(lambda rows: [[it.upper().replace("_", " ") for it in rows[0]], *rows[1:]]),
        resaved(lambda rows: [["", *reversed(row), ""] for row in rows]),
        resaved(lambda rows: [[*row, "#mine"] for row in rows]),
        resaved(lambda rows: [[f"{it},00" if it.isdigit() else it for it in row] for row in rows]),
        resaved().replace("Treasure,", "TREASURE ,").replace("Time Holes", "time holes"),
        resaved().replace("On joining your crew", "Whatever people like"),
        f"```csv\n{resaved()}```",
    ],
    ids=range(11),
)
def test_a_list_as_a_spreadsheet_saves_it_reads_like_a_clean_one(text):
    assert read(text) == read(listed(ODD))


@pytest.mark.parametrize(("name", "delimiter"), [("cards.txt", "\t"), ("cards.csv.txt", ",")])
def test_a_list_saved_as_text_is_not_taken_for_a_rule_file(name, delimiter):
    rules = read_expansion(name, resaved(delimiter=delimiter).encode("utf-8-sig"))
    assert rules.printed == read(listed(ODD)).printed
    assert read_expansion(name, b'name\t= "Ours"').name == "Ours"


def test_an_old_excel_file_is_called_a_spreadsheet():
    with pytest.raises(RulesError, match="a spreadsheet's own file; save it as CSV"):
        read_expansion("cards.xls", bytes.fromhex("d0cf11e0a1b11ae1"))


@pytest.mark.release
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize(("separator", "language"), [(44, 1033), (59, 1031)])
def test_libreoffice_keeps_a_list_whole(tmp_path, separator, language):
    office = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
    (tmp_path / "cards.csv").write_bytes(listed(ODD))
    as_csv = f"csv:Text - txt - csv (StarCalc):{separator},34,76,1,,{language}"
    for step in (
        [f"--infilter=CSV:44,34,76,1,,{language},false,true", "--convert-to", "xlsx", "cards.csv"],
        ["--convert-to", as_csv, "--outdir", "saved", "cards.xlsx"],
    ):
        subprocess.run([*office, *step], cwd=tmp_path, check=True, capture_output=True)
    assert load_rules(tmp_path / "saved/cards.csv") == read(listed(ODD))
    with pytest.raises(RulesError, match="save it as CSV"):
        load_rules(tmp_path / "cards.xlsx")


def test_a_list_typed_by_hand_is_the_whole_deck():
    rules = read("Name,Copies,Kind,When,Draw\nkevin\nOg,0\nTank,20\nPansy,,character,recruited,2")
    assert Counter(map(str, rules.cards)) == {"Kevin": 1, "Tank": 20, "Pansy": 1}
    assert rules.cards[0] == CARDS[0] and rules.effects(rules.add[0]).draw == 2


def test_an_export_has_its_pictures_and_a_rule_file_can_give_it_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export = ["export", "--format", "csv", "--rules", str(RAIDERS_FILE), "-o", "out"]
    CliRunner().invoke(main, export)
    assert load_rules("out/cards.csv").pictures == RAIDERS.pictures
    rules = 'name = "Raiders"\nextends = "fair"\nthreats = "anyone"\nlast_round = true\n'
    Path("a.toml").write_text(rules + 'cards = "out/cards.csv"\nremove = ["Og"]')
    again = load_rules("a.toml")
    assert again == replace(RAIDERS, remove=("Og",)) and again.pictures == RAIDERS.pictures

    assert "cards-earlier" not in CliRunner().invoke(main, export).output
    Path("out/cards.csv").write_text("an evening's work")
    assert "is now cards-earlier.csv" in CliRunner().invoke(main, export).output
    assert Path("out/cards-earlier.csv").read_text() == "an evening's work"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it has no row of headings"),
        ("name,kind", "it lists no card"),
        ("Mine\nname,type\nA,Foe", "line 2: .* 'type'; did you mean 'kind'"),
        ("name,artist\nOg,Me", "line 1: .*needs # before its heading"),
        ("name,kind,Kind\nA,Foe,God", "line 1 has 2 columns called kind"),
        ("name,kind\nOg,\n,Foe", "line 3: this card has no name"),
        ("name,kind\nOg,\n\nTotal,", "line 4: 'Total' has no kind"),
        ("name,kind\nOg,\nog,Foe", "line 3: the deck would hold 2 cards called"),
        ("name,kind\nA,Foe,2", "line 2 has more cells"),
        ("name;kind;value\nA;Treasure;1,5", "line 2: 'A': value must be a whole number"),
        ("name,kind,draw\nOg,,\nA,Character,1", "line 3: 'A': in its ability, draw cannot"),
        ("name,ability,draw\nOg,Og,1", "line 2: 'Og' has both ability and draw"),
        ("name,kind,ability\nA,Event,{ draw = 2 }", "line 2: 'A': .* has a column"),
        ("name,replaces\nA,Og\nB,og", "lines 2 and 3 both replace 'Og'"),
        ("name,replaces\nA,Kevn", "line 2: .*did you mean 'Kevin'"),
        ('name,kind\n"A,Foe\nB,God', "line 2: "),
        ("name\nCafé".encode("cp1252"), "save it again as CSV UTF-8"),
        ("name\n" + "x\n" * 300_000, "too large to be a card list"),
        ("name,kind\n" + "".join(f"a{n},Foe\n" for n in range(5000)), "the limit is 300"),
    ],
    ids=lambda it: ascii(it[:30]),
)
def test_a_bad_list_gets_one_line_with_the_place_and_the_cause(text, cause):
    with pytest.raises(RulesError, match=rf"^cannot use cards\.csv: .*{cause}") as refusal:
        read(text)
    assert len(str(refusal.value).splitlines()) == 1


@pytest.mark.release
@fuzz
@given(mangled(card_list(ODD.add + ODD.change + CARDS[10:20], ODD, {})))
def test_a_mangled_list_is_read_or_refused_in_one_line(data):
    try:
        assert read(data).printed
    except RulesError as error:
        assert len(str(error).splitlines()) == 1


def test_a_fault_in_a_rule_files_list_names_both_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.toml").write_text('cards = "b.csv"')
    with pytest.raises(RulesError, match=r"a\.toml: cannot read b\.csv: there is no such file"):
        load_rules("a.toml")
    Path("b.csv").write_text("name,copies\nOg,many")
    with pytest.raises(RulesError, match=r"a\.toml: in b\.csv, line 2: 'Og': copies") as refusal:
        load_rules("a.toml")
    assert_one_line(refusal.value)
