"""The rules and the cards, as they are taught."""

import json
from pathlib import Path

import pytest

from tests.terminal.driving import refusal, run
from timebandits import CARDS, Card, Kind, Rules
from timebandits.engine import PRESETS, PUBLISHED
from timebandits.text.rulebook import rulebook, turn_summary

DOCS = Path(__file__).parents[2] / "docs"


def taught(rules):
    return " ".join(paragraph for section in rulebook(rules) for paragraph in section.paragraphs)


def test_rules_prints_the_whole_rulebook():
    text = run("rules").text
    assert all(paragraph in text for each in rulebook(PUBLISHED) for paragraph in each.paragraphs)


def test_the_docs_teach_the_same_rules_word_for_word():
    page = (DOCS / "how-to-play.md").read_text(encoding="utf-8")
    words = page[page.index("## ") :].replace("## ", "").split()
    assert (
        words == " ".join(" ".join((s.title, *s.paragraphs)) for s in rulebook(PUBLISHED)).split()
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"deal": 6}, "Deal 6 cards each."),
        ({"deal": [4, 5]}, "For 2 players."),
        ({"deal": [4, 5]}, "to the last. 2 players: 4, 5"),
        ({"deal": {3: [4, 4, 5]}}, "3 players: 4, 4, 5"),
        ({"deal": {3: 5}}, "2, 4, 5 or 6 players: 4 each"),
        ({"draw": 3}, "Luck. Draw 3 cards."),
        ({"hand_limit": 7}, "hand limit of 7"),
        ({"hand_limit": {3: [5, 6, 7]}}, "3 players: 5, 6, 7"),
        ({"turns_missed": 1}, "miss 1 turn."),
        ({"fidgit_price": 1}, "Fidgit: Pay 1 card"),
        ({"tie_breaks": ["latest in turn order"]}, "Ties go to the latest in turn order."),
        ({"remove": ["Kevin", "Tank"]}, "Take out Kevin and Tank."),
        ({"remove": ["Kevin", "Tank"]}, "Shuffle the 81 cards."),
        ({"add": [Card("Zed", Kind.CHARACTER, "Randall")]}, "Randall and Zed: Steal a second"),
        ({"add": [Card("Kraken", Kind.FOE)]}, "Add Kraken (Foe)."),
    ],
)
def test_the_rulebook_follows_house_rules(change, words):
    assert words in taught(Rules(**change))


def test_the_turn_summary_follows_house_rules():
    summary = dict(turn_summary(Rules(draw=3, hand_limit=4), 0))
    assert (summary["Luck"], summary["Discard"]) == ("Draw 3 cards.", "Keep at most 4 cards.")


@pytest.mark.parametrize(
    ("place", "line"),
    [
        (1, "Keep 6 (2 or 3 players), 5 (4 to 6)."),
        (2, "Keep 7 (3 players), 5 (4 to 6)."),
        (3, "Keep at most 5 cards."),
    ],
)
def test_the_turn_summary_gives_its_places_own_hand_limit(place, line):
    rules = Rules(hand_limit={2: [5, 6], 3: [5, 6, 7]})
    assert dict(turn_summary(rules, place))["Discard"] == line


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_names_every_card_that_it_takes_out(preset):
    rules = PRESETS[preset]
    text = run("rules", "--rules", preset).text
    assert f"Shuffle the {len(rules.cards)} cards." in text
    assert [name for name in rules.remove if name not in text] == []


def test_cards_lists_all_83():
    text = run("cards").text
    assert [card for card in CARDS if card.name not in text] == []


@pytest.mark.parametrize(
    ("wanted", "found"), [("KEV", "Kevin"), ("allies", "Tank"), ("song and dance", "Song & Dance")]
)
def test_cards_looks_up_a_name_or_a_kind(wanted, found):
    text = run("cards", *wanted.split()).text
    assert found in text
    assert "Minotaur" not in text


def test_cards_refuses_an_unknown_name():
    assert "no card has the name or kind 'zebra'" in refusal(run("cards", "zebra"))


def test_cards_and_rules_take_a_rule_file(tmp_path):
    rules = tmp_path / "house.toml"
    rules.write_text('turns_missed = 3\nremove = ["Minotaur"]\n')
    cards = run("cards", "--rules", rules).text
    assert "misses 3 turns" in cards
    assert "Minotaur" not in cards
    assert "miss 3 turns" in run("rules", "--rules", rules).text


def test_the_docs_describe_every_field_of_a_record(file):
    run("play", "--save", file)
    page = (DOCS / "records.md").read_text(encoding="utf-8")
    assert [key for key in json.loads(file.read_bytes()) if f"| `{key}` |" not in page] == []
