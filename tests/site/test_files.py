"""What opening an export or a record does to the games that are there already."""

import asyncio
import json
from pathlib import Path

import pytest

from tests.browser.positions import finished
from timebandits.engine.record import Participant, Record, read_record, write_record
from timebandits.match.daily import daily_match
from timebandits.match.match import Match, Options
from timebandits.match.setup import Seat, Setup
from timebandits.server.storage.saved import restore, to_save
from timebandits.site.browser import files
from timebandits.site.browser.store import DEVICE, BrowserStore

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAME = finished(2)


class Shelf(dict):
    """In place of IndexedDB, which test_storage.py uses."""

    async def read(self, codes):
        return json.dumps([self[code] for code in json.loads(codes) if code in self])

    async def summaries(self):
        return json.dumps(list(self.values()))

    async def write(self, rows):
        self.update({row["code"]: row for row in json.loads(rows)})
        return True


class Browser:
    def __init__(self, *data):
        self.shelf = Shelf()
        self.store = BrowserStore(self.shelf)
        for each in data:
            self.open(each)

    def open(self, data):
        return asyncio.run(files.open_file(self.store, Options(), "it", data))

    def export(self):
        return asyncio.run(files.export_games(self.store)).encode()

    def matches(self):
        return [restore(row["setup"], row["moves"], Options(), 0) for row in self.shelf.values()]

    def played(self, code, match):
        asyncio.run(self.store.save(to_save(code, match)))
        return self

    def on_record(self):
        return [game.code for game in asyncio.run(self.store.counted_games_of(DEVICE))]

    def moves(self):
        return sorted(match.progress.game.moves for match in self.matches())


def record(game, rival=("Vega", "easy")):
    return write_record(Record(game, (Participant("Ada"), Participant(*rival))))


def export(game):
    """Always under one code, as one table's exports are."""
    contents = json.loads(Browser(record(game)).export())
    contents["games"][0]["code"] = "BBBBBB"
    return json.dumps(contents).encode()


def test_a_later_export_moves_a_game_on_and_an_earlier_one_leaves_it():
    browser = Browser(export(GAME.rewound(10)))
    assert browser.open(export(GAME)).text == "Imported 1 game."
    assert browser.open(export(GAME.rewound(10))).text == "Imported no games. 1 was here already."
    assert browser.moves() == [GAME.moves]


def another_way():
    at = next(at for at in range(99) if len(GAME.rewound(at).legal_moves()) > 1)
    other = GAME.rewound(at)
    other.play(next(move for move in other.legal_moves() if move.text != GAME.moves[at]))
    return other


def test_a_game_that_went_two_ways_is_kept_both_ways_once():
    other = another_way()
    browser = Browser(export(GAME), export(other), export(other))
    assert browser.moves() == sorted([GAME.moves, other.moves])


def against_vega(game):
    setup = Setup((Seat("Ada", DEVICE), Seat("Vega", bot="easy")), game.rules)
    return Match.new(setup, Options(), 0, game)


def test_a_game_that_went_two_ways_is_on_your_record_once():
    phone = Browser().played("BBBBBB", against_vega(GAME))
    laptop = Browser().played("BBBBBB", against_vega(another_way()))
    phone.open(laptop.export())
    assert len(phone.shelf) == 2
    assert phone.on_record() == ["BBBBBB"]


def heist(day, moves=0):
    match = daily_match(day, "Ada", DEVICE, False, Options(), 0)
    game = match.progress.game.rewound(0)
    for _ in range(moves):
        game.play(game.legal_moves()[0])
    return Match.new(match.setup, Options(), 0, game)


def test_a_days_heist_counts_once_though_it_was_tried_on_two_devices():
    phone = Browser().played("BBBBBB", heist("2027-01-01"))
    laptop = Browser().played("CCCCCC", heist("2027-01-01")).played("DDDDDD", heist("2027-01-02"))
    phone.open(laptop.export())
    assert phone.on_record() == ["BBBBBB", "DDDDDD"]
    phone.open(laptop.played("CCCCCC", heist("2027-01-01", moves=9)).export())
    assert len(phone.moves()[-1]) >= 9
    assert phone.on_record() == ["BBBBBB", "DDDDDD"]


def test_one_damaged_game_does_not_keep_out_the_rest():
    contents = json.loads(Browser(record(GAME), record(GAME.rewound(9), ("Bo",))).export())
    contents["games"][1]["moves"] = contents["games"][1]["moves"].replace("pass", "past")
    browser = Browser()
    assert browser.open(json.dumps(contents).encode()).text == "Imported 1 game. 1 was damaged."
    assert browser.moves() == [GAME.moves]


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
