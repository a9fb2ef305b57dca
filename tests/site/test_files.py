"""Opening an export or a record, however it was saved. test_merge.py has what it then does."""

import json
import unicodedata
import zlib
from pathlib import Path

import pytest

from tests.browser.positions import finished
from tests.site.shelf import Browser, export_of, heist
from timebandits.engine import PRESETS, Game, record_format
from timebandits.engine.record import Participant, Record, read_record, write_record
from timebandits.match.match import Match, Options
from timebandits.match.setup import Seat, Setup
from timebandits.server import api
from timebandits.site.browser.store import DEVICE

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAME = finished(2)


def record(game, rival=("Vega", "easy")):
    return write_record(Record(game, (Participant("Ada"), Participant(*rival))))


def export(game):
    return export_of("BBBBBB", against_vega(game))


def against_vega(game):
    setup = Setup((Seat("Ada", DEVICE), Seat("Vega", bot="easy")), game.rules)
    return Match.new(setup, Options(), 0, game)


def resealed(text, change):
    held = json.loads(text.partition(" ")[2])
    body = json.dumps(held | change(held))
    return f"{zlib.crc32(body.encode()):08x} {body}"


DAMAGED, NEWER = "1 was damaged.", "1 was saved by a newer Time Bandits."


@pytest.mark.parametrize(
    ("text", "change", "verdict"),
    [
        ("setup", lambda it: {"day": "soon"}, DAMAGED),
        ("setup", lambda it: {"day": "2027-02-30"}, DAMAGED),
        ("setup", lambda it: {"seats": it["seats"][:3]}, DAMAGED),
        ("setup", lambda it: {"seats": [], "deck": []}, DAMAGED),
        ("setup", lambda it: {"seats": [it["seats"][0]] * 4}, DAMAGED),
        ("setup", lambda it: {"seats": [*it["seats"][:3], {"name": "Nobody"}]}, DAMAGED),
        ("setup", lambda it: {"seats": [*it["seats"][:3], {"name": "\n", "bot": "easy"}]}, DAMAGED),
        ("setup", lambda it: {"shortest": ["Nobody"]}, DAMAGED),
        ("setup", lambda it: {"updated": 1e300}, DAMAGED),
        ("setup", lambda it: {"dealt": -1e300}, DAMAGED),
        ("moves", lambda it: {"changes": [0]}, DAMAGED),
        ("moves", lambda it: {"shown": 999}, DAMAGED),
        ("moves", lambda it: {"taps": [-1]}, DAMAGED),
        ("moves", lambda it: {"best_moves": [3, 2]}, DAMAGED),
        ("setup", lambda it: {"rules": it["rules"] | {"tides": 2}}, NEWER),
        ("setup", lambda it: {"seats": [*it["seats"][:3], {"name": "Z", "bot": "wise"}]}, NEWER),
    ],
)
def test_a_game_that_cannot_be_is_left_out_and_the_list_stands(text, change, verdict):
    contents = json.loads(Browser(export(GAME)).played("CCCCCC", heist(moves=9)).export())
    contents["games"][1][text] = resealed(contents["games"][1][text], change)
    browser = Browser()
    assert browser.open(json.dumps(contents).encode()).text.startswith(
        f"Imported 1 game. {verdict}"
    )
    assert list(browser.marks()) == ["BBBBBB"]


def test_such_a_game_that_an_earlier_release_let_in_is_listed_as_damaged():
    browser = Browser().played("BBBBBB", heist())
    browser.shelf["BBBBBB"]["summary"]["day"] = "soon"
    assert [(game.phase, game.day) for game in browser.call(api.hello).games] == [("damaged", None)]


def test_an_export_opens_whatever_the_order_of_its_keys():
    contents = json.loads(export(GAME))
    backwards = json.dumps(dict(reversed(contents.items()))).encode()
    assert Browser(backwards).moves() == [GAME.moves]
    assert "cut short" in Browser().open(backwards[:999]).text
    newer = json.dumps({"games": {"all": "else" * 99}, "version": 2, "format": contents["format"]})
    assert "exported by a newer Time Bandits" in Browser().open(newer.encode()).text


def test_one_damaged_game_does_not_keep_out_the_rest():
    contents = json.loads(Browser(record(GAME), record(GAME.rewound(9), ("Bo",))).export())
    contents["games"][1]["moves"] = contents["games"][1]["moves"].replace("pass", "past")
    browser = Browser()
    assert browser.open(json.dumps(contents).encode()).text == "Imported 1 game. 1 was damaged."
    assert browser.moves() == [GAME.moves]


def test_an_export_opens_with_its_accents_decomposed():
    saved = unicodedata.normalize("NFD", export_of("BBBBBB", heist(9, name="Zoë")).decode())
    assert Browser(saved.encode()).matches()[0].setup.names[0] == "Zoë"


def test_so_does_one_with_long_house_rules():
    game = Game(2, seed=1, rules=PRESETS["legends"])
    saved = unicodedata.normalize("NFD", Browser(record(game, ("Zoë",))).export().decode())
    assert Browser(saved.encode()).matches()[0].setup.names == ["Ada", "Zoë"]


def test_a_record_with_a_rule_from_a_later_release_is_called_newer(monkeypatch):
    monkeypatch.setattr(record_format, "rules_to_data", lambda rules: {"tides": 2})
    assert "saved by a newer Time Bandits" in Browser().open(record(GAME)).text


def test_an_export_opens_as_windows_saves_it():
    saved = b"\xef\xbb\xbf" + Browser(record(GAME)).export().replace(b"\n", b"\r\n") + b"\r\n\r\n"
    assert Browser(saved).moves() == [GAME.moves]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (export(GAME)[:-40], "it was cut short or edited after it was exported"),
        (export(GAME).replace(b'"version": 1', b'"version": 2'), "it was exported by a newer"),
        (record(GAME)[:-40], "it is truncated"),
    ],
    ids=["empty", "cut export", "newer", "cut record"],
)
def test_a_bad_file_gets_its_cause_and_changes_nothing(data, cause):
    browser = Browser()
    assert browser.open(data).text.startswith(f"Cannot open it: {cause}")
    assert browser.shelf == {}


def test_a_record_opened_twice_is_one_game():
    browser = Browser()
    assert browser.open(record(GAME)).code == browser.open(record(GAME)).code != ""
    assert len(browser.shelf) == 1


def test_the_record_of_a_game_played_here_opens_that_game():
    browser = Browser().played("BBBBBB", against_vega(GAME))
    assert browser.open(record(GAME)).code == "BBBBBB"
    assert len(browser.shelf) == 1
    assert browser.open(record(GAME, ("Lyra", "easy"))).code != "BBBBBB"


def test_a_record_with_an_unknown_bot_and_one_name_twice_can_be_played_on():
    (match,) = Browser(record(GAME.rewound(20), ("Ada", "my_bot.py"))).matches()
    assert [(seat.name, seat.bot) for seat in match.setup.seats] == [
        ("Ada", None),
        ("Ada 2", "normal"),
    ]


def test_the_first_releases_files_still_open():
    stored = (FIXTURES / "record-1.json").read_bytes()
    assert Browser(stored).moves() == [read_record(stored).game.moves]
    assert Browser((FIXTURES / "games-1.json").read_bytes()).moves() == [
        read_record(stored).game.moves
    ]
