"""Players' names are safe to show, and can be told apart."""

import pytest

from timebandits import CARDS
from timebandits.text.names import BOT_NAMES, bot_name, distinct_name, tidy_name


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("  Ada \t\n Lovelace ", "Ada Lovelace"),
        ("Zoë 小林 <b>", "Zoë 小林 <b>"),
        ("Zoe\N{COMBINING DIAERESIS}", "Zoë"),
        ("\x1b[2JAda\N{RIGHT-TO-LEFT OVERRIDE}\ud800", "[2JAda"),
        ("x" * 19 + " and so on", "x" * 19),
        ("\x00 \N{ZERO WIDTH SPACE}", ""),
        ("\N{HANGUL FILLER}\N{VARIATION SELECTOR-16}", ""),
    ],
    ids=ascii,
)
def test_a_name_is_made_printable_short_and_one_line(typed, tidy):
    assert tidy_name(typed) == tidy


def test_a_name_that_is_taken_in_any_letter_case_gets_a_number():
    assert distinct_name("Ada", ["Bo"]) == "Ada"
    assert distinct_name("Ada", ["ADA", "ada 2"]) == "Ada 3"


def test_a_bot_always_finds_a_name_of_its_own():
    assert bot_name(["VEGA"]) == "Rigel"
    assert bot_name(iter(BOT_NAMES)) == "Vega 2"
    assert not set(BOT_NAMES) & {card.name for card in CARDS}


def test_a_name_that_only_looks_new_gets_a_number():
    assert distinct_name("Ada\N{VARIATION SELECTOR-16}", ["Ada"]).endswith(" 2")
    assert bot_name(["Ve\N{ZERO WIDTH JOINER}ga"]) == "Rigel"
