"""Players, cards, rule sets and lines of flavour are named by one rule."""

import json
import subprocess
import sys
from unicodedata import category, normalize

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.fuzzing import capped, fuzz
from tests.engine.names import HEBREW, KEPT, PERSIAN, PINK_HEART, SCIENTIST, flag
from tests.engine.stored import FIXTURES
from timebandits import Game, Rules, RulesError, load_rules
from timebandits.engine.names import cleaned, is_safe, isolated, plain
from timebandits.engine.record import Participant, Record, RecordError, read_record, write_record
from timebandits.engine.rules.data import rules_from_toml

UNSAFE = "\x00\x1b\x9b\u202e\u2067\u200f\u200b\ufeff\ud800\ue000\uffff\U0001fffe\U000e0041"
TWINS = ["Zoë\ufe0f", "Zoe\u0308", "ZO\u200dË", "Zoe\u034f\u0308", "\u200c Zoë", "Zoë\U000e0100"]


def from_file(**rules):
    return rules_from_toml(tomli_w.dumps(rules))


def foes(*names):
    return [{"name": name, "kind": "Foe"} for name in names]


def record_with(*names, rules=None):
    return write_record(Record(Game(2, 1, rules=rules), tuple(map(Participant, names))))


@pytest.mark.parametrize("name", KEPT, ids=ascii)
def test_a_name_is_kept_as_typed_in_a_rule_file_and_a_record(name):
    rules = from_file(name=name, add=[{"name": name, "kind": "Foe", "flavour": name}])
    record = read_record(record_with(name, "Bo", rules=rules))
    (card,) = record.game.rules.add
    assert {card.name, card.flavour, record.game.rules.name, record.names[0]} == {name}
    assert cleaned(name, 20) == name


def test_rules_take_their_files_name_and_extend_a_file_in_any_script(tmp_path):
    (tmp_path / f"{PERSIAN}.toml").write_text("draw = 3")
    (tmp_path / f"{SCIENTIST}.toml").write_text(f'extends = "{PERSIAN}.toml"', encoding="utf-8")
    rules = load_rules(tmp_path / f"{SCIENTIST}.toml")
    assert (rules.name, rules.draw) == (SCIENTIST, 3)


@pytest.mark.parametrize("unsafe", UNSAFE, ids=ascii)
def test_what_could_hide_or_reorder_text_is_cleaned_away_or_refused(unsafe):
    assert cleaned(f"A{unsafe}da", 20) == "Ada"
    with pytest.raises(RulesError, match="printable"):
        Rules(f"A{unsafe}da")
    with pytest.raises(ValueError, match="printable"):
        record_with(f"A{unsafe}da", "Bo")


@pytest.mark.parametrize("blank", ["\u200c", "\u200d \ufe0f", "\u3164\u180e"], ids=ascii)
def test_a_name_must_show_something(blank):
    assert cleaned(blank, 20) == cleaned(blank * 40, 20) == ""
    with pytest.raises(RulesError, match="printable"):
        Rules(blank)


@pytest.mark.parametrize("character", [SCIENTIST, flag("gbsct"), "🇳🇿", "👍🏽", "ẍ"], ids=ascii)
def test_a_limit_counts_whole_characters(character):
    assert cleaned("a" + character * 30, 20) == "a" + character * 19
    assert Rules(character * 40).name == character * 40
    with pytest.raises(RulesError, match="longer than 40"):
        Rules(character * 41)


def test_one_character_cannot_be_huge():
    tower = "x" + "\u0301\u0316" * 200_000
    with capped():
        assert cleaned(f"Ada {tower}", 20) == "Ada"
        with pytest.raises(RulesError, match="longer than 40"):
            Rules(tower)


@pytest.mark.parametrize("twin", TWINS, ids=ascii)
def test_names_that_look_the_same_are_the_same(twin):
    assert plain(twin) == plain("Zoë") != plain("Zoe")
    with pytest.raises(RulesError, match="2 cards called 'Zoë'"):
        from_file(add=foes("Zoë", twin))
    rules = from_file(add=foes("Zoe", "Zoë"), change=[{"card": twin, "copies": 2}])
    assert [card.copies for card in rules.add] == [1, 2]


def test_a_card_cannot_pass_for_another_move():
    with pytest.raises(RulesError, match="another move"):
        from_file(add=foes("pass\ufe0f"))


def test_names_without_letters_are_told_apart():
    assert len(from_file(add=foes(flag("gbwls"), flag("gbsct"))).add) == 2
    with pytest.raises(RulesError, match="there is no card called"):
        from_file(add=foes(PINK_HEART), change=[{"card": SCIENTIST, "copies": 2}])


@fuzz
@given(st.text(st.characters() | st.sampled_from(UNSAFE + "".join(KEPT + TWINS))))
def test_a_cleaned_name_is_one_that_is_kept_and_accepted(typed):
    name = cleaned(typed, 20)
    assert cleaned(name, 20) == name
    assert not name or Rules(name).name == name


def test_every_character_that_python_calls_printable_is_safe():
    every = [chr(code) for code in (*range(0x20000), *range(0xE0000, 0xE1000))]
    assert is_safe("".join(filter(str.isprintable, every)))
    assert not any(is_safe(each) for each in every if category(each) in ("Cc", "Cs", "Co", "Zl"))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_record_opens_however_its_accents_were_saved_again(form, ascii_only):
    old = [(FIXTURES / name).read_bytes() for name in ("record-1.json", "record-1-names.json")]
    for data in (*old, record_with("Zoë", "Rene\u0301e", rules=from_file(add=foes("한글 é")))):
        respelt = json.loads(normalize(form, data.decode()))
        again = read_record(json.dumps(respelt, ensure_ascii=ascii_only).encode())
        assert again.participants == read_record(data).participants
        assert again.game.to_record() == read_record(data).game.to_record()


def test_a_changed_accent_is_still_an_edit():
    with pytest.raises(RecordError, match="edited"):
        read_record(record_with("Zoë", "Bo").replace("ë".encode(), "e\u0301".encode()))


def test_names_in_an_old_record_stay_as_they_are_even_if_they_look_alike():
    record = read_record((FIXTURES / "record-1-names.json").read_bytes())
    assert record.names == ["Zoe\u0308", "Zoe\u0308\ufe0f"]
    names = [card.name for card in record.game.rules.add]
    assert names == ["Og\ufe0f", "pass\ufe0f", "Crème", "q" + "\u0308" * 39]
    assert record.game.is_over and {"Og", "Og\ufe0f", "pass\ufe0f"} <= set(record.game.moves)


def test_only_right_to_left_names_are_set_apart_in_a_sentence():
    names = ["Ada", HEBREW, HEBREW[:-1]]
    assert isolated(f"Ada robs {HEBREW}.", names) == f"Ada robs \u2068{HEBREW}\u2069."


def test_the_tables_of_characters_are_not_loaded_for_short_names():
    script = "import sys, timebandits as t; t.Rules('Zo\\xeb'); print('wcwidth' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
